"""The `.hits` files that a woven app writes: a header with its stamp, then a byte for each probe.

The app owns their folder, so nothing here follows a link, waits on a pipe or trusts a size.
"""

import os
import stat
import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from pinchpoint.coverage.probe_map import Stamp
from pinchpoint.errors import InputError

SUFFIX = ".hits"

_HEADER = struct.Struct(">8sII64s64s")
_MAGIC = b"PINCHHIT"
_FORMAT = 1
_NEVER_CLEARED, _TO_BE_CLEARED = "never-cleared", "to-be-cleared"
_MAX_ENTRIES = 4096
_ZERO_OR_ONE = bytes([0] + [1] * 255)
# Windows has only the last of these, and other systems only the first two.
_OPEN_FLAGS = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


def hit_files(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in islice(entries, _MAX_ENTRIES)]
    except OSError as error:
        raise InputError(f"cannot list {folder}: {error.strerror}; give a folder") from error
    return [folder / name for name in sorted(names) if name.endswith(SUFFIX)]


def read_hits(path: Path, stamp: Stamp) -> bytes:
    """A byte for each probe, which is not zero if it ran. Refuses data with another stamp."""
    with _opened(path, os.O_RDONLY) as file:
        found = _read_stamp(path, file)
        if found.apk_hash != stamp.apk_hash:
            raise InputError(f"{path} comes from another APK; use the map made with that APK")
        if found != stamp:
            raise InputError(
                f"{path} comes from this APK instrumented in another way; use the map made then"
            )
        hits = os.read(file, stamp.probes)
    if len(hits) != stamp.probes:
        raise _damaged(path)
    return hits


def write_hits(path: Path, stamp: Stamp, hits: bytes) -> None:
    hashes = stamp.apk_hash.encode(), stamp.layout_hash.encode()
    path.write_bytes(_HEADER.pack(_MAGIC, _FORMAT, stamp.probes, *hashes) + hits)


def clear_hits(paths: list[Path]) -> None:
    """Zeroes the probes in place, so that a running app carries on with the same files."""
    for path in paths:
        with _opened(path, os.O_RDWR) as file:
            _read_stamp(path, file)
    for path in paths:
        with _opened(path, os.O_RDWR) as file:
            count = _read_stamp(path, file).probes
            for done in range(0, count, 1 << 20):
                os.write(file, bytes(min(1 << 20, count - done)))


def promise_never_to_clear(folder: Path) -> None:
    """Lets a desktop that writes to this folder drop each probe that has fired."""
    with suppress(OSError):
        if not (folder / _TO_BE_CLEARED).exists():
            (folder / _NEVER_CLEARED).mkdir()


def keep_clearable(folder: Path) -> None:
    """For a run that will clear the probes later: no promise never to do so is then made."""
    with suppress(OSError):
        (folder / _TO_BE_CLEARED).mkdir()


def union(runs: Iterable[bytes], count: int) -> bytes:
    """One for each probe that any of the runs hit, else zero."""
    merged = 0
    for hits in runs:
        merged |= int.from_bytes(hits)
    return merged.to_bytes(count).translate(_ZERO_OR_ONE)


def _read_stamp(path: Path, file: int) -> Stamp:
    status = os.fstat(file)
    header = os.read(file, _HEADER.size) if stat.S_ISREG(status.st_mode) else b""
    if len(header) != _HEADER.size or not header.startswith(_MAGIC):
        raise InputError(f"{path} is not probe data; move it out of the folder")
    _, version, count, apk_hash, layout_hash = _HEADER.unpack(header)
    if version != _FORMAT:
        raise InputError(f"{path} has format {version}; read it with a newer Pinchpoint")
    if status.st_size != _HEADER.size + count:
        raise _damaged(path)
    return Stamp(apk_hash.decode("latin-1"), layout_hash.decode("latin-1"), count)


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged: its size is wrong; copy it again")


@contextmanager
def _opened(path: Path, mode: int) -> Iterator[int]:
    try:
        file = os.open(path, mode | _OPEN_FLAGS)
        try:
            yield file
        finally:
            os.close(file)
    except OSError as error:
        raise InputError(f"cannot use {path}: {error.strerror}; check the file") from error
