"""What the checks inside a virtual machine share."""
import json
import subprocess
import time
import urllib.request

STARTERS = "/mnt/bots/blef"
# For each answer it starts a thread that works for 20 ms. The kernel forgets how long an ended thread had waited.
THINKER = """#include <pthread.h>
#include <stdio.h>
#include <time.h>
void* think(void* nothing) { for (clock_t end = clock() + 20000; clock() < end;) {} return nothing; }
int main(void) {
  char line[99];
  pthread_t thread;
  for (fgets(line, 99, stdin); fgets(line, 99, stdin); puts("1 0"), fflush(stdout))
    pthread_create(&thread, 0, think, 0), pthread_join(thread, 0);
}
"""


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == status, f"{command}: status {done.returncode}\n{done.stdout[-6000:]}{done.stderr[-6000:]}"
    return done.stdout


def json_of(*command):
    return json.loads(run(*command, "--json"))


def expect(found, wanted):
    assert found == wanted, f"found {found!r}, wanted {wanted!r}"


def wait_for(condition, what, seconds=300):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited too long for {what}"
        time.sleep(1)
    return value


def page(path):
    """The page of the site on this machine, or None while there is none."""
    try:
        with urllib.request.urlopen(f"http://127.0.0.1:8080{path}", timeout=30) as answer:
            return answer.read().decode()
    except OSError:
        return None


def enter_bots(liga, starters=STARTERS):
    """`liga` is the command that runs Liga, as a list."""
    run(*liga, "league", "set", "deals=50", "time_ms=10000")
    run(*liga, "submit", "Ala", f"{starters}/starter.c")
    run(*liga, "submit", "Ola", f"{starters}/starter.py")


def expect_round(liga, confinement):
    """Plays a round, and returns its matches."""
    run(*liga, "round", "start", "--repeat", 2)
    every = json_of(*liga, "matches")
    matches = [match for match in every if match["round"] == max(each["round"] or 0 for each in every)]
    expect([(match["deals"], match["faults"], match["confinement"]) for match in matches],
           [(50, [None, None], confinement)] * 4)
    run(*liga, "verify")
    return matches


def expect_fair_clocks(throttled_liga):
    """Plays /tmp/thinker against itself. It never sleeps, so it must be charged hardly any idle time."""
    run("gcc", "-static", "-pthread", "-xc", "-", "-o", "/tmp/thinker", input=THINKER)
    rules = [f"--set={each}" for each in ("deals=40", "time_ms=2000", "chips=10000", "stake=1", "stake_step=0")]
    for match in json_of(*throttled_liga, "match", "/tmp/thinker", "/tmp/thinker", *rules)["matches"]:
        print("charged", match["time_used_ms"], "of which idle", match["idle_ms"])
        assert match["faults"] == [None, None] and max(match["idle_ms"]) < 0.2 * 40 * 20, match


def findings_of(*liga):
    """Whether each thing that `liga doctor` looks at is present. Languages are left out, as they take minutes here."""
    folder = "/tmp/no-languages"
    names = ("c", "cpp", "python", "shell", "java", "package")
    run("install", "-D", "-m", "644", "/dev/stdin", f"{folder}/languages.jsonc", input=json.dumps(dict.fromkeys(names)))
    report = json_of(*liga, "doctor", "--data", folder)
    return {check["name"]: check["status"] == "present" for check in report["checks"]}


def expect_tests(prefix, *names, build="/usr/bin", project="/mnt"):
    """Runs end-to-end tests on the installed program, none of which may be skipped."""
    script = f"cd {project}/tests/e2e && LIGA_BUILD={build} python3 -B -m unittest {' '.join(names)} 2>&1"
    said = run(*prefix, "sh", "-c", script)
    assert said.rstrip().endswith("\nOK"), said
