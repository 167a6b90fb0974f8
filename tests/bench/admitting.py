"""A class that uploads at once, against compiling its programs one after another."""
import json
import statistics
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import CORES, liga, report, seconds, serving

PUPILS = 30
SOURCE = """#include <bits/stdc++.h>
using namespace std;
int main() {
  long chips, time, low, middle, top, stake, theirs;
  cin >> chips >> time;
  map<long, long> seen;
  while (cin >> low >> middle >> top >> stake >> chips >> theirs >> time)
    cout << stake << ' ' << (++seen[top] + %d) %% 7 << endl;
}
"""


def uploads():
    Path("pupil.cpp").write_text(SOURCE % 0)
    compiler = ("g++", "-std=gnu++17", "-O2", "-static", "pupil.cpp", "-o", "pupil")
    in_turn = PUPILS * statistics.median(seconds(*compiler, cores=CORES) for _ in range(5))
    liga("check", "pupil.cpp")  # The header is precompiled once for the life of a host.
    with serving("--data=lesson") as (_, port), ThreadPoolExecutor(PUPILS) as pool:
        def call(path, body=None, token=""):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            with urllib.request.urlopen(urllib.request.Request(f"http://127.0.0.1:{port}/api/v1{path}", body,
                                                               headers)) as answer:
                return json.load(answer)

        def send(number):
            source = SOURCE % (time.time_ns() % 10**12 + number)
            return call("/leagues/blef/submissions?filename=a.cpp", source.encode(), tokens[number])["id"]

        accounts = [{"name": f"pupil{number}", "password": "correct horse"} for number in range(PUPILS)]
        tokens = [call("/accounts", json.dumps(account).encode())["token"] for account in accounts]
        began = time.perf_counter()
        sent = list(pool.map(send, range(PUPILS)))
        promises = []
        while waiting := [each for each in call("/queue")["submissions"] if each["id"] in sent]:
            promises.append((time.perf_counter(), max(each["seconds_left"] for each in waiting)))
            time.sleep(0.1)
        ended = time.perf_counter()
        if any(call(f"/submissions/{each}", token=token)["status"] != "admitted" for each, token in zip(sent, tokens)):
            sys.exit("an upload was not admitted")
    report("Thirty uploads at once, against g++ in turn", (ended - began) / in_turn, "times", at_most=0.35,
           note=f"{ended - began:.1f} s against {in_turn:.1f} s")
    # The estimate is in whole seconds, so the last few say nothing of it.
    errors = [abs(promise / (ended - when) - 1) for when, promise in promises if ended - when > 3]
    report("The queue's estimate of the last verdict, at its worst", 100 * max(errors, default=0), "% off", at_most=50)
