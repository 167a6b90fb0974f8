"""Hold'em's speed, and the study of bridge's house bots."""
import itertools
import json
import os
import statistics
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import BUILD, CORES, LIGA, ROOT, liga, paired, report, seconds

BIDDERS, PLAYERS = ("random", "count", "sim"), ("random", "thumb", "monte")


def holdem():
    command = [BUILD / "tests/liga-micro", "--benchmark_filter=seven_cards", "--benchmark_format=json"]
    ranking = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["benchmarks"][0]
    report("Ranking seven cards", ranking["items_per_second"] / 1e6, "million a second", at_least=20)

    subprocess.run(["gcc", "-O2", "-static", ROOT / "tests/bots/client.c", "-o", "game"], check=True)
    times = []

    def one_match():
        fixture = seconds(LIGA, "match", *["./game"] * 8, "--game=holdem", "--set=bankroll=1000000", "--jobs=1")
        times.append(fixture / 8)
        return times[-1]

    def floor():
        command = ["taskset", "-c", str(CORES[0]), BUILD / "tests/liga-loopback", "./game"]
        return float(subprocess.run(command, check=True, capture_output=True).stdout)

    paired("600 hands between eight instant bots", one_match, floor, "x bare loopback", pairs=3)
    report("The same, on one core", statistics.median(times), "s", at_most=3)


def with_bar(values, scale=1):
    """The mean of independent values, and its 95% error bar."""
    values = list(values)
    return f"{scale * statistics.fmean(values):7.1f} ± {scale * 1.96 * statistics.stdev(values) / len(values)**0.5:.1f}"


def deals_between(pair, fixtures):
    """The deals of both legs of each fixture. Every pair gets the same cards."""
    log = Path("+".join(pair) + ".jsonl")
    bots = [f"house:{name}" for name in pair]
    liga("match", *bots, "--game=bridge", "--seed=study", f"--repeat={fixtures}", "--jobs=1", f"--log={log}")
    deals, fixture = [[] for _ in range(fixtures)], 0
    for line in map(json.loads, log.read_text().splitlines()):
        if line["type"] == "match":
            fixture = line["fixture"] - 1
        elif line["type"] == "deal":
            deals[fixture].append(line)
        elif any(line["faults"]):
            raise SystemExit(f"a house bot has faulted: {line['faults']}")
    return deals


def bridge():
    """The unit of every bar is one fixture's cards, played by all 36 pairs."""
    fixtures = int(os.environ.get("LIGA_BENCH_BRIDGE", 12))
    names = [f"{bidder}-{player}" for bidder in BIDDERS for player in PLAYERS]
    pairs = list(itertools.combinations(names, 2))
    points, exact = (defaultdict(lambda: [[] for _ in range(fixtures)]) for _ in range(2))
    with ThreadPoolExecutor(len(CORES)) as pool:
        for pair, played in zip(pairs, pool.map(lambda pair: deals_between(pair, fixtures), pairs)):
            for fixture, deals in enumerate(played):
                for deal in deals:
                    bidders, others = pair[deal["bidders"]], pair[1 - deal["bidders"]]
                    exact[bidders][fixture].append(deal["gain"] > 0)
                    points[bidders][fixture].append(deal["gain"])
                    points[others][fixture].append(-deal["gain"])

    def means(figures, chosen):
        return [statistics.fmean(each for name in chosen for each in figures[name][n]) for n in range(fixtures)]

    print(f"{'Bidder and card player':<34}{'Made exactly, %':<18}Points a deal")
    for name in names:
        print(f"{name:<32}{with_bar(means(exact, [name]), 100):<18}{with_bar(means(points, [name]))}")
    for part, choices, pattern in (("bidding", BIDDERS, "{}-"), ("play", PLAYERS, "-{}")):
        for worse, better in itertools.pairwise(choices):
            before, after = (means(points, [n for n in names if pattern.format(c) in n]) for c in (worse, better))
            print(f"{f'{part}: {better} in place of {worse}':<50}{with_bar(b - a for a, b in zip(before, after))}")
