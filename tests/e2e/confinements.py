"""The four ways in which Liga can be run: with namespaces or with Landlock, as root or as an ordinary user.

Each is a mixin for support.Case. On a host that allows namespaces, Landlock's two take them away as a container does.
"""
import functools
import os
import subprocess

ORDINARY_USER = 54321 if os.geteuid() == 0 else None
NO_CAPABILITIES = "setpriv --bounding-set=-all --inh-caps=-all --ambient-caps=-all --no-new-privs"
WITHOUT_NAMESPACES = ["sh", "-c", f'echo 0 > /proc/sys/user/max_user_namespaces && exec {NO_CAPABILITIES} "$@"', "sh"]


@functools.cache
def allows_namespaces(user=None):
    own = [] if user is None and os.geteuid() == 0 else ["--map-root-user"]
    command = ["unshare", *own, "--mount", "--net", "--pid", "--fork", "--mount-proc", "true"]
    return subprocess.run(command, user=user, cwd="/", capture_output=True).returncode == 0


class NamespacesAsRoot:
    confinement = "namespaces"

    def setUp(self):
        if os.geteuid() != 0 or not allows_namespaces():
            self.skipTest("the suite is not running as a root that can make namespaces")
        super().setUp()


class NamespacesAsUser:
    confinement = "namespaces"
    user = ORDINARY_USER

    def setUp(self):
        if not allows_namespaces(self.user):
            self.skipTest("this host allows ordinary users no namespaces")
        super().setUp()


class LandlockAsRoot:
    """Root with no capability."""

    confinement = "landlock"

    def setUp(self):
        if allows_namespaces():
            self.launcher = ["unshare", "--map-root-user", *WITHOUT_NAMESPACES]
        elif os.geteuid() != 0:
            self.skipTest("the suite is not running as root")
        super().setUp()


class LandlockAsUser:
    """An ordinary user with no home folder."""

    confinement = "landlock"
    user = ORDINARY_USER

    def setUp(self):
        super().setUp()
        self.environment.update(HOME="/nonexistent", TMPDIR=str(self.home))
        if allows_namespaces(self.user):
            self.launcher = ["unshare", "--map-user=1000", "--map-group=1000", "--keep-caps", *WITHOUT_NAMESPACES]
