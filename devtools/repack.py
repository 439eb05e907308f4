"""Makes altered copies of APKs, for tests of what Pinchpoint accepts and refuses."""

import struct
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path


def member(apk: Path, name: str) -> bytes:
    with zipfile.ZipFile(apk) as archive:
        return archive.read(name)


def repack(apk: Path, target: Path, changes: Mapping[str, bytes | None]) -> Path:
    """Copies an APK with some entries added or replaced. None removes an entry."""
    with zipfile.ZipFile(apk) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as copy:
        for name, data in {**entries, **changes}.items():
            if data is not None:
                copy.writestr(name, data)
    return target


def with_checksum(dex: bytes) -> bytes:
    """An edited DEX file that gets past the checksum."""
    return dex[:8] + struct.pack("<I", zlib.adler32(dex[12:])) + dex[12:]
