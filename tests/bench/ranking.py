"""How true a table is when its fixtures are chosen, by simulation and with real bots, and what equity saves."""
import json
import math
import statistics
import subprocess
from pathlib import Path

from measure import BUILD, LEVEL, ROOT, liga, report


def choosing():
    found = json.loads(subprocess.run([BUILD / "tests/liga-choosing"], check=True, capture_output=True).stdout)
    report("Mean error of a place, from 60% of the fixtures", found["six_tenths"]["place_error"], "places",
           at_most=round(found["all_pairs"]["place_error"], 3), note="the goal is that of all pairs")
    report("The right champion, from 10% of the fixtures", 100 * found["tenth"]["right_champion"], "%",
           at_least=round(100 * found["all_pairs"]["right_champion"], 1), note="the goal is that of all pairs")
    for title, name in (("10%", "tenth"), ("60%", "six_tenths"), ("rest", "at_rest")):
        report(f"Bars that cover the truth, at {title}", 100 * found[name]["coverage"], "%", at_least=93, at_most=97,
               note="{fixtures:.0f} fixtures, {place_error:.2f} places".format(**found[name]))
    report("The same, in rock, paper, scissors", 100 * found["circling"]["coverage"], "%", at_least=93,
           note="{fixtures:.0f} fixtures, {place_error:.2f} places".format(**found["circling"]))
    for size, figures in found["newcomers"].items():
        report(f"A newcomer's margin after 40 fixtures, among {size}", figures["margin"], "Elo", at_most=100,
               note="{within:.0%} are within 100; the field rested after {fixtures}".format(**figures))


def real_choosing():
    """Sixty bots that each throw a match with their own chance, so that the true order is known."""
    start = 'srand(atoi(getenv("LIGA_SEED"))); int throws = rand() % 1000 < atoi(getenv("THROWS"));'
    source = (ROOT / "tests/bots/bot.c").read_text().replace("/* AT_START */", start)
    subprocess.run(["gcc", "-O2", "-static", "-xc", "-", "-o", "thrower"], check=True, text=True,
                   input=source.replace("/* EACH_DEAL */", "bid += !throws; more = 0;"))
    bots = [f"./thrower:THROWS={10 + 16 * place}" for place in range(60)]
    for title, flags in (("chosen", []), ("--until-clear", ["--until-clear"])):
        table = json.loads(liga("tournament", *bots, *flags, *LEVEL, "--set=deals=1", "--seed=a", "--json"))
        places = [(int(row["name"].split("=")[1]) - 10) // 16 for row in table["rows"]]
        report(f"Mean error of a place of 60 real bots, {title}",
               statistics.fmean(abs(place - found) for found, place in enumerate(places)), "places",
               note=f"{table['fixtures']} fixtures; the first is truly number {places[0] + 1}")


def equity():
    """The bots that come with Liga are seldom all in before the river, and one that always is shows the other end."""
    Path("pusher.cpp").write_text((ROOT / "bots/holdem/caller.cpp").read_text().replace('"call', '"all_in'))
    for title, bots in (("equity against starter", ("house:equity", "house:starter")),
                        ("equity against all in", ("house:equity", "pusher.cpp"))):
        rate = json.loads(liga("match", *bots, "--game=holdem", "--set=buy_in=800", "--set=bankroll=1000000",
                               "--repeat=20", "--seed=a", "--json"))["win_rates"][0]
        luck = math.sqrt(abs(rate["bb_per_100_error"] ** 2 - rate["by_equity_error"] ** 2))
        report(f"Hands that equity saves, {title}", 100 - 100 * (rate["by_equity_error"] / rate["bb_per_100_error"])**2,
               "%", note=f"{rate['bb_per_100']} as played and {rate['by_equity']} by equity; luck is ±{luck:.1f}")
