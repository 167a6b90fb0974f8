"""Bids any card that it holds."""
import os
import random
import sys

random.seed(os.environ.get("LIGA_SEED"))

players, cards = map(int, input().split())
hand = random.sample(range(1, cards + 1), cards)
for line in sys.stdin:
    print(hand.pop(), flush=True)
