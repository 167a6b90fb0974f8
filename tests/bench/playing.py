"""The cost of playing and storing matches."""
import json
import os
import runpy
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from measure import BUILD, CORES, LEVEL, LIGA, PAIRS, ROOT, league, liga, paired, report, resident_mib, seconds, start

FLOOR = BUILD / "tests/liga-floor"


def match(*flags):
    return [LIGA, "match", "instant", "instant", *LEVEL, *flags]


def starts(*launcher):
    subprocess.run(["gcc", "-O2", ROOT / "tests/bots/bot.c", "-o", "dynamic"], check=True)
    for kind, bot, goal in (("static", "instant", 1.6), ("dynamic", "dynamic", 2.2)):
        paired(
            f"Starting and ending a match of {kind} bots{', Landlock' if launcher else ''}",
            lambda: seconds(*launcher, LIGA, "match", bot, bot, *LEVEL, "--set=deals=1", "--repeat=200"),
            lambda: seconds(*launcher, FLOOR, 400, 1, f"./{bot}"),
            "x the floor",
            at_most=goal,
        )


def landlock():
    starts("unshare", "--map-root-user", *runpy.run_path(ROOT / "tests/e2e/confinements.py")["WITHOUT_NAMESPACES"])


def speed():
    paired(
        "A deal, in a long match of instant bots, with --log",
        lambda: seconds(*match("--set=deals=50000", "--set=time_ms=10000", "--log=log.jsonl")),
        lambda: seconds(FLOOR, 2, 50000, "./instant"),
        "x the floor",
        at_most=1.25,
    )
    starts()
    data = league("eight", 8)
    paired(
        "A round of eight bots, durably stored",
        lambda: seconds(LIGA, "round", "start", data, "--repeat=1"),
        lambda: seconds(FLOOR, 56, 1000, "./instant"),
        "x the floor",
        at_most=1.5,
    )
    if len(CORES) < 2:
        return print("A second core: this process has only one")

    def floors_gain():
        alone = seconds(FLOOR, 30, 1000, "./instant")
        began = time.perf_counter()
        for process in [start([FLOOR, 30, 1000, "./instant"], [core]) for core in CORES[:2]]:
            process.wait()
        return 2 * alone / (time.perf_counter() - began)

    shares = [
        seconds(*match("--repeat=30")) / seconds(*match("--repeat=30"), cores=CORES[:2]) / floors_gain()
        for _ in range(PAIRS)
    ]
    report("A second core", 100 * statistics.median(shares), "% of its gain", at_least=90)


def storage():
    for bot in json.loads(liga("bots", "--json")):
        liga("submit", bot["name"], bot["bot"], "--data=house")
    before = Path("house/liga.db").stat().st_size
    liga("round", "start", "--repeat=20", "--data=house")
    with closing(sqlite3.connect("house/liga.db")) as database:
        deals = database.execute("select sum(deals) from matches").fetchone()[0]
    report(
        "A stored deal of the house bots, with all rows and indexes",
        (Path("house/liga.db").stat().st_size - before) / deals,
        "bytes",
        at_most=12,
    )


def peak_mib(*command):
    with open("stderr.txt", "w") as said:
        process, peak = start(command, CORES, said), 0
    while process.poll() is None:
        peak = max(peak, resident_mib(process))
        time.sleep(0.01)
    if process.returncode != 0:
        sys.exit(f"failed: {command}\n{Path('stderr.txt').read_text()}")
    return peak


def memory():
    most = int(os.environ.get("LIGA_BENCH_FIXTURES", 100000))
    data = league("pair", 2, "deals=1")
    for fixtures in (100, most):
        report(
            f"The referee's memory, {fixtures} fixtures logged",
            peak_mib(*match("--set=deals=1", f"--repeat={fixtures}", "--log=log.jsonl", "--json")),
            "MiB",
            at_most=50,
        )
        report(
            f"The referee's memory, {fixtures} fixtures stored",
            peak_mib(LIGA, "round", "start", data, f"--repeat={fixtures}"),
            "MiB",
            at_most=50,
        )


def insight():
    solved = json.loads(liga("solve", "--set=chips=100", "--set=stake=2", "--json"))
    report(
        "Solving 100 chips with a stake of 2",
        solved["seconds"],
        "s",
        at_most=60,
        note=f"{solved['iterations']} iterations",
    )
    report("What the best reply then wins", 1000 * solved["exploitability"], "stakes in 1000", at_most=5)
    liga("check", "house:master")
    for bot in ("instant", "house:master"):
        report(f"The coach on {bot}", seconds(LIGA, "coach", bot, cores=CORES), "s", at_most=5)
    data = league("rated", 300, "deals=2")
    for number in range(0, 300, 2):
        liga("submit", f"bot{number}", "house:starter", data)
    liga("round", "start", data, "--repeat=1")
    report("The rated table of 300 entrants who all met", seconds(LIGA, "standings", data), "s", at_most=1)
