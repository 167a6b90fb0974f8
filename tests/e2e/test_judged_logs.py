"""Logs of games with a judge: reading them, verifying them, and what a contestant may see of them."""
import json
import shutil
from pathlib import Path

from browsing import Reader
from daemon import DaemonCase
from support import sets
from tiny_games import JudgedCase

SUMS = r"""
print("note of the judge", file=sys.stderr)
sums = [0, 0]
for word in ("one", "two", "three"):
    replies = turn(send={seat: f"{word} for {seat}\n" for seat in seats}, ask=[0, 1])["replies"]
    sums = [sums[seat] + int(replies[str(seat)][0]) for seat in seats]
say(scores=sums, send={0: "bye\n"}, export="{seat0} v {seat1}\n")
"""


class LogFiles(JudgedCase):
    def setUp(self):
        super().setUp()
        self.bots = self.bot("ala", "echo psst >&2; echo 1"), self.bot("ola", "echo 2")
        self.legs(self.game(SUMS, export="txt"), *self.bots, "--export=all.txt", "--stderr=errors")

    def test_a_log_gives_each_bots_input_and_errors_and_the_export(self):
        self.assertEqual(self.liga("log", "log.jsonl", "--input=ala"), "one for 0\ntwo for 0\nthree for 0\nbye\n")
        self.assertRegex(self.liga("log", "log.jsonl", "--input=ala", "--match=2"), r"\A(\w+ for 1\n){3}\Z")
        self.assertIn("psst", self.liga("log", "log.jsonl", "--stderr=ala"))
        self.assertIn("note of the judge", "".join(path.read_text() for path in Path("errors").iterdir()))
        report = self.liga("log", "log.jsonl", "--deals=2-2")
        self.assertRegex(report, r"2 +0 +ala +two for 0 +1\n +1 +ola +two for 1 +2\n")
        self.assertNotIn("one for", report)
        self.assertEqual(self.liga("log", "log.jsonl", "--export", "--match=2"), "ola v ala\n")
        self.assertEqual(Path("all.txt").read_text(), "ala v ola\nola v ala\n")
        self.liga("verify", self.write("one.jsonl", self.liga("log", "log.jsonl", "--match=2", "--json")))

    def test_a_forged_log_does_not_verify(self):
        honest = [json.loads(line) for line in Path("log.jsonl").read_text().splitlines()]
        timeout = {"kind": "timeout", "deal": 3, "message": "late", "code": "verbatim", "arguments": {"text": "late"}}
        for index, change in (
            (1, {"replies": {"0": ["9"], "1": ["2"]}}),
            (1, {"replies": {"1": ["2"]}}),
            (1, {"send": {"0": "other\n", "1": "one for 1\n"}}),
            (1, {"seats": [1, 0]}),
            (1, {"frame": "never drawn"}),
            (2, {"foul": {"0": "never given"}}),
            (4, {"replies": {"0": ["late"]}, "faults": {}, "time_left_ms": [1, 1]}),
            (4, {"scores": [6, 3]}),
            (5, {"points": [2, 0]}),
            (5, {"faults": [timeout, None]}),
        ):
            with self.subTest(change):
                lines = [{**line, **change} if at == index else line for at, line in enumerate(honest)]
                self.liga("verify", self.write("forged", "\n".join(map(json.dumps, lines))), status=1)
        self.liga("verify", self.write("annotated", "\n".join(json.dumps({**line, "note": 1}) for line in honest)))

    def test_elsewhere_a_log_needs_the_very_version_of_its_game(self):
        self.environment["XDG_CACHE_HOME"] = str(self.folder / "other cache")
        shutil.copytree("tiny", "kept")
        changed = self.game(SUMS.replace("[0, 0]", "[5, 0]"), export="txt")
        for flags in ((), ("--game", changed)):
            self.liga("verify", "log.jsonl", *flags, status=1)
            self.assertIn("--game", self.said)
        self.liga("verify", "log.jsonl", "--game=./kept")


