"""Pipes and blame: bots that misbehave in one way each."""
import contextlib
import os
import resource
import signal
import subprocess
from pathlib import Path

from support import LEVEL, Case, descendants, sets

ANSWER = r'printf("%ld 1\n", bid); fflush(stdout)'


class Blame(Case):
    def test_each_failure_has_its_kind_its_deal_and_its_own_sentence(self):
        cases = [
            ("crash", "*(volatile int *)0 = 1", "memory that is not its own"),
            ("crash", "raise(SIGFPE)", "dividing by zero"),
            ("crash", "raise(SIGKILL)", "SIGKILL"),
            ("exit", "return 0", "in a loop"),
            ("exit", "return 139", "status 139"),
            ("exit", "close(1); sleep(30)", "closed its standard output"),
            ("timeout", "sleep(30)", "waiting for time to pass"),
            ("timeout", "pause()", "waiting for a signal"),
            ("timeout", "select(0, 0, 0, 0, 0)", "waiting in poll() or select()"),
            ("timeout", "static pthread_mutex_t lock; for (;;) pthread_mutex_lock(&lock)", "waiting for a lock"),
            ("timeout", "for (;;) burn(1000)", "computing"),
            ("timeout", r'printf("1 1\n"); continue', "Flush"),
            ("timeout", 'printf("1 1"); fflush(stdout); continue', '"1 1" without ending the line'),
            ("bad_reply", r'puts("\033[2J\377")', r'"\x1b[2J\xff"'),
            ("illegal_move", "bid = 0", "below the stake of 1"),
        ]
        for kind, action, words in cases:
            with self.subTest(action):
                fault = self.expect_fault(self.binary("bot", f"if (n == 3) {{ {action}; }}"), kind)
                self.assertEqual(fault["deal"], 3)
                self.assertIn(words, fault["message"])

    def test_a_bad_reply_is_blamed_and_not_the_crash_after_it(self):
        bot = self.binary("bot", f"if (n == 2) {{ bid = 0; {ANSWER}; abort(); }}")
        self.expect_fault(bot, "illegal_move", "--repeat", 250, "--jobs", 4)

    def test_a_good_last_reply_then_any_ending_is_no_fault(self):
        for ending in ("return 0", "abort()"):
            self.expect_fault(self.binary("bot", f"if (n == 10) {{ {ANSWER}; {ending}; }}"), None, "--repeat", 50)
        self.expect_fault(self.binary("bot", 'if (n == 10) { printf("1 1"); return 0; }'), None)

    def test_two_faults_in_one_deal_both_lose(self):
        match = self.play(self.binary("quick", "abort()"), self.binary("slow", 'usleep(50000); puts("?")'))[0]
        self.assertEqual([fault["kind"] for fault in match["faults"]], ["crash", "bad_reply"])
        self.assertEqual((match["score"], match["points"]), ([0, 0], [0, 0]))

    def test_the_recorded_input_is_exact_and_repeats_the_failure(self):
        echo = r'fprintf(stderr, "%ld %ld %ld %ld %ld %ld %ld\n", low, middle, top, stake, mine, theirs, left)'
        bot = self.binary("bot", f"burn(700); {echo}; if (n > 5 && low == middle) abort()")
        self.expect_fault(bot, "crash", "--stderr", "kept", deals=500)
        sent = self.liga("log", "log.jsonl", "--match", 2, "--input", "bot")
        self.assertEqual(sent, "10000 1000\n" + Path("kept/bot.fixture1.leg2.txt").read_text())
        self.assertEqual(sent, "10000 1000\n" + self.liga("log", "log.jsonl", "--match", 2, "--stderr", "bot"))
        self.assertEqual(subprocess.run([bot], input=sent.encode(), capture_output=True).returncode, -signal.SIGABRT)

    def test_a_host_that_has_no_descriptors_gives_no_result(self):
        bot, outcomes = self.plain(), set()
        for most in range(8, 64, 3):
            process = self.start(
                "match",
                bot,
                bot,
                "--jobs",
                1,
                "--json",
                *sets(deals=5),
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (most, most)),
            )
            printed, said = process.communicate()
            outcomes.add(process.returncode)
            if process.returncode == 0:
                self.assertNotIn(b'"kind"', printed)
            else:
                self.assertEqual((printed, b"file descriptors" in said), (b"", True), f"{most}: {said}")
        self.assertEqual(outcomes, {0, 1})

    def test_a_full_disk_is_named(self):
        self.liga("match", self.plain(), self.plain(), "--log", "/dev/full", status=1)
        self.assertIn("disk is full", self.said)

    def test_a_sandbox_killed_from_outside_is_a_void_and_is_played_again(self):
        process = self.start("match", self.binary("slow", "usleep(20000)"), self.plain(), "--json", *sets(deals=50))
        self.wait_for(lambda: list(descendants().values()).count("liga-helper") == 3, "the bots to start")
        for helper in [number for number, name in descendants().items() if name == "liga-helper"]:
            with contextlib.suppress(ProcessLookupError):  # the first one's death may have ended it
                os.kill(helper, signal.SIGKILL)
        printed, said = process.communicate()
        self.assertEqual(process.returncode, 0, said)
        self.assertIn(b"is void", said)
        self.assertNotIn(b'"kind"', printed)


