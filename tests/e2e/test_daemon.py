"""Left alone for a school year: restarts, trouble, schedules and backups."""
import json
import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from daemon import DaemonCase
from support import LEVEL, descendants, sets


class Restarts(DaemonCase):
    def outcomes(self, *flags):
        matches = self.json("matches", "--round", 1, *flags)
        return sorted((match["fixture"], match["leg"], match["bots"], match["score"]) for match in matches)

    def stored(self):
        with closing(sqlite3.connect("liga-data/liga.db", timeout=30)) as database:
            return database.execute("select played from series where kind = 'round'").fetchone()[0]

    def test_fifty_kills_give_the_same_round_as_none(self):
        """Every other kill falls just after a commit. The bots sleep, so that no host can finish the round early."""
        for i in range(5):
            self.liga("submit", f"bot{i}", self.binary(f"bot{i}", f"if (top > {i}) more = {i}", start="usleep(40000)"))
        self.liga("league", "set", *sets(**LEVEL, deals=200, ladder_repeat=0))
        self.liga("round", "start", "--repeat", 25, "--no-wait")
        shutil.copytree("liga-data", "unbroken")
        chance = random.Random(1)
        for kill in range(50):
            before, runner = self.stored(), self.start("run", "--jobs=1")
            if kill % 2:
                self.wait_for(lambda: self.stored() > before, "a commit")
            time.sleep(chance.uniform(0, 0.15))
            runner.kill()
            self.assertEqual(runner.wait(), -signal.SIGKILL)
        self.assertTrue(25 <= self.stored() < 250, "the kills fell in the middle of the round")
        for data in ("liga-data", "unbroken"):
            self.liga("run", "--data", data, "--jobs=8")
        self.assertEqual(len(self.outcomes()), 500)
        self.assertEqual(self.outcomes(), self.outcomes("--data", "unbroken"))
        self.liga("verify")

    def test_an_acknowledged_upload_survives_a_kill_in_its_build_and_counts_for_the_round(self):
        self.enter(1)
        self.serve()
        token = self.sign_up("ala")
        source = "#include <bits/stdc++.h>\n" + Path(self.source("ala")).read_text().replace("#define _GNU", "// ")
        sent = self.send(token, self.write("ala.cpp", source))
        self.wait_for(lambda: "cc1plus" in descendants().values(), "the build")
        self.daemon.kill()
        self.liga("round", "start", "--no-wait", "--repeat", 1)
        self.liga("submit", "late", self.plain())
        self.serve()
        self.assertEqual(self.verdict(token, sent)["status"], "admitted")
        self.wait_until_idle()
        self.assertEqual({row["name"] for row in self.json("standings", "--round", 1)["rows"]}, {"ala", "bot0"})

    def test_sigterm_stops_it_in_mid_fixture_and_a_second_daemon_is_refused(self):
        for name in ("ala", "ola"):
            self.liga("submit", name, self.binary("slow", "if (chips == 777) sleep(99)"))
        self.liga("league", "set", "chips=777", "time_ms=10000")
        self.serve()
        self.wait_for(lambda: "playing" in self.liga("queue"), "a fixture to start")
        self.liga("serve", "--listen", "127.0.0.1:0", status=1)
        self.assertIn(f"another daemon (liga serve, process {self.daemon.pid})", self.said)
        self.daemon.send_signal(signal.SIGTERM)
        self.assertEqual((self.daemon.wait(5), descendants(), self.json("matches")), (0, {}, []))
        self.assertEqual(self.json("queue")["fixtures_waiting"], 5)


