"""What the benchmarks share: running Liga, timing it, and holding a figure against its goal."""
import os
import re
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
ROOT = Path(__file__).resolve().parents[2]
LIGA = BUILD / "liga"
CORES = sorted(os.sched_getaffinity(0))
LEVEL = ["--set=chips=10000", "--set=stake=1", "--set=stake_step=0"]  # nobody goes broke
PAIRS = 7
missed = []


def start(command, cores, stderr=None):
    words = ["taskset", "-c", ",".join(map(str, cores)), *map(str, command)]
    return subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=stderr)


def seconds(*command, cores=CORES[:1]):
    began = time.perf_counter()
    if start(command, cores).wait() != 0:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - began


def liga(*words):
    return subprocess.run([LIGA, *map(str, words)], check=True, capture_output=True, text=True).stdout


def report(title, figure, unit, at_most=None, at_least=None, note=""):
    goal = f"at most {at_most}" if at_most is not None else f"at least {at_least}" if at_least else ""
    if (at_most is not None and figure > at_most) or (at_least and figure < at_least):
        missed.append(title)
        goal += ", MISSED"
    print(f"{title:<58}{figure:8.2f} {unit:<16}{goal:<22}{note}".rstrip(), flush=True)


def paired(title, ours, theirs, unit, pairs=PAIRS, **goal):
    times = [(ours(), theirs()) for _ in range(pairs)]
    ratios = [first / second for first, second in times]
    note = "{:.2f} to {:.2f}; {:.3f} s against {:.3f} s".format(
        min(ratios), max(ratios), *map(statistics.median, zip(*times))
    )
    report(title, statistics.median(ratios), unit, note=note, **goal)


def league(folder, entrants, *settings):
    """Makes a data directory of instant bots, and gives the option that names it."""
    data = f"--data={folder}"
    liga("league", "set", data, *LEVEL, "ladder_repeat=0", *settings)
    for number in range(entrants):
        liga("submit", f"bot{number}", "instant", data)
    return data


def resident_mib(process):
    """The peak so far of Liga's own process, and not of its children."""
    words = Path(f"/proc/{process.pid}/status").read_text().split()
    return int(words[words.index("VmHWM:") + 1]) / 1024 if "VmHWM:" in words else 0


@contextmanager
def serving(data, *flags):
    """Gives the daemon and its port."""
    with open("daemon.log", "w") as log:
        daemon = subprocess.Popen([LIGA, "serve", data, "--listen=127.0.0.1:0", *flags], stderr=log)
    try:
        while not (address := re.search(r":(\d+)/", Path("daemon.log").read_text())):
            if daemon.poll() is not None:
                sys.exit(Path("daemon.log").read_text())
            time.sleep(0.05)
        yield daemon, int(address[1])
    finally:
        daemon.terminate()
        daemon.wait()
