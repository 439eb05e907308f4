"""The per-user cache, whose entries appear whole or not at all."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs


def cache_dir() -> Path:
    return platformdirs.user_cache_path("pinchpoint")


def cached(relative: str | Path, make: Callable[[Path], object]) -> Path:
    """The cache entry `relative`. If it is missing, `make` creates it at a path that it is given.

    The entry is renamed into place, so an interrupted or concurrent run leaves no half entry.
    """
    target = cache_dir() / relative
    if target.exists():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        draft = Path(scratch) / target.name
        make(draft)
        try:
            draft.rename(target)
        except OSError:
            if not target.exists():  # Otherwise another run finished the same folder first.
                raise
    return target


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
