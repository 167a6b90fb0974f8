"""Plays all games for a long time, among bad bots, uploads, readers and SIGKILLs. Usage: soak.py BUILD [MATCHES KILLS]

The kills fall in the first three fifths of the matches. The rest is one unbroken stretch, in which nothing may grow.
"""
import http.client
import json
import math
import os
import random
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

LIGA = Path(sys.argv[1]).resolve() / "liga"
ROOT = Path(__file__).resolve().parents[2]
MATCHES, KILLS = map(int, sys.argv[2:4] or (100_000, 200))
# Each league has two sound entrants and a bad one, so three tables of two, or one of three. Its share and settings:
LEAGUES = {
    "blef": (0.7, "deals=20", "time_ms=1000", "daily_versions=10000"),
    "holdem": (0.06, "deals=2", "register_ms=1000", "strikes=1"),
    "septica": (0.14, "deals=1", "time_ms=1000"),
    "bridge": (0.1, "deals=1", "time_ms=1000"),
}
CUP_SHARE = 0.005
# How far the last third of the stretch may stand above the first, where slots and requests come and go.
SLACK = {"descriptors": 12, "threads": 2, "memory, MiB": 8, "temporary files": 3}
# A daemon starts with empty caches, one for each thread. These many pages fill them before the stretch is measured.
WARMING_PAGES = 240
WARMING_SECONDS = 300
FEWEST_SAMPLES = 30


def liga(*words):
    done = subprocess.run([LIGA, *map(str, words)], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"liga {words}: {done.stderr}{done.stdout}")
    return done.stdout


def query(sql):
    with closing(sqlite3.connect("liga-data/liga.db", timeout=30)) as database:
        return database.execute(sql).fetchall()


def enter_bad_bot(game):
    """Gives the moment from which it misbehaves. On a slow machine that may have to be put off."""
    source = (ROOT / "tests/soak/trouble.cpp").read_text() + (ROOT / f"bots/{game}/starter.cpp").read_text()
    for grace in (8, 30, 90):
        moment = int(time.time()) + grace
        command = ["g++", "-O1", "-static", f"-DTROUBLE_FROM={moment}", "-xc++", "-", "-o", "bad"]
        subprocess.run(command, input=source, text=True, check=True)
        if subprocess.run([LIGA, "submit", "bad", "./bad", f"--league={game}"], capture_output=True).returncode == 0:
            return moment
    sys.exit(f"the bad bot of {game} is refused")


def start_cup():
    """A double cup of a game with a judge, between five teams."""
    liga("league", "create", "cup", "--game=connect4", "--set=ladder_repeat=0")
    Path("teams.csv").write_text("Name,Nickname,Team\n" + "".join(f"Pupil {n},p{n},Team {n // 2}\n" for n in range(10)))
    liga("account", "import", "teams.csv", "--league=cup")
    for number in range(0, 10, 2):
        liga("submit", f"p{number}", "house:blocker" if number % 4 else "house:random", "--league=cup")
    liga("cup", "start", "--league=cup", "--double", f"--repeat={math.ceil(MATCHES * CUP_SHARE / 16)}", "--no-wait")


def set_up():
    moments = []
    for game, (_, *settings) in LEAGUES.items():
        if game != "blef":
            liga("league", "create", game, f"--game={game}")
        liga("league", "set", f"--league={game}", "ladder_repeat=0", "memory_mib=32", *settings)
        for name in ("sound1", "sound2"):
            liga("submit", name, "house:starter", f"--league={game}")
        moments.append(enter_bad_bot(game))
    time.sleep(max(max(moments) - time.time(), 0))
    for game, (share, *_) in LEAGUES.items():
        repeat = math.ceil(MATCHES * share / (3 if game == "holdem" else 6))
        liga("round", "start", f"--league={game}", f"--repeat={repeat}", "--no-wait")
    start_cup()
    liga("league", "set", "--league=blef", "ladder_repeat=1", "ladder_all_pairs=2")
    liga("account", "add", "pupil", "--password=correct horse")


