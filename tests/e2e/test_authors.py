"""The tools for a bot's author: parameters, seeds, tournaments, tuning, full tables and Hold'em's win rates."""
import re
import signal
from pathlib import Path

from support import ROOT, Case, read_log

SHORT = ("--set", "deals=10")


class Authors(Case):
    def knob(self):
        """A bot that beats those with a lower UP in every deal."""
        return self.binary("knob", 'bid += 10 * atof(getenv("UP")); more = 0')

    def test_parameters_reach_a_bot_wherever_it_is_named(self):
        knob = self.knob()
        played = self.json("match", f"{knob}:UP=1,OTHER=a:b=c", f"{knob}:UP=0", *SHORT)
        self.assertEqual((played["bots"], played["points"]), (["knob:UP=1,OTHER=a:b=c", "knob:UP=0"], [4, 0]))
        self.assertEqual(self.json("match", f"cmd:{knob}:UP=1", f"{knob}:UP=0.5", *SHORT)["points"], [4, 0])
        self.liga("check", "knob.c:UP=0")
        self.liga("check", knob, status=1)
        self.liga("coach", f"{knob}:UP=0")
        self.liga("submit", "Ala", f"{knob}:UP=0", status=2)
        self.assertIn("a league gives its bots no parameters", self.said)
        for wrong, cause in (("UP=1,UP=2", "twice"), ("UP=1,x", "NAME=VALUE"), ("UP", "NAME=VALUE"),
                             ("LIGA_SEED=x", "whole number")):
            self.liga("check", f"{knob}:{wrong}", status=2)
            self.assertIn(cause, self.said)

    def test_a_misspelt_parameter_is_named_wherever_a_source_is_played(self):
        source = (ROOT / "bots/blef/starter.py").read_text()
        self.write("one.py", source + 'os.environ.get("BLUFF")\n')
        self.write("two/main.py", source)
        self.write("two/values.py", 'import os\nos.environ.get("BLUFF")\n')
        for command in (("match", "one.py:BLUFF=1,BLUF=1,LIGA_SEED=5", "house:timid", *SHORT),
                        ("match", "house:timid", "two:BLUFF=1,BLUF=1", *SHORT),
                        ("check", "one.py:BLUFF=1,BLUF=1"),
                        ("coach", "one.py:BLUFF=1,BLUF=1"),
                        ("tune", "one.py", "--param", "BLUFF=0:0..2", "BLUF=0:0..2", "--fixtures", 2, *SHORT)):
            self.liga(*command)
            self.assertEqual(re.findall(r"never names the parameter (\w+)", self.said), ["BLUF"], command)
        self.liga("match", f"{self.knob()}:UP=1,BLUF=1", f"cmd:{self.knob()}:UP=1", *SHORT)
        self.assertNotIn("never names", self.said)

    def test_random_numbers_in_a_copy_of_a_starter_follow_the_seed(self):
        pair = "  if (pair) return"
        for name, anchor, line in (("starter.py", "    if pair:", "    print(random.random(), file=sys.stderr)"),
                                   ("starter.cpp", pair, "  std::cerr << std::rand();"),
                                   ("starter.js", pair, "  console.error(chance());"),
                                   ("starter.rs", "    if three ||", '    eprintln!("{}", chance());'),
                                   ("starter.c", pair, '  fprintf(stderr, "%d", rand());')):
            copy = self.folder / name
            copy.write_text((ROOT / "bots/blef" / name).read_text().replace(anchor, f"{line}\n{anchor}"))
            said = [self.play(f"{copy}:LIGA_SEED={seed}", self.plain(), "--seed=a")[0]["stderr"][0]
                    for seed in (7, 7, 8)]
            self.assertEqual(said[0], said[1], name)
            self.assertNotEqual(said[0], said[2], name)

    def test_each_bot_has_a_logged_seed_with_which_a_crash_comes_again(self):
        teller = self.binary("teller", 'fputs(getenv("LIGA_SEED"), stderr); fputs(" ", stderr)')
        matches = self.play(teller, teller, "--seed=a", "--repeat", 3)
        seeds = [seed for match in matches for seed in match["seeds"]]
        self.assertEqual([int(said.split()[0]) for match in matches for said in match["stderr"]], seeds)
        self.assertEqual(len(set(seeds)), 12)
        self.assertEqual(self.play(teller, teller, "--seed=a")[0]["seeds"], seeds[:2])
        self.assertEqual([match["seeds"][0] for match in self.play(f"{teller}:LIGA_SEED=7")], [7, 7])
        self.liga("verify", "log.jsonl")

        unlucky = self.source("unlucky", 'if (atoi(getenv("LIGA_SEED")) % 2 == 0) *(volatile int*)0 = 1')
        played = self.json("match", unlucky, teller, "--seed=a", "--repeat", 3, *SHORT)
        self.assertEqual([bool(match["faults"][0]) for match in played["matches"]], [n % 2 == 0 for n in seeds[::2]])
        self.assertIn("unlucky.c", played["crash_reports"][0])

        self.liga("submit", "teller", teller)
        self.liga("submit", "plain", self.plain())
        self.liga("round", "start", "--repeat", 1)
        stored = self.json("matches", "--round", 1)[0]
        said = self.liga("log", stored["id"], "--stderr", "teller")
        self.assertEqual(int(said.split()[0]), stored["seeds"][stored["bots"].index("teller")])

    def test_a_tournament_plays_every_pair_or_stops_when_the_winner_is_clear(self):
        knob = self.knob()
        bots = [f"{knob}:UP={level}" for level in (2, 5, 0, 4, 1, 3)]
        even = self.json("tournament", *bots, "--repeat", 2, *SHORT)
        self.assertEqual([(row["name"], row["matches"], row["wins"]) for row in even["rows"]],
                         [(f"knob:UP={level}", 20, 4 * level) for level in range(5, -1, -1)])
        self.assertEqual(even["fixtures"], 30)
        self.assertIn("knob:UP=5 is clearly first", self.liga("tournament", *bots, "--until-clear", *SHORT))
        level = self.json("tournament", bots[0], bots[0], "--until-clear", *SHORT)
        self.assertEqual(([row["rank"] for row in level["rows"]], level["clear"]), ([1, 1], False))
        self.liga("tournament", knob + ":UP=1", status=2)
        self.assertFalse(Path("liga-data").exists())

    def test_tuning_can_be_stopped_and_ends_as_an_unbroken_run_does(self):
        knob = self.binary("knob", 'bid += 20 - abs(atoi(getenv("UP")) - 14); more = 0', start="usleep(5000)")
        command = ["tune", knob, "--param", "UP=3:0..20", "IDLE=0.5:0..1", "--fixtures", 200, "--seed=a", *SHORT]
        whole = self.json(*command)
        self.assertEqual((whole["params"]["UP"], whole["test"]["sprt"]["conclusion"]), (14, "stronger"))
        progress = self.home / ".cache/liga/tuning"
        self.assertEqual(list(progress.iterdir()), [])

        stopped = self.start(*command, "--jobs", 1)
        self.wait_for(lambda: list(progress.glob("?" * 64)), "some progress")
        stopped.send_signal(signal.SIGINT)
        self.assertIn(b"the same command goes on", stopped.communicate()[1])
        self.assertEqual(self.json(*command), whole)
        self.assertIn("going on from", self.said)
        idle = self.json("tune", f"{knob}:UP=1", "--param", "K=0.00004:0.00001..1", "--fixtures", 4, *SHORT)
        self.assertEqual(idle["params"], {"K": 0.00004})
        self.assertIn("check that the bot reads them", self.said)
        for wrong in ("UP=3", "UP=9:0..5", "UP=1:0..x", "9=1:0..2", "UP=nan:0..1"):
            self.liga("tune", knob, "--param", wrong, status=2)

    def test_two_versions_take_one_seat_of_a_full_table_on_the_same_cards(self):
        poker = ["--game=holdem", "--set=deals=20", "--set=seats=4", "--log=log"]
        played = self.json("match", "house:rock", "house:rock", "--against", "house:caller", "house:starter", *poker)
        matches = read_log(Path("log").read_text())[::4]
        rock, caller, starter = "house:rock", "house:caller", "house:starter"
        self.assertEqual([match["bots"] for match in matches],
                         [[own, first, second, first] for first, second in ((caller, starter), (starter, caller))
                          for own in (rock, rock + "#2")])
        self.assertEqual([match["key"] == matches[0]["key"] for match in matches], [True, True, False, False])
        self.assertEqual((played["difference"]["share"], played["difference"]["score"]), (0, 0))
        rates = played["win_rates"]
        self.assertEqual({**rates[0], "bot": ""}, {**rates[1], "bot": ""})
        self.assertAlmostEqual(sum(rate["bb_per_100"] * rate["hands"] for rate in rates) / rates[0]["hands"], 0, 0)

        self.liga("match", "house:rock", "house:caller", "--sprt", "--repeat=1", *poker)
        self.assertEqual([match["bots"] for match in read_log(Path("log").read_text())[::4]],
                         [[rock, caller, caller, caller], [caller] * 4])
        self.assertIn("bb/100", self.printed.decode())
