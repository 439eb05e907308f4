"""Which code is the libraries', kept in a probe map for whoever has the map but not the app."""

import zipfile
from pathlib import Path

import msgspec

from pinchpoint.apk import Libraries
from pinchpoint.apk.archive import MIB, open_archive
from pinchpoint.errors import InputError

_ENTRY = "libraries.json"
_MAX_BYTES = 64 * MIB


def add_libraries(probe_map: Path, libraries: Libraries) -> None:
    content = msgspec.json.encode(libraries, order="deterministic")
    with zipfile.ZipFile(probe_map, "a") as archive:
        archive.writestr(zipfile.ZipInfo(_ENTRY), content, zipfile.ZIP_DEFLATED)


def libraries_in(probe_map: Path) -> Libraries:
    """A map without them leaves only the classes' names to go by."""
    with open_archive(probe_map) as archive:
        if _ENTRY not in archive.names:
            return Libraries()
        content = archive.read(_ENTRY, _MAX_BYTES)
    try:
        return msgspec.json.decode(content, type=Libraries)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"{probe_map} is damaged; instrument the app again") from error