class Visitors(threading.Thread):
    """Asks for a page ten times a second, and now and then sends a program. The daemon may be down at any time."""

    def __init__(self, port):
        super().__init__(daemon=True)
        self.port, self.token, self.done = port, None, threading.Event()
        self.pages, self.uploads, self.errors = 0, [], []
        self.warm_at, self.warm_by = 0, 0.0

    def warm_up(self):
        self.warm_at, self.warm_by = self.pages + WARMING_PAGES, time.monotonic() + WARMING_SECONDS

    def warming(self):
        return self.pages < self.warm_at

    def ask(self, path, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            answer = response.read()
        if response.status >= 500:
            self.errors.append(f"{path}: {response.status} {answer[:200]}")
        return json.loads(answer) if response.status in (201, 202) else {}

    def visit(self):
        if not self.token:
            self.token = self.ask("/api/v1/tokens", '{"name": "pupil", "password": "correct horse"}').get("token")
        game, page = random.choice(list(LEAGUES)), random.choice(["table", "cross", "matches", "rules", "charts"])
        self.ask(random.choice([f"/leagues/{game}/{page}", f"/matches/{random.randint(1, 999)}", "/queue"]))
        self.pages += 1
        if self.pages % 40 == 0:
            source = (ROOT / "bots/blef/starter.c").read_text() + random.choice([f"int n{self.pages} = 1;", "broken"])
            if sent := self.ask("/api/v1/leagues/blef/submissions?filename=bot.c", source):
                self.uploads.append(sent["id"])

    def run(self):
        while not self.done.wait(0.002 if self.warming() else 0.1):
            with suppress(OSError, http.client.HTTPException):
                self.visit()


def resources_of(process):
    status = Path(f"/proc/{process.pid}/status").read_text().split()
    return {
        "descriptors": len(os.listdir(f"/proc/{process.pid}/fd")),
        "threads": int(status[status.index("Threads:") + 1]),
        "memory, MiB": int(status[status.index("RssAnon:") + 1]) // 1024,
        "temporary files": len(leftovers()),
    }


def leftovers():
    folders = [Path("tmp"), Path("liga-data"), Path("cache/liga"), *Path("cache/liga").glob("*/")]
    return [path for folder in folders for path in folder.glob("liga-*")]


def rounds_are_open():
    return query("select count(*) from series where kind = 'round' and ended_at is null")[0][0] > 0


def play():
    """Gives the visitors, the daemon's resources through the unbroken stretch, and the number of kills."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    kills = sorted(random.uniform(0, 0.6 * MATCHES) for _ in range(KILLS))
    visitors, samples, daemon = Visitors(port), [], None
    if not kills:
        visitors.warm_up()
    visitors.start()
    try:
        with open("daemon.log", "a") as log:
            while rounds_are_open() or (not kills and len(samples) < FEWEST_SAMPLES):
                daemon = daemon or subprocess.Popen([LIGA, "serve", f"--listen=127.0.0.1:{port}"], stderr=log)
                time.sleep(random.uniform(0, 0.5))
                if daemon.poll() is not None:
                    sys.exit("the daemon has ended by itself:\n" + Path("daemon.log").read_text()[-2000:])
                if visitors.warming() and time.monotonic() > visitors.warm_by:
                    sys.exit("the daemon has stopped serving pages")
                if not kills and not visitors.warming():
                    samples.append(resources_of(daemon))
                elif kills and (query("select max(id) from matches")[0][0] or 0) >= kills[0]:
                    kills.pop(0)
                    daemon.kill()
                    daemon.wait()
                    daemon = None
                    if not kills:
                        visitors.warm_up()
    finally:
        visitors.done.set()
        if daemon:
            daemon.terminate()
            daemon.wait()
    liga("run")
    return visitors, samples, KILLS - len(kills)


def findings_in(game):
    [(fixtures,)] = query(
        f"select planned from series join leagues l on l.id = league_id where game = '{game}' and kind = 'round'"
    )
    matches = json.loads(liga("matches", f"--league={game}", "--round=1", "--json"))
    legs = [(n + 1, leg + 1) for n in range(fixtures) for leg in range(len(matches[0]["bots"]))]
    if sorted((match["fixture"], match["leg"]) for match in matches) != legs:
        yield f"{game}: a fixture is lost or doubled"
    faults = [(bot, fault) for match in matches for bot, fault in zip(match["bots"], match["faults"]) if fault]
    print(f"{game}: {len(matches)} matches, {len(faults)} faults: {sorted({fault['kind'] for _, fault in faults})}")
    yield from (f"{game}: {bot} has a fault: {fault}" for bot, fault in faults if bot != "bad")
    if not faults:
        yield f"{game}: the bad bot never misbehaved"


def findings_in_cup():
    (cup,) = json.loads(liga("round", "list", "--league=cup", "--json"))
    bracket = json.loads(liga("cup", "show", "--league=cup", "--json"))
    matches = json.loads(liga("matches", "--league=cup", "--round=1", "--json"))
    print(f"cup: {len(matches)} matches, won by {bracket['champion']}")
    fixtures = cup["repeat"] * sum(tie["replays"] + 1 for tie in bracket["ties"])
    legs = [(n + 1, leg) for n in range(fixtures) for leg in (1, 2)]
    if not bracket["champion"] or sorted((match["fixture"], match["leg"]) for match in matches) != legs:
        yield "cup: a fixture is lost or doubled"
    yield from (f"cup: a fault: {fault}" for match in matches for fault in match["faults"] if fault)


def findings(visitors, samples):
    yield from visitors.errors
    yield from findings_in_cup()
    for game in LEAGUES:
        yield from findings_in(game)
    decided = {row[0] for row in query("select id from submissions where status in ('admitted', 'refused')")}
    if not set(visitors.uploads) <= decided:
        yield "an upload that was acknowledged has no verdict"
    if query("pragma integrity_check") != [("ok",)] or query("pragma foreign_key_check"):
        yield "the database is damaged"
    if len(leftovers()) > SLACK["temporary files"]:
        yield f"{len(leftovers())} temporary files are left: {leftovers()[:5]}"
    print(liga("verify").strip())
    third = max(len(samples) // 3, 1)
    for name, slack in SLACK.items():
        first, last = (statistics.median(each[name] for each in part) for part in (samples[:third], samples[-third:]))
        print(f"{name}: {first:g} in the first third of the unbroken stretch, and {last:g} in the last")
        if last > first + slack:
            yield f"{name}: it grows"


def main():
    with tempfile.TemporaryDirectory(prefix="liga-soak-") as folder:
        os.chdir(folder)
        os.mkdir("tmp")
        os.environ.update(TMPDIR=f"{folder}/tmp", XDG_CACHE_HOME=f"{folder}/cache", LIGA_DATA=f"{folder}/liga-data")
        set_up()
        began = time.monotonic()
        visitors, samples, kills = play()
        seconds = time.monotonic() - began
        print(f"{seconds:.0f} s, {kills} kills, {visitors.pages} pages, {len(visitors.uploads)} uploads")
        found = list(findings(visitors, samples))
    sys.exit("\n".join(found[:20]) or 0)


if __name__ == "__main__":
    main()
