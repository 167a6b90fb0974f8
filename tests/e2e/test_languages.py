"""Real programs in each language, the libraries that they get, and languages that an organiser adds."""
import json
import socket
import subprocess
import zipfile
from pathlib import Path

from confinements import LandlockAsUser
from daemon import DaemonCase
from support import ROOT, STARTERS, Case, sets

PYTHON_LOOP = "import sys\ninput()\nfor line in sys.stdin:\n    print(line.split()[3], 0, flush=True)\n"
# Perl asks the kernel for its priority, which no profile lists, and gives up if it cannot.
PERL = {"title": "Perl", "extensions": [".pl"], "syntax": "shell", "tools": ["/usr/bin/perl"], "profile": "interpreter",
        "run": ["/usr/bin/perl", "{files}/{entry}"], "allowance_ms": 50}
PERL_BOT = '$| = 1; $! = 0; getpriority(0, 0); exit 3 if $!; <STDIN>; print((split)[3], " 0\\n") while <STDIN>;\n'


class LanguageTests:
    """What holds for every language. The program's chips choose what it does, as tests/bots/languages describes."""

    ending = title = mistake = missing_library = None

    @property
    def trial(self):
        return ROOT / f"tests/bots/languages/trial.{self.ending}"

    def errors_with(self, chips):
        self.expect_fault(self.trial, None, "--stderr", "errors", chips=chips, time_ms=5000)
        return "".join(path.read_text() for path in Path("errors").iterdir())

    def test_the_starter_is_admitted_with_no_warning(self):
        verdict = self.json("check", STARTERS / f"starter.{self.ending}")
        self.assertEqual((verdict["status"], verdict["warnings"]), ("admitted", []))
        self.assertIn(f"({self.title})", verdict["message"])

    def test_a_file_with_no_ending_and_windows_lines_is_recognised(self):
        text = (STARTERS / f"starter.{self.ending}").read_text().replace("\n", "\r\n")
        self.assertIn(f"({self.title})", self.json("check", self.write("mój bot.txt", "\ufeff" + text))["message"])

    def test_threads_and_the_standard_library_work(self):
        self.assertIn("sum 150500", self.errors_with(1001))

    def test_too_much_memory_is_a_memory_fault(self):
        self.expect_fault(self.trial, "memory", chips=1002, time_ms=10000, memory_mib=64)

    def test_the_hosts_files_variables_and_programs_are_out_of_reach(self):
        self.assertIn("reached 0\n", self.errors_with(1003))

    def test_the_network_is_out_of_reach(self):
        with socket.socket() as listener:
            port = next(port for port in range(9000, 10000) if self.binds(listener, port))
            listener.listen()
            listener.setblocking(False)
            fault = self.play(self.trial, chips=1004, time_ms=port)[0]["faults"][0]
            self.assertIn(fault and fault["kind"], (None, "forbidden"))
            self.assertRaises(BlockingIOError, listener.accept)

    @staticmethod
    def binds(listener, port):
        try:
            listener.bind(("127.0.0.1", port))
        except OSError:
            return False
        return True

    def test_its_own_failure_is_refused_and_not_laid_on_the_sandbox(self):
        verdict = self.json("check", self.trial, *sets(chips=1005), status=1)
        self.assertEqual(verdict["status"], "refused")
        self.assertIn("own mistake", verdict["message"])
        self.assertNotIn("system calls", verdict["message"])

    def test_a_mistake_is_shown_with_its_file_and_line(self):
        verdict = self.json("check", self.write(f"mine.{self.ending}", self.mistake), status=1)
        self.assertEqual(verdict["status"], "refused")
        self.assertRegex(verdict["message"], rf"mine\.{self.ending}[:(]2")

    def test_a_missing_library_is_answered_with_what_there_is(self):
        verdict = self.json("check", self.write(f"mine.{self.ending}", self.missing_library), status=1)
        self.assertEqual(verdict["status"], "refused")
        self.assertRegex(verdict["message"], f"{self.title} has (only )?its standard library here")


class Rust(LanguageTests, Case):
    ending, title = "rs", "Rust"
    mistake = "fn main() {\n    let x: u8 = y;\n}\n"
    missing_library = "use rand::Rng;\nfn main() {}\n"


