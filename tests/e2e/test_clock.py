"""The clock against the real kernel. tests/referee/clock_test.cpp has the cases that real time would make flaky."""
import json
import os
import signal
import subprocess
import time

from support import LEVEL, Case, descendants, sets

SPINNERS = "void *spin(void *unused) { for (;;) burn(1000); }"
NOW = (
    "long slept; long now(void) { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); "
    "return t.tv_sec * 1000000 + t.tv_nsec / 1000; }"
)


def stolen_ms():
    """What a hypervisor has kept from the cores. That much idle time may be given back to a bot."""
    with open("/proc/stat") as stat:
        return int(stat.readline().split()[8]) * 1000 / os.sysconf("SC_CLK_TCK")


class Clock(Case):
    def worker(self, microseconds):
        """It keeps to a schedule by its own CPU clock, which a virtual machine's stall can move on in one step."""
        return self.binary("worker", f"burn(began + n * {microseconds} - clock())", start="long began = clock()")

    def play_and_stolen(self, bot, **settings):
        self.plain()
        before = stolen_ms()
        matches = self.play(bot, **settings)
        return matches, stolen_ms() - before

    def expect_charged(self, matches, low, high, bot=0):
        for match in matches:
            self.assertIsNone(match["faults"][bot])
            self.assertTrue(low <= match["time_used_ms"][bot] <= high, {**match, "lines": None})

    def load_the_host(self):
        for core in list(os.sched_getaffinity(0)) * 4:
            self.spawn(["taskset", "-c", core, "sh", "-c", "while :; do :; done"])

    def test_a_busy_host_costs_nothing(self):
        worker, plain = self.worker(2000), self.plain()
        self.load_the_host()
        self.expect_charged(self.play(worker, plain, deals=350), 700, 770)

    def test_a_busy_host_costs_nothing_to_a_bot_with_a_thread_for_each_answer(self):
        worker = self.binary(
            "worker",
            "pthread_t t; due += 7000; pthread_create(&t, 0, work, 0); pthread_join(t, 0)",
            top="long due; void *work(void *unused) { burn(due - clock()); return 0; }",
            start="due = clock()",
        )
        plain = self.plain()
        self.load_the_host()
        self.expect_charged(self.play(worker, plain, deals=100), 700, 770)

    def test_a_stopped_referee_costs_nothing(self):
        process = self.start(
            "match", self.worker(2000), self.plain(), "--json", *sets(**LEVEL, deals=350, time_ms=1000)
        )
        self.wait_for(lambda: "bot" in descendants().values(), "the bots to start")
        for stop in (2, 0.3, 0.01, 0.01, 0.01):
            time.sleep(0.1)
            self.assertIsNone(process.poll(), "the stop came too late")
            process.send_signal(signal.SIGSTOP)
            time.sleep(stop)
            process.send_signal(signal.SIGCONT)
        self.expect_charged(json.loads(process.communicate()[0])["matches"], 700, 770)

    def test_changing_the_date_changes_no_charge(self):
        jumpy = """#include <time.h>
            #include <unistd.h>
            #include <sys/syscall.h>
            int clock_gettime(clockid_t clock, struct timespec *now) {
              static int calls;
              int result = syscall(SYS_clock_gettime, clock, now);
              if (clock == CLOCK_REALTIME) now->tv_sec += ++calls % 2 ? 3600 : -3600;
              return result;
            }"""
        subprocess.run(["gcc", "-shared", "-fPIC", self.write("jumpy.c", jumpy), "-o", "jumpy.so"], check=True)
        self.environment["LD_PRELOAD"] = str(self.folder / "jumpy.so")
        matches, stolen = self.play_and_stolen(self.binary("bot", "burn(5000); usleep(5000)"), deals=30)
        self.expect_charged(matches, 285 - stolen, 345)

    def test_more_jobs_than_cores_flag_nobody(self):
        worker = self.worker(5000)
        self.expect_charged(self.play(worker, worker, "--repeat", 6, "--jobs", 32, deals=50), 250, 275)

    def test_large_programs_that_all_start_at_once_lose_nothing(self):
        large = self.binary("large", "more = table[low] % 2", top="volatile char table[48 << 20] = {1};")
        for match in self.play(large, large, "--repeat", 16, "--jobs", 16):
            self.expect_charged([match], 0, match["processor_ms"][0] + 90)

    def test_the_report_agrees_with_what_a_bot_measures_in_itself(self):
        bot = self.binary("bot", 'burn(500 * top); if (n == 100) fprintf(stderr, "%ld", clock() / 1000)')
        for match in self.play(bot, deals=100):
            own = int(match["stderr"][0])
            self.assertAlmostEqual(match["processor_ms"][0], own, delta=5)
            self.expect_charged([match], own - 5, 1.1 * own)

    def test_a_tenth_more_always_loses_and_a_tenth_less_never_does(self):
        # Each keeps to a schedule by its own measure, so that the cost of reading and writing is inside its share.
        ways = {
            "work": "while (clock() < n * SHARE) continue",
            "sleep": "while (slept + clock() < n * SHARE) { long a = now() - clock(); usleep(100); "
            "slept += now() - clock() - a; }",
        }
        for way, code in ways.items():
            with self.subTest(way=way):
                less, more = (self.binary(share, code.replace("SHARE", share), top=NOW) for share in ("450", "550"))
                self.expect_fault(less, None, deals=2000)
                matches, stolen = self.play_and_stolen(more, deals=2000)
                for match in matches:
                    excused = way == "sleep" and match["time_used_ms"][0] + stolen > 1050
                    kinds = [fault and fault["kind"] for fault in match["faults"]]
                    self.assertTrue(kinds == ["timeout", None] or kinds == [None, None] and excused, (kinds, stolen))

    def test_sleep_is_charged_and_reported_as_idle(self):
        """A sleep lasts longer on some hosts than on others, so the bot says how long its own were."""
        nap = "long a = now(); usleep(n == 7 ? 100000 : 10000); a = now() - a; slept += a; if (a > most) most = a"
        report = 'if (n == 41) fprintf(stderr, "%ld %ld", slept / 1000, most / 1000)'
        napper = self.binary("napper", f"{nap}; {report}", top=f"{NOW} long most;")
        [match, _], stolen = self.play_and_stolen(napper, deals=41)
        slept, longest = map(int, match["stderr"][0].split())
        self.assertTrue(475 - stolen <= match["idle_ms"][0] <= 1.05 * slept, (match["idle_ms"], slept))
        self.assertTrue(95 - stolen <= match["slowest_ms"][0] <= longest + 30 + stolen, match["slowest_ms"])
        self.assertLess(match["processor_ms"][0] + match["time_used_ms"][1], slept / 20)
        told = [deal["time_left_ms"][0] for deal in match["lines"]]
        self.assertEqual((told[0], told), (1000, sorted(told, reverse=True)))
        self.assertTrue(1000 - 1.05 * slept <= told[-1] <= 540 + stolen, told[-1])

    def test_spinning_threads_cost_their_bot_and_not_its_opponent(self):
        spinner = self.binary(
            "spinner", top=SPINNERS, start="pthread_t t; for (int i = 0; i < 4; ++i) pthread_create(&t, 0, spin, 0)"
        )
        for match in self.play(spinner, self.worker(2000), deals=1000):
            self.assertEqual(match["faults"][0]["kind"], "timeout")
            self.expect_charged([match], 2 * match["deals"], 2.2 * match["deals"] + 5, bot=1)

    def test_a_childs_work_is_charged(self):
        self.write(
            "parent.sh",
            "read a; while read a b c s r; do (for ((i = 0; i < 9000; ++i)); do :; done); " "echo $s 0; done\n",
        )
        fault = self.expect_fault("parent.sh", "timeout", deals=2000)
        self.assertGreater(fault["arguments"]["processor"], 900)

    def test_an_interpreters_start_is_allowed_for(self):
        self.write("late.py", "import time\ntime.sleep(0.15)\ninput()\nwhile True: print(input().split()[3], 0)\n")
        [match, _], stolen = self.play_and_stolen("late.py")
        self.assertGreater(match["startup_ms"][0], 140 - stolen)
        self.assertLess(match["time_used_ms"][0], max(match["startup_ms"][0] - 300, 0) + 20, "its allowance is 300 ms")

    def test_a_slot_and_its_bots_stay_within_the_inherited_cores(self):
        core = max(os.sched_getaffinity(0))
        bot = self.binary("bot", "more = sched_getcpu()", top="#include <sched.h>")
        self.liga("match", bot, bot, "--jobs", 3, "--repeat", 6, "--log", "log.jsonl", under=["taskset", "-c", core])
        with open("log.jsonl") as log:
            seen = {reply[1] for line in map(json.loads, log) for reply in line.get("replies", [])}
        self.assertEqual(seen, {core})
