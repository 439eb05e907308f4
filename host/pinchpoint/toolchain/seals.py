"""What a cache entry held when it was made, in a form that is quick to check.

A file is hashed again only if its stamp has changed. The stamp includes the time of the last
change to the inode, which no program can set back.
"""

import hashlib
import os
import stat
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

# A second write within one tick of the file system's clock would leave the stamp as it is.
_TICK_NS = 100_000_000

_Stamp = tuple[int, int, int, int]


class Sealed(msgspec.Struct, frozen=True, array_like=True):
    sha256: str
    stamp: _Stamp | None = None


Seal = dict[str, Sealed]
"""By path within the entry. An entry that is one file has the one key `ITSELF`."""

ITSELF = "."


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def seal_of(entry: Path, earlier: Seal | None = None) -> Seal:
    """The entry as it is now. Files that are untouched since `earlier` are not read."""
    seal = {}
    for name, path in _files_in(entry):
        status = path.stat(follow_symlinks=name == ITSELF)
        stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
        if earlier and name in earlier and earlier[name].stamp == stamp:
            seal[name] = earlier[name]
        elif not stat.S_ISREG(status.st_mode):
            seal[name] = Sealed("not a file", stamp)
        elif time.time_ns() - status.st_ctime_ns < _TICK_NS:
            seal[name] = Sealed(sha256_of(path))
        else:
            seal[name] = Sealed(_sha256_at(path, stamp), stamp)
    return seal


def contents(seal: Seal) -> dict[str, str]:
    return {name: each.sha256 for name, each in seal.items()}


def read_seal(file: Path) -> Seal | None:
    """None if it is missing, or is itself damaged."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode(file.read_bytes(), type=Seal)
    return None


def write_seal(file: Path, seal: Seal) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".partial-") as scratch:
        draft = Path(scratch, file.name)
        draft.write_bytes(msgspec.json.encode(seal))
        draft.replace(file)


def _files_in(entry: Path) -> Iterator[tuple[str, Path]]:
    if not entry.is_dir():
        yield ITSELF, entry
    for folder, _, names in os.walk(entry):
        within = Path(folder).relative_to(entry)
        yield from (((within / name).as_posix(), Path(folder, name)) for name in names)


@lru_cache(maxsize=1024)
def _sha256_at(path: Path, _stamp: _Stamp) -> str:
    """A read-only cache takes no new stamps, and one run asks for a jar several times."""
    return sha256_of(path)
