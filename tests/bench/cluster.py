"""How well workers add up, and how many fixtures one daemon can take in."""
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from measure import LIGA, ROOT, league, liga, report, serving


@contextmanager
def running(*command):
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def processor_seconds(process):
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{process.pid}").glob("task/*/schedstat")) / 1e9


def measure(data, count, slots, seconds):
    """Fixtures a second in the middle of an endless round, and the daemon's and the server's seconds for each."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"--nats=nats://127.0.0.1:{port}"
    server = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")
    with ExitStack() as stack:
        nats = stack.enter_context(running(server, "-js", "-a", "127.0.0.1", "-p", str(port), "-sd", "nats"))
        daemon, _ = stack.enter_context(serving(data, url, "--jobs=0"))
        for number in range(count):
            stack.enter_context(running(LIGA, "worker", url, f"--jobs={slots}", f"--name=w{number}"))
        liga("round", "start", data, "--repeat=10000", "--no-wait")
        while sum(worker["fixtures"] > 1 for worker in json.loads(liga("workers", data, "--json"))["workers"]) < count:
            time.sleep(0.2)

        def reading():
            played = json.loads(liga("round", "list", data, "--json"))[-1]["played"]
            return time.perf_counter(), played, processor_seconds(daemon), processor_seconds(nats)

        before = reading()
        time.sleep(seconds)
        elapsed, fixtures, own, servers = (after - first for first, after in zip(before, reading()))
        liga("round", "cancel", json.loads(liga("round", "list", data, "--json"))[-1]["number"], data)
    return fixtures / elapsed, own / fixtures, servers / fixtures


def workers():
    source = (ROOT / "tests/bots/bot.c").read_text().replace("/* EACH_DEAL */", "usleep(50000);")
    subprocess.run(["gcc", "-O2", "-static", "-xc", "-", "-o", "sleeper"], input=source, text=True, check=True)
    sleepy = league("sleepy", 0, "deals=4")
    for name in ("a", "b"):
        liga("submit", name, "sleeper", sleepy)
    one, sixteen = (measure(sleepy, count, 1, 20)[0] for count in (1, 16))
    note = f"{sixteen:.1f} against {one:.2f} fixtures a second"
    report("16 workers whose bots sleep", 100 * sixteen / (16 * one), "% of 16 x one", at_least=90, note=note)

    for deals in (1, 1000):
        rate, own, servers = measure(league(f"quick{deals}", 4, f"deals={deals}"), 2, 2, 10)
        note = (
            f"seen: {rate:.0f}, with the workers on the same cores; the server takes {1000 * servers:.2f} ms for each"
        )
        report(f"The most that a daemon takes in, with deals={deals}", 1 / own, "a core-second", note=note)
