"""Builds the Containerfile with Podman, on a base that mmdebstrap makes, so that no registry is needed."""
import shutil

from machines import make_disk
from packages import copy_work_tree
from roots import WORK, make_root, run_in


def disk_with_image():
    """A disk that holds Podman's storage, with the image and nothing else in it."""
    builder = make_root("podman", 13, ["podman", "buildah", "ca-certificates"])
    base = make_root("container-base", 13, ["apt"])
    copy_work_tree(builder / "src/liga")
    if not (builder / "src/base").exists():
        shutil.copytree(base, builder / "src/base", symlinks=True,
                        ignore=lambda folder, _: ["dev"] * (folder == str(base)))
        run_in(builder, "tar -cC /src/base . | podman import --quiet - docker.io/library/debian:13-slim")
    run_in(
        builder,
        """cd /src/liga && buildah build --quiet --layers --isolation chroot --pull=never --tag localhost/liga \\
             --ulimit nofile=4096:4096 --ulimit nproc=4096:4096 .
           rm -rf /src/storage &&
           buildah push --quiet localhost/liga 'containers-storage:[overlay@/src/storage]localhost/liga'
           # A build that was interrupted leaves a working container, which would keep its layers in use.
           buildah rm --all >/dev/null && buildah rmi --prune >/dev/null""",
    )
    make_disk(builder / "src/storage", WORK / "image.disk", 2)
    return WORK / "image.disk"
