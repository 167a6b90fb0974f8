"""Each channel that the sandbox closes, as root and as an ordinary user.

A bot tries something and answers with a raise of 777 if it worked. Where the attempt needs only what the test has made,
a control shows that it works with the sandbox off. The other attempts are made only inside the sandbox.
"""
import json
import os
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import support
from support import descendants

HEADERS = "\n".join(
    f"#include <{name}.h>"
    for name in (
        "arpa/inet",
        "sys/file",
        "sys/inotify",
        "sys/ioctl",
        "sys/mman",
        "sys/prctl",
        "sys/resource",
        "sys/socket",
        "sys/stat",
        "sys/un",
        "sys/utsname",
        "sys/xattr",
        "sched",
    )
)
LINKS = {"static": ("-static",), "dynamic": ()}


class Isolation:
    def works(self, attempt, link, *flags):
        """Whether the attempt, a C expression, was ever true."""
        bot = self.binary("nosy", f"if (n == 1 && ({attempt})) more = 777", top=HEADERS, link=link)
        matches = self.play(bot, None, *flags, deals=1)
        return any(deal["replies"][0][1] == 777 for match in matches for deal in match["lines"])

    def expect_closed(self, attempt):
        for profile, link in LINKS.items():
            self.assertFalse(self.works(attempt, link), f"{profile}: {attempt}")

    def expect_closed_but_open_without(self, attempt):
        self.expect_closed(attempt)
        self.assertTrue(self.works(attempt, LINKS["static"], "--sandbox", "off"), f"the control: {attempt}")

    def test_the_hosts_files_are_out_of_reach(self):
        secret = self.folder / self.write("secret", "tangerine")
        secret.chmod(0o666)
        os.mkfifo("pipe")
        os.chmod("pipe", 0o666)
        for attempt in (
            f'fopen("{secret}", "r")',
            f'fopen("../../../../../..{secret}", "a")',
            f'!stat("{secret}", &(struct stat){{0}})',
            f'open("{self.folder}/pipe", O_RDWR) >= 0',
        ):
            self.expect_closed_but_open_without(attempt)

    def test_no_note_reaches_the_rematch_or_the_opponent(self):
        note = "access({0}, F_OK) == 0 || close(creat({0}, 0666)) == 9"
        self.expect_closed_but_open_without(note.format(f'"{self.folder}/note"'))
        places = [
            "note",
            "/tmp/memo",
            "/var/tmp/note",
            "/dev/shm/note",
            "/run/note",
            "/bot/note",
            "/note",
            "/usr/lib/note",
        ]
        attempt = " || ".join(note.format(f'"{place}"') for place in places)
        bot = self.binary("noter", f"if (n == 1 && ({attempt})) more = 777", link=())
        for match in self.play(bot, bot, "--repeat", 2):
            self.assertEqual(match["lines"][0]["replies"], [[1, 1], [1, 1]])

    def test_its_own_program_and_the_devices_cannot_be_marked(self):
        self.expect_closed(
            " || ".join(
                f'!chmod("{path}", 0777) || !utimensat(AT_FDCWD, "{path}", 0, 0) || '
                f'!setxattr("{path}", "user.a", "1", 1, 0)'
                for path in ("/bot", "/bot/bot", "/dev/null", "/")
            )
        )

    def test_no_socket_reaches_the_host(self):
        with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as local, socket.socket(
            socket.AF_UNIX
        ) as abstract:
            local.bind(f"{self.folder}/socket")
            os.chmod("socket", 0o777)
            abstract.bind(f"\0{self.folder}".ljust(108, "\0"))
            local.listen(9)
            abstract.listen(9)
            to = f"{{AF_INET, htons({tcp.getsockname()[1]}), {{htonl(INADDR_LOOPBACK)}}}}"
            self.expect_closed_but_open_without(
                f"!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&(struct sockaddr_in){to}, 16)"
            )
            for path in (f"{self.folder}/socket", rf"\0{self.folder}"):
                self.expect_closed_but_open_without(
                    f"!connect(socket(AF_UNIX, SOCK_STREAM, 0), "
                    f'(void *)&(struct sockaddr_un){{AF_UNIX, "{path}"}}, 110)'
                )

    def test_locks_and_notices_on_files_are_refused(self):
        own = 'creat("own", 0600)'
        for attempt in (
            f"!flock({own}, LOCK_EX)",
            f"!fcntl({own}, F_SETLK, &(struct flock){{F_WRLCK}})",
            f"!fcntl({own}, F_OFD_SETLK, &(struct flock){{F_WRLCK}})",
            f"!fcntl({own}, F_SETLEASE, F_WRLCK)",
            '!fcntl(open(".", O_RDONLY), F_NOTIFY, DN_CREATE)',
            'inotify_add_watch(inotify_init(), ".", IN_OPEN) >= 0',
            f"!fcntl({own}, F_SET_RW_HINT, &(long){{2}})",
        ):
            self.expect_closed_but_open_without(attempt)

    def test_other_processes_cannot_be_seen(self):
        other = self.spawn(["sleep", "99"])
        self.expect_closed_but_open_without(f"!kill({other.pid}, 0)")
        self.expect_closed_but_open_without(f'!access("/proc/{other.pid}/cmdline", R_OK)')

    def test_the_rest_of_the_kernel_is_refused(self):
        # Their arguments are nonsense, so only the filter could answer ENOSYS.
        calls = [
            "io_uring_setup",
            "fanotify_init",
            "mincore",
            "fadvise64",
            "readahead",
            "memfd_create",
            "clone3",
            "sched_setaffinity",
            "setpriority",
            "statfs",
            "sethostname",
            "pidfd_open",
            "socketpair",
            "sysinfo",
        ]
        self.expect_closed(
            " || ".join(f"syscall(SYS_{call}, -1L, -1L, -1L, -1L) != -1 || errno != ENOSYS" for call in calls)
        )
        self.expect_closed("fork() >= 0 || mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED")
        self.expect_closed(
            " || ".join(f'!access("{path}", F_OK)' for path in ("/proc", "/sys", "/dev/tty", "/etc/passwd"))
        )

    def test_a_call_that_ends_the_match_is_named(self):
        for call in (
            "socket",
            "ptrace",
            "shmget",
            "semget",
            "msgget",
            "mq_open",
            "add_key",
            "request_key",
            "keyctl",
            "unshare",
            "mount",
            "syslog",
            "bpf",
            "process_vm_readv",
        ):
            fault = self.expect_fault(self.binary("bot", f"syscall(SYS_{call}, -1L, -1L, -1L, -1L, -1L)"), "forbidden")
            self.assertIn(f": {call}.", fault["message"])

    def test_it_has_three_descriptors_a_made_up_environment_and_no_powers(self):
        facts = (
            'for (int fd = 0; fd < 1024; ++fd) if (fcntl(fd, F_GETFD) >= 0) fprintf(stderr, "%d ", fd);'
            'for (char **entry = environ; *entry; ++entry) fprintf(stderr, "%s ", *entry);'
            'struct utsname host = {.nodename = "liga"}; uname(&host); fprintf(stderr, "%s %d %d %d",'
            "host.nodename, getpid(), getuid() != 0, signal(SIGPIPE, SIG_DFL) == SIG_DFL)"
        )
        with open(self.write("leak", "")) as leak:
            for link in LINKS.values():
                bot = self.binary("bot", top=HEADERS, start=facts, link=link)
                self.liga("match", bot, self.plain(), "--log", "log.jsonl", pass_fds=[leak.fileno()])
                self.assertEqual(
                    self.liga("log", "log.jsonl", "--stderr", "bot"),
                    "0 1 2 PATH=/usr/bin:/bin HOME=/tmp LANG=C.UTF-8 liga 2 1 1",
                )

    def test_a_signal_to_its_group_stays_inside(self):
        bot = self.binary("bot", "signal(SIGUSR1, SIG_IGN); kill(0, SIGUSR1); kill(1, SIGKILL); kill(1, SIGSTOP)")
        self.liga("match", bot, self.plain(), start_new_session=True)
        self.assertEqual((self.said, b"Fixture 1," in self.printed), ("", False))

    def test_a_runtimes_proc_shows_only_itself(self):
        self.write("config/liga/languages.jsonc", '{"python": {"profile": "machine"}}')
        self.write("look.py", "import os, sys\nprint(sorted(os.listdir('/proc')), file=sys.stderr)\n")
        self.play("look.py")
        self.assertEqual(self.liga("log", "log.jsonl", "--stderr", "look"), "['2', 'self', 'thread-self']\n")

    def test_nothing_outlives_a_referee_that_is_killed(self):
        process = self.start(
            "match", self.binary("stopper", "raise(SIGSTOP)"), self.write("forker.sh", "setsid sleep 99 &\nsleep 99\n")
        )
        self.wait_for(lambda: list(descendants().values()).count("sleep") == 2, "the bots to start")
        process.send_signal(signal.SIGKILL)
        self.wait_for(lambda: not descendants(), "the bots to die", 5)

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

    def test_threads_work_up_to_the_limit(self):
        count = "pthread_t t; while (n == 1 && more < 99 && !pthread_create(&t, 0, rest, 0)) ++more"
        for link in LINKS.values():
            bot = self.binary("bot", count, top="void *rest(void *unused) { pause(); }", link=link)
            for settings, threads in (({}, 16), ({"threads": 3}, 3)):
                self.assertEqual(self.play(bot, bot, **settings)[0]["lines"][0]["replies"], [[1, threads]] * 2)

    def test_scratch_works_up_to_the_limit(self):
        fill = (
            'static char mib[1 << 20]; int f = creat("big", 0600); more = 0; while (write(f, mib, 1 << 20) > 0) ++more'
        )
        for settings, mebibytes in (({}, 16), ({"scratch_mib": 2}, 2)):
            self.assertEqual(
                self.play(self.source("bot", fill), deals=1, **settings)[0]["lines"][0]["replies"][0][1], mebibytes
            )

    def test_harmless_habits_do_not_end_the_match(self):
        habits = 'system("cls"); FILE *f = fopen("debug.txt", "a"); if (f) fclose(f); time_t t = time(0); localtime(&t)'
        for link in LINKS.values():
            self.expect_fault(self.binary("bot", habits, link=link), None)

    def test_the_compiler_sees_only_its_toolchain_and_the_submission(self):
        secret = self.folder / self.write("secret.h", "tangerine")
        for top in (f'#include "{secret}"', rf'__asm__(".incbin \"{secret}\"");'):
            self.assertNotIn("tangerine", self.liga("check", self.source("bot", top=top), status=1))
        self.assertIn(
            "tangerine",
            self.liga("check", self.source("bot", top=f'#include "{secret}"'), "--sandbox", "off", status=1),
        )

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
        checks = {check["name"]: check["status"] for check in self.json("doctor")["checks"]}
        del checks["cgroup v2"]
        self.assertEqual(set(checks.values()), {"present"}, checks)
        self.assertLessEqual({"C", "C++", "Python 3", "Java", "sandbox for static"}, set(checks))


