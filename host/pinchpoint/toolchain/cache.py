"""The per-user cache. An entry appears whole or not at all, and a damaged one is made again."""

import errno
import hashlib
import logging
import lzma
import os
import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import locket
import platformdirs

from pinchpoint.errors import SetupError
from pinchpoint.toolchain.seals import ITSELF, contents, read_seal, seal_of, sha256_of, write_seal

__all__ = ["cache_dir", "cached", "cached_while_used", "drop", "find", "newest", "sha256_of"]

log = logging.getLogger(__name__)

_DAY_S = 24 * 3600
_UNUSED_S = 30 * _DAY_S
_LOCK_DEADLINE_S = 300
_SEALS = "seals"
_ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(OSError, EOFError, ValueError, RuntimeError, OverflowError),
)

Make = Callable[[Path], object]
Check = Callable[[Path], bool]


def cache_dir() -> Path:
    return platformdirs.user_cache_path("pinchpoint")


def _is_whole_zip(entry: Path) -> bool:
    with suppress(*_ZIP_ERRORS), zipfile.ZipFile(entry) as archive:
        return bool(archive.namelist()) and archive.testzip() is None
    return False


def find(
    relative: str | Path, *, sha256: str | None = None, is_sound: Check = _is_whole_zip
) -> Path | None:
    """The entry, if it is there and as it was made.

    A file whose `sha256` is known is held to that. Any other entry is held to its seal, and one
    that has no seal is given one if `is_sound` vouches for it.
    """
    target = cache_dir() / relative
    try:
        if not target.exists():
            return None
        sealed = read_seal(_seal_file(target))
        now = seal_of(target, sealed)
        if sha256 is not None:
            sound = contents(now) == {ITSELF: sha256}
        else:
            sound = is_sound(target) if sealed is None else contents(now) == contents(sealed)
    except OSError:
        return None
    if sound and now != sealed:
        with suppress(OSError):  # A read-only cache still serves.
            write_seal(_seal_file(target), now)
    return target if sound else None


def newest(prefix: str) -> Path | None:
    """The last made or used of the entries whose names start so, if `find` has it."""
    with suppress(OSError):  # Another run has dropped one.
        if entries := list(cache_dir().glob(f"{prefix}*")):
            return find(max(entries, key=lambda entry: entry.stat().st_mtime_ns))
    return None


def cached(
    relative: str | Path, make: Make, *, sha256: str | None = None, is_sound: Check = _is_whole_zip
) -> Path:
    """The entry `relative`. Unless `find` has it, `make` creates it at a path that it is given.

    The entry is renamed into place, so an interrupted or concurrent run leaves no half entry.
    """
    target = cache_dir() / relative

    def is_there() -> bool:
        return find(relative, sha256=sha256, is_sound=is_sound) is not None

    try:
        if not is_there():
            _create(target, make, is_there)
    except OSError as error:
        is_ours = str(error.filename).startswith(str(cache_dir())) or not os.access(
            cache_dir(), os.W_OK
        )
        if not (is_ours or error.errno in (errno.ENOSPC, errno.EDQUOT)):
            raise
        raise SetupError(
            f"cannot write to {cache_dir()}: {error.strerror}; "
            "make room there, or set XDG_CACHE_HOME to another folder"
        ) from error
    return target


def cached_while_used(relative: str, make: Make) -> Path:
    """As `cached`, for entries that each new build outdates. Give them a folder of their own.

    Making one drops those beside it that have not been asked for in a month.
    """

    def make_in_place_of_stale(draft: Path) -> None:
        for entry in (cache_dir() / relative).parent.iterdir():
            with suppress(OSError):  # Another run has dropped it.
                if time.time() - entry.stat().st_mtime > _UNUSED_S:
                    drop(entry)
        make(draft)

    target = cached(relative, make_in_place_of_stale)
    with suppress(OSError):  # A read-only cache still serves.
        # Seldom, since a file with a new time is hashed again.
        if time.time() - target.stat().st_mtime > _DAY_S:
            os.utime(target)
    return target


def drop(entry: Path) -> None:
    """The entry leaves whole, and is deleted afterwards."""
    _seal_file(entry).unlink(missing_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=entry.parent, prefix=".partial-") as scratch,
        suppress(FileNotFoundError),
    ):
        entry.rename(Path(scratch, entry.name))


def _seal_file(entry: Path) -> Path:
    name = os.fsencode(os.path.relpath(entry, cache_dir()))
    return cache_dir() / _SEALS / hashlib.sha256(name).hexdigest()[:32]


def _create(target: Path, make: Make, is_there: Callable[[], bool]) -> None:
    if target.exists() and _seal_file(target).exists():
        log.info("%s in the cache is damaged, and is made again", target.name)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / target.name
        make(draft)
        seal = seal_of(draft)
        with _turn():
            # What another run finished first is kept, as it may be in use and locked.
            if not is_there():
                # The seal comes first, so that no run meets a new entry without one.
                write_seal(_seal_file(target), seal)
                _put(draft, target)


@contextmanager
def _turn() -> Iterator[None]:
    (folder := cache_dir() / _SEALS).mkdir(exist_ok=True)
    try:
        with locket.lock_file(str(folder / "lock"), timeout=_LOCK_DEADLINE_S):
            yield
    except locket.LockError as error:
        raise SetupError(
            f"another run has held {cache_dir()} for {_LOCK_DEADLINE_S} s; "
            "end it, or set XDG_CACHE_HOME to another folder"
        ) from error


def _put(draft: Path, target: Path) -> None:
    """Replaces only what differs, since a run under way may be using the rest of a folder."""
    if _is_folder(draft) and _is_folder(target):
        for name in {each.name for folder in (draft, target) for each in folder.iterdir()}:
            _put(draft / name, target / name)
    elif not _is_same_file(draft, target):
        if _is_folder(target):
            shutil.rmtree(target)
        elif not draft.is_file():
            target.unlink(missing_ok=True)
        if os.path.lexists(draft):
            draft.replace(target)


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return all(each.is_file() and not each.is_symlink() for each in (one, other)) and (
            sha256_of(one) == sha256_of(other)
        )
    return False
