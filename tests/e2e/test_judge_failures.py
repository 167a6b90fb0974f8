"""A judge that fails blames no bot and stops only its own league, and its author is shown how to repeat the failure."""
import re
import subprocess
from pathlib import Path

from daemon import DaemonCase
from tiny_games import DIES_OF_13, JudgedCase


class InAMatch(JudgedCase):
    def failure_of(self, game):
        self.liga("match", *self.saying(1, 2), "--game", game, "--jobs=1", status=1)
        self.assertIn("the judge of tiny failed", self.said)
        return self.said

    def test_each_breach_of_the_protocol_is_named(self):
        for script, words in (
            ("exit 0", "turn 1"),
            ("kill -SEGV $$", "SIGSEGV"),
            ("echo thinking", "print notes to standard error"),
            ("echo '[1]'", "not a JSON object"),
            ("""echo '{"score": [1, 0]}'""", "scores"),
            ("""echo '{"scores": [1]}'""", "a list of 2 numbers"),
            ("""echo '{"ask": [2]}'""", "from 0 to 1"),
            ("printf %05000000d 1; read -r", "4 MiB"),
            ("""line=$(printf '{"frame": "%01000000d"}' 1); while echo $line; do read -r; done""", "64 MiB"),
        ):
            with self.subTest(script):
                game = self.game_of_files({"judge.sh": f"#!/bin/bash\nread -r start\n{script}\n"})
                self.assertIn(words, self.failure_of(game))

    def test_a_match_must_end(self):
        judge = """#include <stdio.h>
        int main(void) { char line[999]; while (fgets(line, 999, stdin)) { puts("{}"); fflush(stdout); } }"""
        self.assertIn("within 100000 turns", self.failure_of(self.game_of_files({"judge.c": judge})).replace(",", ""))

    def test_a_judge_that_hangs_is_stopped(self):
        self.assertIn("Flush", self.failure_of(self.game_of_files({"judge.sh": "#!/bin/bash\nread -r; read -r\n"})))

    def test_its_standard_error_is_shown_with_an_input_that_repeats_the_failure(self):
        rules = r"""
        for count in range(20, -1, -1):
            1 / count
            turn(send={0: "go\n"}, ask=[0])
        """
        said = self.failure_of(self.game(rules))
        self.assertRegex(said, "(?s)turn 21.*ZeroDivisionError")
        saved = Path(re.search(r"repeats the failure, is in (.*)", said)[1])
        again = subprocess.run(["python3", "tiny/judge.py"], input=saved.read_text(), capture_output=True, text=True)
        self.assertEqual(len(again.stdout.splitlines()), 20)
        self.assertIn("ZeroDivisionError", again.stderr)

    def test_the_judge_is_sandboxed(self):
        rules = f"""
        import os
        def can(action):
            try:
                action()
                return True
            except OSError:
                return False
        can(lambda: open("{self.folder}/written", "w"))
        say(scores=[0, 0], frame=[can(lambda: open("{self.folder}/secret")), "SECRET_OF_THE_HOST" in os.environ])
        """
        self.write("secret", "tangerine")
        self.assertEqual(self.legs(self.game(rules), *self.saying(1, 2))[0]["lines"][0]["frame"], [False, False])
        self.assertFalse(Path("written").exists())


class InALeague(JudgedCase, DaemonCase):
    def enter_an_unlucky_bot(self):
        """It passes its trial, in which it sits in the first seat and the last, and kills the judge from the other."""
        self.open_league(self.highest(DIES_OF_13, seats=3), (1, 2, 3), "ladder_repeat=0")
        unlucky = self.bot("unlucky", '[[ $line = "seat 1" ]] && echo 13 || echo 9')
        self.liga("submit", "unlucky", unlucky, "--league=club")

    def test_a_round_is_set_aside_while_another_league_plays_on(self):
        self.enter_an_unlucky_bot()
        self.open_league(self.highest(name="sound"), (1, 2), name="other")
        self.liga("game", "failure", "--league=club", status=1)
        self.serve()
        self.liga("round", "start", "--league=club", "--repeat=5", status=1)
        self.assertIn("unlucky number", self.said)
        self.liga("round", "start", "--league=other")
        self.assertEqual(self.table(name="other"), {"says2": 4, "says1": 0})
        self.assertEqual(self.json("matches", "--league=club", "--faults"), [])
        self.assertFalse(self.json("round", "list", "--league=club")[0]["counts"])
        self.assertEqual({each["league"] for each in self.json("queue")["troubles"]}, {"club"})
        for path, prefix in (("/queue", "/api/v1"), ("/queue", ""), ("/leagues/club", "")):
            self.assertNotIn("unlucky number", str(self.call("GET", path, prefix=prefix)), "it is for organisers")

        self.assertEqual(self.json("game", "failure", "--league=club")["stderr"], "unlucky number\n")
        repeating = self.liga("game", "failure", "--league=club", "--input")
        again = subprocess.run(["bash", "tiny/judge.sh"], input=repeating, capture_output=True, text=True)
        self.assertEqual((again.returncode, again.stderr), (3, "unlucky number\n"))

        self.liga("game", "add", self.highest(seats=3))
        self.liga("round", "annul", 1, "--league=club")
        self.liga("round", "start", "--league=club")
        self.assertEqual(next(iter(self.table())), "unlucky")
        self.assertEqual(self.json("queue")["troubles"], [])
        self.liga("verify")

    def test_a_corrected_version_restarts_the_ladder_and_tries_submissions_again(self):
        self.enter_an_unlucky_bot()
        self.liga("league", "set", "ladder_repeat=2", "--league=club")
        verdict = self.liga("submit", "says13", *self.saying(13), "--league=club", status=1)
        self.assertRegex(verdict, "(?s)is set aside.*liga game add")
        self.assertIn("unlucky number", self.said)
        self.liga("run")
        self.assertRegex(self.liga("queue"), "(?s)liga game failure.*of the ladder or practice fixtures")
        self.assertNotIn("machine", verdict + self.liga("queue"))
        self.liga("game", "add", self.highest(seats=3))
        self.liga("run")
        self.assertEqual(self.json("submission", "show", 5)["status"], "admitted")
        self.assertEqual(self.json("queue")["troubles"], [])
        self.assertEqual(list(self.table("--ladder"))[:2], ["says13", "unlucky"])
