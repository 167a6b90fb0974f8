"""The referee of games with a judge: seats, turns, clocks, faults and points."""
from tiny_games import JudgedCase, kinds_of_faults

# Seats answer one after another, in each of three rounds. The judge ignores what they say.
IN_TURN = r"""
for _ in range(3):
    for seat in seats:
        turn(send={seat: "go\n"}, ask=[seat])
say(scores=[seat + 1 for seat in seats])
"""


class Seats(JudgedCase):
    def test_bots_rotate_through_the_seats_on_one_seed(self):
        game = self.game("say(scores=[10 * seat for seat in seats], frame=start)", seats=3, settings={"stones": 21})
        legs = self.legs(game, *self.saying(1, 2, 3), "--repeat=2", "--set=stones=7")
        self.assertEqual([leg["lines"][0]["seats"] for leg in legs], [[0, 1, 2], [1, 2, 0], [2, 0, 1]] * 2)
        self.assertEqual([leg["score"] for leg in legs], [[0, 10, 20], [20, 0, 10], [10, 20, 0]] * 2)
        told = [leg["lines"][0]["frame"] for leg in legs]
        self.assertEqual(told, [told[0]] * 3 + [told[3]] * 3)
        self.assertNotEqual(told[0]["seed"], told[3]["seed"])
        self.assertRegex(told[0].pop("seed"), "^[0-9a-f]{64}$")
        clock = {"per": "move", "ms": 5000, "increment_ms": 0}
        self.assertEqual(told[0], {"seats": 3, "settings": {"stones": 7}, "clock": clock})

    def test_sixteen_seats_are_ranked(self):
        legs = self.legs(self.highest(seats=16), *self.saying(*range(16)))
        self.assertEqual([leg["points"] for leg in legs], [list(range(0, 32, 2))] * 16)
        self.assertEqual(legs[0]["finish"], ["loss"] * 15 + ["win"])

    def test_a_range_of_seats_follows_the_number_of_bots(self):
        game, bots = self.highest(seats=[3, 4]), self.saying(1, 2, 3, 4, 5)
        for count in (3, 4):
            self.assertEqual([leg["rules"]["seats"] for leg in self.legs(game, *bots[:count])], [count] * count)
        for count in (2, 5):
            self.liga("match", *bots[:count], "--game", game, status=2)

    def test_with_one_seat_each_bot_plays_alone_and_a_fault_is_its_own(self):
        game = self.highest(seats=1)
        (match,) = self.legs(game, *self.saying(4, "x"), self.bot("dies", "exit 1"), self.bot("leaves", "echo 9; exit"))
        self.assertEqual(kinds_of_faults(match), [None, "illegal_move", "exit", None])
        self.assertEqual((match["score"], match["points"]), ([4, 0, 0, 9], [4, 0, 0, 6]))
        self.assertEqual(self.liga("log", "log.jsonl", "--input=leaves"), "seat 0\n")
        (match,) = self.legs(game, *self.saying(4))
        self.assertEqual((match["score"], match["points"]), ([4], [2]))

    def test_scores_keep_three_decimal_places_and_level_bots_share_points(self):
        match = self.legs(self.highest(seats=4), *self.saying(0.25, 7.12345, 7.12345, 1))[0]
        self.assertEqual((match["score"], match["points"]), ([0.25, 7.123, 7.123, 1], [0, 5, 5, 2]))
        self.assertEqual(match["finish"], ["loss", "draw", "draw", "loss"])

    def test_a_sequential_test_tells_the_stronger_bot(self):
        for bots, conclusion in ((self.saying(2, 1), "stronger"), (self.saying(1, 2), "weaker")):
            report = self.json("match", *bots, "--game", self.highest(), "--sprt=0,100")
            self.assertEqual(report["sprt"]["conclusion"], conclusion)


