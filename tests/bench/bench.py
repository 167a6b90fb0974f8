"""Measures Liga against the floor. Usage: bench.py BUILD_FOLDER [speed | storage | memory | growth | micro]...

Every figure is a ratio of runs made one after the other, so it says little about this machine's speed.
The exit status is 1 if a figure misses its goal.
"""
import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
LIGA, FLOOR = BUILD / "liga", BUILD / "tests/liga-floor"
FRAME = Path(__file__).resolve().parents[1] / "bots/bot.c"
CORES = sorted(os.sched_getaffinity(0))
LEVEL = ["--set=chips=10000", "--set=stake=1", "--set=stake_step=0"]  # nobody goes broke
PAIRS = 7
missed = []


def start(command, cores):
    return subprocess.Popen(["taskset", "-c", ",".join(map(str, cores)), *map(str, command)], stdout=subprocess.DEVNULL)


def seconds(*command, cores=CORES[:1]):
    began = time.perf_counter()
    if start(command, cores).wait() != 0:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - began


def liga(*words):
    return subprocess.run([LIGA, *map(str, words)], check=True, capture_output=True, text=True).stdout


def report(title, figure, unit, at_most=None, at_least=None, note=""):
    goal = f"at most {at_most}" if at_most else f"at least {at_least}" if at_least else ""
    if (at_most and figure > at_most) or (at_least and figure < at_least):
        missed.append(title)
        goal += ", MISSED"
    print(f"{title:<58}{figure:8.2f} {unit:<16}{goal:<22}{note}".rstrip(), flush=True)


def paired(title, ours, theirs, unit, pairs=PAIRS, **goal):
    times = [(ours(), theirs()) for _ in range(pairs)]
    ratios = [first / second for first, second in times]
    note = "{:.2f} to {:.2f}; {:.3f} s against {:.3f} s".format(
        min(ratios), max(ratios), *map(statistics.median, zip(*times))
    )
    report(title, statistics.median(ratios), unit, note=note, **goal)


def league(folder, entrants, *settings):
    """Makes a data directory of instant bots, and gives the option that names it."""
    data = f"--data={folder}"
    liga("league", "set", data, *LEVEL, "ladder_repeat=0", *settings)
    for number in range(entrants):
        liga("submit", f"bot{number}", "instant", data)
    return data


def match(*flags):
    return [LIGA, "match", "instant", "instant", *LEVEL, *flags]


def speed():
    paired(
        "A deal, in a long match of instant bots, with --log",
        lambda: seconds(*match("--set=deals=50000", "--set=time_ms=10000", "--log=log.jsonl")),
        lambda: seconds(FLOOR, 2, 50000, "./instant"),
        "x the floor",
        at_most=1.25,
    )
    paired(
        "Starting and ending a match of static bots",
        lambda: seconds(*match("--set=deals=1", "--repeat=200")),
        lambda: seconds(FLOOR, 400, 1, "./instant"),
        "x the floor",
        at_most=3,
    )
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
    """Of Liga's own process, and not of its children."""
    process, peak = start(command, CORES), 0
    while process.poll() is None:
        words = Path(f"/proc/{process.pid}/status").read_text().split()
        peak = int(words[words.index("VmHWM:") + 1]) if "VmHWM:" in words else peak
        time.sleep(0.01)
    if process.returncode != 0:
        sys.exit(f"failed: {command}")
    return peak / 1024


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


def growth():
    def timed(*words):
        return lambda: seconds(LIGA, *words)

    paired(
        "Ten times the deals: a match",
        lambda: seconds(*match("--set=deals=100000", "--set=time_ms=10000")),
        lambda: seconds(*match("--set=deals=10000", "--set=time_ms=10000")),
        "x the time",
        pairs=3,
    )
    few, many = league("few", 4, "deals=10"), league("many", 40, "deals=10")
    paired(
        "Ten times the entrants: 780 fixtures",
        timed("round", "start", many, "--repeat=1"),
        timed("round", "start", few, "--repeat=130"),
        "x the time",
        pairs=1,
    )
    paired("Ten times the entrants: the table", timed("standings", many), timed("standings", few), "x the time")
    shutil.copytree("few", "full")
    liga("round", "start", "--data=full", "--repeat=1170")
    for title, words in (
        ("the table", ["standings"]),
        ("a match's report", ["log", 7]),
        ("60 more fixtures", ["round", "start", "--repeat=10"]),
    ):
        paired(f"Ten times the stored matches: {title}", timed(*words, "--data=full"), timed(*words, few), "x the time")


def micro():
    subprocess.run([BUILD / "tests/liga-micro", "--benchmark_min_time=0.2"], check=True)


def main():
    known = {benchmark.__name__: benchmark for benchmark in (speed, storage, growth, micro, memory)}
    if unknown := set(sys.argv[2:]) - set(known):
        sys.exit(f"there is no benchmark {unknown.pop()}; they are {', '.join(known)}")
    # On a real disk, as /tmp may be memory.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        os.chdir(folder)
        subprocess.run(["gcc", "-O2", "-static", FRAME, "-o", "instant"], check=True)
        for name in sys.argv[2:] or known:
            known[name]()
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
