"""What the author of a game starts from, and the faults of a judge that `liga game check` finds."""
from tiny_games import JudgedCase, shell_bot


class Check(JudgedCase):
    def findings(self, game, status=0):
        return {finding["check"]: finding for finding in self.json("game", "check", game, status=status)["findings"]}

    def expect_refusal(self, game, check, words):
        findings = self.findings(game, status=1)
        self.assertEqual([name for name, finding in findings.items() if finding["status"] == "failed"], [check])
        self.assertIn(words, findings[check]["message"])
        return findings[check]

    def test_a_new_game_passes_in_each_language(self):
        for language in ("python", "cpp"):
            self.liga("game", "new", language, "--language", language)
            findings = self.findings(f"./{language}")
            self.assertEqual(list(findings), ["bot", "matches", "wrong_replies", "same_seed", "seats"])
            self.assertEqual({findings[check]["status"] for check in list(findings)[:-1]}, {"passed"})
        self.liga("game", "new", "python", status=1)

    def test_chance_that_is_not_from_the_seed_is_refused(self):
        for source in ("RANDOM", "EPOCHSECONDS"):
            for has_house in (True, False):
                with self.subTest(source, has_house=has_house):
                    game = self.highest(f"score=${source}", has_house, seats=1)
                    self.expect_refusal(game, "same_seed", "two results for one seed")

    def test_a_judge_that_a_reply_kills_is_refused(self):
        for condition, words in (
            ("""[[ $answers = *'[""]'* ]]""", "An empty reply"),
            ("((${#answers} > 9999))", "60000 bytes"),
            ("[[ $answers = *-1* ]]", "The reply '-1'"),
        ):
            with self.subTest(words):
                game = self.highest(f"{condition} && echo ouch >&2 && exit 1", seats=1)
                self.assertEqual(self.expect_refusal(game, "wrong_replies", words)["failure"]["stderr"], "ouch\n")

    def test_a_reply_that_kills_only_in_a_later_phase_is_found(self):
        rules = r"""
        for word in ["bid"] * 9 + ["play"] + ["bid"] * 9:
            reply = turn(send={0: word + "\n"}, ask=[0])["replies"]["0"][0]
            if word == "play":
                int(reply.split()[1])
            elif reply != "pass":
                say(foul={0: "pass"})
        say(scores=[0])
        """
        game = self.game(rules, seats=1, house={"bot": "bot.sh"})
        self.write("tiny/bot.sh", shell_bot("[[ $line = bid ]] && echo pass || echo card 3"))
        self.assertIn("IndexError", self.expect_refusal(game, "wrong_replies", "empty")["failure"]["stderr"])

    def test_a_judge_that_a_timeout_kills_is_refused_at_three_seats(self):
        game = self.highest("[[ $answers = *timeout* ]] && exit 1", has_house=False, seats=[2, 3])
        self.expect_refusal(game, "wrong_replies", "A timeout of seat 0")

    def test_a_judge_that_asks_again_for_ever_is_refused(self):
        judge = r"""#include <stdio.h>
        #include <string.h>
        char line[1 << 20];
        int main(void) {
          while (fgets(line, sizeof line, stdin) && !strstr(line, "[\"5\"]")) {
            puts("{\"send\": {\"0\": \"again\\n\"}, \"ask\": [0]}");
            fflush(stdout);
          }
          puts("{\"scores\": [1]}");
        }"""
        game = self.game_of_files({"judge.c": judge, "bot.sh": shell_bot("echo 5")}, seats=1, house={"bot": "bot.sh"})
        self.expect_refusal(game, "wrong_replies", "keep replying with nonsense")

    def test_a_starter_that_would_be_refused_fails_the_check(self):
        game = self.highest(seats=1, starters=["starter.sh"])
        self.write("tiny/starter.sh", shell_bot("echo many"))
        self.expect_refusal(game, "bot", "name a number")

    def test_a_seats_advantage_is_reported_and_refuses_nothing(self):
        seats = self.findings(self.highest("score=$seat"))["seats"]
        self.assertEqual((seats["status"], [seat["share"] for seat in seats["seats"]]), ("warning", [0, 1]))
        self.assertIn("Seat 1 has an advantage", seats["message"])

    def test_adding_a_game_warns_of_what_the_check_would_refuse(self):
        added = self.json("game", "add", self.highest("score=$RANDOM", seats=1))
        self.assertEqual(added["outcome"], "added")
        self.assertIn("two results for one seed", *added["warnings"])
