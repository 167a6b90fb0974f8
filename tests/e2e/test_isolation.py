"""Each channel that the sandbox closes and each limit that it sets, in all four ways of running Liga.

tests/bots/nosy.c makes the attempts, and aims only at what the test has made. Where it can, a control shows that the
same attempts work with the sandbox off.
"""
import errno
import json
import os
import re
import signal
import socket
import subprocess
from pathlib import Path

from confinements import LandlockAsRoot, LandlockAsUser, NamespacesAsRoot, NamespacesAsUser
from support import ROOT, Case, descendants

MARK = b"THE ORDERS GO HERE".ljust(512, b"\0")
# These have no files, files, a /proc too, and processes too.
PROFILES = ("static", "dynamic", "machine", "workshop")
# A container has a filter of its own. Where that refuses a call with an error, Liga's filter never learns of it.
HAS_HOSTS_FILTER = "\nSeccomp:\t2" in Path("/proc/self/status").read_text()
REFUSALS = (str(errno.EPERM), str(errno.ENOSYS))


class Isolation:
    def show_a_folder(self):
        self.own(self.write("shown/file", "open to all"))
        self.own("shown")

    def own(self, path):
        """Gives the path to Liga's user, and opens it to everyone, so that only the sandbox protects it."""
        os.chmod(path, 0o777 if os.path.isdir(path) else 0o666)
        if self.user:
            os.chown(path, self.user, self.user)

    def nosy(self, group, profile, number=0):
        built = self.home / ("nosy-static" if profile == "static" else "nosy-dynamic")
        if not built.exists():
            flags = ["-static"] if profile == "static" else []
            subprocess.run(["gcc", "-w", "-pthread", *flags, ROOT / "tests/bots/nosy.c", "-o", built], check=True)
        language = {"profile_with_files": profile, "show": [str(self.folder / "shown")]}
        self.write("config/liga/languages.jsonc", json.dumps({"executable": language}))
        orders = f"{group}\n{number}\n{self.folder}\n{profile}".encode().ljust(len(MARK), b"\0")
        return "./" + self.write("nosy", built.read_bytes().replace(MARK, orders))

    def reports(self, group, profile, *flags, number=0, **settings):
        """What the bot wrote in each leg."""
        matches = self.play(self.nosy(group, profile, number), None, *flags, deals=1, time_ms=10000, **settings)
        self.assertEqual([match["faults"] for match in matches], [[None, None]] * len(matches))
        self.assertEqual({match["confinement"] for match in matches}, {"none" if "off" in flags else self.confinement})
        return [match["stderr"][0] for match in matches]

    def expect_all(self, sign, group, profile, *flags, **more):
        lines = "".join(self.reports(group, profile, *flags, **more)).splitlines()
        self.assertTrue(lines)
        self.assertEqual([line for line in lines if not line.startswith(sign)], [], profile)

    def expect_closed(self, group, profiles=PROFILES, **more):
        for profile in profiles:
            self.expect_all("-", group, profile, **more)

    def expect_closed_but_open_without(self, group, profiles=PROFILES, **more):
        self.expect_closed(group, profiles, **more)
        self.expect_all("+", group, "static", "--sandbox", "off", **more)

    def count(self, group, profile, **more):
        first, second = map(int, self.reports(group, profile, **more))
        return max(first, second)

    def test_hidden_files_cannot_be_read_measured_or_even_found(self):
        self.own(self.write("secret", "tangerine"))
        os.mkdir("private")
        os.mkfifo("pipe")
        self.own("pipe")
        os.symlink("secret", "link")
        self.expect_closed_but_open_without("reach_hidden_files")

    def test_shown_files_can_be_read_and_not_changed(self):
        self.show_a_folder()
        self.expect_all("+", "read_shown_file", "dynamic")
        self.expect_closed_but_open_without("change_files")

    def test_no_mark_stays_on_its_program_or_on_a_shown_file(self):
        self.show_a_folder()
        for profile in PROFILES:
            os.utime("shown/file", (1e9, 1e9))
            self.expect_all("-", "mark_files", profile)

    def test_no_note_reaches_the_rematch_or_the_opponent(self):
        for profile in PROFILES:
            bot = self.nosy("pass_notes", profile)
            for match in self.play(bot, bot, "--repeat", 2, "--jobs", 1, deals=1):
                self.assertRegex("".join(match["stderr"]), r"^(-.*\n){8}$")
        self.assertIn('+finds_note(at("note"))', self.reports("pass_notes", "static", "--sandbox", "off")[1])

    def test_its_own_files_work_as_on_any_system(self):
        self.expect_all("+", "use_own_files", "dynamic")

    def test_no_socket_reaches_the_host(self):
        with socket.socket(socket.AF_UNIX) as named, socket.socket(socket.AF_UNIX) as abstract:
            named.bind(f"{self.folder}/socket")
            self.own("socket")
            abstract.bind(f"\0{self.folder}".ljust(108, "\0"))
            named.listen(9)
            abstract.listen(9)
            self.expect_closed_but_open_without("connect_locally")
        with socket.create_server(("127.0.0.1", 0)) as server:
            port = server.getsockname()[1]
            self.expect_fault(self.nosy("connect_by_tcp", "static", port), "forbidden")
            self.expect_closed_but_open_without("connect_by_tcp", ("machine", "networked"), number=port)

    def test_locks_and_notices_on_files_are_refused(self):
        self.expect_closed_but_open_without("lock_files", PROFILES[:3])

    def test_another_process_of_the_same_user_cannot_be_reached_or_seen(self):
        other = self.spawn(["sleep", "999"], start_new_session=True)
        self.expect_closed("reach_process", number=other.pid)
        # Limits cannot be read across a user namespace, which some of these tests start Liga in.
        control = self.reports("reach_process", "static", "--sandbox", "off", number=other.pid)[0]
        self.assertEqual([line for line in control.splitlines() if line[0] == "-" and "prlimit" not in line], [])

    def test_the_rest_of_the_kernel_is_refused(self):
        for profile in PROFILES[:2]:
            lines = "".join(self.reports("call_kernel", profile)).splitlines()
            self.assertTrue(lines)
            is_hosts = re.compile("fanotify_init|sethostname").search if HAS_HOSTS_FILTER else lambda line: False
            self.assertEqual([line for line in lines if not line.startswith("-") and not is_hosts(line)], [], profile)

    def test_a_call_that_ends_the_match_is_named(self):
        calls = ["socket", "ptrace", "process_vm_readv", "shmget", "mq_open", "keyctl", "unshare", "mount", "bpf"]
        numbers = subprocess.run(["gcc", "-E", "-P", "-include", "sys/syscall.h", "-"], capture_output=True, text=True,
                                 input=" ".join(f"SYS_{call}" for call in calls), check=True).stdout.split()
        for call, number in zip(calls, numbers, strict=True):
            bot = self.nosy("make_call", "static", number)
            if HAS_HOSTS_FILTER and self.play(bot, deals=1)[0].get("stderr", [""])[0] in REFUSALS:
                continue
            fault = self.expect_fault(bot, "forbidden")
            self.assertIn(f": {call}.", fault["message"])

    def test_it_has_three_descriptors_and_a_made_up_environment(self):
        with open(self.write("leak", "")) as leak:
            for profile in PROFILES[:2]:
                bot = self.nosy("tell_facts", profile)
                self.liga("match", bot, self.plain(), "--set=deals=1", "--log", "log.jsonl", pass_fds=[leak.fileno()])
                said = self.liga("log", "log.jsonl", "--stderr", "nosy")
                self.assertRegex(said, r"\A0 1 2 PATH=/usr/bin:/bin HOME=/tmp LANG=C.UTF-8 LIGA_SEED=\d+ liga 1\n\Z")

    def test_a_signal_to_its_group_or_its_parent_stays_inside(self):
        self.expect_all("+", "signal_own_group", "static")

    def test_a_runtimes_proc_shows_itself_with_no_capability(self):
        self.write("config/liga/languages.jsonc", '{"python": {"profile": "machine"}}')
        self.write("look.py", "import os, sys\nprint(os.readlink('/proc/self/fd/' + str(os.open('a', os.O_CREAT))),"
                   "*(line for line in open('/proc/self/status') if line.startswith('CapPrm')), file=sys.stderr)\n")
        said = self.play("look.py", time_ms=10000)[0]["stderr"][0]
        self.assertEqual(said.split(), ["/tmp/a", "CapPrm:", "0" * 16])

    def start_with_stray_children(self):
        forker = self.write("forker.sh", "echo >note\n(setsid sleep 999 &)\nsleep 999\n")
        process = self.start("match", forker, self.plain(), "--set=time_ms=10000")
        self.wait_for(lambda: list(descendants().values()).count("sleep") == 2, "the bot to start")
        return process

    def test_nothing_outlives_a_referee_that_is_killed(self):
        self.start_with_stray_children().send_signal(signal.SIGKILL)
        self.wait_for(lambda: not descendants(), "the bots to die", 20)
        self.wait_for(lambda: not list(self.home.glob("**/scratch/note")), "the scratch folder to go", 20)

    def test_nothing_outlives_a_referee_that_is_killed_with_its_helpers(self):
        self.start_with_stray_children()
        own = [process for process, name in descendants().items() if name.startswith("liga")]
        for each in (signal.SIGSTOP, signal.SIGKILL):
            for process in own:
                os.kill(process, each)
        self.wait_for(lambda: not descendants(), "the bots to die", 20)
        for note in self.home.glob("**/scratch/note"):
            note.unlink()

    def test_threads_and_processes_work_up_to_the_limit(self):
        self.assertEqual(self.count("count_threads", "static"), 16)
        self.assertEqual(self.count("count_threads", "dynamic", threads=3), 3)
        self.assertEqual(self.count("count_processes", "script", threads=5), 5)

    def test_scratch_works_up_to_the_limit_however_it_is_filled(self):
        self.assertEqual(self.count("fill_with_named", "dynamic", number=99), 16)
        self.assertEqual(self.count("fill_with_named", "dynamic", number=1, scratch_mib=3), 3)
        self.assertEqual(self.count("fill_with_deleted", "dynamic", number=1, scratch_mib=3), 3)
        self.assertIn(self.count("fill_open_files", "dynamic", scratch_mib=4), range(4, 16))
        self.assertLess(self.count("fill_unnamed_files", "dynamic", scratch_mib=4), 16)
        # The folder itself and the link to the bot's own file may each take one of the 1,280 entries.
        self.assertIn(self.count("make_folders", "dynamic"), (1278, 1279, 1280))

    def test_the_compiler_sees_only_its_toolchain_and_the_submission(self):
        secret = self.folder / self.write("secret.h", "tangerine")
        for top in (f'#include "{secret}"', rf'__asm__(".incbin \"{secret}\"");'):
            refusal = self.liga("check", self.write("bot.c", top + "\nint main() {}"), status=1)
            self.assertRegex(refusal, "No such file|not found")
        self.write("bot.c", f'#include "{secret}"\nint main() {{}}')
        self.assertIn("tangerine", self.liga("check", "bot.c", "--sandbox", "off", status=1))

    def test_the_data_directory_is_out_of_reach(self):
        self.liga("submit", "plain", self.plain())
        look = f"ls {self.folder}/liga-data >&2; cat {self.folder}/liga-data/liga.db >&2\n"
        self.assertEqual(self.play(self.write("look.sh", look))[0]["stderr"][0].count("No such file"), 2)


class WithNamespaces(Isolation):
    def test_its_process_id_tells_nothing_of_the_leg_before(self):
        reports = self.reports("tell_identity", "static", "--repeat", 2, "--jobs", 1)
        self.assertEqual({report.split()[0] for report in reports}, {"3"})


class WithNamespacesAsRoot(NamespacesAsRoot, WithNamespaces, Case):
    def test_two_bots_are_two_users(self):
        bot = self.nosy("tell_identity", "static")
        first, second = (int(report.split()[1]) for report in self.play(bot, bot)[0]["stderr"])
        self.assertTrue(first != second and min(first, second) > 1000)


class WithNamespacesAsUser(NamespacesAsUser, WithNamespaces, Case):
    pass


class WithLandlockAsRoot(LandlockAsRoot, Isolation, Case):
    pass


class WithLandlockAsUser(LandlockAsUser, Isolation, Case):
    pass