class AsRoot(Isolation, support.Case):
    def setUp(self):
        if os.geteuid() != 0:
            self.skipTest("the suite is not running as root")
        super().setUp()

    def test_two_bots_are_two_users(self):
        bot = self.binary("bot", "more = getuid()")
        first, second = (reply[1] for reply in self.play(bot, bot)[0]["lines"][0]["replies"])
        self.assertTrue(first != second and min(first, second) > 1000)


class AsAnOrdinaryUser(Isolation, support.Case):
    user = 54321 if os.geteuid() == 0 else None

    def setUp(self):
        if subprocess.run(["unshare", "-rm", "true"], user=self.user, cwd="/", capture_output=True).returncode != 0:
            self.skipTest("this host allows ordinary users no user namespace")
        super().setUp()


class Unprotected(support.Case):
    def test_a_host_that_forbids_namespaces_plays_nothing_unless_told_to(self):
        under = self.in_own_namespaces("echo 0 > /proc/sys/user/max_user_namespaces")
        self.assertEqual(self.liga("match", self.plain(), self.plain(), under=under, status=1), "")
        self.assertRegex(self.said, "cannot create the sandbox's namespaces.*user.max_user_namespaces.*--sandbox off")
        self.assertFalse(self.json("doctor", under=under, status=1)["ok"])
        self.assertIn("sandbox off", self.liga("match", self.plain(), self.plain(), "--sandbox", "off", under=under))

    def test_sandbox_off_is_shown_wherever_the_result_is(self):
        self.enter(2)
        self.assertIn("sandbox off", self.liga("round", "start", "--sandbox", "off"))
        for words in (["standings"], ["matches"], ["log", 1]):
            self.assertIn("sandbox off", self.liga(*words))
        self.assertIs(self.json("matches")[0]["sandbox"], False)
        self.assertEqual(self.json("standings")["rows"][0]["unsandboxed"], 10)

    def test_a_data_directory_that_bots_could_read_is_refused(self):
        self.write("config/liga/languages.jsonc", f'{{"python": {{"show": ["{self.folder}"]}}}}')
        self.liga("submit", "ala", self.plain(), status=1)
        self.assertIn("which bots and compilers can read", self.said)
        self.assertFalse(Path("liga-data").exists())
