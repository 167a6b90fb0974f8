"""The cost of a turn in a game with a judge."""
import json
import shutil
import subprocess
from pathlib import Path

from measure import BUILD, LIGA, ROOT, liga, paired, seconds

RELAY = BUILD / "tests/liga-relay"
SOURCES = ROOT / "tests/bench/judged"
TURNS = 30000


def compiled(source):
    """Builds a program as Liga would."""
    subprocess.run(["g++", "-std=gnu++17", "-O2", "-static", SOURCES / source, "-o", Path(source).stem], check=True)
    return f"./{Path(source).stem}"


def game_of(judge):
    folder = Path(judge.replace(".", "-"))
    folder.mkdir()
    shutil.copy(SOURCES / judge, folder)
    settings = {"turns": {"default": TURNS, "min": 1, "max": TURNS}}
    (folder / "game.jsonc").write_text(json.dumps({"name": "echo", "judge": judge, "seats": 2, "settings": settings}))
    return f"--game=./{folder}"


def judges():
    bot = compiled("echo.cpp")
    start = json.dumps({"seats": 2, "settings": {"turns": TURNS}})
    for language, source, command in (
        ("Python", "judge.py", ["/usr/bin/python3", "-I", "-B", SOURCES / "judge.py"]),
        ("C++", "judge.cpp", [compiled("judge.cpp")]),
    ):
        match = ["match", bot, bot, game_of(source), "--repeat=1"]
        liga(*match, "--set=turns=1")  # This builds the judge.
        paired(
            f"A turn, in a long match with a judge in {language}",
            lambda: seconds(LIGA, *match),
            lambda: seconds(RELAY, 2, start, bot, *command),
            "x a bare relay",
            at_most=1.3,
        )
