"""The sequential test and the coach, with real bots."""

import re

from support import Case, read_log, sets

SHALLOW = sets(chips=100, stake=2, stake_step=0)
SHORT = sets(deals=20)
KIND = "(low == top ? 3 : middle == low + 1 && top == middle + 1 ? 2 : low == middle || middle == top)"
HANDS = {
    "seven_or_less": f"{KIND} == 0 && top < 8",
    "eight_high": f"{KIND} == 0 && top == 8",
    "low_pair": f"{KIND} == 1 && middle < 5",
    "high_pair": f"{KIND} == 1 && middle > 4",
    "straight": f"{KIND} == 2",
    "three": f"{KIND} == 3",
}
TIP = re.compile(r"(?:One time in (\d+), at random, p|P)rint (.+) as the bid and (.+) as the raise")


def typed_in(leaks):
    """The tips as statements of C, taken from their sentences. Those for now and then come last."""
    tips = sorted((TIP.search(leak["message"]).groups("1"), HANDS[leak["hands"]]) for leak in leaks)
    return [f"if ({hands} && rand() % {times} == 0) bid = {bid}, more = {more}" for (times, bid, more), hands in tips]


class SequentialTest(Case):
    def test_it_decides_the_same_on_any_number_of_cores(self):
        bots = ["house:counter", "house:starter", "--sprt", "-5,60", "--seed", "a", *SHORT]
        one, three = (self.json("match", *bots, "--jobs", jobs) for jobs in (1, 3))
        self.assertEqual(
            [one[key] for key in ("sprt", "tally", "lead")], [three[key] for key in ("sprt", "tally", "lead")]
        )
        self.assertGreaterEqual(abs(one["sprt"]["llr"]), 2.9444)
        self.assertEqual(
            [match["fixture"] for match in three["matches"][::2]], list(range(1, one["sprt"]["fixtures"] + 1))
        )

    def test_it_ends_in_words(self):
        timid, bold = self.binary("timid", "more = 0"), self.binary("bold", "bid++")
        self.assertIn("bold is stronger than timid.", self.liga("match", "--sprt", bold, timid, *SHORT))
        self.assertIn(
            "timid is not clearly stronger than timid#2.", self.liga("match", timid, timid, "--sprt", "0,80", *SHORT)
        )
        self.assertIn(
            "Undecided at the cap: 3 fixtures", self.liga("match", bold, timid, "--sprt", "--repeat", 3, *SHORT)
        )
        self.assertIsNone(self.json("match", bold, timid, "--sprt", "--repeat", 3, *SHORT)["sprt"]["accepted"])
        self.assertRegex(
            self.liga("match", bold, timid, "--repeat", 10, *SHORT),
            r"\+382 ± 273 Elo, and \+200.0 in chips for each fixture",
        )
        for bounds in ("5", "20,0"):
            self.liga("match", bold, timid, "--sprt", bounds, status=2)
            self.assertIn("ELO0,ELO1", self.said)

    def test_a_weaker_version_is_called_weaker(self):
        old, new = self.binary("old", "more = 0"), self.binary("new", "more = 0; bid += top == 8")
        self.assertIn("old is weaker than new.", self.liga("match", old, new, "--sprt", "--seed=a", *SHORT))
        against = self.json("match", old, new, "--sprt", "--against", old, "--seed=a", *SHORT)["sprt"]
        self.assertEqual((against["accepted"], against["conclusion"]), ("H0", "weaker"))

    def test_a_steady_bot_nets_nothing_against_itself(self):
        played = self.json("match", "house:counter", "house:counter", "--repeat", 10)
        self.assertEqual(
            (played["tally"], played["lead"]["score"], played["lead"]["score_error"]), ([0, 0, 10, 0, 0], 0, 0)
        )

    def test_both_meet_each_opponent_with_the_same_cards(self):
        bots = [self.binary(name, f"bid += {n}; more = 0") for name, n in (("new", 3), ("old", 1), ("a", 0), ("b", 2))]
        played = self.json("match", *bots[:2], "--against", *bots[2:], "--sprt", "0,100", "--log", "log", *SHORT)
        with open("log") as log:
            legs = read_log(log.read())[::2]
        self.assertEqual([leg["bots"] for leg in legs[:4]], [["new", "a"], ["old", "a"], ["new", "b"], ["old", "b"]])
        self.assertEqual([leg["key"] for leg in legs[::2]], [leg["key"] for leg in legs[1::2]])
        self.assertEqual(len({leg["key"] for leg in legs}), len(legs) // 2)
        self.assertEqual([each["share"] for each in played["difference"]["against"]], [0, 100])
        self.assertEqual((played["difference"]["share"], played["sprt"]["accepted"]), (50, "H1"))


class CoachTest(Case):
    def gains_from_advice(self, habit, *field):
        """Takes every tip, sees that the bot is then harder to beat, and plays both versions against the field."""
        weak = self.binary("weak", habit)
        before = self.json("coach", weak, *SHALLOW)
        self.assertEqual((before["error"], before["varies"]), (0, False))
        mended = self.binary("mended", "; ".join([habit, *typed_in(before["leaks"])]))
        after = self.json("coach", mended, *SHALLOW)
        self.assertLess(after["exploitability"] + after["error"], before["exploitability"], habit)
        rules = [*SHALLOW, *sets(deals=100)]
        return self.json("match", mended, weak, "--against", *field, "--repeat=120", "--seed=a", *rules)["difference"]

    def test_a_weak_bot_changed_as_advised_improves(self):
        for habit in ("more = 0", "more = 100 - bid"):
            gain = self.gains_from_advice(habit, "house:master", "house:counter", "house:starter")
            self.assertGreater(gain["score"], gain["score_error"], habit)

    def test_a_bully_changed_as_advised_gains_on_a_bot_that_learns_and_loses_on_a_timid_one(self):
        fox, starter = self.gains_from_advice("bid *= 10; more = 0", "house:fox", "house:starter")["against"]
        self.assertGreater(fox["score"], fox["score_error"])
        self.assertLess(starter["score"], -starter["score_error"])
        self.assertIn("may win less from timid opponents", self.liga("coach", "./weak", *SHALLOW))

    def test_the_starter_with_the_tips_as_printed_is_admitted_and_harder_to_beat_at_every_stake(self):
        habit = f"bid = ({KIND} > 1 ? 3 : {KIND} + 1) * stake; more = ({KIND} > 1 ? 20 : 2 * {KIND}) * stake"
        before = self.json("coach", "house:starter")
        self.assertEqual(self.json("coach", self.binary("same", habit))["hands"], before["hands"])
        mended = self.binary("mended", "; ".join([habit, *typed_in(before["leaks"])]))
        self.assertEqual(self.json("check", mended)["status"], "admitted")
        for rules in ([], sets(stake=20, chips=4000)):
            after = self.json("coach", mended, *rules)
            self.assertLess(after["exploitability"] + after["error"], before["exploitability"])
        self.assertIn("not the same as beating this field", self.liga("coach", "house:starter"))

    def test_a_bot_that_varies_gets_a_bar(self):
        report = self.json("coach", self.binary("coin", "more = rand() % 2 * 9999"), *SHALLOW)
        self.assertTrue(report["varies"] and report["error"] > 0)
        # Half the time it follows anything, so the best reply is all in with the better half of the hands or more.
        self.assertAlmostEqual(report["exploitability"], 6.5, delta=0.5)
        master = self.json("coach", "house:master", *SHALLOW)
        self.assertLess(master["exploitability"] - master["error"], 0.05)
        self.assertEqual(master["leaks"], [])
        self.assertIn("cannot see how a bot adapts", self.liga("coach", "house:timid"))

    def test_master_heads_the_house_league(self):
        for bot in self.json("bots"):
            self.liga("submit", bot["name"], bot["bot"])
        self.liga("round", "start", "--seed", "long", "--repeat", 25)
        self.assertEqual(self.json("standings")["rows"][0]["name"], "master")

    def test_a_fault_is_explained(self):
        self.liga("coach", self.binary("picky", "if (low == 8) bid = 0"), status=1)
        self.assertRegex(self.said, "faulted at question .*stake")
