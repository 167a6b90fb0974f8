"""Runs inside a virtual machine, as root, at each boot. The project's files and the packages are in /mnt."""
import subprocess
import time
import traceback
from pathlib import Path

import guest_container
import guest_service
import guest_user

REBOOT = None
PROGRESS = Path("/var/lib/checks-done")
NO_NAMESPACES = [
    guest_user.install_the_package,
    guest_user.a_unit_with_restricted_namespaces_uses_landlock_and_its_cgroup,
    guest_user.a_login_plays_with_user_namespaces_switched_off,
]
DEBIAN = [
    guest_service.the_release_serves_a_league,
    guest_service.an_upgrade_keeps_the_league_and_the_service,
    REBOOT,
    guest_service.the_service_is_back_after_a_reboot,
    guest_service.the_service_limits_memory_with_its_cgroup,
    guest_service.the_workers_unit_plays,
    guest_service.a_unit_without_delegate_keeps_its_cgroup,
    guest_user.a_login_plays_with_namespaces,
    guest_user.clocks_are_fair_when_a_unit_and_its_slice_are_both_throttled,
    guest_user.a_crash_is_explained_with_ubuntus_address_randomness,
]
CHECKS = {
    "debian-12": DEBIAN,
    "debian-13": [guest_service.an_administrator_has_a_profile_of_their_own, *DEBIAN,
                  guest_service.the_packages_profile_is_loaded_too],
    "no-namespaces-12": NO_NAMESPACES,
    "no-namespaces-13": [*NO_NAMESPACES, guest_user.a_login_plays_with_namespaces_denied_by_apparmor],
    "container": [
        guest_container.compose_serves_a_league,
        guest_container.the_container_stops_cleanly_and_keeps_its_data,
        guest_container.slots_and_clocks_follow_a_share_of_the_processors,
        guest_container.isolation_holds_in_a_default_container,
    ],
    "arm64": [guest_user.install_the_program, guest_user.the_fingerprint_is_the_same,
              guest_user.isolation_holds_both_ways],
}


def main():
    name = Path("/mnt/name").read_text()
    done = PROGRESS.read_text().split() if PROGRESS.exists() else []
    print("\nLinux", *subprocess.check_output(["uname", "-rm"], text=True).split())
    for check in CHECKS[name][len(done):]:
        if check is REBOOT:
            PROGRESS.write_text(" ".join([*done, "ok"]))
            return "reboot"
        began = time.monotonic()
        try:
            check()
            done.append("ok")
        except Exception:
            traceback.print_exc()
            done.append("FAILED")
        print(f"{done[-1]} {check.__name__.replace('_', ' ')} ({time.monotonic() - began:.0f} s)")
    if "FAILED" not in done:
        print(f"All checks of {name} hold.")
    return "poweroff"


if __name__ == "__main__":
    subprocess.run(["systemctl", main()], check=True)
