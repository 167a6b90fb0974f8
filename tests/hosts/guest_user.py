"""Checks of Liga in an ordinary user's hands, where the host allows namespaces and where it does not."""
import shutil
from pathlib import Path

from guest_support import enter_bots, expect, expect_fair_clocks, expect_round, expect_tests, findings_of, json_of, run

CRASH = """#include <stdio.h>
int main(void) {
  volatile int cards[3];
  for (volatile int i = 0;; ++i) cards[i] = i;
}
"""
# Ubuntu lets the namespace be made, and then denies every capability in it. Others deny the namespace itself.
DENIALS = {"no-capabilities": "userns,", "no-userns": "capability, mount, umount, pivot_root,"}


def login_of(name):
    """A prefix that runs a command in a login session of a new user, through PAM."""
    run("useradd", "--create-home", name)
    return ["systemd-run", "--quiet", "--wait", "--pipe", "--uid", name, "-p", "PAMName=runuser-l",
            "--working-directory", f"/home/{name}"]


def expect_league(liga, confinement):
    enter_bots(liga)
    expect_round(liga, confinement)


def expect_holdem(liga):
    matches = json_of(*liga, "match", *["/mnt/bots/holdem/starter.py"] * 2, "--game", "holdem", "--set", "deals=5",
                      "--set", "move_ms=5000", "--set", "register_ms=20000")["matches"]
    expect([(match["deals"], match["faults"]) for match in matches], [(5, [None, None])] * 2)


def install_the_package():
    run("dpkg", "-i", "/mnt/new.deb")


def install_the_program():
    shutil.copy("/mnt/liga", "/usr/bin/liga")


def a_login_plays_with_namespaces():
    login = login_of("pupil")
    expect_league([*login, "liga"], "namespaces")
    expect(findings_of(*login, "liga")["cgroup v2"], False)
    scope = [*login, "systemd-run", "--quiet", "--user", "--scope"]
    expect(findings_of(*scope, "liga")["cgroup v2"], False)
    expect(findings_of(*scope, "-p", "Delegate=yes", "liga")["cgroup v2"], True)
    expect_tests(login, "test_isolation.WithNamespacesAsUser")


def clocks_are_fair_when_a_unit_and_its_slice_are_both_throttled():
    run("systemctl", "set-property", "--runtime", "throttled.slice", "CPUQuota=25%")
    unit = ["systemd-run", "--quiet", "--wait", "--pipe", "--slice", "throttled", "-p", "CPUQuota=25%", "-E", "HOME"]
    expect_fair_clocks([*unit, "liga"])


def a_crash_is_explained_with_ubuntus_address_randomness():
    run("sysctl", "vm.mmap_rnd_bits=32")
    for attempt in range(4):
        Path("/tmp/crash.c").write_text(CRASH + f"int attempt = {attempt};\n")
        said = run("liga", "check", "/tmp/crash.c", status=1)
        assert "it failed at crash.c:4" in said, said


def a_unit_with_restricted_namespaces_uses_landlock_and_its_cgroup():
    unit = ["systemd-run", "--quiet", "--wait", "--pipe", "-p", "RestrictNamespaces=yes", "-p", "Delegate=yes",
            "--uid", "liga", "-E", "LIGA_DATA=/var/lib/liga"]
    expect(findings_of(*unit, "liga")["cgroup v2"], True)
    expect_league([*unit, "liga"], "landlock")


def a_login_plays_with_user_namespaces_switched_off():
    login = login_of("pupil")
    run("sysctl", "user.max_user_namespaces=0")
    try:
        findings = findings_of(*login, "liga")
        expect((findings["namespaces"], findings["Landlock"]), (False, True))
        expect_league([*login, "liga"], "landlock")
        expect_holdem([*login, "liga"])
        expect_tests(login, "test_isolation.WithLandlockAsUser")
    finally:
        run("sysctl", "user.max_user_namespaces=1000")


def a_login_plays_with_namespaces_denied_by_apparmor():
    for name, allowed in DENIALS.items():
        rules = f"file, signal, ptrace, unix, network, {allowed}"
        run("apparmor_parser", "-r",
            input=f"abi <abi/4.0>,\nprofile {name} flags=(attach_disconnected) {{ {rules} }}\n")
        login = [*login_of(name), "aa-exec", "-p", name, "--"]
        expect_league([*login, "liga"], "landlock")
    expect_tests(login, "test_isolation.WithLandlockAsUser")


def the_fingerprint_is_the_same():
    expect_tests([], "test_commands.Leagues.test_the_fingerprint")


def isolation_holds_both_ways():
    expect_tests([], "test_isolation.WithNamespacesAsRoot", "test_isolation.WithLandlockAsUser")
    expect_holdem(["liga"])
