"""The text that an app carries: the strings of its resources and of its code."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from pinchpoint.apk.app import App
from pinchpoint.apk.archive import MAX_TABLE_BYTES, MAX_XML_BYTES, MIB, open_archive
from pinchpoint.apk.chunks import CHUNK_FAULTS, POOL, StringPool, chunk_at
from pinchpoint.apk.dex import READ_FAULTS, Dex
from pinchpoint.apk.manifest import MANIFEST
from pinchpoint.errors import InputError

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
                with suppress(InputError, *CHUNK_FAULTS):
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


def _pool(data: bytes) -> Iterable[str]:
    """The string pool with which a resource table and a binary XML file both begin."""
    first = chunk_at(data, chunk_at(data).body)
    return StringPool(data, first) if first.kind == POOL else ()
