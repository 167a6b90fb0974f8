"""Writes small games with a judge, and shell bots to play them."""
import json
import textwrap
from pathlib import Path

from support import Case, read_log

PRELUDE = """import json
import sys


def say(**line):
    print(json.dumps(line), flush=True)


def turn(**line):
    say(**line)
    return json.loads(input())


start = json.loads(input())
seats = range(start["seats"])
"""

# The game of the highest number. Each seat is sent the number of its seat, and names a number below 100, which is its
# score. The judge is a shell script because that starts ten times as fast as Python.
HIGHEST = r"""#!/bin/bash
read -r start
[[ $start =~ \"seats\":([0-9]+) ]] && count=${BASH_REMATCH[1]}
for ((seat = 0; seat < count; seat++)); do
  send+=",\"$seat\":\"seat $seat\\n\""
  ask+=",$seat"
done
echo "{\"send\":{${send#,}},\"ask\":[${ask#,}],\"frame\":\"all think\"}"
read -r answers
for ((seat = 0; seat < count; seat++)); do
  score=0
  if [[ $answers =~ \"$seat\":\[\"([1-9]?[0-9](\.[0-9]{1,5})?)\"\] ]]; then
    score=${BASH_REMATCH[1]}
  else
    foul+=",\"$seat\":\"name a number\""
  fi
  : TWIST
  scores+=",$score"
done
echo "{\"scores\":[${scores#,}],\"foul\":{${foul#,}},\"frame\":\"all have spoken\"}"
"""
DIES_OF_13 = '[[ $score != 13 ]] || { echo "unlucky number" >&2; exit 3; }'


def shell_bot(each_line, first=":"):
    return f"#!/bin/bash\n{first}\nwhile read -r line; do\n  {each_line}\ndone\n"


def kinds_of_faults(match):
    return [fault and fault["kind"] for fault in match["faults"]]


class JudgedCase(Case):
    def game_of_files(self, files, name="tiny", **manifest):
        """Gives the path of the game. Its judge is the first of the files."""
        manifest = {"name": name, "judge": next(iter(files)), "seats": 2, "clock": {"ms": 5000}, **manifest}
        for path, content in {"game.jsonc": json.dumps(manifest), **files}.items():
            self.write(f"{name}/{path}", content)
        return f"./{name}"

    def game(self, rules, **manifest):
        """A game whose judge is the prelude and then these lines of Python."""
        return self.game_of_files({"judge.py": PRELUDE + textwrap.dedent(rules)}, **manifest)

    def highest(self, twist=":", has_house=True, **manifest):
        """The game of the highest number. Its judge runs `twist` once it knows the `$score` of each `$seat`."""
        files = {"judge.sh": HIGHEST.replace(": TWIST", twist)}
        if has_house:
            files["five.sh"], manifest["house"] = shell_bot("echo 5"), {"five": "five.sh"}
        return self.game_of_files(files, **manifest)

    def bot(self, name, each_line, first=":"):
        """A bot that runs these commands for each `$line` that it is sent."""
        return self.write(f"{name}.sh", shell_bot(each_line, first))

    def saying(self, *numbers):
        return [self.bot(f"says{number}", f"echo {number}") for number in numbers]

    def legs(self, game, *bots_and_flags):
        """The matches of log.jsonl, with their turns under "lines". Whatever was played must verify."""
        self.liga("match", *bots_and_flags, "--game", game, "--log", "log.jsonl")
        self.liga("verify", "log.jsonl")
        return read_log(Path("log.jsonl").read_text())

    def open_league(self, game, numbers, *settings, name="club"):
        """A league in which the entrant says7, for example, always names 7."""
        self.liga("league", "create", name, "--game", game, *(f"--set={setting}" for setting in settings))
        for bot in self.saying(*numbers):
            self.liga("submit", bot.removesuffix(".sh"), bot, "--league", name)

    def table(self, *flags, name="club", column="points"):
        return {row["name"]: row[column] for row in self.json("standings", "--league", name, *flags)["rows"]}
