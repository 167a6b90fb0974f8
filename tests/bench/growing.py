"""How time and memory grow with the job."""
import os
import shutil
import time
import zipfile
from pathlib import Path

from measure import LIGA, league, liga, paired, report, seconds
from playing import match, peak_mib


def tenfold(title, small, large):
    """Both are commands. The larger does ten times the job."""
    times, peaks = [], []
    for words in (small, large):
        began = time.perf_counter()
        peaks.append(peak_mib(LIGA, *words))
        times.append(time.perf_counter() - began)
    # A fifth is left for the noise of single runs.
    note = "{:.2f} s to {:.2f} s".format(*times)
    report(f"Ten times the {title}", times[1] / times[0], "x the time", at_most=12, note=note)
    report("", peaks[1] / peaks[0], "x the memory", at_most=10, note="{:.0f} MiB to {:.0f} MiB".format(*peaks))


def upload_of(mib):
    with zipfile.ZipFile(f"{mib}.zip", "w") as archive:
        archive.write("instant")
        for number in range(50 * mib):
            archive.writestr(f"data/{number}", os.urandom(20 << 10))
    return ["submit", "Ala", f"{mib}.zip", f"--data=upload{mib}"]


def class_of(pupils):
    Path(f"{pupils}.csv").write_text("Name\n" + "".join(f"Pupil {number}\n" for number in range(pupils)))
    return ["account", "import", f"{pupils}.csv", f"--data=class{pupils}"]


def log_of(fixtures):
    liga(*match(f"--repeat={fixtures}", f"--log={fixtures}.jsonl")[1:])
    return ["verify", f"{fixtures}.jsonl"]


def sizes():
    tenfold("upload", upload_of(5), upload_of(50))
    tenfold("class", class_of(30), class_of(300))
    tenfold("round", *(["round", "start", league(f"round{n}", 8, "deals=100"), f"--repeat={n}"] for n in (5, 50)))
    tenfold("log", log_of(20), log_of(200))


def growth():
    def timed(*words):
        return lambda: seconds(LIGA, *words)

    paired(
        "Ten times the deals: a match",
        lambda: seconds(*match("--set=deals=100000", "--set=time_ms=10000")),
        lambda: seconds(*match("--set=deals=10000", "--set=time_ms=10000")),
        "x the time",
        pairs=3,
    )
    few, many = league("few", 4, "deals=10"), league("many", 40, "deals=10")
    paired(
        "Ten times the entrants: 780 fixtures",
        timed("round", "start", many, "--repeat=1"),
        timed("round", "start", few, "--repeat=130"),
        "x the time",
        pairs=1,
    )
    paired("Ten times the entrants: the table", timed("standings", many), timed("standings", few), "x the time")
    shutil.copytree("few", "full")
    liga("round", "start", "--data=full", "--repeat=1170")
    for title, words in (
        ("the table", ["standings"]),
        ("a match's report", ["log", 7]),
        ("60 more fixtures", ["round", "start", "--repeat=10"]),
    ):
        paired(f"Ten times the stored matches: {title}", timed(*words, "--data=full"), timed(*words, few), "x the time")
    sizes()
