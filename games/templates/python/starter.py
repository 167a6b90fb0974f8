"""A bot for {{name}}. Copy this file, and change choose().

Try it with: liga match mybot.py house:random --game {{name}}
"""
import os
import random
import sys

# Random numbers start from the seed in the match's log, so that a match can be repeated.
random.seed(os.environ.get("LIGA_SEED"))


def choose(row: list[int]) -> str:
    """Returns "left" to take the first card of the row, or "right" to take the last."""
    return "left" if row[0] >= 5 else "right"


def main() -> None:
    # Each turn brings one line with the cards that are left.
    for line in sys.stdin:
        row = [int(word) for word in line.split()]
        # flush sends the line at once. Print anything else with file=sys.stderr.
        print(choose(row), flush=True)


if __name__ == "__main__":
    main()
