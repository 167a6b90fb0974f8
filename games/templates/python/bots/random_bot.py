"""Takes either card at random."""
import random
import sys

for line in sys.stdin:
    print(random.choice(["left", "right"]), flush=True)
