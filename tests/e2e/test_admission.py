"""From a file as a pupil saves it to a verdict that teaches."""
import io
import random
import subprocess
import tarfile
import zipfile
from pathlib import Path

from support import STARTERS, Case, bot_source

CPP = (STARTERS / "starter.cpp").read_text()
PYTHON = (STARTERS / "starter.py").read_text()
JAVA = (STARTERS / "Starter.java").read_text()
C = bot_source()
DOCX_PARTS = ("[Content_Types].xml", "_rels/.rels", "word/document.xml", "word/styles.xml")


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files, **attributes):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            for key, value in attributes.items():
                setattr(member, key, value)
            archive.addfile(member, io.BytesIO(content.encode()))
    return out.getvalue()


class Admission(Case):
    def admit(self, name, content=None):
        return self.json("check", "./" + (name if content is None else self.write(name, content)))

    def refuse(self, name, content, *clues, flags=()):
        verdict = self.json("check", name if content is None else self.write(name, content), *flags, status=1)
        self.assertEqual(verdict["status"], "refused")
        for clue in clues:
            self.assertIn(clue, verdict["message"])
        return verdict["message"]


class Files(Admission):
    def test_sources_however_they_were_saved(self):
        polish, chinese = "// zażółć gęślą jaźń\n" + C, "// 这是注释誠\n" + C.split("*/\n", 1)[1]
        for name, content in {
            "Mój bot (1).C": polish.replace("\n", "\r\n").encode("cp1250"),
            "bom.c": polish.encode("utf-8-sig"),
            "bot.c.txt": polish.encode("utf-16"),
            "机器人.c": chinese.encode("gbk"),
            "-rf": C,
            "@bot.c": C,
            "random.py": ("# coding: cp1250\n# łąka\nimport random\nrandom.seed()\n" + PYTHON).encode("cp1250"),
            "bot (2).txt": ("// łąka\n" + JAVA).encode(),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.admit(name, content)["warnings"], [])

    def test_a_string_literal_keeps_its_bytes(self):
        for encoding in ("cp1250", "iso-8859-2", "cp852", "utf-8"):
            word = "żółć\N{NO-BREAK SPACE}ą"
            escaped = "".join(f"\\{byte:o}" for byte in word.encode(encoding))
            self.admit("bot.c", bot_source(f'if (strcmp("{word}", "{escaped}")) bid = 0').encode(encoding))

    def test_a_source_that_must_be_utf8_is_told_its_line_and_the_remedy(self):
        self.refuse("Starter.java", ("\n// łąka\n" + JAVA).encode("cp1250"), "Starter.java:2 ", "encoding UTF-8")
        self.refuse("bot.py", ("\n\n# łąka\n" + PYTHON).encode("cp1250"), "bot.py:3 ", "encoding UTF-8")

    def test_a_header_whose_name_is_saved_two_ways_is_named_as_the_cause(self):
        files = {"main.c": bot_source(top='#include "żółw.h"'), "żółw.h": ""}
        self.admit("same.zip", zipped(files))
        files["main.c"] = files["main.c"].encode("cp1250")
        self.admit("other.zip", zipped(files))
        self.refuse("unclear.zip", zipped({**files, "łążw.h": ""}), "The name of łążw.h", "Rename")

    def test_an_archive_is_unpacked_in_the_sandbox(self):
        self.write("config/liga/sandbox.jsonc", '{"profiles": {"dynamic": {"show": null, "calls": ["basics"]}}}')
        self.liga("check", self.write("bot.zip", zipped({"bot.c": C})), status=1)
        self.assertRegex(self.said, "cannot run .*unpacker")

    def test_a_damaged_or_locked_archive_is_refused(self):
        whole = zipped({"bot.c": C})
        self.refuse("cut.zip", whole[:200], "cannot be unpacked")
        self.refuse("cut.tar.gz", tarred({"bot.c": C})[:200], "cannot be unpacked")
        locked = bytearray(whole)
        locked[6] |= 1
        locked[whole.index(b"PK\1\2") + 8] |= 1
        self.refuse("locked.zip", bytes(locked), "password")

    def test_a_large_data_file_reaches_the_bot_whole(self):
        table = random.randbytes(3 << 20)
        last = f'FILE *f = fopen("table", "r"); fseek(f, {len(table) - 1}, 0); if (getc(f) != {table[-1]}) return 1'
        self.admit("bot.zip", zipped({"a": "before", "bot.c": bot_source(start=last), "table": table}))

    def test_headers_are_found_in_a_folder_of_their_own(self):
        includes = '#include "Choose.h"\n#include <lib/limit.h>\n#include <time.h>\n'
        files = {
            "src/main.c": bot_source("more = CHOICE + LIMIT + 0 * clock()", top=includes),
            "include/choose.h": "#define CHOICE 1",
            "include/lib/limit.h": "#define LIMIT 2",
            "include/time.h": "#error it hides the system's",
        }
        self.admit("bot.zip", zipped(files))

    def test_executables_need_no_execute_bit(self):
        for link in (("-static",), ("-static-pie",), ()):
            Path(self.binary("bot", link=link)).chmod(0o600)
            self.admit("bot")

    def test_archives_with_a_wrapping_folder_several_sources_and_litter(self):
        files = {
            "Mój bot/src/main.c": bot_source("more = choose()", top='#include "Lib\\Choose.H"'),
            "Mój bot/src/lib/choose.h": "int choose(void);",
            "Mój bot/src/lib/choose.c": "int choose(void) { return 2; }",
            "__MACOSX/Mój bot/._main.c": "\0\5",
            "Mój bot/.vscode/tasks.json": "{}",
            "Mój bot/src/main.c~": C,
            "Mój bot/bin/Debug/bot.exe": "MZ\0",
            "Mój bot/build.sh": "gcc *.c",
            "Mój bot/bot.cbp": "<xml/>",
        }
        self.admit("bot.zip", zipped(files))
        self.admit("bot.tar.gz", tarred(files))
        for name, content in files.items():
            self.write(name, content)
        self.admit("Mój bot")
        self.write("hollow/.hidden", C)
        self.liga("check", "hollow", status=2)
        self.assertIn("no files", self.said)
        self.admit(
            "py.zip",
            zipped(
                {
                    "a/play.py": "import brain\nopen('odds.txt').read()\nbrain.main()",
                    "a/brain.py": PYTHON,
                    "a/odds.txt": "1",
                }
            ),
        )

    def test_a_program_starts_where_its_author_would_start_it(self):
        self.admit(
            "Game.java",
            JAVA.replace("public class", "class Card { public static void main(String[] a) {} } public class"),
        )
        self.admit("own.zip", zipped({"main.py": "import statistics\nstatistics.main()", "statistics.py": PYTHON}))
        self.admit("comment.c", bot_source("int new = 0", top="// no std::cin here"))

    def test_old_school_habits_build(self):
        self.admit(
            "old.cpp",
            '#include "stdafx.h"\n#include <iostream.h>\n#include <conio.h>\n#include <Windows.h>\n'
            'int size, data;\nvoid main() { int x, stake; clrscr(); system("cls"); Sleep(1); cin >> x >> x;\n'
            'while (cin >> x >> x >> x >> stake >> x >> x >> size) cout << stake << " 0" << endl; getch(); return; }',
        )
        self.admit("big.cpp", '#include <bits/stdc++.h>\n#include <regex>\nstd::regex digits("[0-9]+");\n' + CPP)
        self.admit("new.cpp", "#include <span>\nstd::span<int> none;\n" + CPP)
        self.refuse("more.c", bot_source("HWND window", top="#include <windows.h>"), "Remove #include <windows.h>")

    def test_programs_for_other_machines_are_named(self):
        elf = Path(self.binary("bot", link=())).read_bytes()
        self.refuse("arm", elf[:18] + (b"\xb7" if elf[18] != 0xB7 else b"\x3e") + elf[19:], "processors", "source file")
        self.refuse("cut", elf[:3000], "cut short")
        self.refuse("musl", elf.replace(b"/ld-linux", b"/ld-musl-", 1), "ld-musl", "-static")
        self.refuse("newer", elf.replace(b"GLIBC_2.34", b"GLIBC_2.99"), "GLIBC_2.99", "newer Linux")
        subprocess.run(
            ["gcc", "-shared", self.write("own.c", "int own(void) { return 1; }"), "-o", "libown.so"], check=True
        )
        self.refuse(self.binary("needy", "int own(void); own()", link=("-L.", "-lown")), None, "libown.so")
        self.refuse("libown.so", None, "compiled library")
        self.refuse("essay.docx", zipped(dict.fromkeys(DOCX_PARTS, "<xml/>")), "document")

    def test_each_limit_is_refused_by_name(self):
        with open("huge.cpp", "wb") as huge:
            huge.truncate(65 << 20)
        self.refuse("huge.cpp", None, "64 MiB")
        self.refuse("bomb.zip", zipped({"bot.c": C, "zeros": bytes(257 << 20)}), "256 MiB")
        self.refuse("long.c", C + " " * (16 << 20), "16 MiB of source")
        self.refuse("many.zip", zipped({f"{i}.h": "" for i in range(5001)}), "5000 files")
        self.refuse("up.zip", zipped({"../bot.c": C}), "leaves its folder")
        self.refuse("root.tar.gz", tarred({f"{self.folder}/bot.c": C}), "leaves its folder")
        self.refuse("link.tar.gz", tarred({"bot.c": ""}, type=tarfile.SYMTYPE, linkname="other"), "link")
        self.refuse("two.zip", zipped({"a.c": C, "b.c": C}), "a.c, b.c")
        self.refuse("fat.c", bot_source("more = table[low]", top="char table[70 << 20] = {1};"), "64 MiB")
        self.refuse("endless.c", '#include "/dev/zero"\n', "2 GiB")
        self.assertLess(len(self.refuse("noisy.c", "#warning " + "x" * 300000 + "\n?")), 65536)

    def test_a_build_that_never_ends_is_stopped(self):
        self.write("config/liga/languages.jsonc", '{"c": {"build": {"command": ["/bin/sleep", "999"]}}}')
        self.refuse("bot.c", C, "30 s")

    def test_a_language_can_be_added_and_a_missing_toolchain_is_named(self):
        self.write(
            "config/liga/languages.jsonc",
            """// With a comment, and Windows' line ends.\r
            {"dash": {"extensions": [".dash"], "syntax": "shell",\r
                      "run": ["/bin/sh", "{files}/{entry}"], "profile": "script"},\r
             "java": {"tools": ["/nowhere/javac"]}}""",
        )
        self.admit("bot.dash", "read a; while read a b c stake rest; do echo $stake 0; done")
        self.refuse("Starter.java", JAVA, "/nowhere/javac", "apt install default-jdk-headless")
        self.write("config/liga/languages.jsonc", '{"c": {"extentions": []}}')
        self.liga("check", "bot.dash", status=2)
        self.assertIn("did you mean 'extensions'", self.said)

    def test_a_build_is_cached_until_its_flags_change(self):
        bot = self.source("bot", "fputs(__TIMESTAMP__, stderr)", top="#ifdef BREAK\n#error broken\n#endif")
        builds = self.home / ".cache/liga/builds"
        self.admit(bot)
        receipts = {path: path.stat().st_ino for path in builds.iterdir()}
        self.admit(bot)
        self.assertEqual({path: path.stat().st_ino for path in builds.iterdir()}, receipts)
        self.write("config/liga/languages.jsonc", '{"c": {"build": {"attempts": [{"flags": ["-DBREAK"]}]}}}')
        self.refuse(bot, None, "broken")


