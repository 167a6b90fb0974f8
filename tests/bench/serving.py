"""The daemon, with a large history and with many readers."""
import asyncio
import http.client
import json
import os
import random
import re
import shutil
import sqlite3
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

from measure import CORES, LEVEL, LIGA, PAIRS, league, liga, paired, report, resident_mib, seconds, serving, start


def fill(folder, fixtures):
    """Copies a league's one stored fixture many times over, between all its entrants."""
    with closing(sqlite3.connect(f"{folder}/liga.db")) as database, database:
        database.executescript(
            f"""
            create temp table made as with recursive n (i) as (select 2 union all select i + 1 from n limit {fixtures})
              select i, 1 + i % 300 as first, 1 + (i + 1 + i / 300 % 299) % 300 as second from n;
            create temp view sides as select i, 0 as place, first as who from made
              union all select i, 1, second from made;
            insert into fixtures select i, series_id, i, key, status, null, 3, null, null, played_at
              from made, fixtures;
            insert into seats select i, place, (select series_id from fixtures), who, who from sides order by i;
            insert into matches select 2 * i + leg - 2, i, league_id, series_id, leg, deals, faulted, confinement,
              last_told_ms, worker from made cross join matches;
            insert into logs select 2 * i + match_id - 2, deals from made cross join logs;
            insert into results select 2 * i + match_id - 2, s.place, who, score, (who * i) % 3, finish, difference,
              0, 0, 0, 0, 0, 0, null, 0, 0, 0 from sides s cross join results r using (place) order by 1, 2;
            insert or ignore into round_entrants select (select series_id from fixtures), id, id, id, null
              from entrants;
            insert or replace into totals select (select series_id from fixtures), 1, entrant_id, 0, count(*), 0, 0, 0,
              sum(points), sum(difference), 0, 0, 0, 0 from results group by entrant_id;
            insert or replace into pair_totals select (select series_id from fixtures), a.id, b.id, 22,
              (a.id + b.id) % 44, (a.id + b.id) % 44 from entrants a, entrants b where a.id != b.id;"""
        )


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


def season():
    data = league("season", 30, "deals=1", "repeat=1")
    liga("round", "start", data)
    with closing(sqlite3.connect("season/liga.db")) as database, database:
        (first,) = database.execute("select id from series where kind = 'round'").fetchone()
        for number in range(2, 401):
            for table, key in (("series", "id"), ("totals", "series_id"), ("pair_totals", "series_id"),
                               ("outcomes", "series_id"), ("round_entrants", "series_id"), ("stages", "series_id")):
                changed = {key: str(100 + number), "number": str(number) if table == "series" else "number",
                           "secret": "randomblob(32)"}
                columns = [changed.get(row[1], row[1]) for row in database.execute(f"pragma table_info({table})")]
                database.execute(f"insert into {table} select {', '.join(columns)} from {table} where {key} = {first}")
    with serving(data) as (_, port):
        for page in ("", "leagues/blef/table?season=1", "leagues/blef/cross?season=1", "leagues/blef/charts",
                     "leagues/blef/entrants/7", "leagues/blef/projector", "api/v1/leagues/blef/standings"):
            report(f"30 entrants, 400 rounds: /{page}", median_ms(port, f"/{page}"), "ms", at_most=50)


async def crowd(port, paths, still_playing):
    """200 viewers that ask for their page again as the site's script does, and 50 other requests a second. Gives each
    page's time."""
    times = []

    async def fetch(path, edition=""):
        """Returns the edition of the page, which stays the same if the answer is 204."""
        began = time.perf_counter()
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        headers = f"Host: liga\r\nCookie: liga_visitor={'0' * 64}\r\nLiga-Edition: {edition}\r\nConnection: close"
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        page = await asyncio.wait_for(reader.read(), 10)
        writer.close()
        if page.startswith(b"HTTP/1.1 204"):
            return edition
        if not page.startswith(b"HTTP/1.1 200"):
            sys.exit(f"{path}: {page[:200]}")
        times.append(time.perf_counter() - began)
        return re.search(rb'data-edition="(\w+)"', page)[1].decode()

    async def view(path):
        await asyncio.sleep(2 * random.random())
        edition = ""
        while True:
            edition = await fetch(path, edition)
            await asyncio.sleep((1 + 10 * min(times[-1], 0.3)) * (1 + random.random()))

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
