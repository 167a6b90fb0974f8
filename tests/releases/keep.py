"""Keeps what this release stores, for tests/e2e/test_releases.py. Usage: keep.py BUILD_FOLDER

Run it once for each release, and never change what an earlier one has left here.
"""
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
LIGA = Path(sys.argv[1]).resolve() / "liga"
GAMES = ("blef", "holdem", "septica", "bridge")
LISTS = (["standings"], ["matches"], ["submission", "list"], ["entrant", "list"])


def liga(*words):
    return subprocess.run([LIGA, *map(str, words)], check=True, stdout=subprocess.PIPE, text=True).stdout


def fill():
    """Gives the commands whose answers are to be kept. The bots are in Python, which keeps it small."""
    liga("init", "--organiser=boss", "--password=correct horse", "--time-zone=Europe/Warsaw", "--listen=0.0.0.0:8081")
    liga("account", "add", "Łucja", "--password=correct horse")
    questions = [["league", "list"], ["account", "list"], ["schedule", "list", "--league=blef"]]
    for game in GAMES:
        league, starter = f"--league={game}", HERE.parents[1] / f"bots/{game}/starter.py"
        if game != "blef":
            liga("league", "create", game, f"--game={game}")
        liga("league", "set", league, "deals=3", "repeat=1", "ladder_repeat=1", "keep_logs_days=3650")
        for name in ("Łucja", "Olek"):
            liga("submit", name, starter, league)
        liga("round", "start", league)
        liga("match", starter, starter, f"--game={game}", "--set=deals=3", f"--log={game}.jsonl")
        questions += [[*words, league] for words in LISTS]
    liga("run")
    liga("round", "schedule", "--at=2037-01-01 18:00", "--league=blef")
    liga("round", "start", "--no-wait", "--league=blef")
    liga("backup", "league.backup")
    return questions


def fill_with_formats():
    """Knock-outs that have ended, that have lost an entrant since, and that were killed in their second stage."""
    questions = [["league", "list"]]
    starter = HERE.parents[1] / "bots/holdem/starter.py"
    for name in ("whole", "disqualified", "killed"):
        league = f"--league={name}"
        liga("league", "create", name, "--game=holdem")
        liga("league", "set", league, "deals=6", "seats=4", "pairing=groups", "repeat=2", "ladder_repeat=0")
        for number in range(11):
            liga("submit", f"bot{number}", starter, league)
        liga("round", "start", league, *(["--no-wait"] if name == "killed" else []))
        questions += [["matches", league], ["round", "list", league]]
    finalist = json.loads(liga("standings", "--league=disqualified", "--round=1", "--json"))["rows"][1]["name"]
    liga("entrant", "disqualify", finalist, "--league=disqualified")
    liga("league", "set", "--league=blef", "deals=3", "pairing=swiss", "repeat=1", "ladder_repeat=0")
    for number in range(5):
        liga("submit", f"bot{number}", HERE.parents[1] / "bots/blef/starter.py", "--league=blef")
    for _ in range(3):
        liga("round", "start", "--league=blef")
    with subprocess.Popen([LIGA, "run", "--jobs=1"], stderr=subprocess.DEVNULL) as runner:
        while json.loads(liga("round", "list", "--league=killed", "--json"))[0]["played"] < 7:
            time.sleep(0.05)
        runner.kill()
    liga("backup", "league.backup")
    return [*questions, ["standings", "--league=blef"], ["standings", "--league=whole", "--round=1"]]


def fill_with_course():
    """A game with a judge, a class in teams with a milestone, a cup that has ended and one that waits."""
    starter = HERE.parents[1] / "games/connect4/starter.py"
    liga("league", "create", "four", "--game=connect4", "--set=repeat=1", "--set=ladder_all_pairs=2",
         "--set=ladder_repeat=1", "--set=keep_logs_days=3650")
    liga("league", "delete", "blef")
    Path("list.csv").write_text("Student ID,Name,Class,Nickname,Team\n1,Ala Kot,3b,ala,Sowy\n2,Jan Żak,3b,jan,Sowy\n"
                                "3,Ola Lis,3b,ola,\n4,Ewa Wilk,3b,ewa,\n")
    liga("account", "import", "list.csv")
    liga("account", "add", "Wrona", "--assistant", "--league=four")
    liga("milestone", "add", "first", "house:random", "--need=10")
    for name, bot in (("ala", starter), ("ola", "house:blocker"), ("ewa", "house:random")):
        liga("submit", name, bot)
    liga("round", "start")
    liga("cup", "start", "--double")
    liga("run")
    liga("cup", "schedule", "--at=2037-01-01 18:00", "--top=2")
    liga("cup", "start", "--no-wait")
    liga("backup", "league.backup")
    return [["team", "list"], ["assistant", "list"], ["milestone", "list"], ["marks"], ["history"], ["matches"],
            ["cup", "show", "2"], ["standings", "--round=2"], ["schedule", "list"]]


def anonymous(entry):
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def keep(path, filler):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        answers = [[words, json.loads(liga(*words, "--json"))] for words in filler()]
        Path("answers.json").write_text(json.dumps(answers))
        with tarfile.open(path, "x:xz") as archive:
            for name in sorted(os.listdir()):
                archive.add(name, filter=anonymous)


def main():
    version = liga("--version").split()[1]
    for folder, filler in ((".", fill), ("formats", fill_with_formats), ("course", fill_with_course)):
        if not (path := HERE / folder / f"{version}.tar.xz").exists():
            keep(path, filler)


if __name__ == "__main__":
    main()