class Running(DaemonCase):
    def test_commands_hand_their_work_to_the_daemon_and_a_pause_holds_it(self):
        self.serve()
        self.liga("pause")
        self.enter(2)
        waiting = self.start("round", "start", "--sandbox", "off")
        self.assertIn(b"play is paused", waiting.stderr.readline())
        # Checks go on in a pause, so this verdict proves that the daemon has seen the round.
        self.liga("submit", "late", self.plain(), "--try-only")
        self.assertEqual(self.json("round", "list")[0]["status"], "playing")
        self.assertEqual(self.call("GET", "/queue")["running"], [])
        self.assertEqual((self.json("matches"), self.call("GET", "/queue")["paused"]), ([], True))
        self.liga("resume")
        self.assertEqual(waiting.wait(60), 0)
        self.assertEqual([match["sandbox"] for match in self.json("matches", "--round", 1)], [True] * 10)

    def test_a_scheduled_round_starts_by_itself(self):
        self.enter(2)
        self.liga("init", "--organiser", "boss", "--time-zone", "Asia/Tokyo")
        self.assertIn("Thursday 2037-01-15 18:00 JST", self.liga("round", "schedule", "--at", "15.01.2037 18:00"))
        self.serve()
        self.liga("round", "schedule", "--at", "in 1s", "--friendly")
        self.wait_for(lambda: [each for each in self.json("round", "list") if each["secret"]], "the round")
        self.assertEqual(self.call("GET", "/leagues/blef")["next_round_at"], "2037-01-15T09:00:00Z")
        self.liga("schedule", "remove", 1)
        self.assertEqual(self.json("schedule", "list"), [])

    def test_a_locked_database_pauses_it_until_the_lock_goes(self):
        self.enter(3)
        self.liga("round", "start", "--repeat", 60, "--no-wait")
        self.serve()
        with closing(sqlite3.connect("liga-data/liga.db", timeout=30, isolation_level=None)) as database:
            database.execute("begin immediate")
            self.wait_for(lambda: "holds the lock" in self.log(), "the message")
            self.call("GET", "/healthz", prefix="", status=503)
            self.call("POST", "/accounts", {"name": "ala", "password": "long enough"}, status=503)
            self.call("GET", "/leagues/blef/standings")
        self.wait_until_idle()
        self.assertEqual(len(self.json("matches", "--round", 1)), 360)
        self.assertEqual(self.json("matches", "--faults"), [])
        self.call("GET", "/healthz", prefix="")

    def test_a_full_disk_pauses_it_until_there_is_room(self):
        self.enter(2)
        self.liga("league", "set", *sets(**LEVEL, time_ms=10000, ladder_repeat=0))
        self.liga("round", "start", "--repeat", 60, "--no-wait")
        os.rename("liga-data", "prepared")
        os.mkdir("liga-data")
        fill = "mount -t tmpfs -o size=12m small liga-data && cp prepared/liga.db liga-data && "
        fill += "{ head -c 99M /dev/zero > liga-data/filler; truncate -s -200k liga-data/filler; }"
        self.serve("--sandbox", "off", under=self.in_own_namespaces(fill))
        self.wait_for(lambda: "disk is full" in self.log(), "the message")
        self.wait_for(lambda: self.call("GET", "/queue")["paused"], "the pause")
        os.unlink(f"/proc/{self.daemon.pid}/cwd/liga-data/filler")
        self.wait_until_idle()
        rows = self.call("GET", "/leagues/blef/standings?round=1")["rows"]
        self.assertEqual([(row["matches"], row["faults"]) for row in rows], [(120, 0)] * 2)

    def test_old_ladder_logs_are_pruned_and_a_rounds_never_are(self):
        self.enter(2)
        self.liga("round", "start", "--repeat", 1)
        self.liga("run")
        self.liga("league", "set", "keep_logs_days=0")
        self.liga("run")
        self.assertEqual([self.json("verify")[key] for key in ("matches", "pruned")], [2, 10])
        self.liga("log", self.json("matches", "--ladder")[0]["id"], status=1)
        self.assertEqual(self.json("standings", "--ladder")["rows"][0]["matches"], 10)

    def test_a_backup_made_while_it_runs_gives_everything_back(self):
        self.enter(3)
        self.liga("init", "--organiser", "boss", "--listen", "127.0.0.1:1234")
        self.liga("round", "start", "--repeat", 40, "--no-wait")
        self.serve()
        self.liga("backup", "copy")
        self.liga("pause", "--data", "other")
        for database in ("liga-data/liga.db", "other/liga.db"):
            self.liga("backup", database, status=1)
        self.liga("restore", "copy", status=1)
        self.liga("restore", self.write("cut", Path("copy").read_bytes()[:50000]), "--data", "new", status=1)
        self.liga("restore", "copy", "--data", "new")
        self.wait_until_idle()
        shutil.rmtree(self.home / ".cache/liga/programs")
        self.liga("run", "--data", "new")
        for words in (["standings"], ["standings", "--ladder"], ["account", "list"], ["submission", "list"]):
            self.assertEqual(self.json(*words, "--data", "new"), self.json(*words))
        self.assertIn("127.0.0.1:1234", Path("new/liga.jsonc").read_text())

    def test_a_backup_replaces_only_one_of_the_same_directory(self):
        self.liga("account", "add", "Sowa")
        for _ in range(2):
            self.liga("backup", "copy")
        self.assertEqual(list(Path().glob("copy*")), [Path("copy")])
        self.liga("pause", "--data", "other")
        self.liga("backup", "copy", "--data", "other")
        self.assertIn("copy.1", self.said)
        self.liga("restore", "copy.1", "--data", "new")
        self.assertIn("Sowa", self.liga("account", "list", "--data", "new"))


class SettingUp(DaemonCase):
    def test_init_asks_and_prints_the_url_and_the_join_code(self):
        with open(self.write("answers", "Pani Nowak\neurope/warsaw\n\n")) as answers:
            printed = self.liga("init", stdin=answers)
        self.assertRegex(printed, r"(?s)http://127.0.0.1:8080/.*Password: .*Only this machine")
        self.assertIn(self.liga("account", "code").strip(), printed)
        self.liga("init", "--organiser", "another", status=1)

    def test_a_fault_in_the_configuration_is_named_with_its_line(self):
        for text, clue in (
            ('"lisen": "x"', "line 3: there is no key 'lisen'; did you mean 'listen'"),
            ('"jobs": "2"', "line 3: jobs must be a whole number"),
            ('"listen": "8080"', "line 3: an address"),
            ('"jobs" 2', "line 3, column"),
        ):
            self.write("liga-data/liga.jsonc", "{\r\n// comment\r\n" + text + "}")
            self.liga("serve", status=2)
            self.assertIn(clue, self.said)

    def test_a_configuration_in_another_encoding_is_refused_with_the_remedy(self):
        self.write("liga-data/liga.jsonc", "{\n// łąka\n}".encode("cp1250"))
        self.liga("serve", status=2)
        self.assertIn("liga.jsonc, line 2: this is not UTF-8 text; save", self.said)

    def test_flags_override_the_file_and_the_log_goes_where_it_says(self):
        self.write("own.json", json.dumps({"listen": "127.0.0.1:1", "log_file": "logs/liga.log"}))
        self.start("serve", "--config", "own.json", "--listen", "127.0.0.1:0")
        log = Path("liga-data/logs/liga.log")
        self.wait_for(lambda: log.exists() and "Only this machine" in log.read_text(), "the log")
        self.assertNotIn("127.0.0.1:1/", log.read_text())
