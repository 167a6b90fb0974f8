"""A bot for Goofspiel. Copy this file, and change choose().

Try it with: liga match mybot.py house:random --game goofspiel
"""
import os
import random
import sys

# Random numbers start from the seed in the match's log, so that a match can be repeated.
random.seed(os.environ.get("LIGA_SEED"))


def choose(prize: int, hands: list[set[int]]) -> int:
    """Returns the card to bid for this prize. hands[0] holds your cards, and the other hands are your opponents'."""
    return min(hands[0], key=lambda card: abs(card - prize))


def main() -> None:
    # The first line has the number of players, and of cards in a hand.
    players, cards = map(int, input().split())
    hands = [set(range(1, cards + 1)) for _ in range(players)]

    # Each round then brings the prize, and everyone's bid in the round before: yours first, and 0 for none.
    for line in sys.stdin:
        prize, *bids = map(int, line.split())
        for hand, bid in zip(hands, bids):
            hand.discard(bid)
        # flush sends the line at once. Print anything else with file=sys.stderr.
        print(choose(prize, hands), flush=True)


if __name__ == "__main__":
    main()
