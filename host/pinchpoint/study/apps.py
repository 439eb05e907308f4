"""Turns the files, folders and globs of a plan into apps with distinct names."""

import glob
import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from pinchpoint.errors import InputError

_SUFFIXES = (".apk", ".aab", ".apks", ".xapk")
_BASES_OF_SPLITS = ("base.apk", "base-master.apk")


def find_apps(entries: Iterable[str], folder: Path, key: str) -> dict[str, Path]:
    """By name. Entries are relative to `folder`; `key` says where they came from."""
    paths: dict[Path, None] = {}
    for entry in entries:
        try:
            found = _named_by(os.path.expanduser(entry), folder)  # noqa: PTH111 (never raises)
        except (OSError, ValueError) as error:
            raise InputError(f"{key}: cannot search {entry!r} ({error}); check it") from error
        if not found:
            raise InputError(f"{key}: {entry!r} matches no app; give an APK, a folder or a glob")
        paths |= dict.fromkeys(path.absolute() for path in found)
    distinct = {path.resolve(): path for path in paths}
    stems = {real: path.name if path.is_dir() else path.stem for real, path in distinct.items()}
    uses = Counter(stem.casefold() for stem in stems.values())
    return {
        stem if uses[stem.casefold()] == 1 else f"{stem} {_tag(real)}": real
        for real, stem in stems.items()
    }


def _named_by(entry: str, folder: Path) -> list[Path]:
    if not entry.strip():
        return []
    exact = folder / entry
    if exact.is_file():
        return [exact]
    if exact.is_dir():
        return list(_apps_at(exact))
    # Path.glob refuses absolute patterns.
    matches = glob.glob(entry, root_dir=folder, recursive=True)  # noqa: PTH207
    return [app for match in sorted(matches) for app in _apps_at(folder / match)]


def _apps_at(path: Path) -> Iterator[Path]:
    if path.is_file() and path.suffix.lower() in _SUFFIXES:
        yield path.parent if _holds_splits(path.parent) else path
    elif _holds_splits(path):
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith(".") and not (child.is_dir() and child.is_symlink()):
                yield from _apps_at(child)


def _holds_splits(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _BASES_OF_SPLITS)


def _tag(path: Path) -> str:
    return hashlib.sha256(bytes(path)).hexdigest()[:6]
