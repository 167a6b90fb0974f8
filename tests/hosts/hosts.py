"""Tries Liga on real systems. Usage: hosts.py [NAME]...

It needs root, and keeps its systems, builds and logs in build-hosts. Only making them uses the network.
"""
import os
import shutil
import subprocess
import sys
import time

from image import disk_with_image
from machines import Machine
from packages import (build_root, copy_work_tree, dependencies_of, package_of_release, package_of_work_tree,
                      program_for_arm)
from roots import WORK, emulating_arm, run_in

CONTAINER_TOOLS = ["aardvark-dns", "netavark", "nftables", "podman", "podman-compose", "curl"]


def payload_with(name, **files):
    folder = WORK / f"{name}.files"
    shutil.rmtree(folder, ignore_errors=True)
    copy_work_tree(folder)
    for each, source in files.items():
        shutil.copy(source, folder / each)
    return folder


def debian(release):
    needed = dependencies_of(package_of_work_tree(release)) + dependencies_of(package_of_release(release))
    return Machine(release, needed + ["nats-server"] + (CONTAINER_TOOLS if release == 13 else []))


def try_debian(name, release):
    machine = debian(release)
    payload = payload_with(name, **{"new.deb": package_of_work_tree(release), "old.deb": package_of_release(release)})
    return machine.run(name, payload, [disk_with_image()] if name == "container" else [])


def try_arm(name):
    with emulating_arm():
        machine = Machine(13, dependencies_of(package_of_work_tree(13)), "arm64")
        program = program_for_arm()
    return machine.run(name, payload_with(name, liga=program))


def try_tests(name):
    """The whole suite, with Debian 13's compiler, Python and JDK, on this machine's kernel."""
    root = build_root(13)
    copy_work_tree(root / "src/liga")
    # npm fetches the browser's driver through this machine's network, so it must trust what this machine trusts.
    shutil.copy("/etc/ssl/certs/ca-certificates.crt", root / "etc/ssl/certs")
    with (WORK / f"{name}.log").open("w") as log:
        return run_in(root, "cd /src/liga && CI=true ./run test 2>&1", stdout=log, check=False).returncode == 0


TRIALS = {
    "debian-12": lambda name: try_debian(name, 12),
    "debian-13": lambda name: try_debian(name, 13),
    "no-namespaces-12": lambda name: try_debian(name, 12),
    "no-namespaces-13": lambda name: try_debian(name, 13),
    "container": lambda name: try_debian(name, 13),
    "arm64": try_arm,
    "tests-13": try_tests,
}


def main(names):
    if os.geteuid() != 0:
        sys.exit("./run hosts makes whole systems, so it needs root.")
    if unknown := set(names) - set(TRIALS):
        sys.exit(f"There is no trial named {', '.join(unknown)}. They are {', '.join(TRIALS)}.")
    failed = []
    for name in names or TRIALS:
        print(name, flush=True)
        began = time.monotonic()
        try:
            has_passed = TRIALS[name](name)
        except subprocess.CalledProcessError as error:
            print(error, flush=True)
            has_passed = False
        print(f"{name} {'passed' if has_passed else 'FAILED'} in {time.monotonic() - began:.0f} s", flush=True)
        failed += [] if has_passed else [f"{WORK.name}/{name}.log"]
    if failed:
        sys.exit(f"See {', '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
