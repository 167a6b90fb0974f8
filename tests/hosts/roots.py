"""Debian systems in folders: making one with mmdebstrap, and running a command inside it."""
import hashlib
import shlex
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
WORK = PROJECT / "build-hosts"
SUITES = {12: "bookworm", 13: "trixie"}


def listed_packages(release, *lists):
    """The packages of config/packages/LIST.txt, by their names in that release of Debian."""
    names = []
    for name in lists:
        for line in (PROJECT / f"config/packages/{name}.txt").read_text().splitlines():
            if not line.startswith("#"):
                usual, *others = line.split()
                names.append(dict(each.split("=") for each in others).get(f"debian-{release}", usual))
    return [name for name in names if name]


@contextmanager
def emulating_arm():
    """Lets arm64 programs run meanwhile, on a host where no service has registered QEMU for them."""
    registry = Path("/proc/sys/fs/binfmt_misc")
    with ExitStack() as undo:
        if not registry.is_mount():
            subprocess.run(["mount", "-t", "binfmt_misc", "binfmt_misc", registry], check=True)
            undo.callback(subprocess.run, ["umount", registry], check=True)
        if not (entry := registry / "qemu-aarch64").exists():
            (registry / "register").write_text(Path("/usr/lib/binfmt.d/qemu-aarch64.conf").read_text().strip())
            undo.callback(entry.write_text, "-1")
        yield


def make_root(name, release, packages, architectures="amd64"):
    """The folder of a system with those packages. It is kept until the list changes."""
    command = [
        "mmdebstrap",
        "--quiet",
        "--variant=apt",
        f"--architectures={architectures}",
        f"--include={','.join(sorted(set(packages)))}",
        "--dpkgopt=force-unsafe-io",
        SUITES[release],
    ]
    root, stamp = WORK / name, WORK / f"{name}.made"
    recipe = hashlib.sha256(" ".join(command).encode()).hexdigest()
    if not stamp.exists() or stamp.read_text() != recipe:
        print(f"Making {name}", flush=True)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(root, ignore_errors=True)
        WORK.mkdir(exist_ok=True)
        subprocess.run(["unshare", "--mount", *command, root], check=True)
        stamp.write_text(recipe)
    return root


def run_in(root, script, **options):
    """Runs a shell script with `root` as its root. The mounts are private, and end with the script.

    The folder is moved over the real root, because the kernel lets no process in a plain chroot make a user namespace.
    """
    enter = f"""
        mount --rbind {shlex.quote(str(root))} {shlex.quote(str(root))} && cd {shlex.quote(str(root))} &&
        for each in proc sys dev; do mount --rbind /$each $each; done && cp /etc/hosts /etc/resolv.conf etc/ &&
        mount --move . / && exec chroot . sh -ec "$0"
    """
    environment = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root", "LANG": "C.UTF-8"}
    options = {"env": environment, "check": True, **options}
    return subprocess.run(["unshare", "--mount", "sh", "-c", enter, script], **options)
