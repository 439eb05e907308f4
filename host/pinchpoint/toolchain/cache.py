"""The per-user cache, whose entries appear whole or not at all."""

import errno
import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

from pinchpoint.errors import SetupError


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