class Replies(JudgedCase):
    def replies(self, rules, *bots):
        return [line.get("replies") for line in self.legs(self.game(rules), *bots)[0]["lines"][:-1]]

    def test_a_reply_is_a_line_or_some_lines_or_runs_to_a_word(self):
        rules = r"""
        turn(send={0: "go\n", 1: "go\n"}, ask=[{"seat": 0, "lines": 3}, {"seat": 1, "until": "best"}])
        turn(ask=[0, 1])
        say(scores=[0, 0])
        """
        bot = self.bot("chatty", r"printf 'a best\r\n\nc\nbestmove d\ne\n'")
        first = {"0": ["a best", "", "c"], "1": ["a best", "", "c", "bestmove d"]}
        self.assertEqual(self.replies(rules, bot, bot), [first, {"0": ["bestmove d"], "1": ["e"]}])

    def test_any_bytes_reach_the_judge_as_json(self):
        rules = 'say(scores=[0, 0], frame=turn(send={0: "żółw\\n"}, ask=[0])["replies"]["0"])'
        bot = self.bot("odd", r"""printf '%s \xff\0"\\\n' "$line" """)
        self.assertEqual(self.legs(self.game(rules), bot, bot)[0]["lines"][-1]["frame"], ['żółw \ufffd\0"\\'])

    def test_seats_that_are_asked_together_think_at_once(self):
        stamps = self.bot("stamps", "from=$EPOCHREALTIME; sleep 0.5; echo $from $EPOCHREALTIME")
        rules = 'turn(send={0: "go\\n", 1: "go\\n"}, ask=[0, 1])\nsay(scores=[0, 0])'
        begun, ended = zip(*(map(float, lines[0].split()) for lines in self.replies(rules, stamps, stamps)[0].values()))
        self.assertLess(max(begun), min(ended))

    def test_a_long_message_reaches_a_bot_that_is_asked_later(self):
        rules = r"""
        turn(send={0: "x" * 300000 + "\n", 1: "x\n"}, ask=[1])
        turn(ask=[0])
        say(scores=[0, 0])
        """
        counts = self.write("counts.py", "print(len(input()), flush=True)")
        self.assertEqual(self.replies(rules, counts, counts), [{"1": ["1"]}, {"0": ["300000"]}])

    def test_replies_have_limits(self):
        rules = r"""
        for _ in range(300):
            if turn(send={0: "go\n"}, ask=[{"seat": 0, "until": "end"}])["faults"]:
                break
        say(scores=[1])
        """
        game = self.game(rules, seats=1)
        for name, reply, words in (
            ("line", "'x' * 70000", "65536 bytes"),
            ("reply", "('x' * 60000 + '\\n') * 5", "256 KiB"),
            ("match", "('x' * 60000 + '\\n') * 4", "16 MiB"),
        ):
            with self.subTest(name):
                bot = self.write(f"{name}.py", f"while input():\n    print({reply} + 'end', flush=True)")
                (fault,) = self.json("match", bot, "--game", game)["matches"][0]["faults"]
                self.assertEqual(fault["kind"], "bad_reply")
                self.assertIn(words, fault["message"])


class Clocks(JudgedCase):
    def alone(self, spent_ms, **clock):
        """A bot computes for these times before its replies. Sleep would be charged exactly only on a quiet host."""
        code = f"""#include <stdio.h>
        #include <time.h>
        int main(void) {{
          int spent[] = {{{", ".join(map(str, spent_ms))}}};
          char line[9];
          for (int i = 0; fgets(line, 9, stdin); i++) {{
            for (clock_t end = clock() + spent[i] * (CLOCKS_PER_SEC / 1000); clock() < end;) continue;
            puts("");
            fflush(stdout);
          }}
        }}"""
        match = self.legs(self.game(IN_TURN, seats=1, clock=clock), self.write("timed.c", code))[0]
        self.times_left = [line["time_left_ms"][0] for line in match["lines"][:3] if "time_left_ms" in line]
        return match["faults"][0] and (match["faults"][0]["kind"], match["faults"][0]["deal"])

    def test_a_clock_per_move_starts_afresh(self):
        self.assertIsNone(self.alone((120, 120, 120), ms=300))
        self.assertEqual(self.alone((0, 400, 0), ms=300), ("timeout", 2))

    def test_a_clock_per_match_runs_down_unless_its_increment_pays(self):
        self.assertEqual(self.alone((0, 180, 180), per="match", ms=300), ("timeout", 3))
        self.assertIsNone(self.alone((0, 180, 180), per="match", ms=300, increment_ms=5000))
        for left, most in zip(self.times_left, (5300, 10120, 14940), strict=True):
            self.assertTrue(most - 1000 < left <= most + 2, self.times_left)

    def test_only_the_first_reply_has_the_allowance(self):
        self.assertEqual(self.alone((300, 300, 0), ms=200, first_ms=9000), ("timeout", 2))

    def test_a_bot_that_waits_for_more_input_runs_out_of_time(self):
        (match,) = self.legs(self.game(IN_TURN, seats=1, clock={"ms": 100}), self.bot("mute", ":"))
        self.assertEqual(kinds_of_faults(match), ["timeout"])

    def test_no_bot_pays_for_a_slow_judge(self):
        rules = r"""
        import time
        time.sleep(0.4)
        turn(send={0: "go\n"}, ask=[0])
        time.sleep(0.4)
        turn(send={0: "go\n"}, ask=[0])
        while time.process_time() < 0.4:
            pass
        turn(send={0: "go\n"}, ask=[0])
        say(scores=[1])
        """
        (match,) = self.legs(self.game(rules, seats=1, clock={"per": "match", "ms": 300}), *self.saying(1))
        self.assertEqual((match["deals"], match["faults"]), (3, [None]))