class Go(LanguageTests, Case):
    ending, title = "go", "Go"
    mistake = "package main\nfunc main() { y++ }\n"
    missing_library = 'package main\nimport _ "example.org/dice"\nfunc main() {}\n'


class JavaScript(LanguageTests, Case):
    ending, title = "js", "JavaScript"
    mistake = "console.log(1);\nlet let = ;\n"
    missing_library = 'require("no-such-dice");\n'


class CSharp(LanguageTests, Case):
    ending, title = "cs", "C#"
    mistake = "class Bot {\n  static void Main() { y++; }\n}\n"
    missing_library = "using Dice;\nclass Bot { static void Main() {} }\n"

    def test_newer_c_sharp_is_told_what_the_compiler_knows(self):
        self.assertIn("C# 7", self.json("check", self.write("new.cs", "Console.WriteLine(1);"), status=1)["message"])


class Pascal(LanguageTests, Case):
    ending, title = "pas", "Pascal"
    mistake = "begin\n  y := 1;\nend.\n"
    missing_library = "program Bot;\nuses Dice;\nbegin\nend.\n"


class WithLandlock(LandlockAsUser, Case):
    def test_every_language_has_its_threads_and_library_and_nothing_of_the_hosts(self):
        for ending in ("rs", "go", "js", "cs", "pas"):
            for chips, expected in ((1001, "sum 150500"), (1003, "reached 0\n")):
                with self.subTest(ending=ending, chips=chips):
                    match = self.play(ROOT / f"tests/bots/languages/trial.{ending}", chips=chips, time_ms=5000)[0]
                    self.assertEqual((match["faults"], match["confinement"]), ([None, None], "landlock"))
                    self.assertIn(expected, match["stderr"][0])


class PythonLibraries(DaemonCase):
    def test_numpy_multiplies_matrices(self):
        source = "import numpy\nassert numpy.linalg.inv(numpy.eye(200) @ numpy.eye(200)).sum() == 200\n" + PYTHON_LOOP
        self.assertEqual(self.json("check", self.write("bot.py", source))["status"], "admitted")

    def test_a_traceback_shows_only_the_bots_own_lines(self):
        said = self.play(self.write("bot.py", "def think():\n    return 1 / 0\nthink()\n"))[0]["stderr"][0]
        self.assertEqual([line.split(",")[0] for line in said.splitlines() if "File" in line],
                         ['  File "/bot/bot.py"'] * 2)
        self.assertNotIn("exec(", said)

    def test_asyncio_runs(self):
        source = "import asyncio\nasyncio.run(asyncio.wait_for(asyncio.to_thread(int), 5))\n" + PYTHON_LOOP
        self.assertEqual(self.json("check", self.write("bot.py", source))["status"], "admitted")

    def test_a_missing_import_is_answered_with_the_list(self):
        verdict = self.json("check", self.write("bot.py", "import no_such_dice\n" + PYTHON_LOOP), status=1)
        self.assertRegex(verdict["message"], r"No module named 'no_such_dice'(.|\n)*and these: .*numpy \d")

    def test_an_organiser_names_an_environment(self):
        subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", "course"], check=True)
        (packages,) = Path("course/lib").glob("*/site-packages")
        self.write(packages / "dice.py", "")
        self.write(packages / "dice-2.5.dist-info/METADATA", "Name: dice\nVersion: 2.5\n")
        bot = self.write("bot.py", "import dice\n" + PYTHON_LOOP)
        self.liga("check", bot, status=1)
        self.write("liga-data/languages.jsonc", json.dumps({"python": {"prefix": str(self.folder / "course")}}))
        self.assertEqual(self.json("submit", "ola", bot)["status"], "admitted")
        self.serve()
        self.assertIn("Libraries: dice 2.5", self.call("GET", "/leagues/blef/rules", prefix=""))


class OtherSystemsCompilers(Case):
    def use_gcc_with(self, flags):
        wrapper = self.folder / self.write("tools/bin/gcc", f'#!/bin/sh\nexec /usr/bin/gcc {flags} "$@"\n')
        wrapper.chmod(0o755)
        self.write("config/liga/languages.jsonc", json.dumps({"c": {"prefix": str(self.folder / "tools")}}))

    def test_an_unchecked_scanf_earns_no_warning_where_the_library_is_fortified(self):
        self.use_gcc_with("-D_FORTIFY_SOURCE=2")
        bot = self.source("bot", start='if (0) scanf("%*d")')
        self.assertEqual(self.json("check", bot)["warnings"], [])

    def test_c_may_call_a_function_without_its_header(self):
        text = (STARTERS / "starter.c").read_text() + "\nint roll(void) { srand(time(0)); return toupper(rand()); }\n"
        self.assertEqual(self.json("check", self.write("bot.c", text))["status"], "admitted")


