"""Septica and simpelBridge with real bots."""
import subprocess
from pathlib import Path

from support import ROOT, Case, read_log, sets

READER = """import sys
seat = int(input().split()[0])
for number, line in enumerate(sys.stdin):
    move = line.split()[-1]
    {}
    print(move, flush=True)
"""


class Classic(Case):
    """One question for each rule of the classic player, with a hand that would also fit the later rules."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        source = ROOT / "bots/septica/house.cpp"
        subprocess.run(["g++", "-std=c++17", "-DSTYLE=classic_move", source, "-o", cls.home / "classic"], check=True)

    def expect(self, sides, holder, trick, answers):
        """It sits in seat 0."""
        for hand, answer in answers.items():
            is_lap_over = len(trick.split()) == 4
            moves = (
                "stop " + " ".join(card for card in hand.split() if card[0] in "7" + trick[:1]) if is_lap_over else hand
            )
            lists = " ".join(f"{len(words.split())} {words}" for words in (hand, trick, "", "0 " * sides, moves))
            question = f"0 4 {sides} 1\n5000 {holder} {lists}\n"
            played = subprocess.run([self.home / "classic"], input=question, text=True, capture_output=True, check=True)
            self.assertEqual(played.stdout.strip(), answer, hand)

    def test_leading(self):
        self.expect(4, 0, "", {"7c 8c Kc Kd": "Kc", "7c 7d 9c Tc": "9c", "7c 7d": "7c"})

    def test_following_alone(self):
        self.expect(4, 3, "Ah", {"7c 8c Tc Ac": "Ac", "8c Tc 7c": "7c", "Tc 9c": "9c", "Tc": "Tc"})
        self.expect(4, 2, "Kh 8h", {"7c Tc Qc": "Qc", "7c Tc": "7c"})

    def test_following_when_the_partner_does_not_hold_the_trick(self):
        self.expect(2, 3, "9h Th 9d", {"7c 8c 9c": "9c", "8c Tc 7c": "7c", "Ac Jc": "Jc", "Ac": "Ac"})

    def test_following_when_the_partner_holds_the_trick(self):
        self.expect(2, 2, "9h 8h", {"7c 8c 9c Ac": "Ac", "7c Jc": "Jc", "7c": "7c"})

    def test_after_a_lap(self):
        self.expect(2, 1, "9h 9d Th 8h", {"7c 9c Kc": "9c", "7c Kc": "7c"})
        self.expect(2, 1, "9h 9d Jh 8h", {"7c Kc": "stop"})
        self.expect(2, 2, "9h Th 9d 8h", {"7c 9c": "stop"})
        self.expect(4, 2, "9h Th 9d 8h", {"7c 9c": "9c"})


class Tricks(Case):
    def bot(self, name, code="pass"):
        return self.write(f"{name}.py", READER.format(code))

    def matches(self, game, *bots, **settings):
        self.liga("match", *bots, f"--game={game}", "--log=log.jsonl", *sets(**{"deals": 3, **settings}))
        self.liga("verify", "log.jsonl")
        return read_log(Path("log.jsonl").read_text())

    def test_the_starters_are_admitted_and_play_alike(self):
        for game in ("septica", "bridge"):
            starters = [ROOT / "bots" / game / name for name in ("starter.cpp", "starter.py")]
            for starter in starters:
                self.assertEqual(self.json("check", starter, f"--game={game}")["warnings"], [])
            first, second = self.matches(game, *starters, deals=8)
            self.assertEqual(first["score"], second["score"][::-1], "the legs are mirrors")

    def test_the_searcher_beats_the_classic_player(self):
        test = self.json("match", "house:searcher", "house:classic", "--game=septica", "--sprt=0,100", "--seed=a")
        self.assertEqual(test["sprt"]["accepted"], "H1")

    def test_each_part_of_a_bridge_bot_beats_the_random_one(self):
        for name in ("count-random", "sim-random", "random-thumb", "random-monte"):
            played = self.json("match", f"house:{name}", "house:random-random", "--game=bridge", "--seed=a")["matches"]
            self.assertEqual([match["faults"] for match in played], [[None, None]] * 2)
            self.assertGreater(sum(match["score"][0] for match in played), 0, name)

    def test_a_bridge_entrant_is_three_processes_that_share_nothing(self):
        teller = self.bot("teller", "number or print(seat, line.split()[1] == '-', file=sys.stderr)")
        # The third process is asked only in a deal that its side declares, and this seed has one.
        told = self.matches("bridge", teller, self.bot("plain"), "--seed=a", deals=8)[0]["stderr"][0]
        self.assertEqual(told, "[seat 0]\n0 False\n[seat 2]\n2 False\n[seat 4]\n4 True\n")
        self.assertRegex(self.liga("log", "log.jsonl", "--input=teller"), "^0 ")
        self.assertIn("seats 0, 2, 4", self.said)
        self.assertRegex(self.liga("log", "log.jsonl", "--input=teller", "--seat=4"), "^4 ")
        self.assertEqual(self.liga("log", "log.jsonl", "--input=teller", "--seat=1", status=2), "")
        self.assertIn("not this bot's", self.said)

    def test_any_process_of_an_entrant_can_lose_it_the_match(self):
        for game, seat, code, kind in (
            ("septica", 2, "move = 'As Ah'", "bad_reply"),
            ("septica", 0, "move = '2c'", "illegal_move"),
            ("bridge", 4, "move = '14s'", "illegal_move"),
            ("bridge", 2, "sys.exit()", "exit"),
        ):
            for match in self.matches(game, self.bot("bad", f"if seat == {seat}: {code}"), self.bot("good"), deals=12):
                self.assertEqual([fault and fault["kind"] for fault in match["faults"]], [kind, None])
                self.assertEqual(match["points"], [0, 2])

    def test_among_four_the_match_goes_on_after_a_fault(self):
        bots = [self.bot("bad", "assert number < 5"), *[self.bot("good")] * 3]
        matches = self.matches("septica", *bots, mode="solo")
        self.assertEqual(
            [(match["deals"], match["points"][0], sum(match["points"])) for match in matches], [(3, 0, 12)] * 4
        )

    def test_the_house_completes_a_table_of_four_on_the_ladder(self):
        self.liga("league", "create", "solo", "--game=septica", *sets(mode="solo", deals=2, ladder_repeat=1))
        for name, code in (("ala", "pass"), ("ola", "pass"), ("ala", "version = 2")):
            self.liga("submit", name, self.bot(name, code), "--league=solo")
            self.liga("run")
        rows = self.json("standings", "--ladder", "--league=solo")["rows"]
        self.assertEqual({row["name"]: row["matches"] for row in rows}, {"ala": 4, "ola": 8}, "ola keeps her results")

    def test_two_that_are_compared_among_four_take_the_same_seat(self):
        flags = ["--game=septica", "--sprt=0,100", "--seed=a", *sets(mode="solo", deals=20)]
        test = self.json("match", "house:classic", "house:random", *flags)
        self.assertEqual([match["bots"] for match in test["matches"][:8:4]],
                         [[own] + ["house:random"] * 3 for own in ("house:classic", "house:random")])
        self.assertEqual(test["sprt"]["accepted"], "H1")

    def test_trials_give_plain_hints(self):
        for game in ("septica", "bridge"):
            for code, hint in (
                ("move = 0", "number"),
                ("move = 'pass'", "pass"),
                ("input()", "(?i)sent"),
                ("move = '14c'", "list of the legal"),
            ):
                self.assertRegex(self.json("check", self.bot("bad", code), f"--game={game}", status=1)["message"], hint)

    def test_the_report_shows_how_long_each_reply_took(self):
        slow = self.bot("slow", "seat or __import__('time').sleep(0.03)")
        lines = self.matches("septica", slow, self.bot("good"), deals=1)[0]["lines"]
        report = self.liga("log", "log.jsonl", "--match=1")
        for card in [move for seat, move, *_ in lines[0]["moves"] if seat == 0 and move != "stop"][1:-1]:
            self.assertRegex(report, card + r"\(\d\d+\)")
