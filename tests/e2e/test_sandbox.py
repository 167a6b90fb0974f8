"""What the sandbox does for honest programs, how Liga chooses to confine them, and what it says when it cannot."""
import json
import os
import tempfile
from pathlib import Path

from confinements import LandlockAsRoot, LandlockAsUser, NamespacesAsUser
from support import Case

LINKS = {"static": ("-static",), "dynamic": ()}


class Programs:
    def test_going_over_the_memory_in_any_way_names_the_limit(self):
        ways = [
            ("for (;;) memset(keep = malloc(1 << 20), 1, 1 << 20)", ""),
            ("keep = malloc(1L << 33); keep[0] = 1", ""),
            ("more = dive(0)", "long dive(long n) { volatile char a[999] = {1}; return dive(n + 1) + a[n % 9]; }"),
            ("giant[low] = 1", "volatile char giant[1500000000];"),
            ("memset(keep = malloc(60 << 20), 1, 60 << 20); memset(keep = malloc(9 << 20), 1, 9 << 20)", ""),
        ]
        for action, top in ways:
            fault = self.expect_fault(
                self.binary("hog", action, top="char *volatile keep;" + top),
                "memory",
                memory_mib=64,
                time_ms=10000,
                deals=1,
            )
            self.assertIn("64 MiB", fault["message"])
        within = self.binary(
            "thrifty", top="char *volatile keep;", start="memset(keep = malloc(56 << 20), 1, 56 << 20)"
        )
        self.expect_fault(within, None, memory_mib=64, time_ms=10000)

    def test_harmless_habits_do_not_end_the_match(self):
        habits = 'system("cls"); FILE *f = fopen("debug.txt", "a"); if (f) fclose(f); time_t t = time(0); localtime(&t)'
        for link in LINKS.values():
            self.expect_fault(self.binary("bot", habits, link=link), None)

    def test_pipelines_and_timeout_work_as_in_a_build(self):
        self.write("config/liga/languages.jsonc", '{"shell": {"profile": "workshop"}}')
        script = """for i in $(seq 20); do /bin/sh -c 'true | true | true | true | cat'; done
            timeout 0.1 sleep 9; echo $? >&2
            cd /tmp && echo note >note && cat /tmp/note >&2
            read first; while read a b c stake rest; do echo $stake 0; done"""
        self.assertEqual(self.play(self.write("bot.sh", script), time_ms=10000)[0]["stderr"][0], "124\nnote\n")

    def test_a_shown_folder_may_lie_under_one_of_the_sandboxs_own(self):
        for place in ("/tmp", "/dev/shm"):
            with self.subTest(place), tempfile.TemporaryDirectory(dir=place) as folder:
                os.chmod(folder, 0o755)
                Path(folder, "build").write_text('cp "$1" "$2"')
                Path(folder, "run").write_text('echo >note && . "$1"')
                language = {
                    "extensions": [".own"],
                    "show": [folder + "/"],
                    "build": {"command": ["/bin/sh", f"{folder}/build", "{sources}", "{scratch}/bot"]},
                    "run": ["/bin/sh", f"{folder}/run", "{files}/bot"],
                    "profile": "script",
                }
                self.write("config/liga/languages.jsonc", json.dumps({"own": language}))
                bot = self.write("a.own", "read a; while read a b c stake rest; do echo $stake 0; done")
                self.expect_fault(bot, None)

    def test_a_path_that_cannot_be_shown_is_named_and_is_no_refusal(self):
        self.write("config/liga/languages.jsonc", '{"shell": {"show": ["/proc/cpuinfo"]}}')
        self.assertNotIn("refused", self.liga("check", self.write("bot.sh", "true"), status=1))
        self.assertIn("cannot show /proc/cpuinfo", self.said)
        self.assertNotIn("container", self.said)

    def test_every_profile_and_language_works(self):
        checks = {check["name"]: check for check in self.json("doctor")["checks"]}
        missing = {name for name, check in checks.items() if check["status"] != "present"} - {"cgroup v2"}
        self.assertEqual(missing, {"namespaces"} if self.confinement == "landlock" else set(), checks)
        self.assertLessEqual({"C", "C++", "Python 3", "Java", "sandbox for static"}, set(checks))

    def test_each_result_records_its_sandbox(self):
        bot = self.binary("bot", link=())
        self.liga("submit", "ala", bot)
        self.liga("submit", "ola", bot)
        self.liga("round", "start", "--repeat", 3)
        self.assertEqual({(*match["faults"], match["confinement"]) for match in self.json("matches")},
                         {(None, None, self.confinement)})
        self.assertEqual(json.loads(self.liga("log", 1, "--json").splitlines()[-1])["confinement"], self.confinement)


