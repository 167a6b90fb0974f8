"""How long the search for copied work takes."""
import random
import re
import shutil
from pathlib import Path

from measure import CORES, LIGA, ROOT, report, seconds

ENTRIES = 300


def make_entries(folder, is_archive):
    """Each entry is some of the house bots' functions, and as much code again that is its own."""
    chance = random.Random(1)
    parts = [part for path in sorted(ROOT.glob("bots/*/*.cpp")) for part in path.read_text().split("\n\n")]
    for number in range(ENTRIES):
        shared = "\n\n".join(chance.sample(parts, 20))
        own = re.sub(r"[-+*<>=]", lambda _: chance.choice("-+*<>=&|%"), "\n\n".join(chance.sample(parts, 20)))
        entry = Path(folder, f"entry{number}")
        entry.mkdir(parents=True)
        (entry / "main.cpp").write_text(shared)
        (entry / "own.hpp").write_text(own)
        if is_archive:
            shutil.make_archive(entry, "zip", entry)
            shutil.rmtree(entry)


def copies():
    for kind in ("folders", "archives"):
        make_entries(kind, kind == "archives")
        taken = seconds(LIGA, "similar", kind, "--json", cores=CORES)
        report(f"Comparing {ENTRIES} entries in {kind}", taken, "s", at_most=5)
