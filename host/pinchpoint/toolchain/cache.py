"""The per-user cache, whose entries appear whole or not at all."""

import errno
import hashlib
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from pinchpoint.errors import SetupError

_UNUSED_S = 30 * 24 * 3600


def cache_dir() -> Path:
    return platformdirs.user_cache_path("pinchpoint")


def cached(relative: str | Path, make: Callable[[Path], object]) -> Path:
    """The cache entry `relative`. If it is missing, `make` creates it at a path that it is given.

    The entry is renamed into place, so an interrupted or concurrent run leaves no half entry.
    """
    target = cache_dir() / relative
    try:
        if not target.exists():
            _create(target, make)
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


def cached_while_used(relative: str, make: Callable[[Path], object]) -> Path:
    """As `cached`, for entries that each new build outdates. Give them a folder of their own.

    Making one drops those beside it that have not been asked for in a month.
    """

    def make_in_place_of_stale(draft: Path) -> None:
        for entry in (cache_dir() / relative).parent.iterdir():
            with suppress(OSError):  # Another run has dropped it.
                if time.time() - entry.stat().st_mtime > _UNUSED_S:
                    # It leaves whole, and is deleted with the draft's scratch folder.
                    entry.rename(draft.with_name(f"stale-{entry.name}"))
        make(draft)

    target = cached(relative, make_in_place_of_stale)
    with suppress(OSError):  # A read-only cache still serves.
        os.utime(target)
    return target


def _create(target: Path, make: Callable[[Path], object]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / target.name
        make(draft)
        try:
            # A file that another run finished first is kept, as it may be in use and locked.
            if not target.exists():
                draft.rename(target)
        except OSError:
            if not target.exists():  # Otherwise another run finished the same folder first.
                raise


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
