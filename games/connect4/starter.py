"""A bot for Connect Four. Copy this file, and change choose().

Try it with: liga match mybot.py house:random --game connect4
"""
import os
import random
import sys

# Random numbers start from the seed in the match's log, so that a match can be repeated.
random.seed(os.environ.get("LIGA_SEED"))


def choose(board: list[str]) -> int:
    """Returns a column from 1 to 7 that has room.

    board[0] is the top row and board[5] the bottom one. A cell is "x" (yours), "o" (your opponent's) or "." (empty).
    """
    with_room = [column for column in (4, 3, 5, 2, 6, 1, 7) if board[0][column - 1] == "."]
    return with_room[0]


def main() -> None:
    # Each turn brings one line with the six rows.
    for line in sys.stdin:
        # flush sends the line at once. Print anything else with file=sys.stderr.
        print(choose(line.split()), flush=True)


if __name__ == "__main__":
    main()
