"""Runs clang-tidy on every file that a build compiles, and on the bots and the judges.

Usage: tidy.py BUILD_FOLDER [PART_OF_A_PATH]...

A folder that the build compiles as one unit is checked as one unit too, but with its files in the opposite order. A
file that leans on a declaration or an include of its neighbour then fails in one of the two orders.

A unit that passed is not looked at again until a file that it includes, its flags or the checks change.
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-16"
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "liga-tidy"


def reversed_unit(unit: Path) -> Path:
    copy = unit.with_name(unit.stem + "_reversed.cpp")
    includes = re.findall(r"^#include .*\n", unit.read_text(), re.M)
    copy.write_text("".join(reversed(includes)))
    return copy


def flags_by_unit(build: Path) -> dict[Path, list[str]]:
    unbuilt = ("bots/*/*.cpp", "games/**/*.cpp", "tests/bench/judged/*.cpp", "tests/e2e/*.cpp")
    found = {path: ["-std=c++17"] for pattern in unbuilt for path in ROOT.glob(pattern)}
    found |= {path: ["-std=gnu17"] for path in [*ROOT.glob("bots/*/*.c"), *ROOT.glob("tests/bots/*.c")]}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        # The precompiled header is GCC's, and would hide a missing include.
        words = shlex.split(re.sub(r"-include \S*cmake_pch\S*", "", entry["command"]))
        flags = [word for word in words[1:words.index("-o")] if not word.startswith(("-W", "--param"))]
        path = Path(entry["file"])
        if path.parent.name == "Unity":
            found[reversed_unit(path)] = flags
        elif not path.is_relative_to(build):
            found[path] = flags
    return found


def fingerprint(path: Path, flags: list[str], tool: bytes) -> str:
    """Of all that a verdict depends on, wherever the checkout is."""
    rule = subprocess.run(["gcc", "-M", *flags, path], stdout=subprocess.PIPE, text=True, check=True).stdout
    included = [name.replace("\\ ", " ") for name in re.findall(r"(?:\\ |[^\s\\])+", rule)[1:]]
    text = b"".join(name.encode() + Path(name).read_bytes() for name in included)
    checks = b"".join(file.read_bytes() for folder in path.parents if (file := folder / ".clang-tidy").exists())
    everything = tool + checks + " ".join(flags).encode() + text
    return hashlib.sha256(everything.replace(bytes(ROOT), b"")).hexdigest()


def passes(path: Path, flags: list[str], tool: bytes) -> bool:
    mark = PASSED / fingerprint(path, flags, tool)
    if mark.exists():
        return True
    done = subprocess.run([TIDY, "--quiet", path, "--", *flags], capture_output=True, text=True)
    if done.returncode == 0:
        mark.touch()
    else:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    tool = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout.split(b"Host CPU")[0]
    files = {path: flags for path, flags in flags_by_unit(Path(sys.argv[1]).resolve()).items()
             if any(part in str(path) for part in sys.argv[2:] or [""])}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda path: passes(path, files[path], tool), files))
    print(f"clang-tidy: {sum(verdicts)} of {len(verdicts)} units are clean")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
