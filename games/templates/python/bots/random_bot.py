"""Takes either card at random."""
import os
import random
import sys

random.seed(os.environ.get("LIGA_SEED"))

for line in sys.stdin:
    print(random.choice(["left", "right"]), flush=True)
