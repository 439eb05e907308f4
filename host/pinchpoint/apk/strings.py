"""The text that an app carries: the strings of its resources and of its code."""

import struct
from collections.abc import Iterator
from contextlib import suppress

from pinchpoint.apk.app import App
from pinchpoint.apk.archive import MAX_TABLE_BYTES, MAX_XML_BYTES, MIB, open_archive
from pinchpoint.apk.dex import READ_FAULTS, Dex
from pinchpoint.apk.manifest import MANIFEST
from pinchpoint.errors import InputError

_POOL = 0x0001
_UTF8 = 0x100
_BINARY_XML = b"\x03\x00\x08\x00"
_MEDIA = (".png", ".webp", ".jpg", ".jpeg", ".gif", ".ogg", ".mp3", ".mp4", ".ttf", ".otf")
_MAX_BUNDLED_BYTES = 64 * MIB


def strings_of(app: App) -> set[str]:
    """In every language. What cannot be decoded is left out."""
    found: set[str] = set()
    for apk in app.apks:
        with open_archive(apk) as archive:
            for _, data in archive.dex_files():
                with suppress(*READ_FAULTS):
                    found.update(Dex(data).strings())
            for name in archive.names:
                with suppress(InputError, *READ_FAULTS):
                    if name == "resources.arsc":
                        found.update(_pool(archive.read(name, MAX_TABLE_BYTES)))
                    elif name == MANIFEST or (name.startswith("res/") and name.endswith(".xml")):
                        found.update(_pool(archive.read(name, MAX_XML_BYTES)))
    return found


def bundled_texts(app: App) -> Iterator[str]:
    """The assets and raw resources, such as JSON files and databases, each read as UTF-8."""
    for apk in app.apks:
        with open_archive(apk) as archive:
            for name in archive.names:
                if name.startswith(("assets/", "res/")) and not name.lower().endswith(_MEDIA):
                    with suppress(InputError):
                        data = archive.read(name, _MAX_BUNDLED_BYTES)
                        if not data.startswith(_BINARY_XML):
                            yield data.decode(errors="replace")


def _pool(data: bytes) -> Iterator[str]:
    """The string pool with which a resource table and a binary XML file both begin."""
    (at,) = struct.unpack_from("<H", data, 2)
    kind, header, _, count, _, flags, first = struct.unpack_from("<HHIIIII", data, at)
    # Entries may overlap, so a small file could otherwise claim text without end.
    room = len(data)
    for offset in set(struct.unpack_from(f"<{count}I", data, at + header)) if kind == _POOL else ():
        start, unit = at + first + offset, 1 if flags & _UTF8 else 2
        length, start = _length(data, start, unit)
        if unit == 1:  # The count of characters is followed by that of bytes.
            length, start = _length(data, start, unit)
        if (room := room - length * unit) < 0:
            return
        encoding = "utf-8" if unit == 1 else "utf-16-le"
        yield data[start : start + length * unit].decode(encoding, errors="replace")


def _length(data: bytes, at: int, unit: int) -> tuple[int, int]:
    """One unit, or two if the first has its top bit set. Also returns where it ends."""
    high, low = (int.from_bytes(data[i : i + unit], "little") for i in (at, at + unit))
    top_bit = 1 << (8 * unit - 1)
    return (
        ((high ^ top_bit) << 8 * unit | low, at + 2 * unit) if high & top_bit else (high, at + unit)
    )
