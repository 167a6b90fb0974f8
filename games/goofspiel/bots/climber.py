"""Bids one or two more than a prize is worth. It gives up the greatest prizes, for which it has no such card."""
import os
import random
import sys

random.seed(os.environ.get("LIGA_SEED"))

players, cards = map(int, input().split())
extra = random.choice((1, 2))
for line in sys.stdin:
    prize = int(line.split()[0])
    print((prize - 1 + extra) % cards + 1, flush=True)
