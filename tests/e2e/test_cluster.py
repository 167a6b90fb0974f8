"""Workers on a real NATS server. Whatever is killed, a round ends with the results that one machine gives."""
import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from broker import SERVER, Client, Pretender, free_port, is_listening
from daemon import DaemonCase
from support import LEVEL, ROOT, STARTERS, sets

TOKEN = "hush-4711"


class Cluster(DaemonCase):
    def setUp(self):
        super().setUp()
        self.nats_port = free_port()
        self.url = f"nats://127.0.0.1:{self.nats_port}"
        self.liga("league", "set", "ladder_repeat=0", *(f"{key}={value}" for key, value in LEVEL.items()), "deals=10")

    def start_nats(self, *flags):
        command = [SERVER, "-a", "127.0.0.1", "-p", self.nats_port, *(flags or ["-js", "-sd", "nats"])]
        self.nats = self.spawn(command, stderr=subprocess.DEVNULL)
        self.wait_for(lambda: is_listening(self.nats_port), "the NATS server")

    def client(self, kind=Client, *arguments, **more):
        client = kind(self.nats_port, *arguments, **more)
        self.addCleanup(client.close)
        return client

    def begin(self, *flags):
        self.serve("--nats", self.url, "--jobs=0", *flags)

    def worker(self, name, *flags, url=None):
        """Each has a cache of its own."""
        self.write("debug.jsonc", '{"log_level": "debug"}')
        with open(f"{name}.log", "w") as log:
            words = ["worker", "--nats", url or self.url, f"--name={name}", "--jobs=1", "--config=debug.jsonc", *flags]
            return self.start(*words, stderr=log, under=["env", f"XDG_CACHE_HOME={self.folder / name}"])

    def logged(self, name, text):
        return Path(f"{name}.log").read_text().count(text)

    def enter_sleepers(self, count, microseconds):
        for i in range(count):
            self.liga("submit", f"bot{i}", self.binary(f"bot{i}", f"usleep({microseconds}); if (top > {i}) more = {i}"))

    def results(self, *flags):
        keys = ("fixture", "leg", "bots", "score", "points", "faults")
        return sorted([match[key] for key in keys] for match in self.json("matches", "--round=1", *flags))

    def start_round(self, repeat):
        self.liga("round", "start", "--seed=one", f"--repeat={repeat}", "--no-wait")

    def await_round(self):
        self.wait_for(lambda: self.json("round", "list")[-1]["ended_at"], "the round", 120)

    def await_results(self, more=1):
        before = len(self.results())
        self.wait_for(lambda: len(self.results()) >= before + more, "more results")

    def workers(self):
        return {worker["name"]: worker for worker in self.call("GET", "/queue")["workers"]}


class Mishaps(Cluster):
    """Each mishap comes in the middle of a round of 60 fixtures."""

    def setUp(self):
        super().setUp()
        self.enter_sleepers(4, 3000)
        shutil.copytree("liga-data", "alone")
        self.liga("round", "start", "--seed=one", "--repeat=10", "--data=alone", "--jobs=8")
        self.start_nats()
        self.begin()
        self.first = self.worker("first")
        self.start_round(10)
        self.await_results(4)

    def expect_whole_round(self, *workers):
        self.assertLess(len(self.results()), 120, "the mishap came too late")
        self.await_round()
        self.assertEqual(self.results(), self.results("--data=alone"))
        self.assertEqual({match["worker"] for match in self.json("matches")}, {"first", *workers})
        self.assertNotIn("void", self.log())
        self.liga("verify")

    def test_a_worker_is_killed(self):
        self.worker("second")
        self.await_results(10)
        self.first.kill()
        self.expect_whole_round("second")

    def test_the_server_is_killed(self):
        self.nats.kill()
        self.wait_for(lambda: "is gone" in (self.json("workers")["workers_trouble"] or ""), "the trouble to show")
        self.start_nats()
        self.expect_whole_round()
        self.assertEqual(self.logged("first", "fetched"), 4, "each program travels once")

    def test_the_daemon_is_killed(self):
        self.daemon.kill()
        self.daemon.wait()
        self.begin()
        self.expect_whole_round()

    def test_the_stream_is_wiped(self):
        for order in ("PURGE", "DELETE"):
            self.first.send_signal(signal.SIGSTOP)
            wiped = self.log().count("has been lost")
            self.assertTrue(self.client().request(f"$JS.API.STREAM.{order}.LIGA")["success"])
            self.wait_for(lambda: self.log().count("has been lost") > wiped, "the daemon to notice")
            self.first.send_signal(signal.SIGCONT)
            self.await_results(6)
        self.expect_whole_round()

    def test_the_last_worker_leaves_and_the_daemons_own_slots_go_on(self):
        self.daemon.terminate()
        self.daemon.wait()
        self.serve("--nats", self.url, "--jobs=1")
        self.wait_for(lambda: self.workers().get("first", {}).get("fixtures"), "the worker to play beside the daemon")
        self.first.kill()
        self.nats.kill()
        self.await_round()
        self.assertEqual(self.results(), self.results("--data=alone"))
        self.assertEqual({match.get("worker") for match in self.json("matches")}, {"first", None})


