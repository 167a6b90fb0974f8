"""Measures Liga against the floor. Usage: bench.py BUILD_FOLDER [NAME]...

Every figure is a ratio of runs made one after the other, so it says little about this machine's speed.
The exit status is 1 if a figure misses its goal.
"""
import os
import subprocess
import sys
import tempfile

from admitting import uploads
from cluster import workers
from copying import copies
from games import bridge, holdem
from growing import growth
from judging import judges
from measure import BUILD, ROOT, missed
from playing import insight, landlock, memory, speed, storage
from ranking import choosing, equity, real_choosing
from serving import scale, season, site
from transferring import transfers


def micro():
    subprocess.run([BUILD / "tests/liga-micro", "--benchmark_min_time=0.2"], check=True)


def main():
    benchmarks = (speed, landlock, storage, growth, scale, season, site, transfers, insight, holdem, bridge, judges,
                  uploads, copies, choosing, real_choosing, equity, workers, micro, memory)
    known = {benchmark.__name__: benchmark for benchmark in benchmarks}
    if unknown := set(sys.argv[2:]) - set(known):
        sys.exit(f"there is no benchmark {unknown.pop()}; they are {', '.join(known)}")
    # On a real disk, as /tmp may be memory.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        os.chdir(folder)
        subprocess.run(["gcc", "-O2", "-static", ROOT / "tests/bots/bot.c", "-o", "instant"], check=True)
        for name in sys.argv[2:] or known:
            known[name]()
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
