"""Runs a command under bubblewrap, which shows it the system's programs and the files we name."""

import json
import os
import resource
import shutil
import subprocess
import sys
from enum import Enum, auto
from functools import cache
from pathlib import Path

from pinchpoint.errors import SetupError

_MEMORY_CAP_BYTES = 4 << 30
_TMP_CAP_BYTES = 1 << 30
_PROBE_DEADLINE_S = 20

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
# Distributions keep the JDK's settings and trusted certificates outside its folder.
_JAVA_SETTINGS = ("java*", ".java", "ssl/certs", "crypto-policies", "pki/ca-trust")
_NAME_SERVICE = ("/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf")
# Apps spell these paths out. `Storage.java` makes their targets at each start.
_PHONE_PATHS = {
    "/tmp/phone/data": ("/data/data", "/data/user/0"),
    "/tmp/phone/sdcard": ("/sdcard", "/mnt/sdcard", "/storage/emulated/0"),
}
# Both are kept in memory, with no limit on their size. This must follow every mount.
_SEAL = ("--remount-ro", "/dev", "--remount-ro", "/")


class Isolation(Enum):
    FULL = auto()
    NETWORK_ALLOWED = auto()
    NONE = auto()


def check_isolation(isolation: Isolation) -> None:
    """Refuses to go on where the app could not be confined as asked."""
    remedy = "or pass --no-sandbox if you trust this app"
    if sys.platform != "linux":
        raise SetupError("the desktop device needs Linux; run this on a Linux machine")
    if isolation is Isolation.NONE:
        return
    if shutil.which("bwrap") is None:
        raise SetupError(f"the sandbox is missing; run: sudo apt-get install bubblewrap, {remedy}")
    trial = subprocess.run(
        [*_bubblewrap(isolation), "true"], capture_output=True, text=True, timeout=_PROBE_DEADLINE_S
    )
    if trial.returncode != 0:
        raise SetupError(
            f"the sandbox cannot start ({trial.stderr.strip()}); "
            f"allow unprivileged user namespaces, {remedy}"
        )


def is_shown(path: Path) -> bool:
    """Whether every app can see this file or folder."""
    return any(path.resolve().is_relative_to(Path(each).resolve()) for each in _SYSTEM)


class Sandbox:
    """Collects what one process may see, then starts it."""

    def __init__(self, isolation: Isolation, scratch: Path) -> None:
        self.isolation = isolation
        self._scratch = scratch
        self._mounts: list[str] = []

    @property
    def tmp(self) -> Path:
        return self._scratch if self.isolation is Isolation.NONE else Path("/tmp")

    def share(self, path: Path, name: str, *, writable: bool = False) -> Path:
        """Shows a file or folder to the process. Returns its path there, which hides ours."""
        if self.isolation is Isolation.NONE:
            return path.resolve()
        inside = Path("/pinchpoint", name)
        self._mounts += ["--bind" if writable else "--ro-bind", str(path.resolve()), str(inside)]
        return inside

    def share_in_place(self, folder: Path) -> None:
        """For a program whose files link to each other, or that Frida must find by its path."""
        self._mounts += ["--ro-bind", str(folder), str(folder)]

    def start(self, command: list[str]) -> tuple[subprocess.Popen[bytes], int]:
        """Returns the child and the command's own pid as seen from outside.

        Call this on the main thread: the sandbox dies with the thread that started it.
        """
        if self.isolation is Isolation.NONE:
            child = self._spawn(command)
            return child, child.pid
        info_read, info_write = os.pipe()
        with os.fdopen(info_read, "rb") as info:
            try:
                options = [*self._mounts, *_SEAL, "--as-pid-1", "--info-fd", str(info_write)]
                child = self._spawn([*_bubblewrap(self.isolation), *options, *command], info_write)
            finally:
                os.close(info_write)
            report = info.read()
        if not report:
            complaint = child.communicate(timeout=_PROBE_DEADLINE_S)[1].decode(errors="replace")
            raise SetupError(f"the sandbox cannot start: {complaint.strip()}")
        pid: int = json.loads(report)["child-pid"]
        resource.prlimit(pid, resource.RLIMIT_DATA, (_MEMORY_CAP_BYTES, _MEMORY_CAP_BYTES))
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (_TMP_CAP_BYTES, _TMP_CAP_BYTES))
        return child, pid

    def _spawn(self, command: list[str], *inherited: int) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self._scratch,
            env={"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "HOME": str(self.tmp)},
            pass_fds=inherited,
            # Ctrl-C is for us alone, so that the run can end in order.
            start_new_session=True,
        )


def _bubblewrap(isolation: Isolation) -> list[str]:
    readable = [
        *_SYSTEM,
        *(str(path) for name in _JAVA_SETTINGS for path in Path("/etc").glob(name)),
    ]
    command = [str(shutil.which("bwrap")), "--unshare-all", "--die-with-parent", "--new-session"]
    command += ["--cap-drop", "ALL", "--hostname", "localhost"]
    if isolation is Isolation.NETWORK_ALLOWED:
        command += ["--share-net"]
        readable += _NAME_SERVICE
    for path in readable:
        command += ["--ro-bind-try", path, path]
    for target, paths in _PHONE_PATHS.items():
        command += [word for path in paths for word in ("--symlink", target, path)]
    size = ["--size", str(_TMP_CAP_BYTES)] if _can_cap_tmpfs() else []
    command += ["--proc", "/proc", "--dev", "/dev", *size, "--tmpfs", "/tmp", "--chdir", "/tmp"]
    # As root, these would otherwise be a way to change the kernel's settings.
    return [*command, "--ro-bind", "/proc/sys", "/proc/sys"]


@cache
def _can_cap_tmpfs() -> bool:
    usage = subprocess.run(["bwrap", "--help"], capture_output=True, timeout=_PROBE_DEADLINE_S)
    return b"--size" in usage.stdout