class AddedLanguages(DaemonCase):
    def setUp(self):
        super().setUp()
        self.liga("league", "set", "deals=20")
        self.write("liga-data/languages.jsonc", json.dumps({"perl": PERL}))
        self.write("bot.pl", PERL_BOT)

    def allow_the_call(self):
        profile = {"root": "own", "show": ["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64"],
                   "calls": ["priority", "bounded_memory", "basics", "files", "runtime", "probes", "never"]}
        self.write("liga-data/sandbox.jsonc", json.dumps({"calls": {"priority": {"allow": ["getpriority"]}},
                                                          "profiles": {"interpreter": profile}}))

    def test_a_filtered_call_is_named_and_the_pupil_is_not_blamed(self):
        verdict = self.json("submit", "ola", "bot.pl", status=1)
        self.assertEqual(verdict["status"], "set_aside")
        self.assertRegex(verdict["message"], 'not its fault.*getpriority.*profile "interpreter"')
        self.assertIn("getpriority", self.liga("queue"))
        self.allow_the_call()
        self.liga("resume")
        self.liga("run")
        self.assertEqual([each["status"] for each in self.json("submission", "list")], ["admitted"])

    def test_a_call_that_stops_a_compiler_is_named(self):
        build = {"command": ["/usr/bin/perl", "-e", "$! = 0; getpriority(0, 0); exit 1 if $!"], "keeps_sources": True}
        self.write("liga-data/languages.jsonc", json.dumps({"perl": {**PERL, "build": build}}))
        self.assertRegex(self.json("check", "bot.pl", status=1)["message"],
                         'not its fault: the tools of Perl.*getpriority.*profile "compiler"')

    def test_a_call_whose_failure_leaves_a_program_waiting_is_named(self):
        self.write("bot.pl", PERL_BOT.replace("exit 3", "sleep 99"))
        self.assertIn("getpriority", self.json("check", "bot.pl", *sets(time_ms=1000), status=1)["message"])

    def test_a_match_names_the_call_in_the_fault(self):
        self.assertIn("getpriority", self.expect_fault("bot.pl", "exit")["message"])

    def test_a_backup_holds_languages_and_profiles(self):
        self.allow_the_call()
        self.liga("backup", "copy.db")
        self.liga("restore", "copy.db", "--data", "restored")
        self.assertEqual(self.json("submit", "ola", "bot.pl", "--data", "restored")["status"], "admitted")

    def test_a_language_without_its_tools_is_not_offered(self):
        self.write("liga-data/languages.jsonc", json.dumps({"rust": {"prefix": "/opt/no-rust"}}))
        self.serve()
        rules = self.call("GET", "/leagues/blef/rules", prefix="")
        self.assertNotIn("Rust", rules)
        self.assertRegex(rules, r"(?s)Pascal.{0,80}Version \d")
        self.assertIn("apt install rustc", self.json("check", STARTERS / "starter.rs", status=1)["message"])


class Commands(Case):
    def test_a_command_plays_with_the_users_files_and_variables(self):
        self.write("my bot.py", "import os\nassert os.environ['SECRET_OF_THE_HOST']\n" + PYTHON_LOOP)
        (match, _) = self.play("cmd:python3 'my bot.py'")
        self.assertEqual((match["faults"], match["sandbox"]), ([None, None], False))

    def test_a_league_takes_no_command(self):
        self.liga("submit", "ola", "cmd:touch ran", status=2)
        self.assertIn("takes no command", self.said)
        self.assertFalse(Path("ran").exists())

    def test_an_upload_that_is_named_like_a_command_is_only_a_file(self):
        with zipfile.ZipFile("bot.zip", "w") as archive:
            archive.writestr("cmd:touch ran;.py", PYTHON_LOOP)
        self.assertEqual(self.json("submit", "ola", "bot.zip")["warnings"], [])
        self.assertFalse(Path("ran").exists())
