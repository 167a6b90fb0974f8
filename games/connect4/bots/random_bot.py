"""Plays any column that has room."""
import random
import sys

for line in sys.stdin:
    print(random.choice([column + 1 for column in range(7) if line[column] == "."]), flush=True)
