"""Android's package manager, for one package.

adbutils' own `install` is avoided: it takes no splits, and on a clash it uninstalls unasked.
"""

import hashlib
import re
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pinchpoint.devices.adb.link import ShellRefused
from pinchpoint.devices.adb.phone import SCRATCH, Phone
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.toolchain.cache import cached, find

PACKAGE_NAME = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+", re.ASCII)

_INSTALL_S = 600
# Android 15 ends with a failing status after the second, to draw attention to the warnings.
_INSTALLED = re.compile(r"^(Success|Completed with warning)", re.MULTILINE)
_REMEDIES = {
    "NO_CERTIFICATES": "sign the APK",
    "NO_MATCHING_ABIS": "give a build for this phone's processor",
    "OLDER_SDK": "use a newer phone",
    "MISSING_SPLIT": "give the app with all its splits",
    "INSUFFICIENT_STORAGE": "free some space on the phone",
    "USER_RESTRICTED": "allow installing over USB in the developer options",
    "UPDATE_INCOMPATIBLE": "uninstall the app for all the phone's users",
}


class Package:
    def __init__(self, phone: Phone, name: str, process_names: Sequence[str] | None = None) -> None:
        """Without the manifest's `process_names`, any process of the app's user is the app's."""
        if not PACKAGE_NAME.fullmatch(name):
            raise InputError(f"Android installs no package named {name}; give another app")
        self.name = name
        self.phone = phone
        self.folder = f"/data/user/0/{name}"
        self._link = phone.link
        self._process_names = process_names

    def names_process(self, name: str) -> bool:
        return name.partition(":")[0] == self.name or name in (self._process_names or ())

    async def processes(self) -> dict[str, int]:
        """By name, the main one first. Another app may have a process of the same free name."""
        running, declared = await self.phone.processes(), self._process_names
        ours = [each for each in running if each.name.partition(":")[0] == self.name]
        others = [e for e in running if e not in ours and (declared is None or e.name in declared)]
        if others and (uid := re.search(r"^ *(?:userId|appId)=(\d+)", await self._dump(), re.M)):
            ours += (each for each in others if each.uid == int(uid[1]))
        main = declared[0] if declared else self.name
        ours.sort(key=lambda each: (each.name != main, each.name))
        return {each.name: each.pid for each in ours}

    async def inside(self, line: str) -> str:
        """The shell line that runs this one where it can reach the app's private files."""
        if await self.is_debuggable():
            return f"run-as {shlex.quote(self.name)} {line}"
        if (as_root := await self.phone.as_root(line)) is None:
            raise InputError(f"without root, only {self.name} can read its files; open it first")
        return as_root

    async def apks(self) -> dict[str, str]:
        """The SHA-256 of each installed APK by its path, the base first. Empty if there is none."""
        listing = (await self._link.attempt("pm", "path", self.name)).text
        paths = re.findall(r"^package:(/.*?)\r?$", listing, re.MULTILINE)
        return {path: (await self._link.run("sha256sum", path))[:64] for path in paths}

    async def is_known(self) -> bool:
        """Also true of an app that only another profile has, or of which only the data is left."""
        dump = await self._link.attempt("dumpsys", "package", self.name)
        return f"Package [{self.name}]" in dump.text

    async def pull(self) -> Path:
        """A folder in the cache with the installed APKs."""
        if not (apks := await self.apks()):
            raise InputError(
                f"{self.name} is neither a file nor an app on {self._link.serial}; "
                "give an APK, or a name from `adb shell pm list packages`"
            )
        digest = hashlib.sha256("".join(apks.values()).encode()).hexdigest()[:16]
        entry = Path("pulled", digest, self.name)
        if found := find(entry):
            return found
        with tempfile.TemporaryDirectory(prefix="pinchpoint-") as staging:
            for number, path in enumerate(apks):
                await self._link.pull(path, Path(staging, f"{number:04}.apk"))
            return cached(entry, partial(shutil.copytree, staging))

    async def install(self, apks: Sequence[Path]) -> None:
        """Grants the runtime permissions too, as the desktop device does, if the phone lets it."""
        old_targets = ["--bypass-low-target-sdk-block"] if self.phone.api_level >= 34 else []
        try:
            created = await self._link.run("pm", "install-create", "-t", "-g", *old_targets)
        except ShellRefused:
            created = await self._link.run("pm", "install-create", "-t", *old_targets)
        session = created.rpartition("[")[2].partition("]")[0]
        remote = f"{SCRATCH}{session}.apk"
        self.phone.run_on_exit("rm", "-f", remote)
        self.phone.on_exit(
            f"abandon the install session {session}",
            # It fails, harmlessly, once the session has been committed.
            lambda: self._link.attempt("pm", "install-abandon", session),
        )
        for number, apk in enumerate(apks):
            await self._link.push(apk, remote)
            size = str(apk.stat().st_size)
            await self._link.run(
                "pm", "install-write", "-S", size, session, f"{number}.apk", remote
            )
        await self._link.run("rm", "-f", remote)
        reply = (await self._link.attempt("pm", "install-commit", session, seconds=_INSTALL_S)).text
        if not _INSTALLED.search(reply):
            reason = reply.strip().removeprefix("Failure ")[:200]
            known = (remedy for code, remedy in _REMEDIES.items() if code in reply)
            raise InputError(
                f"{self._link.serial} refused the app {reason}; {next(known, 'try adb install')}"
            )

    async def uninstall(self) -> None:
        if await self.apks():
            await self._succeed("uninstall")

    async def clear(self) -> None:
        """Wipes the data, and with it the runtime permissions."""
        await self._succeed("clear")

    async def stop(self) -> None:
        await self._link.run("am", "force-stop", self.name)

    async def is_debuggable(self) -> bool:
        return re.search(r"^ *(pkgF|f)lags=\[.* DEBUGGABLE ", await self._dump(), re.M) is not None

    async def target_sdk(self) -> int | None:
        found = re.search(r" targetSdk=(\d{1,5})", await self._dump())
        return int(found[1]) if found else None

    async def abi(self) -> str:
        """The one that its processes use: its native libraries', or else the phone's."""
        found = re.search(r"primaryCpuAbi=(?!null)(\S+)", await self._dump())
        return found[1] if found else await self.phone.property("ro.product.cpu.abi")

    async def granted(self) -> frozenset[str]:
        """The runtime permissions that the phone's first user has given."""
        section = re.search(
            r"runtime permissions:\n((?: +\S+: granted=.*\n?)*)", await self._dump()
        )
        return frozenset(re.findall(r"(\S+): granted=true", section[1] if section else ""))

    async def permit(self, permission: str, *, granted: bool) -> None:
        """Android refuses for a permission that is no runtime one, and so nothing changes."""
        await self._link.attempt("pm", "grant" if granted else "revoke", self.name, permission)

    async def set_permissions(self, wanted: frozenset[str]) -> None:
        for permission in sorted(wanted ^ await self.granted()):
            await self.permit(permission, granted=permission in wanted)

    async def _dump(self) -> str:
        return await self._link.run("dumpsys", "package", self.name)

    async def _succeed(self, verb: str) -> None:
        if "Success" not in (reply := (await self._link.attempt("pm", verb, self.name)).text):
            raise DeviceError(f"could not {verb} {self.name}: {reply.strip()[:200]}")
