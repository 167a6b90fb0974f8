"""Plays any column that has room."""
import os
import random
import sys

random.seed(os.environ.get("LIGA_SEED"))

for line in sys.stdin:
    print(random.choice([column + 1 for column in range(7) if line[column] == "."]), flush=True)
