"""A bot for Blef. Copy this file, and change choose().

Try it with: liga match mybot.py house:timid
"""
import os
import random
import sys

# Random numbers start from the seed in the match's log, so that a match can be repeated.
random.seed(os.environ.get("LIGA_SEED"))


def choose(low: int, middle: int, top: int, stake: int) -> tuple[int, int]:
    """Returns the bid (at least the stake), and how much more you would add if your opponent bid more.

    The cards come in rising order, each from 1 to 8.
    """
    three = low == top
    straight = middle == low + 1 and top == middle + 1
    pair = low == middle or middle == top

    if three or straight:
        return 3 * stake, 20 * stake
    if pair:
        return 2 * stake, 2 * stake
    return stake, 0


def main() -> None:
    # Once: the chips that each bot starts with, and its milliseconds for the whole match.
    chips, time_ms = map(int, input().split())

    # Then seven numbers for each deal.
    for line in sys.stdin:
        low, middle, top, stake, my_chips, their_chips, time_left_ms = map(int, line.split())
        bid, more = choose(low, middle, top, stake)
        # flush sends the line at once. Print anything else with file=sys.stderr.
        print(bid, more, flush=True)


if __name__ == "__main__":
    main()