class Faults(JudgedCase):
    def test_a_foul_loses_whatever_the_scores(self):
        game = self.game('turn(send={0: "go\\n"}, ask=[0])\nsay(foul={0: "too bold"}, scores=[9, 1])')
        first, second = self.legs(game, *self.saying(1, 2))
        self.assertEqual((first["points"], second["points"]), ([0, 2], [2, 0]))
        fault = first["faults"][0]
        self.assertEqual((fault["kind"], fault["deal"], fault["message"]), ("illegal_move", 1, "too bold"))

    def test_between_two_a_fault_ends_the_match_and_two_faults_give_no_points(self):
        dies = self.bot("dies", "exit 1")
        match = self.legs(self.game(IN_TURN), *self.saying(1), dies)[0]
        self.assertEqual((kinds_of_faults(match), match["points"]), ([None, "exit"], [2, 0]))
        self.assertEqual(len(match["lines"]), 2)
        match = self.legs(self.highest(), dies, dies)[0]
        self.assertEqual((kinds_of_faults(match), match["points"]), (["exit", "exit"], [0, 0]))

    def test_a_judge_that_asks_to_be_told_of_faults_has_the_last_word(self):
        rules = 'say(scores=[7, 3], frame=turn(send={0: "go\\n"}, ask=[0])["faults"])'
        match = self.legs(self.game(rules, told_of_faults=True), self.bot("dies", "exit 1"), *self.saying(1))[0]
        self.assertEqual((match["lines"][-1]["frame"], match["score"]), ({"0": "exit"}, [7, 3]))
        self.assertEqual(match["points"], [0, 2])

    def test_among_more_the_match_goes_on_and_a_faulted_seat_ranks_last(self):
        quitter = self.bot("quitter", "((++n == 2)) && exit 1; echo")
        match = self.legs(self.game(IN_TURN, seats=3), *self.saying(1, 2), quitter)[0]
        self.assertEqual((match["deals"], match["score"], match["points"]), (9, [1, 2, 3], [2, 4, 0]))
        self.assertEqual([line["faults"] for line in match["lines"][2:9:3]], [{}, {"2": "exit"}, {"2": "exit"}])
        self.assertEqual(self.liga("log", "log.jsonl", "--input=quitter"), "go\ngo\n")

    def test_a_bot_that_goes_wrong_out_of_its_turn_leaves_a_log_that_verifies(self):
        slow = self.bot("slow", "sleep 0.15; echo")
        for name, mischief in (("exits", "exit 1"), ("swells", "exec awk 'BEGIN { for (s = 1;;) s = s s }'")):
            for seats in (2, 3):
                with self.subTest(name, seats=seats):
                    game = self.game(IN_TURN, seats=seats, limits={"memory_mib": 32})
                    legs = self.legs(game, self.bot(name, f"echo; {mischief}"), slow, *self.saying(1)[:seats - 2])
                    self.assertEqual([leg["points"][0] for leg in legs], [0] * seats)
                    self.assertEqual({tuple(map(bool, leg["faults"][:2])) for leg in legs}, {(True, False)})

    def test_a_bot_that_computes_out_of_its_turn_pays_for_it(self):
        game = self.game(IN_TURN, clock={"per": "match", "ms": 100, "first_ms": 5000})
        spins = self.bot("spins", "echo; while :; do :; done")
        match = self.legs(game, spins, self.bot("slow", "((++n == 1)) && sleep 0.3; echo"))[0]
        self.assertEqual((kinds_of_faults(match), match["points"]), (["timeout", None], [0, 2]))


class Tables(JudgedCase):
    def test_scores_that_are_kept_as_equal_are_a_draw(self):
        legs = self.legs(self.highest(), *self.saying("1.0001", "1.0002"))
        self.assertEqual([(leg["score"], leg["points"]) for leg in legs], [([1, 1], [1, 1])] * 2)

    def test_the_last_line_of_no_solo_run_is_a_turn(self):
        self.assertEqual(self.legs(self.highest(seats=1), *self.saying(1, 2, 3))[0]["deals"], 3)

    def test_a_number_of_seats_that_the_bots_contradict_is_refused(self):
        self.liga("match", *self.saying(1, 2), "--game", self.highest(seats=[2, 4]), "--set", "seats=3", status=2)
        self.assertIn("leave the setting seats out", self.said)
