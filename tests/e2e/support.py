"""Runs the built program in a folder of its own, with bots made from tests/bots/bot.c."""
import contextlib
import ctypes
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LIGA_BUILD", ROOT / "build")).resolve()
STARTERS = ROOT / "bots/blef"
FRAME = (ROOT / "tests/bots/bot.c").read_text()
LEVEL = {"chips": 10000, "stake": 1, "stake_step": 0}  # nobody goes broke, so a match runs all its deals
PR_SET_CHILD_SUBREAPER = 36

# Orphans then come to this process, where descendants() finds them.
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def descendants():
    """The live processes that this one has started, directly or not, as {id: name}."""
    parents, names = {}, {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError, ValueError):
            head, tail = stat.read_text(errors="replace").rsplit(") ", 1)
            if tail[0] != "Z":
                parents[int(stat.parent.name)] = int(tail.split()[1])
                names[int(stat.parent.name)] = head.split("(", 1)[1]
    family = [os.getpid()]
    for member in family:
        family.extend(child for child, parent in parents.items() if parent == member)
    return {member: names[member] for member in family[1:]}


def sets(**settings):
    return [f"--set={key}={value}" for key, value in settings.items()]


def bot_source(each_deal="", top="", start="", end="", frame=FRAME):
    text = frame.replace("/* AT_TOP */", top)
    for mark, code in (("AT_START", start), ("EACH_DEAL", each_deal), ("AT_END", end)):
        text = text.replace(f"/* {mark} */", code + ";")
    return text


def read_log(text):
    """A log's matches, each its header and result in one, with its deals' lines under "lines"."""
    matches = []
    for line in map(json.loads, text.splitlines()):
        if line["type"] == "match":
            matches.append({**line, "lines": []})
        elif line["type"] == "deal":
            matches[-1]["lines"].append(line)
        else:
            matches[-1].update(line)
    return matches


class Case(unittest.TestCase):
    """Each test starts in an empty folder, and fails if it leaves a process or a sanitizer's report behind."""

    user = None  # to run Liga as, if not this one
    launcher = ()  # a command that Liga is started through

    @classmethod
    def setUpClass(cls):
        cls.home = Path(tempfile.mkdtemp(prefix="liga-test-"))
        cls.addClassCleanup(shutil.rmtree, cls.home)
        cls.program = cls.home / "liga"
        shutil.copy(BUILD / "liga", cls.program)
        cls.home.chmod(0o777)

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=self.home))
        self.folder.chmod(0o777)
        os.chdir(self.folder)
        self.environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(self.home),
            "TERM": "xterm",
            "TZ": "UTC",
            "XDG_CONFIG_HOME": str(self.folder / "config"),
            "SECRET_OF_THE_HOST": "tangerine",
        }
        # Reports go to files, since a daemon that is killed has no exit status to tell of one with.
        for name in ("ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"):
            self.environment[name] = f"{os.environ.get(name, '')} log_path={self.folder}/sanitizer"
        self.started = []

    def tearDown(self):
        for process in self.started:
            process.kill()
            process.communicate()
        try:
            self.wait_for(lambda: not descendants(), "every process to end", 5)
        finally:
            for stray in descendants():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(stray, signal.SIGKILL)
            os.chdir("/")
        self.assertFalse("".join(report.read_text() for report in self.folder.glob("sanitizer.[0-9]*")))

    def spawn(self, command, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        if self.user:
            options.update(user=self.user, group=self.user, extra_groups=[])
        self.started.append(subprocess.Popen(list(map(str, command)), env=self.environment, **options))
        return self.started[-1]

    def start(self, *words, under=(), **options):
        return self.spawn([*under, *self.launcher, self.program, *words], **options)

    def liga(self, *words, status=0, **options):
        """What it printed. What it said on standard error is left in self.said."""
        process = self.start(*words, **options)
        self.printed, said = process.communicate(timeout=200)
        self.started.remove(process)
        self.said = said.decode()
        self.assertEqual(process.returncode, status, f"{words}: {self.said}{self.printed[-2000:]!r}")
        return self.printed.decode(errors="replace")

    def json(self, *words, **options):
        self.liga(*words, "--json", **options)
        return json.loads(self.printed.decode())

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def source(self, name, *code, **more):
        return self.write(f"{name}.c", bot_source(*code, **more))

    def binary(self, name, *code, link=("-static",), **more):
        subprocess.run(
            ["gcc", "-O1", "-w", "-pthread", self.source(name, *code, **more), "-o", name, *link], check=True
        )
        return f"./{name}"

    def plain(self):
        if not (self.home / "plain").exists():
            shutil.move(self.binary("plain"), self.home / "plain")
        return self.home / "plain"

    def play(self, bot, opponent=None, *flags, **settings):
        """The matches of the log, with their deals."""
        rules = sets(**{**LEVEL, "deals": 10, "time_ms": 1000, **settings})
        self.liga("match", bot, opponent or self.plain(), "--log", "log.jsonl", *flags, *rules)
        return read_log(Path("log.jsonl").read_text())

    def expect_fault(self, bot, kind, *flags, **settings):
        """The bot faults so in every match, or with None in none, and its opponent never does. Gives the first."""
        matches = self.play(bot, None, *flags, **settings)
        for match in matches:
            self.assertEqual([fault and fault["kind"] for fault in match["faults"]], [kind, None], match["faults"])
        return matches[0]["faults"][0]

    def enter(self, count):
        for i in range(count):
            self.liga("submit", f"bot{i}", self.binary(f"bot{i}", f"if (top > {i % 8}) more = {i}; bid += low == top"))

    def wait_for(self, condition, what, seconds=60):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            self.assertLess(time.monotonic(), deadline, f"waited too long for {what}")
            time.sleep(0.02)
        return value

    def in_own_namespaces(self, script):
        """A prefix that runs a shell script in new user and mount namespaces, and then the command."""
        if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode != 0:
            self.skipTest("this host allows no user namespace")
        return ["unshare", "-rm", "sh", "-c", f'{script} && exec "$@"', "sh"]
