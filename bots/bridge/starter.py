"""A bot for simpelBridge. Copy this file, and change bid() and play().

Try it with: liga match mybot.py house:count-thumb --game bridge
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


def bid(cards: list[str]) -> str:
    """A card is its rank and its suit, such as Th. A bid is the tricks and the trumps, such as 7h."""
    suits = [card[1] for card in cards]
    longest = max("cdhs", key=suits.count)
    return f"{suits.count(longest) - 1}{longest}"


def play(moves: list[str], wants_tricks: bool) -> str:
    """Within a suit, the moves come from low to high."""
    return moves[-1] if wants_tricks else moves[0]


seat, exact, over, under = (int(next(words)) for _ in range(4))
for time_left_ms in words:
    contract, we_bid, made = next(words), next(words) == "1", int(next(words))
    hand, partner, trick, gone, leaders, moves = (read_list() for _ in range(6))
    print(bid(hand + partner) if contract == "-" else play(moves, made < int(contract[:-1])), flush=True)