class Pipes(Case):
    def test_the_classic_entry_plays_and_is_killed(self):
        self.write(
            "classic.cpp",
            "#include <iostream>\nusing namespace std;\nint main() { int x, stake; cin >> x >> x;"
            ' do { cin >> x >> x >> x >> stake >> x >> x >> x; cout << stake << " 1" << endl; } while (1); }',
        )
        self.expect_fault("classic.cpp", None)
        self.assertEqual(descendants(), {})

    def test_replies_may_come_in_pieces_early_or_among_blanks(self):
        drip = r'for (const char *p = "\r\n +01\t0 \r\n"; *p; ++p) { write(1, p, 1); usleep(100); } continue'
        self.expect_fault(self.binary("drip", drip), None)
        self.expect_fault(
            self.binary("early", start='close(0); for (int i = 0; i < 10; ++i) puts("1 1"); exit(0)'), None
        )

    def test_floods_lose_and_are_not_voids(self):
        self.expect_fault(self.binary("bot", "for (;;) putchar('1')"), "bad_reply")
        self.expect_fault(self.binary("bot", 'for (;;) puts(" ")'), "timeout")
        self.expect_fault(self.binary("bot", r'for (;;) { write(1, "\n", 1); usleep(20000); }'), "timeout")
        self.expect_fault(self.binary("bot", "static char text[9999]; for (;;) write(2, text, 9999)"), "timeout")

    def test_a_bot_that_never_reads_runs_out_of_time(self):
        fault = self.expect_fault(self.binary("bot", start='for (;;) puts("1 1")'), "timeout", deals=20000)
        self.assertIn("without reading", fault["message"])

    def test_standard_error_is_drained_and_keeps_both_ends(self):
        flood = "static char text[1 << 20]; memset(text, 'x', sizeof text); fwrite(text, 1, sizeof text, stderr)"
        bot = self.binary("bot", flood, start='fputs("first", stderr)', end='fputs("last words", stderr)')
        self.expect_fault(bot, None, time_ms=5000)
        kept = self.liga("log", "log.jsonl", "--stderr", "bot")
        cut = (10 << 20) + 15 - 65536
        self.assertEqual(kept, f"{'first':x<32768}\n[... {cut} bytes cut ...]\n{'last words':x>32768}")

    def test_a_last_line_is_kept_even_if_it_is_the_only_one(self):
        python = "import sys\ninput()\nfor line in sys.stdin: print(1, 0, flush=True)\nprint('bye', file=sys.stderr)"
        for bot in (self.binary("bot", end=r'burn(2000); fputs("bye\n", stderr)'), self.write("bot.py", python)):
            matches = self.play(bot, None, "--repeat", 20)
            self.assertEqual([match["stderr"][0] for match in matches], ["bye\n"] * 40)

    def test_whatever_python_prints_at_its_shutdown_is_kept(self):
        play = "import sys\ninput()\nfor line in sys.stdin: print(1, 0, flush=True)\n"
        for ending in (
            "sys.stderr.write('bye')",
            "import atexit; atexit.register(sys.stderr.write, 'bye')",
            "import threading; threading.Thread(target=sys.stderr.write, args=['bye']).start()",
            "log = open(2, 'w', closefd=False); log.write('bye')",
            "class Last:\n  def __del__(self): sys.stderr.write('bye')\nlast = Last()",
        ):
            with self.subTest(ending):
                matches = self.play(self.write("bot.py", play + ending), None)
                self.assertEqual([match["stderr"][0] for match in matches], ["bye"] * 2)

    def test_a_last_line_is_kept_after_a_long_report_on_standard_output(self):
        report = r'for (int i = 0; i < 3000; ++i) printf("row %d\n", i); fflush(stdout)'
        bot = self.binary("bot", end=report + '; fputs("bye", stderr)')
        self.assertEqual([match["stderr"][0] for match in self.play(bot, None, "--repeat", 5)], ["bye"] * 10)

    def test_one_that_answers_for_ever_is_killed_before_its_grace_is_up(self):
        spin = r'for (int i = 0;; ++i) { write(1, "1 0\n", 4); if (i % 100 == 0) write(2, "!", 1); }'
        for match in self.play(self.binary("bot", end=spin), None, "--repeat", 5):
            self.assertEqual(match["faults"], [None, None])
            # It is killed after 500 answers, and at most two more pipes of 1,024.
            self.assertIn(len(match["stderr"][0]), range(5, 28))

    def test_one_that_lingers_is_killed_after_the_grace(self):
        self.expect_fault(self.binary("bot", 'fputs("!", stderr)', end='sleep(1); fputs("late", stderr)'), None)
        self.assertEqual(self.liga("log", "log.jsonl", "--stderr", "bot"), "!" * 10)

    def test_no_child_outlives_its_match(self):
        self.write("wrapper.sh", "(setsid sleep 99 &)\nread a; (while read a b c s r; do echo $s 0; done); true\n")
        for sandbox in ("on", "off"):
            self.expect_fault("wrapper.sh", None, "--repeat", 25, "--sandbox", sandbox)
            self.assertEqual(descendants(), {})

    def test_ctrl_c_leaves_no_process_and_only_whole_fixtures(self):
        process = self.start(
            "match", self.plain(), self.plain(), "--repeat", 10**6, "--log", "log.jsonl", *sets(**LEVEL)
        )
        self.wait_for(
            lambda: Path("log.jsonl").exists() and Path("log.jsonl").stat().st_size > 10**6, "some fixtures"
        )
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.wait(), descendants()), (-signal.SIGINT, {}))
        self.assertEqual(self.json("verify", "log.jsonl")["matches"] % 2, 0)

    def test_descriptors_do_not_pile_up(self):
        self.liga(
            "match",
            self.binary("bot", "if (n == 2) abort()"),
            self.plain(),
            "--repeat",
            300,
            "--jobs",
            1,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
        )
        self.assertEqual(self.said, "")
