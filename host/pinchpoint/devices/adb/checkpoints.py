"""Saves and restores an app's private files, which only root or a debuggable app's user can."""

from typing import Self

from pinchpoint.devices.adb.packages import Package
from pinchpoint.devices.adb.phone import SCRATCH
from pinchpoint.errors import DeviceError

_TRANSFER_S = 300
# The probes count the whole run, and the last two are the system's.
_LEFT_OUT = " ".join(f"--exclude=./{name}" for name in ("pinchpoint", "code_cache", "lib"))


class Checkpoints:
    """They stay on the phone until the run ends, where only the shell can read them."""

    def __init__(self, package: Package, *, as_root: bool) -> None:
        self._package = package
        self._as_root = as_root
        self._saved: set[int] = set()

    @classmethod
    async def of(cls, package: Package) -> Self | None:
        """None if the files are out of reach. This never makes the phone prompt for root."""
        if await package.is_debuggable():
            return cls(package, as_root=False)
        return cls(package, as_root=True) if await package.phone.has_root_unasked() else None

    async def save(self, number: int) -> None:
        """The app must be stopped."""
        file = self._file(number)
        self._package.phone.run_on_exit("rm", "-f", file)
        pack = await self._package.inside(f"tar -cf - {_LEFT_OUT} -C {self._package.folder} .")
        # Through a pipe, since SELinux may keep the app's user from a file of the shell's.
        await self._run(f"umask 077; set -o pipefail; {pack} | cat > {file}", "saved")
        self._saved.add(number)

    async def restore(self, number: int) -> None:
        """The app must be stopped, and cleared."""
        if number not in self._saved:
            raise DeviceError(f"the device has no checkpoint {number}")
        folder = self._package.folder
        # What root unpacks would lack the app's SELinux label.
        relabel = f" && restorecon -RD {folder}" * self._as_root
        unpack = await self._package.inside(f"tar -xf - -C {folder}{relabel}")
        await self._run(f"cat {self._file(number)} | {unpack}", "restored")

    def _file(self, number: int) -> str:
        return f"{SCRATCH}checkpoint-{number}.tar"

    async def _run(self, line: str, verb: str) -> None:
        done = await self._package.phone.link.script(line, _TRANSFER_S)
        if done.status != 0:
            raise DeviceError(f"the app's data could not be {verb} ({done.reason})")