class Admission(JudgedCase):
    def test_a_refusal_quotes_what_was_sent_and_answered(self):
        picky = self.bot("picky", '[[ $line = "seat 1" ]] && echo pass || echo 1')
        for has_house, opponent in ((True, "against house:five"), (False, "against itself")):
            game = self.highest(has_house=has_house)
            self.assertEqual(self.json("check", *self.saying(1), "--game", game)["status"], "admitted")
            refusal = self.liga("check", picky, "--game", game, status=1)
            self.assertRegex(refusal, f"(?s){opponent}.*name a number.*sent:\n  seat 1\n.*answered:\n  pass")

    def test_a_house_bot_that_faults_lets_no_wrong_bot_through(self):
        game = self.highest(seats=2)
        self.write("tiny/five.sh", "#!/bin/bash\nexit 1\n")
        self.liga("check", *self.saying(1), "--game", game)
        self.assertIn("name a number", self.liga("check", *self.saying("x"), "--game", game, status=1))


class OwnSeat(JudgedCase, DaemonCase):
    def play_ladder(self, **manifest):
        rules = r"""
        turn(send={seat: f"secret-of-{seat}\n" for seat in seats}, ask=list(seats), frame="secret-frame")
        say(scores=list(seats), frame="secret-frame", export="secret-export")
        """
        game = self.game(rules, export="txt", **manifest)
        self.liga("league", "create", "club", "--game", game, *sets(ladder_logs="own", ladder_repeat=1))
        self.serve()
        self.tokens = {name: self.sign_up(name) for name in ("ala", "ola", "nosy")}
        for name in ("ala", "ola"):
            body = Path(self.bot(name, f"echo reply-of-{name}")).read_bytes()
            self.call("POST", f"/leagues/club/submissions?filename={name}.sh", body, self.tokens[name], 202)
        self.wait_until_idle()
        return [match["id"] for match in self.json("matches", "--league=club", "--ladder")]

    def test_a_contestant_sees_one_leg_and_only_their_own_seat(self):
        shown, other = self.play_ladder()
        whole = self.liga("log", shown, "--json")
        header = json.loads(whole.splitlines()[0])
        seat = header["bots"].index("ala")
        reader = Reader(self.port).sign_in("ala")
        seen = self.call("GET", f"/matches/{shown}/log", token=self.tokens["ala"]), reader.request(f"/matches/{shown}")
        for text in seen:
            self.assertIn(f"secret-of-{seat}", text)
            self.assertIn("reply-of-ala", text)
        linked = [reader.request(link) for link in reader.links() if f"/matches/{shown}" in link]
        for secret in (f"secret-of-{1 - seat}", "reply-of-ola", "secret-frame", "secret-export", header["key"]):
            self.assertIn(secret, whole)
            self.assertNotIn(secret, "".join((*seen, *linked, reader.request(f"/matches/{other}"))))
        for name, path in (("ala", f"{other}/log"), ("ala", f"{other}/input"), ("nosy", f"{shown}/log")):
            self.call("GET", f"/matches/{path}", token=self.tokens[name], status=403)
        self.assertEqual(self.call("GET", f"/matches/{shown}/log", token=self.organiser()), whole)
        export = f"/matches/{shown}/export"
        self.assertEqual(Reader(self.port).sign_in("boss").request(export), "secret-export")
        self.assertNotIn("secret-export", reader.request(export))

    def test_with_one_seat_a_contestant_sees_only_their_own_run(self):
        (match,) = self.play_ladder(seats=1, public_frames=True)
        for own, other in (("ala", "ola"), ("ola", "ala")):
            page = Reader(self.port).sign_in(own).request(f"/matches/{match}")
            log = self.call("GET", f"/matches/{match}/log", token=self.tokens[own])
            self.assertIn(f"reply-of-{own}", log)
            self.assertNotIn(f"reply-of-{other}", page + log)

    def test_with_public_frames_a_contestant_sees_both_legs(self):
        for match in self.play_ladder(public_frames=True):
            self.assertNotIn("reply-of-ola", self.call("GET", f"/matches/{match}/log", token=self.tokens["ala"]))
            self.assertIn("secret-frame", Reader(self.port).sign_in("ala").request(f"/matches/{match}"))