class WithNamespaces(NamespacesAsUser, Programs, Case):
    pass


class WithLandlock(LandlockAsUser, Programs, Case):
    pass


class Refusals(LandlockAsRoot, Case):
    def with_landlock_of(self, answer):
        """A prefix under which the kernel gives that answer when it is asked for Landlock's version."""
        return ["strace", "-f", "-o", "/dev/null", "-e", "trace=landlock_create_ruleset",
                "-e", f"inject=landlock_create_ruleset:{answer}:when=1"]

    def test_a_host_with_neither_way_plays_nothing_unless_told_to(self):
        for answer in ("error=ENOSYS", "error=EOPNOTSUPP", "retval=1"):
            under = self.with_landlock_of(answer)
            self.assertEqual(self.liga("match", self.plain(), self.plain(), under=under, status=1), "")
            self.assertRegex(self.said, "cannot create the sandbox's namespaces.*with Landlock.*5.19.*--sandbox off")
        self.assertFalse(self.json("doctor", under=under, status=1)["ok"])
        self.assertIn("sandbox off", self.liga("match", self.plain(), self.plain(), "--sandbox", "off", under=under))

    def test_a_host_that_keeps_init_from_its_programs_memory_is_refused(self):
        under = ["strace", "-f", "-o", "/dev/null", "-e", "inject=process_vm_readv:error=EPERM"]
        self.liga("match", self.plain(), self.plain(), under=under, status=1)
        self.assertRegex(self.said, "cannot supervise a program's system calls.*ptrace_scope")

    def test_an_init_that_dies_while_its_program_starts_is_noticed(self):
        # Init's second setpgid is the one for its program, which is then waiting at its exec.
        under = ["strace", "-f", "-o", "/dev/null", "-e", "inject=setpgid:signal=KILL:when=2"]
        self.liga("match", self.plain(), self.plain(), under=under, status=1)
        self.assertIn("killed", self.said)

    def test_an_earlier_rule_hides_a_later_one_with_the_same_conditions(self):
        allowed = ["fcntl 1=1031", "ioctl 1=0x5413"]
        self.write("config/liga/sandbox.jsonc", json.dumps({"calls": {"no_files": {"allow": allowed}}}))
        self.expect_fault(self.plain(), None)

    def test_a_call_that_only_namespaces_make_safe_is_refused_by_name(self):
        for rule in ("chown", "fcntl 1=8"):
            self.write("config/liga/sandbox.jsonc", json.dumps({"calls": {"no_files": {"allow": [rule]}}}))
            self.liga("match", self.plain(), self.plain(), status=1)
            self.assertIn(f'profile static: this host allows no namespaces, and without them "{rule}"', self.said)
        file = {"calls": {"no_files": {"allow": ["personality"]}}, "self_contained": {"own": ["personality"]}}
        self.write("config/liga/sandbox.jsonc", json.dumps(file))
        self.expect_fault(self.plain(), None)


class Unprotected(Case):
    def test_sandbox_off_is_shown_wherever_the_result_is(self):
        self.enter(2)
        self.assertIn("sandbox off", self.liga("round", "start", "--sandbox", "off"))
        for words in (["standings"], ["matches"], ["log", 1]):
            self.assertIn("sandbox off", self.liga(*words))
        match = self.json("matches")[0]
        self.assertEqual((match["sandbox"], match["confinement"]), (False, "none"))
        self.assertEqual(self.json("standings")["rows"][0]["unsandboxed"], 10)

    def test_a_data_directory_that_bots_could_read_is_refused(self):
        self.write("config/liga/languages.jsonc", f'{{"python": {{"show": ["{self.folder}"]}}}}')
        self.liga("submit", "ala", self.plain(), status=1)
        self.assertIn("which bots and compilers can read", self.said)
        self.assertFalse(Path("liga-data").exists())