class LongFixtures(Cluster):
    def start_one(self, seconds):
        """The busy worker plays the round's only fixture. Both join before it, since joining can outlast it."""
        self.liga("league", "set", "time_ms=10000")
        self.enter_sleepers(2, seconds * 50_000)
        self.start_nats()
        self.begin()
        started = {name: self.worker(name) for name in ("one", "two")}
        self.wait_for(lambda: len(self.workers()) == 2, "both workers")
        self.start_round(1)
        (self.busy,) = self.wait_for(lambda: [n for n in started if self.logged(n, "playing fixture")], "the fixture")
        self.process = started.pop(self.busy)
        (self.idle,) = started

    def await_move(self):
        self.wait_for(lambda: self.logged(self.idle, "playing fixture"), "the fixture to move")

    def expect_played_by(self, name):
        self.await_round()
        self.assertEqual([(m["worker"], m["faults"]) for m in self.json("matches")], [(name, [None, None])] * 2)

    def test_it_is_not_handed_out_twice_even_when_the_stream_is_lost(self):
        self.start_one(16)
        time.sleep(10)
        self.client().request("$JS.API.STREAM.DELETE.LIGA")
        self.expect_played_by(self.busy)
        self.assertEqual(self.logged(self.idle, "playing fixture"), 0)

    def test_sigterm_hands_it_back_without_waiting_for_its_deadline(self):
        self.start_one(3)
        listener = self.client()
        listener.listen("$JS.ACK.>")
        self.process.terminate()
        self.assertEqual(self.process.wait(), 0)
        self.wait_for(lambda: listener.next_message().startswith(b"-NAK"), "the worker to hand it back")
        self.await_move()
        self.expect_played_by(self.idle)

    def test_after_sigkill_another_has_it_at_a_deadline_of_eight_seconds(self):
        self.start_one(3)
        self.process.kill()
        (consumer,) = self.client().request("$JS.API.CONSUMER.LIST.LIGA")["consumers"]
        self.assertEqual(consumer["config"]["ack_wait"], 8 * 10**9)
        self.await_move()
        self.expect_played_by(self.idle)

    def test_a_frozen_worker_returns_with_a_result_that_is_already_stored(self):
        self.start_one(3)
        self.process.send_signal(signal.SIGSTOP)
        self.expect_played_by(self.idle)
        self.process.send_signal(signal.SIGCONT)
        self.wait_for(lambda: self.workers().get(self.busy, {}).get("playing") == 1, "the worker to return")
        self.wait_for(lambda: self.workers()[self.busy]["playing"] == 0, "it to finish")
        self.expect_played_by(self.idle)

    def test_a_late_result_for_a_cancelled_round_is_dropped(self):
        self.start_one(3)
        self.liga("round", "cancel", "1")
        self.wait_for(lambda: self.workers()[self.busy]["fixtures"], "the result")
        self.wait_for(lambda: not self.call("GET", "/queue")["running"], "it to be dropped")
        self.assertEqual(self.json("matches"), [])


