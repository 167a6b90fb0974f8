"""Measures Liga against the floor. Usage: bench.py BUILD_FOLDER [speed | storage | memory | growth | scale | micro]...

Every figure is a ratio of runs made one after the other, so it says little about this machine's speed.
The exit status is 1 if a figure misses its goal.
"""
import http.client
import json
import os
import re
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


def resident_mib(process):
    """The peak so far of Liga's own process, and not of its children."""
    words = Path(f"/proc/{process.pid}/status").read_text().split()
    return int(words[words.index("VmHWM:") + 1]) / 1024 if "VmHWM:" in words else 0


def peak_mib(*command):
    process, peak = start(command, CORES), 0
    while process.poll() is None:
        peak = max(peak, resident_mib(process))
        time.sleep(0.01)
    if process.returncode != 0:
        sys.exit(f"failed: {command}")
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


def fill(folder, fixtures):
    """Copies a league's one stored fixture many times over, between all its entrants."""
    with closing(sqlite3.connect(f"{folder}/liga.db")) as database, database:
        database.executescript(
            f"""
            create temp table made as with recursive n (i) as (select 2 union all select i + 1 from n limit {fixtures})
              select i, 1 + i % 300 as first, 1 + (i + 1 + i / 300 % 299) % 300 as second from n;
            create temp view sides as select i, 0 as place, first as who from made
              union all select i, 1, second from made;
            insert into fixtures select i, series_id, i, key, status, null, 1, null, null, played_at
              from made, fixtures;
            insert into seats select i, place, (select series_id from fixtures), who, who from sides order by i;
            insert into matches select 2 * i + leg - 2, i, league_id, series_id, leg, deals, faulted, sandboxed,
              last_told_ms from made cross join matches;
            insert into logs select 2 * i + match_id - 2, deals from made cross join logs;
            insert into results select 2 * i + match_id - 2, s.place, who, score, (who * i) % 3, finish, difference,
              0, 0, 0, 0, 0, 0, null from sides s cross join results r using (place) order by 1, 2;
            insert or ignore into round_entrants select (select series_id from fixtures), id, id, id, null
              from entrants;
            insert or replace into totals select (select series_id from fixtures), entrant_id, count(*), 0, 0, 0,
              sum(points), sum(difference), 0, 0 from results group by entrant_id;
            insert or replace into pair_totals select (select series_id from fixtures), a.id, b.id, 22,
              (a.id + b.id) % 44 from entrants a, entrants b where a.id != b.id;"""
        )


def scale():
    data = league("large", 2, "deals=10")
    liga("round", "start", data, "--repeat=1")
    league("large", 300, "deals=1000")
    shutil.copytree("large", "empty")
    fill("large", 500_000)
    daemon = subprocess.Popen([LIGA, "serve", data, "--listen=127.0.0.1:0"], stderr=subprocess.PIPE, text=True)
    try:
        port = int(re.search(r":(\d+)/", daemon.stderr.readline())[1])
        for path in ("standings", "standings?round=1", "matches", "matches?entrant=bot7", "matches?faults=1"):
            times = []
            for _ in range(PAIRS):
                with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
                    began = time.perf_counter()
                    connection.request("GET", f"/api/v1/leagues/blef/{path}")
                    json.loads(connection.getresponse().read())[path.split("?")[0].replace("standings", "rows")]
                    times.append(time.perf_counter() - began)
            report(f"300 entrants, a million matches: {path}", 1000 * statistics.median(times), "ms", at_most=50)

        def busy():
            return sum(
                int(path.read_text().split()[0]) for path in Path(f"/proc/{daemon.pid}").glob("task/*/schedstat")
            )

        before = busy()
        time.sleep(5)
        report("An idle daemon", (busy() - before) / 5e7, "% of a core", at_most=1)
    finally:
        daemon.terminate()
        daemon.wait()

    def swiss_round(folder):
        liga("league", "set", f"--data={folder}", "pairing=swiss", "deals=200")
        return seconds(LIGA, "round", "start", f"--data={folder}", "--repeat=1", cores=CORES)

    paired(
        "Fixtures a second, with a million stored",
        lambda: swiss_round("empty"),
        lambda: swiss_round("large"),
        "x with none",
        pairs=5,
        at_least=0.9,
    )
    liga("league", "set", data, "pairing=all")
    report(
        "Queuing ten million fixtures", 1000 * seconds(LIGA, "round", "start", data, "--repeat=223", "--no-wait"), "ms"
    )
    runner = start([LIGA, "run", data], CORES)
    time.sleep(2)
    report("The referee's memory while it plays them", resident_mib(runner), "MiB", at_most=50)
    runner.kill()
    runner.wait()


def micro():
    subprocess.run([BUILD / "tests/liga-micro", "--benchmark_min_time=0.2"], check=True)


def main():
    known = {benchmark.__name__: benchmark for benchmark in (speed, storage, growth, scale, micro, memory)}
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
