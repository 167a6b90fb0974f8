"""Checks of the Debian package and its systemd units."""
import json
from pathlib import Path

from guest_support import enter_bots, expect, expect_round, findings_of, json_of, page, run, wait_for

LIGA = ["runuser", "-u", "liga", "--", "env", "-C", "/", "LIGA_DATA=/var/lib/liga", "XDG_CACHE_HOME=/var/cache", "liga"]
CGROUP = Path("/sys/fs/cgroup/system.slice/liga.service")
TABLE = Path("/var/lib/table-before")
OWN_PROFILE = "abi <abi/4.0>,\nprofile liga /opt/liga/bin/liga flags=(unconfined) {\n  userns,\n}\n"
HOG = """#include <stdlib.h>
#include <string.h>
char* volatile kept;
int main(void) { for (;;) memset(kept = malloc(1 << 20), 1, 1 << 20); }
"""


def first_table():
    rows = json_of(*LIGA, "standings", "--round", 1)["rows"]
    return [[row["rank"], row["name"], row["points"]] for row in rows]


def property_of(unit, name):
    return run("systemctl", "show", "--value", "-p", name, unit).strip()


def an_administrator_has_a_profile_of_their_own():
    Path("/etc/apparmor.d/liga").write_text(OWN_PROFILE)
    run("apparmor_parser", "-r", "/etc/apparmor.d/liga")


def the_packages_profile_is_loaded_too():
    loaded = Path("/sys/kernel/security/apparmor/profiles").read_text().splitlines()
    expect(sorted(line.split()[0] for line in loaded if line.startswith("liga")), ["liga", "liga-package"])
    expect(Path("/etc/apparmor.d/liga").read_text(), OWN_PROFILE)
    expect(Path(f"/proc/{property_of('liga', 'MainPID')}/attr/apparmor/current").read_text().split()[0], "liga-package")


def the_release_serves_a_league():
    run("dpkg", "-i", "/mnt/old.deb")
    run(*LIGA, "init", "--organiser", "Nowak", "--time-zone", "Europe/Warsaw", "--listen", "127.0.0.1:8080")
    run("systemctl", "enable", "--now", "liga")
    wait_for(lambda: page("/healthz"), "the site")
    enter_bots(LIGA)
    run(*LIGA, "round", "start", "--repeat", 2)
    TABLE.write_text(json.dumps(first_table()))


def an_upgrade_keeps_the_league_and_the_service():
    before = property_of("liga", "MainPID")
    run("dpkg", "-i", "/mnt/new.deb")
    wait_for(lambda: property_of("liga", "MainPID") not in ("0", before) and page("/healthz"), "the new daemon")
    expect(first_table(), json.loads(TABLE.read_text()))
    expect({match["confinement"] for match in json_of(*LIGA, "matches", "--round", 1)}, {"namespaces"})
    expect_round(LIGA, "namespaces")


def the_service_is_back_after_a_reboot():
    assert "Ala" in wait_for(lambda: page("/api/v1/leagues/blef/standings"), "the site")
    expect(first_table(), json.loads(TABLE.read_text()))
    expect_round(LIGA, "namespaces")


def the_service_limits_memory_with_its_cgroup():
    daemon = property_of("liga", "MainPID")
    Path("/tmp/hog.c").write_text(HOG)
    assert "memory" in run(*LIGA, "submit", "Hog", "/tmp/hog.c", status=1)
    run("systemctl", "daemon-reload")
    expect_round(LIGA, "namespaces")
    expect((CGROUP / "cgroup.subtree_control").read_text().split(), ["memory", "pids"])
    assert daemon in (CGROUP / "referee/cgroup.procs").read_text().split()
    assert len(list(CGROUP.glob("tree-*"))) < 40, "cgroups pile up"
    expect(property_of("liga", "MainPID"), daemon)


def the_workers_unit_plays():
    run("systemctl", "stop", "nats-server")
    run("systemd-run", "--unit", "broker", "/usr/sbin/nats-server", "--jetstream", "--addr", "127.0.0.1")
    Path("/etc/liga/worker.jsonc").write_text('{"nats": "nats://127.0.0.1:4222", "jobs": 1}')
    override = Path("/run/systemd/system/liga.service.d/workers.conf")
    override.parent.mkdir(parents=True)
    override.write_text(
        "[Service]\nExecStart=\nExecStart=liga serve --data /var/lib/liga --jobs 0 --nats nats://127.0.0.1\n")
    run("systemctl", "daemon-reload")
    run("systemctl", "restart", "liga", "liga-worker")
    wait_for(lambda: page("/healthz"), "the site")
    assert all(match.get("worker") for match in expect_round(LIGA, "namespaces"))
    run("systemctl", "stop", "liga-worker", "broker")
    expect(property_of("liga-worker", "Result"), "success")


def a_unit_without_delegate_keeps_its_cgroup():
    unit = ["systemd-run", "--quiet", "--wait", "--pipe"]
    expect(findings_of(*unit, "liga")["cgroup v2"], False)
    expect(findings_of(*unit, "-p", "Delegate=yes", "liga")["cgroup v2"], True)
    expect(findings_of("systemd-run", "--quiet", "--scope", "liga")["cgroup v2"], False)
    liga = [*unit, "-E", "LIGA_DATA=/var/lib/undelegated", "liga"]
    enter_bots(liga)
    expect_round(liga, "namespaces")