class Choice(Cluster):
    def test_only_a_window_is_out_and_a_newcomer_does_not_wait_for_the_round(self):
        self.enter_sleepers(3, 2000)
        self.start_nats()
        self.begin()
        self.worker("lab")
        self.start_round(100_000)
        self.await_results()
        self.assertLessEqual(self.client().request("$JS.API.STREAM.INFO.LIGA")["state"]["messages"], 4)
        self.liga("league", "set", "ladder_repeat=1")
        self.liga("submit", "late", self.plain())
        self.wait_for(lambda: self.json("matches", "--entrant=late"), "the newcomer's matches")
        self.assertIsNone(self.json("round", "list")[0]["ended_at"])

        self.wait_for(lambda: self.json("workers")["workers"][0]["fixtures_a_minute"] > 0, "a rate")
        self.assertRegex(self.liga("workers"), r"lab +1 ")
        self.assertIn('liga_worker_slots{worker="lab"} 1', self.call("GET", "/metrics", prefix=""))
        self.assertIn("<b>lab</b>", self.call("GET", "/queue", prefix=""))
        self.assertIn("worker lab", self.liga("log", 1))

    def test_a_worker_is_given_only_what_it_can_play(self):
        self.enter(1)
        self.liga("submit", "snake", STARTERS / "starter.py")
        self.start_nats()
        self.begin()
        self.start_round(1)
        for name, traits, reason in (
            ("old", {"protocol": 1, "slots": "?"}, "protocol 1"),
            ("pi", {"architecture": "pdp11"}, "pdp11"),
            ("bare", {"sandbox": False}, "sandbox is off"),
        ):
            welcome = self.wait_for(self.client(Pretender, name, **traits).greet, "a welcome")
            self.assertIn(reason, welcome["set_aside"])
            self.assertEqual(welcome["consumers"], {})
            self.wait_for(lambda: reason in self.liga("workers"), "the reason to show")

        slow = self.client(Pretender, "slow", speed_test_us=10**7)
        self.wait_for(lambda: slow.greet() and "python3" in self.liga("workers"), "the need to show")
        self.assertTrue(self.workers()["slow"]["speed_differs"])
        self.assertIn("matters to a bot's clock", self.log())
        self.worker("able")
        self.await_round()
        self.assertEqual(slow.greet()["consumers"], {})

    def test_a_worker_that_spoils_is_set_aside_and_costs_no_try(self):
        self.enter(3)
        self.start_nats()
        self.begin()
        self.start_round(2)
        spoiler = self.client(Pretender, "spoiler")
        outcomes = [b'{"void":"no room","lasting":false}', b'{"results":[]}\n', b"\xff"] * 20
        while not (welcome := self.wait_for(spoiler.greet, "a welcome"))["set_aside"]:
            for consumer in welcome["consumers"].values():
                if assignment := spoiler.take(consumer):
                    spoiler.give_back(assignment, outcomes.pop())
        self.wait_for(lambda: spoiler.greet() and "keeps spoiling" in self.liga("workers"), "it to show")
        spoiler.publish("liga.hello", b"[" * 100, "nowhere")
        self.worker("sound")
        self.await_round()
        self.assertEqual(len(self.results()), 12)
        self.assertIn("liga_voids_total 0", self.call("GET", "/metrics", prefix=""))

    def test_large_programs_and_records_pass_a_small_message_limit_and_the_cache_is_bounded(self):
        self.liga("league", "set", "deals=3000")
        self.enter(4)
        self.write("small.conf", "max_payload: 4096\njetstream { store_dir: nats }")
        self.start_nats("-c", "small.conf")
        self.begin()
        self.worker("lab", "--cache-mib=1")
        self.start_round(1)
        self.await_round()
        self.assertEqual(len(self.results()), 12)
        self.assertEqual(len(list(Path("lab/liga/worker/programs").iterdir())), 1, "of four, at 0.7 MiB each")

    def test_the_other_games_are_played_too(self):
        self.start_nats()
        self.begin()
        self.worker("lab")
        for game in ("holdem", "septica", "bridge"):
            self.liga("league", "create", game, f"--game={game}", *sets(deals=3, ladder_repeat=0))
            for name in ("a", "b"):
                self.liga("submit", name, "house:starter", f"--league={game}")
            self.liga("round", "start", f"--league={game}")
            self.assertEqual({m["worker"] for m in self.json("matches", f"--league={game}", "--round=1")}, {"lab"})
        self.liga("verify")


