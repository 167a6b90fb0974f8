"""The order in which a daemon serves many uploads at once."""
import json
import os
import sqlite3
import zipfile
from contextlib import closing

from daemon import DaemonCase

# A language whose build takes as many seconds as its source's second line says.
SLOW = {"title": "Slow", "extensions": [".slow"], "syntax": "shell", "tools": ["/bin/bash"], "profile": "script",
        "build": {"command": ["/bin/bash", "-c", 'sleep "$(sed -n "2s/# //p" "$0")"', "{sources}"],
                  "keeps_sources": True},
        "run": ["/bin/bash", "{files}/{entry}"], "allowance_ms": 50}
CORES = sorted(os.sched_getaffinity(0))


class FirstLesson(DaemonCase):
    def setUp(self):
        super().setUp()
        self.liga("league", "set", "deals=20")
        self.write("liga-data/languages.jsonc", json.dumps({"slow": SLOW}))
        self.sent = 0

    def serve_on(self, cores):
        self.serve(under=["taskset", "-c", ",".join(map(str, CORES[:cores]))])

    def upload(self, token, seconds, league="blef"):
        self.sent += 1
        source = f'# {self.folder.name} {self.sent}\n# {seconds}\nread; while read a b c s _; do echo "$s 0"; done\n'
        return self.call("POST", f"/leagues/{league}/submissions?filename=a.slow", source, token, 202)

    def status(self, token, sent):
        return self.call("GET", f"/submissions/{sent['id']}", token=token)["status"]

    def test_each_core_checks_an_upload(self):
        if len(CORES) < 2:
            self.skipTest("this host has one core")
        self.serve_on(2)
        for name in ("ala", "ola", "ula"):
            self.upload(self.sign_up(name), 25)
        self.wait_for(lambda: [each["status"] for each in self.call("GET", "/queue")["submissions"]]
                      == ["checking", "checking", "queued"], "two checks at once", 4)

    def test_a_makefile_that_sleeps_delays_nobody_else(self):
        self.liga("league", "create", "poker", "--game", "holdem")
        with zipfile.ZipFile("entry.zip", "w") as archive:
            archive.writestr("makefile", "game:\n\tsleep 100\n")
            archive.writestr("a.c", "int main() {}\n")
        self.serve_on(1)
        token = self.sign_up("ola")
        with open("entry.zip", "rb") as entry:
            sleeper = self.call("POST", "/leagues/poker/submissions?filename=entry.zip", entry.read(), token, 202)
        self.assertEqual(self.verdict(token, self.send(token, self.plain()))["status"], "admitted")
        self.liga("submit", "ala", self.plain(), "--league", "blef")
        self.liga("round", "start", "--league", "blef")
        self.assertEqual(self.status(token, sleeper), "checking")

    def test_leagues_take_turns(self):
        self.liga("league", "create", "club", "--game", "blef", "--set", "deals=20")
        self.serve_on(1)
        tokens = [self.sign_up(f"pupil{number}") for number in range(6)]
        last = [self.upload(token, 2) for token in tokens][-1]
        self.assertEqual(self.verdict(tokens[0], self.upload(tokens[0], 0, "club"))["status"], "admitted")
        self.assertEqual(self.status(tokens[-1], last), "queued")

    def test_a_first_practice_waits_for_neither_the_class_nor_the_ladder(self):
        self.liga("league", "set", "ladder_repeat=1000")
        self.enter(3)
        self.serve_on(1)
        tokens = [self.sign_up(f"pupil{number}") for number in range(10)]
        last = [self.upload(token, 4 if number else 0) for number, token in enumerate(tokens)][-1]

        def has_practised():
            with closing(sqlite3.connect("liga-data/liga.db")) as database:
                return database.execute("select 1 from series where kind = 'practice' and played > 0").fetchone()

        self.wait_for(has_practised, "a practice match")
        self.assertEqual(self.status(tokens[-1], last), "queued")
