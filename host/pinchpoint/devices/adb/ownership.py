"""Tells an app that a run has installed, and could not remove, from one of the phone's owner.

Android gives each installation a folder with a random name, so a note of the APKs' paths and
hashes fits no later installation, not even of the same build.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
import platformdirs

from pinchpoint.devices.adb.packages import Package

Owner = Literal["nobody", "us", "user"]


async def owner_of(package: Package) -> Owner:
    """The user also owns an app that is in another profile, or was removed with its data kept."""
    if not (apks := await package.apks()):
        return "user" if await package.is_known() else "nobody"
    with suppress(OSError):
        if _note_on(package).read_bytes() == msgspec.json.encode(apks):
            return "us"
    return "user"


async def note_as_ours(package: Package) -> None:
    apks = await package.apks()
    with suppress(OSError):  # Without the note, a leftover is taken for the user's.
        _note_on(package).parent.mkdir(parents=True, exist_ok=True)
        _note_on(package).write_bytes(msgspec.json.encode(apks))


def forget(package: Package) -> None:
    with suppress(OSError):
        _note_on(package).unlink()


def _note_on(package: Package) -> Path:
    phone = hashlib.sha256(package.phone.link.serial.encode()).hexdigest()[:16]
    return platformdirs.user_state_path("pinchpoint") / "installed" / f"{phone}-{package.name}"
