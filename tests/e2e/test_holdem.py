"""Hold'em over TCP: the wire, the clocks, each bot's own network, and entries as their authors packed them."""
import shutil
import socket
import subprocess
import tarfile
from pathlib import Path

import support
from confinements import LandlockAsUser, NamespacesAsRoot, NamespacesAsUser
from support import ROOT, read_log, sets

CLIENT = (ROOT / "tests/bots/client.c").read_text()
GAME = "--game=holdem"
SPIN = "static void* spin(void* p) { for (volatile int i = 0;; ++i) {} return p; }"
BURN = """static void burn(int ms) { struct timespec a, b; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &a);
  do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &b); while ((b.tv_sec - a.tv_sec) * 1000 + (b.tv_nsec - a.tv_nsec) / 1000000 < ms); }"""  # noqa: E501


class Table(support.Case):
    def client(self, name, *code, **more):
        source = self.write(f"{name}.c", support.bot_source(*code, frame=CLIENT, **more))
        subprocess.run(["gcc", "-O1", "-w", "-pthread", "-static", source, "-o", name], check=True)
        return f"./{name}"

    def table(self, *bots, flags=(), **settings):
        """The matches of one fixture, with a caller beside a lone bot."""
        bots = [*bots, self.client("caller")] if len(bots) == 1 else bots
        self.liga("match", *bots, GAME, "--log=log.jsonl", *flags, *sets(**{"deals": 6, **settings}))
        self.liga("verify", "log.jsonl")
        return read_log(Path("log.jsonl").read_text())

    def expect(self, matches, fault=None, strikes=0):
        """Of the first bot in every match. The others do nothing wrong."""
        for match in matches:
            others = len(match["bots"]) - 1
            kinds = [each and each["kind"] for each in match["faults"]]
            self.assertEqual(kinds, [fault] + [None] * others, match)
            self.assertEqual(match.get("strikes", [0] * (others + 1)), [strikes] + [0] * others, match)

    def refusal(self, bot, *flags):
        return self.json("check", bot, GAME, *flags, status=1)["message"]


class Wire(Table):
    def test_replies_are_read_as_the_dealer_read_them(self):
        ways = [
            'reply = "call"',
            'if (is_question) send(wire, "call", 5, 0); reply = ""',
            'reply = " call \\n\\n"',
            'if (is_question) say("call"); reply = " \\n"',
            'if (is_question) say("\\n"), usleep(2000)',
        ]
        matches = self.table(*(self.client(f"way{i}", way) for i, way in enumerate(ways)))
        self.expect(matches)
        moves = {move for match in matches for line in match["lines"] for _, move in line["moves"]}
        self.assertEqual({move for move in moves if not move.startswith("reg")}, {"call"})

    def test_one_read_is_one_block_even_for_a_slow_reader(self):
        strict = """char tag[20], end[24];
            if (strcmp(got, "game-over \\n") != 0) {
              sscanf(got, "%19[^/]", tag); sprintf(end, "\\n/%s \\n", tag);
              if (strstr(got, end) != got + size - strlen(end)) abort();
            } else fputs("whole", stderr)"""
        matches = self.table(self.client("slow", strict + "; burn(2)", top=BURN), *[self.client("quick", strict)] * 2)
        self.expect(matches)
        self.assertEqual(matches[0]["stderr"], ["whole"] * 3)

    def test_a_late_reply_is_a_strike_and_the_last_strike_a_fault(self):
        sleeper = self.client("sleeper", 'if (asked == 2 || asked == 5) reply = ""')
        self.expect(self.table(sleeper, move_ms=100), strikes=2)
        matches = self.table(sleeper, move_ms=100, strikes=2, rules="contest")
        self.expect(matches, "timeout", strikes=2)
        self.assertEqual([(match["score"][0], match["points"]) for match in matches], [(0, [1, 8])] * 2)
        self.assertIn(
            "sleeper had 4 strikes", self.liga("match", sleeper, "./caller", GAME, *sets(move_ms=100, deals=6))
        )

    def test_each_limit_on_time_holds_from_both_sides(self):
        limits = {"deals": 1, "register_ms": 1000, "move_ms": 300}
        for share, fault, strikes in ((0.9, None, 0), (1.5, "timeout", 1)):
            self.expect(self.table(self.client("late", start=f"burn({share} * 1000)", top=BURN), **limits), fault)
            slow = self.client("slow", f"if (is_question && asked == 1) burn({share} * 300)", top=BURN)
            self.expect(self.table(slow, **limits), strikes=strikes)

    def test_going_offline_is_a_fault_of_the_kind_that_caused_it(self):
        for kind, code in (
            ("crash", "raise(SIGSEGV)"),
            ("exit", "return 0"),
            ("exit", "close(wire), pause()"),
            ("memory", "for (;;) memset(malloc(1 << 20) ?: (abort(), got), 1, 1 << 20), usleep(200)"),
        ):
            with self.subTest(code):
                bot = self.client("bot", f"if (asked == 2) {code}")
                self.expect(self.table(bot, strikes=3, memory_mib=32), kind, strikes=3)

    def test_garbage_is_a_fold_and_nothing_after_the_end_is_a_fault(self):
        self.expect(self.table(self.client("shouter", 'reply = "CALL"', end="abort()")))
        self.expect(self.table(self.client("stayer", end="for (;;) fork() || pause()")))

    def test_what_was_forgiven_is_told(self):
        shouter = self.client("shouter", 'if (asked == 2) reply = "CALL"')
        bots = [shouter, self.client("dier", "if (asked == 3) abort()")]
        summary = self.liga("match", *bots, self.client("caller"), GAME, "--log=log.jsonl", *sets(deals=3))
        self.assertIn("shouter had 3 replies that were no move.", summary)
        self.assertRegex(summary, r"dier had \d strikes, for replying late or for having ended")
        self.assertNotIn("caller had", summary)
        report = self.liga("log", "log.jsonl")
        for words in ("shouter had 1 reply that was no move", "shouter replies with no move", "dier does not reply"):
            self.assertIn(words, report)

    def test_seven_spinning_bots_cost_the_eighth_nothing(self):
        spinner = self.client("spinner", top=SPIN, start="pthread_t t; pthread_create(&t, 0, spin, 0)")
        thinker = self.client("thinker", "if (is_question) burn(20)", top=BURN)
        matches = self.table(thinker, *[spinner] * 7, deals=2, move_ms=100, ponder_ms=20)
        self.expect(matches)
        for match in matches:
            self.assertLess(match["slowest_ms"][0], 40)

    def test_a_bot_that_has_spent_its_allowance_is_stopped_between_messages(self):
        report = 'fprintf(stderr, "%ld", clock() / 1000)'
        spinner = self.client("spinner", top=SPIN, start="pthread_t t; pthread_create(&t, 0, spin, 0)", end=report)
        sleeper = self.client("sleeper", "if (is_question) usleep(300000)")
        matches = self.table(spinner, sleeper, deals=2, move_ms=2000, ponder_ms=50)
        self.expect(matches)
        self.assertLess(int(matches[0]["stderr"][0]), 600, "of the 2,400 ms that the other slept")


