import sys

for _ in sys.stdin:
    print("yes", flush=True)