class Teaching(Admission):
    def test_errors_carry_the_pupils_own_file_and_line(self):
        self.refuse("Mój bot.cpp", "int main() {\n  return chps;\n}\n", "Mój bot.cpp:2:", "chps")
        self.refuse("bot.py", "import sys\nprint 'hello'\n", '"bot.py", line 2')
        self.refuse("mine (1).java", JAVA.replace("int chips =", "int chips = oops +"), "mine (1).java:34:", "oops")
        self.refuse(
            "late.py", PYTHON.replace("return stake, 0", "return stake // 0, 0"), "line 26", "ZeroDivisionError"
        )

    def test_trials_tell_mistakes_apart(self):
        seven = '"%ld %ld %ld %ld %ld %ld %ld", &low, &middle, &top, &stake, &mine, &theirs, &left) == 7'
        greeting = 'if (scanf("%ld %ld", &chips, &time_ms) != 2) return 1;'
        cases = [
            (C.replace("fflush(stdout);", ""), "never flushes", "Received: nothing"),
            (bot_source('printf("Your bid: ")'), "remove any prompt", "Received: Your bid: 5 1"),
            (C.replace(r'"%ld %ld\n"', r'"%ld%ld\n"'), "one number", "Received: 51"),
            (bot_source("bid = 10"), "below the stake of 15", "Received: 10 1"),
            (C.replace(seven, seven.replace(" %ld", "", 1).replace(", &left) == 7", ") == 6")), "six numbers"),
            (C.replace(seven, seven.replace('%ld", ', '%ld %*d", ')), "eight numbers"),
            (C.replace(greeting, ""), "skips the first line"),
            (C.replace('%ld", &low', '%ld\\n", &low'), "do not end a scanf format"),
            (bot_source("if (n == 2) break"), "ends after one deal"),
            (bot_source('printf("%ld 1\\n", bid)'), "two lines for each deal"),
            (bot_source("burn(2000)"), "too slow"),
            (bot_source("memset(keep = malloc(1 << 20), 1, 1 << 20)", top="char *volatile keep;"), "limit of 32 MiB"),
        ]
        for source, *clues in cases:
            with self.subTest(clues[0]):
                message = self.refuse("bot.c", source, *clues, flags=["--set=time_ms=1000", "--set=memory_mib=32"])
                self.assertRegex(message, r"Sent: +(\d+ ){6}\d+\n")
        stuck = self.refuse("bot.c", bot_source("for (;;) burn(1000)"), "endless loop", flags=["--set=time_ms=1000"])
        self.assertNotIn("too slow", stuck)
        asleep = self.refuse("bot.c", bot_source("if (n == 3) pause()"), "for a signal", flags=["--set=time_ms=1000"])
        self.assertNotIn("too slow", asleep)
        self.refuse("bot.py", PYTHON.replace(", flush=True", ""), "never flushes")
        self.refuse("bot.py", PYTHON.replace("chips, time_ms = map(int, input().split())", ""), "skips the first line")

    def test_a_runtimes_own_words_tell_memory_from_other_errors(self):
        self.refuse("deep.java", JAVA.replace("boolean three =", "choose(1, 1, 1, 1); boolean three ="), "memory limit")
        self.refuse("hog.py", "blocks = []\nwhile True: blocks.append(bytes(1 << 26))\n", "memory limit")
        self.refuse("talker.py", "import sys\nprint('no MemoryError', file=sys.stderr)\n1 / 0\n", "status 1")

    def test_trials_cover_the_edges(self):
        for edge in (
            "mine == 1",
            "theirs == 1",
            "chips == 100",
            "mine > 19000",
            "stake == 50",
            "n == 1000",
            "low == 8",
        ):
            with self.subTest(edge):
                self.refuse(self.binary("bot", f"if ({edge}) bid = 0"), None, "below the stake")

    def test_an_admitted_bot_is_told_its_margins_and_its_warnings(self):
        verdict = self.admit(
            self.source(
                "bot",
                "int unset; if (n < 0) more = sign(unset); more += unset & 0",
                top="int sign(int x) { if (x) return 1; }",
            )
        )
        self.assertRegex(verdict["message"], r"start-up [\d.]+ ms, slowest answer [\d.]+ ms.* \d+ ms to spare")
        self.assertRegex(verdict["message"], r"\d+ MiB to spare")
        self.assertRegex(verdict["warnings"][0], r"bot.c:\d+:.*control reaches end")
        self.assertIn("uninitialized", self.admit(self.source("unset", "long x; more = x & 1"))["warnings"][0])

    def test_a_crash_is_given_its_line_and_cause(self):
        source = CPP.replace(
            "  if (pair)", "  if (top == 8) return {stake / (top - 8) + stake, *(volatile int*)0};\n  if (pair)"
        )
        line = source[: source.index("top == 8")].count("\n") + 1
        self.refuse("bot.cpp", source, f"bot.cpp:{line}:", "division by zero")
        self.refuse(
            self.source("shy", "\n#ifndef __SANITIZE_ADDRESS__\nabort();\n#endif\n"), None, "did not happen again"
        )

    def test_a_crash_in_a_round_is_explained_in_its_report(self):
        late = self.source(
            "late", "int seen[4]; if (chips == 777) seen[top << 24] = 1; keep = seen", top="int *volatile keep;"
        )
        self.liga("submit", "ala", late)
        self.liga("submit", "ola", self.plain())
        self.liga("league", "set", "chips=777")
        self.liga("round", "start")
        self.assertRegex(
            self.liga("log", 1), r"(?s)ala: crash in deal 1.*late.c:\d+:.*seen\[top << 24\].*out of bounds"
        )

    def test_content_is_a_warning_unless_the_league_says_otherwise(self):
        bot = self.source("bot", start='fopen("debug.txt", "w")')
        self.assertRegex(self.json("submit", "ala", bot)["warnings"][0], r"bot.c:\d+ opens files")
        self.liga("league", "set", "content=refuse")
        self.assertIn("opens files", self.json("submit", "ala", bot, status=1)["message"])

    def test_copies_are_noted_and_starters_are_not(self):
        own = bot_source("bid += top")
        self.assertEqual(self.json("submit", "ala", self.write("a.c", own))["warnings"], [])
        self.assertEqual(self.json("submit", "ala", "a.c")["warnings"], [])
        copy = self.write("b.c", "// my own work\n" + own.replace("middle", "srodek").replace("  ", "\t"))
        self.assertIn("ala has sent the same source", self.json("submit", "ola", copy)["warnings"][0])
        self.assertIn("house bot bully", self.json("submit", "ula", STARTERS / "bully.cpp")["warnings"][0])
        for name in ("ela", "iza"):
            self.assertEqual(self.json("submit", name, STARTERS / "starter.c")["warnings"], [])

    def test_a_refusal_leaves_the_previous_submission_playing(self):
        first = self.json("submit", "ala", self.plain())["id"]
        self.liga("submit", "ala", self.write("broken.c", "int main( {"), status=1)
        self.liga("submit", "ALA", self.binary("crasher", "abort()"), status=1)
        self.assertEqual(self.json("entrant", "list"), [{"name": "ala", "status": "active", "submission": first}])
