"""Bids one or two more than a prize is worth. It gives up the greatest prizes, for which it has no such card."""
import random
import sys

players, cards = map(int, input().split())
extra = random.choice((1, 2))
for line in sys.stdin:
    prize = int(line.split()[0])
    print((prize - 1 + extra) % cards + 1, flush=True)
