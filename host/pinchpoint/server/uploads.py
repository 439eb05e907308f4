"""The files that clients have sent, kept in the cache under their hashes."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pinchpoint.devices.grpc.connection import Gone
from pinchpoint.devices.grpc.wire import MAX_UPLOAD_BYTES
from pinchpoint.errors import InputError
from pinchpoint.toolchain.cache import cached, drop, find

_FOLDER = "uploads"
_MAX_KEPT_BYTES = 8 << 30
_MAX_ORDER_BYTES = 4 << 30


def is_kept(digest: str) -> bool:
    """Asking counts as a use, which puts the file last in line to be dropped."""
    try:
        os.utime(_kept(digest))
    except FileNotFoundError:
        return False
    return True


def keep(digest: str, chunks: Iterable[bytes]) -> None:
    def receive(draft: Path) -> None:
        hasher = hashlib.sha256()
        with draft.open("wb") as file:
            for chunk in chunks:
                if file.tell() + len(chunk) > MAX_UPLOAD_BYTES:
                    raise InputError(
                        f"the upload is over {MAX_UPLOAD_BYTES >> 20} MiB; give a smaller build"
                    )
                hasher.update(chunk)
                file.write(chunk)
        if hasher.hexdigest() != digest:
            raise InputError("the upload does not match its hash; send it again")

    _drop_least_used(cached(f"{_FOLDER}/{digest}", receive, sha256=digest).parent)


def copy_out(targets: dict[Path, str]) -> None:
    """Copies, so that an upload can be dropped while a lease still runs it."""
    try:
        sources = {target: _kept(digest) for target, digest in targets.items()}
        if sum(source.stat().st_size for source in sources.values()) > _MAX_ORDER_BYTES:
            raise InputError(f"the app is over {_MAX_ORDER_BYTES >> 20} MiB; give a smaller build")
        for target, source in sources.items():
            shutil.copyfile(source, target)
    except FileNotFoundError as error:
        raise Gone("a file of the order is not here; upload it") from error


def _kept(digest: str) -> Path:
    if (path := find(f"{_FOLDER}/{digest}", sha256=digest)) is None:
        raise FileNotFoundError(digest)
    return path


def _drop_least_used(folder: Path) -> None:
    files = []
    for path in folder.glob("[0-9a-f]*"):
        with suppress(FileNotFoundError):  # Another upload is making room too.
            status = path.stat()
            files.append((status.st_mtime_ns, status.st_size, path))
    total = 0
    for _, size, path in sorted(files, reverse=True):
        if (total := total + size) > _MAX_KEPT_BYTES:
            drop(path)