class Isolation:
    def test_a_bot_reaches_nothing_but_its_dealer(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            probe = f"""const char* ports[] = {{"{server.getsockname()[1]}", "6001", "6002"}};
                for (int i = 0; i < 6; ++i) {{
                  struct sockaddr_in to = address(i % 2 ? "127.0.0.2" : "127.0.0.1", ports[i / 2]);
                  if (connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&to, sizeof to) == 0) abort();
                }}
                if (listen(socket(AF_INET, SOCK_STREAM, 0), 1) == 0 || socket(AF_UNIX, SOCK_STREAM, 0) >= 0) abort();
                fputs("alone", stderr)"""
            bot = self.client("prober", f"if (is_question && asked == 1) {{ {probe}; }}")
            matches = self.table(bot, bot, flags=["--repeat=2", "--jobs=2"])
        self.expect(matches)
        self.assertEqual([match["stderr"] for match in matches], [["alone"] * 2] * 4)

    def test_its_files_are_a_private_copy_that_it_may_write_to(self):
        code = """if (access("left", F_OK) == 0 || system("echo mark > left && grep -q mark left") != 0) abort();
            if (system("head -c 3000000 /dev/zero > big 2>/dev/null") == 0) abort()"""
        self.expect(self.table(self.client("writer", start=code), scratch_mib=1))


class WithNamespacesAsRoot(NamespacesAsRoot, Isolation, Table):
    pass


class WithNamespacesAsUser(NamespacesAsUser, Isolation, Table):
    pass


class WithLandlock(LandlockAsUser, Isolation, Table):
    test_replies_are_read_as_the_dealer_read_them = Wire.test_replies_are_read_as_the_dealer_read_them
    test_one_read_is_one_block_even_for_a_slow_reader = Wire.test_one_read_is_one_block_even_for_a_slow_reader
    test_going_offline_is_a_fault_of_the_kind_that_caused_it = (
        Wire.test_going_offline_is_a_fault_of_the_kind_that_caused_it)

    def test_a_bot_may_use_asyncio(self):
        text = "import asyncio\nasyncio.run(asyncio.sleep(0))\n" + (ROOT / "bots/holdem/starter.py").read_text()
        self.expect(self.table(self.write("bot.py", text)))

    def test_the_starters_play_in_every_language(self):
        self.expect(self.table(*sorted((ROOT / "bots/holdem").glob("[sS]tarter.*"))))


class League(Table):
    def test_house_bots_fill_the_table_and_stay_out_of_the_standings(self):
        self.liga("league", "create", "poker", GAME, *sets(deals=3, seats=4, fill="house", ladder_repeat=0))
        for name in ("ala", "ola"):
            self.liga("submit", name, self.client(name), "--league=poker")
        self.liga("round", "start", "--league=poker")
        matches = self.json("matches", "--league=poker", "--round=1")
        self.assertEqual([len(match["bots"]) for match in matches], [4] * 4)
        self.assertEqual({row["name"] for row in self.json("standings", "--league=poker")["rows"]}, {"ala", "ola"})
        self.liga("verify")


class Admission(Table):
    def entry(self, files):
        shutil.rmtree("entry", ignore_errors=True)
        for name, content in files.items():
            self.write(f"entry/{name}", content)
        return "entry"

    def admit(self, bot):
        self.assertEqual(self.json("check", bot, GAME)["status"], "admitted")

    def test_the_starters_and_the_house_play_a_table_without_a_strike(self):
        starters = [ROOT / "bots/holdem" / name for name in ("starter.py", "Starter.java")]
        house = [bot["bot"] for bot in self.json("bots", GAME)]
        self.expect(self.table(*starters, *house, deals=15, move_ms=2000))
        self.assertRegex(self.liga("log", "log.jsonl", "--match=1"), r"(?s)Board.*goes to")

    def test_code_of_2015_builds_by_its_own_makefile(self):
        old = """#include <iostream>
            using namespace std;
            int count; extern "C" int shared, play(int, char**);
            int forgetful() { char* text = "old"; shared = strlen(text) + time(0); }
            int main(int argc, char** argv) { count = forgetful(); usleep(1); return play(argc, argv); }"""
        folder = self.entry(
            {
                "works/source/main.cpp": old,
                "works/source/play.c": CLIENT.replace("int main", "int shared; int play"),
                "works/source/other.c": "int shared; root(x) { return sqrt(x); }",
                "works/makeproject/makefile": "all:\r\n\t[[ -d . ]] && gcc -Werror -c ../source/*.c\r\n"
                "\tg++ -O2 -lm ../source/main.cpp *.o -o ../target/game\r\n",
            }
        )
        with tarfile.open("works.tar.gz", "w:gz") as archive:
            archive.add("entry/works", "works")
        self.admit(folder)
        self.admit("works.tar.gz")

    def test_game_may_be_a_bare_script_or_a_ready_program(self):
        starter = (ROOT / "bots/holdem/starter.py").read_text()
        self.admit(
            self.entry({"target/game": "python ../source/bot.py $1 $2 $3 $4 $5 &\r\n", "source/bot.py": starter})
        )
        ready = {"target/game": Path(self.client("ready")).read_bytes(), "makeproject/makefile": "all:\n\tfalse\n"}
        self.assertIn("ready game", self.json("check", self.entry(ready), GAME)["warnings"][0])

    def test_a_build_that_fails_says_why(self):
        files = {"makefile": "game:\n\tgcc bot.c -o game\n", "bot.c": "int main() { return missing; }"}
        self.assertRegex(self.refusal(self.entry(files)), "(?s)makefile does not build it.*bot.c:1.*missing")
        if not Path("/usr/bin/python2").exists():
            self.assertIn("Python 2", self.refusal(self.entry({"game": "python b.py $*", "b.py": "print 'hello'"})))

    def test_java_in_a_code_page_must_name_it(self):
        source = ("// 这是注释\n" + (ROOT / "bots/holdem/Starter.java").read_text()).encode("gbk")
        files = {"Starter.java": source, "game": "java Starter $*", "build.sh": "javac -encoding GBK Starter.java"}
        self.admit(self.entry(files))
        files["build.sh"] = "javac Starter.java"
        self.assertRegex(self.refusal(self.entry(files)), "(?s)Starter.java:1.*-encoding")

    def test_trials_explain_the_usual_failures(self):
        for hint, code in (
            ("never connected", {"start": "pause()"}),
            ("127.0.0.1:7777.*127.0.0.3:6003", {"start": 'argv[3] = "127.0.0.1"; argv[4] = "7777"'}),
            ("1111.*3333|3333.*1111", {"start": 'argv[5] = "1111"'}),
            ("regist", {"start": 'argv[5] = ""'}),
            ("no reply", {"each_deal": 'reply = ""'}),
            ("waiting for a signal", {"each_deal": "if (asked == 2) pause()"}),
            ("(?s)from hand 1 .*CALL", {"each_deal": 'reply = "CALL"'}),
        ):
            with self.subTest(hint):
                self.assertRegex(self.refusal(self.client("bot", **code), *sets(register_ms=400, move_ms=50)), hint)

    def test_without_a_sandbox_the_game_is_refused(self):
        self.liga("match", "house:caller", "house:caller", GAME, "--sandbox=off", status=1)
        self.assertIn("network of its own", self.said)
