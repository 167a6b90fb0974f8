"""Virtual machines: a disk made from a root, booted under QEMU's software emulation with no network."""
import shutil
import subprocess

from roots import WORK, make_root, run_in

SYSTEM = [
    "apparmor", "dbus", "dbus-user-session", "initramfs-tools", "libpam-systemd", "procps", "systemd-sysv", "udev",
]
EMULATORS = {
    "amd64": ["qemu-system-x86_64", "-machine", "q35", "-cpu", "Nehalem"],
    "arm64": ["qemu-system-aarch64", "-machine", "virt", "-cpu", "cortex-a57"],
}
CONSOLES = {"amd64": "ttyS0", "arm64": "ttyAMA0"}
LONGEST_RUN = 3600
# The guest's own checks come on a second disk, so that the first can be kept.
UNIT = """[Unit]
After=multi-user.target
[Service]
Type=exec
ExecStart=sh -c 'mount -o ro /dev/vdb /mnt && exec python3 -B -u /mnt/tests/hosts/guest.py'
StandardOutput=tty
TTYPath=/dev/console
Environment=LANG=C.UTF-8 HOME=/root
FailureAction=poweroff-force
[Install]
WantedBy=multi-user.target
"""


def make_disk(folder, disk, spare_gib):
    used_kib = int(subprocess.check_output(["du", "-sk", folder]).split()[0])
    disk.unlink(missing_ok=True)
    size = f"{used_kib * 5 // 4 + spare_gib * 2**20}k"
    subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", folder, disk, size], check=True, stdout=subprocess.DEVNULL)


class Machine:
    def __init__(self, release, packages, architecture="amd64"):
        self.architecture = architecture
        name = f"debian-{release}-{architecture}"
        self.root = make_root(name, release, [*SYSTEM, f"linux-image-cloud-{architecture}", *packages], architecture)
        self.disk = WORK / f"{name}.disk"
        if not self.disk.exists() or self.disk.stat().st_mtime < (WORK / f"{name}.made").stat().st_mtime:
            (self.root / "etc/systemd/system/checks.service").write_text(UNIT)
            (self.root / "etc/fstab").write_text("/dev/vda / ext4 defaults 0 0\n")
            run_in(self.root, "systemctl -q enable checks.service; systemctl -q mask serial-getty@.service")
            (self.root / "etc/hosts").write_text("127.0.0.1 localhost\n")
            make_disk(self.root, self.disk, 4)

    def run(self, name, payload, more_disks=()):
        """Boots until the guest powers off. Returns whether guest.py said that all its checks of `name` held."""
        (payload / "name").write_text(name)
        disks = [self.disk, WORK / f"{name}.payload", *more_disks]
        make_disk(payload, disks[1], 1)
        shutil.rmtree(payload)
        command = [
            *EMULATORS[self.architecture], "-accel", "tcg,thread=multi", "-smp", "2", "-m", "3G",
            "-nic", "none", "-display", "none", "-monitor", "none", "-serial", "stdio", "-snapshot",
            "-kernel", max(self.root.glob("boot/vmlinuz-*")), "-initrd", max(self.root.glob("boot/initrd.img-*")),
            "-append", f"root=/dev/vda console={CONSOLES[self.architecture]} quiet loglevel=2 panic=0 mitigations=off",
        ]
        for disk in disks:
            command += ["-drive", f"file={disk},format=raw,if=virtio,cache=unsafe"]
        log = WORK / f"{name}.log"
        with log.open("wb") as output:
            subprocess.run(["timeout", str(LONGEST_RUN), *command], stdin=subprocess.DEVNULL, stdout=output)
        disks[1].unlink()
        lines = log.read_text(errors="replace").splitlines()
        print(*(f"  {line}" for line in lines if line.startswith(("ok ", "FAILED "))), sep="\n", flush=True)
        return f"All checks of {name} hold." in lines
