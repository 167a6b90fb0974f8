"""Checks of the container image, under Podman with its default privileges. The third disk holds the built image."""
import json
import time
from pathlib import Path

from guest_support import (enter_bots, expect, expect_fair_clocks, expect_round, expect_tests, json_of, page, run,
                           wait_for)

COMPOSE = ["podman-compose", "-f", "/mnt/compose.yaml"]
CONTAINER = "liga_liga_1"
LIGA = ["podman", "exec", CONTAINER, "liga"]
ONCE = ["podman", "run", "--rm", "--network=none", "--volume", "/mnt:/mnt:ro"]


def state():
    return json.loads(run("podman", "inspect", CONTAINER))[0]["State"]


def fixtures_in_play():
    time.sleep(0.2)
    return len(json.loads(page("/api/v1/queue"))["running"])


def compose_serves_a_league():
    run("mount", "--mkdir", "/dev/vdc", "/var/lib/containers/storage")
    run(*COMPOSE, "up", "-d")
    wait_for(lambda: page("/healthz"), "the site, through the published port")
    wait_for(lambda: state()["Health"]["Status"] == "healthy", "the health check")
    status = Path(f"/proc/{state()['Pid']}/status").read_text()
    assert "\nUid:\t1000\t" in status and "\nCapEff:\t0000000000000000" in status and "\nSeccomp:\t2" in status, status
    said = run(*LIGA, "init", "--organiser", "Nowak", "--time-zone", "Europe/Warsaw")
    assert "http://localhost:8080/" in said, said
    enter_bots(LIGA, "/usr/share/liga/bots/blef")
    expect_round(LIGA, "landlock")


def the_container_stops_cleanly_and_keeps_its_data():
    table = json_of(*LIGA, "standings", "--round", 1)["rows"]
    run(*LIGA, "round", "start", "--repeat", 20, "--no-wait")
    time.sleep(5)
    run(*COMPOSE, "stop")
    expect((state()["Status"], state()["ExitCode"]), ("exited", 0))
    run(*COMPOSE, "down")
    run(*COMPOSE, "up", "-d")
    wait_for(lambda: page("/healthz"), "the site")
    expect(json_of(*LIGA, "standings", "--round", 1)["rows"], table)
    wait_for(lambda: len(json_of(*LIGA, "matches", "--round", 2)) == 40, "the round that was cut short", 900)
    run(*LIGA, "verify")
    run(*COMPOSE, "down")


def slots_and_clocks_follow_a_share_of_the_processors():
    for share, slots in (("2", 2), ("1.5", 1)):
        run("podman", "run", "--detach", "--name", "shared", "--cpus", share, "-p", "8080:8080", "localhost/liga")
        wait_for(lambda: page("/healthz"), "the site")
        liga = ["podman", "exec", "shared", "liga"]
        run(*liga, "league", "set", "deals=1000", "time_ms=10000")
        for name in ("Ala", "Ola"):
            run(*liga, "submit", name, "/usr/share/liga/bots/blef/starter.py")
        run(*liga, "round", "start", "--repeat", 1000, "--no-wait")
        expect(max(wait_for(fixtures_in_play, "a fixture") for _ in range(20)), slots)
        run("podman", "rm", "--force", "shared")
    expect_fair_clocks([*ONCE, "--cpus", "0.25", "--volume", "/tmp/thinker:/tmp/thinker:ro", "localhost/liga", "liga"])


def isolation_holds_in_a_default_container():
    # The first is the image's own user, and the second is root with the capabilities that Podman gives.
    expect_tests([*ONCE, "localhost/liga"], "test_isolation.WithLandlockAsUser")
    expect_tests([*ONCE, "--user", "0", "localhost/liga"], "test_isolation.WithLandlockAsRoot")
