"""Bids any card that it holds."""
import random
import sys

players, cards = map(int, input().split())
hand = random.sample(range(1, cards + 1), cards)
for line in sys.stdin:
    print(hand.pop(), flush=True)
