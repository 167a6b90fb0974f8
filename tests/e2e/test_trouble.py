"""A failure of the host stays in its league or its submission, is shown, and is never blamed on a pupil."""
import fcntl
import json
import os
import sqlite3
from contextlib import closing

from daemon import DaemonCase
from support import ROOT

LANGUAGES = "config/liga/languages.jsonc"
STARTER = ROOT / "bots/blef/starter.py"


class Trouble(DaemonCase):
    def break_the_c_compiler(self):
        self.write(LANGUAGES, json.dumps({"c": {"build": {"command": ["/usr/bin/no-such-compiler"]}}}))

    def status_of(self, number):
        return self.json("submission", "show", number)["status"]

    def test_a_league_whose_runtime_is_gone_holds_up_no_other_and_its_round_does_not_count(self):
        self.enter(2)
        self.liga("league", "create", "snakes", "--set=ladder_repeat=0", "--set=deals=5", "--set=repeat=1")
        for name, bot in (("ala", STARTER), ("ola", self.plain()), ("ula", self.plain())):
            self.liga("submit", name, bot, "--league=snakes")
        self.write(LANGUAGES, json.dumps({"python": {"run": ["/usr/bin/no-such-python"]}}))
        self.serve()
        self.liga("round", "start", "--league=snakes", status=1)
        self.liga("round", "start", "--league=blef")

        (trouble,) = self.call("GET", "/queue")["troubles"]
        self.assertEqual(trouble["league"], "snakes")
        self.assertEqual(trouble["cause"], "")
        for words in ("could not play 2 of the fixtures of round 1", "no-such-python", "liga round retry 1"):
            self.assertIn(words, self.liga("queue"))
        self.assertIn("could not play 2", self.call("GET", "/queue", prefix=""))
        self.assertIn("could not play 2", self.call("GET", "/leagues/snakes/projector?season=1", prefix=""))
        self.call("GET", "/healthz", prefix="", status=503)
        season = self.call("GET", "/leagues/snakes/standings")
        self.assertEqual([row["matches"] for row in season["rows"]], [0, 0, 0])
        self.assertEqual(season["incomplete_rounds"], [{"number": 1, "set_aside": 2, "counts": False}])

        self.call("POST", "/leagues/snakes/rounds/1/accept", token=self.organiser())
        self.assertEqual([row["matches"] for row in self.call("GET", "/leagues/snakes/standings")["rows"]], [2, 2, 0])
        self.call("GET", "/healthz", prefix="")

    def test_a_submission_that_the_host_cannot_check_is_set_aside_and_not_refused(self):
        self.break_the_c_compiler()
        self.assertIn("The fault is this machine's", self.liga("submit", "ala", self.source("ala"), status=1))
        self.assertEqual(self.status_of(1), "set_aside")
        os.unlink(LANGUAGES)
        self.liga("run")
        self.assertEqual(self.status_of(1), "set_aside")
        self.liga("resume")
        self.liga("run")
        self.assertEqual((self.status_of(1), self.json("queue")["troubles"]), ("admitted", []))

    def test_the_daemon_plays_on_beside_a_check_that_fails(self):
        self.enter(2)
        self.break_the_c_compiler()
        self.serve()
        self.assertEqual(self.json("submit", "ala", self.source("ala"), status=1)["status"], "set_aside")
        self.assertIn("no-such-compiler", self.said, "it says why it waits")
        self.assertNotIn("paused", self.log())
        self.assertEqual([each["cause"] for each in self.call("GET", "/queue")["troubles"]], [""])
        self.assertIn("no-such-compiler", self.call("GET", "/queue", token=self.organiser())["troubles"][0]["cause"])
        self.assertEqual(self.json("round", "start", "--repeat=1")["played"], 1)

    def test_any_other_failure_of_a_check_is_tried_three_times(self):
        self.enter(2)
        with closing(sqlite3.connect("liga-data/liga.db")) as database, database:
            database.execute("update submissions set status = 'queued' where id = 1")
            database.execute("insert into blobs values (zeroblob(32), x'00')")
            database.execute("update submissions set upload = zeroblob(32) where id = 1")
            database.execute("update submissions set status = 'queued' where id = 2")
        self.liga("run")
        self.assertEqual([self.status_of(1), self.status_of(2)], ["set_aside", "admitted"])

    def test_a_command_says_when_it_waits_for_another(self):
        self.enter(1)
        with open("liga-data/work.lock", "w") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            print(os.getpid(), file=lock, flush=True)
            waiting = self.start("submit", "ala", self.plain())
            self.assertIn(f"another liga command (process {os.getpid()})".encode(), waiting.stderr.readline())
        self.assertEqual(waiting.wait(60), 0)
