"""Keeps what this release stores, for tests/e2e/test_releases.py. Usage: keep.py BUILD_FOLDER

Run it once for each release, and never change what an earlier one has left here.
"""
import json
import os
import subprocess
import sys
import tarfile
import tempfile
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


def anonymous(entry):
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def main():
    version = liga("--version").split()[1]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        answers = [[words, json.loads(liga(*words, "--json"))] for words in fill()]
        Path("answers.json").write_text(json.dumps(answers))
        with tarfile.open(HERE / f"{version}.tar.xz", "x:xz") as archive:
            for name in sorted(os.listdir()):
                archive.add(name, filter=anonymous)


if __name__ == "__main__":
    main()
