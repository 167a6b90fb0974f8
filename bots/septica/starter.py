"""A bot for Septica. Copy this file, and change choose().

Try it with: liga match mybot.py house:classic --game septica
"""
import os
import random
import sys

# Random numbers start from the seed in the match's log, so that a match can be repeated.
random.seed(os.environ.get("LIGA_SEED"))

words = (word for line in sys.stdin for word in line.split())


def read_list() -> list[str]:
    """A count, then that many words."""
    return [next(words) for _ in range(int(next(words)))]


def choose(trick: list[str], moves: list[str], we_hold_it: bool) -> str:
    """A card is its rank and its suit, such as 7h or Ts. Give one of `moves`."""
    if not we_hold_it and any(card[0] in "TA" for card in trick):
        for move in moves:
            if move[0] in ("7", trick[0][0]):
                return move
    return moves[0]  # stop, or the lowest card


seat, seats, sides, laps_are_free = (int(next(words)) for _ in range(4))
for time_left_ms in words:
    holder = int(next(words))
    hand, trick, gone, points, moves = (read_list() for _ in range(5))
    print(choose(trick, moves, holder % sides == seat % sides), flush=True)