class Trust(Cluster):
    def test_the_shipped_configuration_wants_tls_and_the_token(self):
        """By the commands of the manual."""
        manual = (ROOT / "docs/workers.md").read_text().split("```sh\n")[1].split("```")[0]
        making = [
            line for line in manual.replace("\\\n", "").splitlines() if not line.startswith(("/usr/sbin/", "liga "))
        ]
        script = "\n".join(making).replace("$(hostname)", "localhost").replace("/usr/share/liga", str(ROOT / "config"))
        subprocess.run(["bash", "-euc", script], check=True, capture_output=True)
        self.start_nats("-c", "nats.conf")
        self.url = f"tls://localhost:{self.nats_port}"
        secrets = ["--nats-ca=nats.crt", "--nats-credentials=nats-token"]
        self.enter(2)
        self.begin(*secrets)
        self.worker("lab", *secrets)
        self.start_round(1)
        self.await_round()

        self.write("wrong", TOKEN)
        for url, flags, cause in (
            (self.url, [secrets[0], "--nats-credentials=wrong"], "refuses these credentials"),
            (self.url, secrets[1:], "no TLS connection"),
            (f"tls://127.0.0.1:{self.nats_port}", secrets, "no TLS connection"),
        ):
            self.liga("worker", "--nats", url, *flags, status=1)
            self.assertIn(cause, self.said)
            self.assertNotIn(TOKEN, self.said)

    def test_a_password_in_the_address_reaches_no_log_and_leaves_the_process_list(self):
        self.start_nats("-js", "-sd", "nats", "--user=liga", f"--pass={TOKEN}")
        self.url = self.url.replace("//", f"//liga:{TOKEN}@")
        self.begin()
        worker = self.worker("lab")
        self.wait_for(self.workers, "the worker")
        self.nats.kill()
        self.wait_for(lambda: "is gone" in self.log(), "the trouble")
        seen = [Path(f"/proc/{each.pid}/cmdline").read_text() for each in (worker, self.daemon)]
        self.assertNotIn(TOKEN, json.dumps([*seen, self.log(), Path("lab.log").read_text(), self.liga("workers")]))

    def test_mistakes_are_named(self):
        self.liga("worker", status=2)
        self.liga("serve", "--nats=localhost:4222", status=2)
        self.assertIn("nats://HOST:PORT", self.said)
        self.start_nats("-n", "plain")
        self.liga("worker", "--nats", self.url.replace("nats:", "tls:"), status=1)
        self.assertIn("does not offer TLS", self.said)
        self.begin()
        self.wait_for(lambda: "-js" in self.log(), "JetStream to be missed")

    def test_of_two_daemons_that_have_both_got_in_the_younger_gives_way(self):
        self.start_nats()
        self.begin()
        self.wait_for(lambda: "workers can join" in self.log(), "the first daemon")
        older = self.daemon
        older.send_signal(signal.SIGSTOP)
        os.rename("daemon.log", "first.log")
        self.begin("--data=other")
        self.wait_for(lambda: "workers can join" in self.log(), "the second daemon")
        older.send_signal(signal.SIGCONT)
        self.wait_for(lambda: "another daemon" in self.log(), "the second to give way")
        self.assertEqual(self.logged("first", "another daemon"), 0)

    def test_a_second_daemon_leaves_the_first_ones_queue_alone(self):
        self.start_nats()
        self.begin()
        self.wait_for(lambda: "workers can join" in self.log(), "the first daemon")
        os.rename("daemon.log", "first.log")
        self.begin("--data=other")
        self.wait_for(lambda: "another daemon" in self.log(), "the second to give way")
