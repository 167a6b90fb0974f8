"""Builds Liga inside the roots: the work tree, the last release, and the work tree for ARM."""
import functools
import shutil
import subprocess

from roots import PROJECT, listed_packages, make_root, run_in

RELEASE = "a27307aded6aaf4c64112604a5693f79ca8b3375"


def build_root(release):
    """Debian 13's root also runs the tests."""
    lists = ("build", "package", "test", "node") if release == 13 else ("build", "package")
    extra = ["git", "ca-certificates"] if release == 13 else ["git"]
    return make_root(f"build-{release}", release, listed_packages(release, *lists) + extra)


def copy_work_tree(folder):
    """Makes `folder` hold the project's files. They keep their times, so an earlier build there stays of use."""
    listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=PROJECT, text=True)
    names = [name for name in listed.split("\0") if (PROJECT / name).is_file()]
    for top in {name.split("/")[0] for name in names if "/" in name}:
        shutil.rmtree(folder / top, ignore_errors=True)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(PROJECT / name, folder / name)


@functools.cache
def package_of_work_tree(release):
    root = build_root(release)
    copy_work_tree(root / "src/liga")
    run_in(root, "cd /src/liga && ./run package >/dev/null")
    return next(root.glob("src/liga/build/package/*.deb"))


def package_of_release(release):
    root = build_root(release)
    folder = root / "src/release"
    if not any(folder.glob("build/package/*.deb")):
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=PROJECT)
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        run_in(root, "cd /src/release && ./run package >/dev/null")
    return next(folder.glob("build/package/*.deb"))


def dependencies_of(package):
    """The names of the packages that a Debian package needs."""
    field = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    return [each.split()[0].split(":")[0] for each in field.split(",")]


def program_for_arm():
    """Compiles for arm64 with Debian 13's cross compiler, since its own would take an hour under emulation."""
    headers_only = ("libcli11-dev", "libeigen3-dev", "libkainjow-mustache-dev")
    packages = [
        f"{name}:arm64" if name.startswith("lib") and name.endswith("-dev") and name not in headers_only else name
        for name in listed_packages(13, "build")
    ]
    root = make_root("build-13-for-arm64", 13, packages + ["g++-aarch64-linux-gnu", "pkgconf:arm64"], "amd64,arm64")
    copy_work_tree(root / "src/liga")
    run_in(
        root,
        """cd /src/liga && cmake -S . -B build -G Ninja --log-level=WARNING -DLIGA_WERROR=ON \\
             -DCMAKE_SYSTEM_NAME=Linux \\
             -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DMOLD= \\
             -DPKG_CONFIG_EXECUTABLE=/usr/bin/aarch64-linux-gnu-pkgconf
           cmake --build build --parallel "$(nproc)" --target liga""",
    )
    return root / "src/liga/build/liga"
