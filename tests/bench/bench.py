"""Measures Liga against the floor. Usage: bench.py BUILD_FOLDER [NAME]...

Every figure is a ratio of runs made one after the other, so it says little about this machine's speed.
The exit status is 1 if a figure misses its goal.
"""
import asyncio
import http.client
import json
import os
import random
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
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
    goal = f"at most {at_most}" if at_most is not None else f"at least {at_least}" if at_least else ""
    if (at_most is not None and figure > at_most) or (at_least and figure < at_least):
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
              last_told_ms, worker from made cross join matches;
            insert into logs select 2 * i + match_id - 2, deals from made cross join logs;
            insert into results select 2 * i + match_id - 2, s.place, who, score, (who * i) % 3, finish, difference,
              0, 0, 0, 0, 0, 0, null, 0, 0 from sides s cross join results r using (place) order by 1, 2;
            insert or ignore into round_entrants select (select series_id from fixtures), id, id, id, null
              from entrants;
            insert or replace into totals select (select series_id from fixtures), entrant_id, count(*), 0, 0, 0,
              sum(points), sum(difference), 0, 0 from results group by entrant_id;
            insert or replace into pair_totals select (select series_id from fixtures), a.id, b.id, 22,
              (a.id + b.id) % 44 from entrants a, entrants b where a.id != b.id;"""
        )


@contextmanager
def serving(data, *flags):
    """Gives the daemon and its port."""
    with open("daemon.log", "w") as log:
        daemon = subprocess.Popen([LIGA, "serve", data, "--listen=127.0.0.1:0", *flags], stderr=log)
    try:
        while not (address := re.search(r":(\d+)/", Path("daemon.log").read_text())):
            if daemon.poll() is not None:
                sys.exit(Path("daemon.log").read_text())
            time.sleep(0.05)
        yield daemon, int(address[1])
    finally:
        daemon.terminate()
        daemon.wait()


def median_ms(port, path):
    times = []
    for _ in range(PAIRS):
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            began = time.perf_counter()
            connection.request("GET", path)
            response = connection.getresponse()
            if not response.read() or response.status != 200:
                sys.exit(f"{path}: {response.status}")
            times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def scale():
    data = league("large", 2, "deals=10")
    liga("round", "start", data, "--repeat=1")
    league("large", 300, "deals=1000")
    shutil.copytree("large", "empty")
    fill("large", 500_000)
    with serving(data) as (daemon, port):
        for path in ("standings", "standings?round=1", "matches", "matches?entrant=bot7", "matches?faults=1"):
            figure = median_ms(port, f"/api/v1/leagues/blef/{path}")
            report(f"300 entrants, a million matches: {path}", figure, "ms", at_most=50)

        def busy():
            return sum(
                int(path.read_text().split()[0]) for path in Path(f"/proc/{daemon.pid}").glob("task/*/schedstat")
            )

        before = busy()
        time.sleep(5)
        report("An idle daemon", (busy() - before) / 5e7, "% of a core", at_most=1)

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


async def crowd(port, paths, still_playing):
    """200 viewers that fetch their page again after each change, as the site's script does, and 50 other requests a
    second. Gives each page's time."""
    times = []

    async def ask(path):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: liga\r\nConnection: close\r\n\r\n".encode())
        return reader, writer

    async def fetch(path):
        began = time.perf_counter()
        reader, writer = await ask(path)
        page = await asyncio.wait_for(reader.read(), 10)
        writer.close()
        if not page.startswith(b"HTTP/1.1 200"):
            sys.exit(f"{path}: {page[:200]}")
        times.append(time.perf_counter() - began)

    async def view(path):
        await asyncio.sleep(2 * random.random())
        events, _connection = await ask("/api/v1/events")
        while news := await events.read(65536):
            if b"event: change" in news or b"event: hello" in news:
                await fetch(path)
                await asyncio.sleep((1 + 10 * times[-1]) * (1 + random.random()))
        sys.exit("a viewer was cut off")

    tasks = [asyncio.create_task(view(paths[number % 3])) for number in range(200)]
    while await asyncio.to_thread(still_playing):
        for _ in range(50):
            tasks.append(asyncio.create_task(fetch(random.choice(paths))))
            await asyncio.sleep(0.02)
    for task in tasks:
        if task.done():
            task.result()
    return times


def site():
    data = league("class", 30, "deals=1000", "repeat=1")
    liga("round", "start", data)
    liga("league", "create", "long", data, *LEVEL, "--set=deals=100000", "--set=time_ms=10000", "--set=ladder_repeat=0")
    for name in ("a", "b"):
        liga("submit", name, "instant", data, "--league=long")
    liga("round", "start", data, "--league=long", "--repeat=1")
    with serving(data) as (_, port):
        short, long = (median_ms(port, f"/matches/{match}?deal=900") for match in (1, 871))
        report("The page of a match of 100,000 deals", long, "ms", at_most=50, note=f"1,000 deals: {short:.1f} ms")
        liga("round", "start", data, "--league=blef", "--no-wait", "--repeat=2")
        pages = ["table", "projector", "../blef", "cross", "charts", "rules", "matches", "entrants/7"]
        paths = [os.path.normpath(f"/leagues/blef/{page}") for page in pages] + ["/matches/5", "/queue"]

        def still_playing():
            return json.loads(liga("round", "list", data, "--league=blef", "--json"))[-1]["ended_at"] is None

        times = asyncio.run(crowd(port, paths, still_playing))
    note = f"{len(times)} pages, median {1000 * statistics.median(times):.1f} ms"
    report(
        "200 viewers in a round: the 95th percentile",
        1000 * statistics.quantiles(times, n=20)[-1],
        "ms",
        at_most=50,
        note=note,
    )
    faults = json.loads(liga("matches", data, "--league=blef", "--faults", "--json"))
    report("Faults meanwhile", len(faults), "", at_most=0)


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


def micro():
    subprocess.run([BUILD / "tests/liga-micro", "--benchmark_min_time=0.2"], check=True)


def main():
    known = {
        benchmark.__name__: benchmark for benchmark in (speed, storage, growth, scale, site, insight, micro, memory)
    }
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
