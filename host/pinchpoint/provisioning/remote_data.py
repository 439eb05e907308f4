"""The folder of `--data` as the one ZIP file that goes to a server."""

import os
import zipfile
from pathlib import Path

from pinchpoint.apk.archive import MIB, open_archive
from pinchpoint.errors import InputError

_MAX_BYTES = 256 * MIB
_TOO_MUCH = f"over {_MAX_BYTES // MIB} MiB; give less data"


def check_data(folder: Path) -> None:
    """What can be told without the device. The server checks the layout."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give --data a folder")
    paths = list(folder.rglob("*"))
    for path in paths:
        is_plain = not path.is_symlink() and (path.is_dir() or path.is_file())
        if not is_plain or not os.access(path, os.R_OK):
            raise InputError(f"{path} is a link or cannot be read; put a plain copy in its place")
        if not path.name.isprintable():
            raise InputError(f"the name {str(path)!a} is not plain text; rename it")
    if sum(path.stat().st_size for path in paths) > _MAX_BYTES:
        raise InputError(f"{folder} holds {_TOO_MUCH}")


def pack_data(folder: Path, target: Path) -> None:
    """Without dates, so that the same data has the same hash and is uploaded once."""
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_dir():
                archive.writestr(zipfile.ZipInfo(f"{name}/"), b"")
            else:
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes())


def unpack_data(source: Path, folder: Path) -> None:
    """Makes nothing but plain files and folders, all of them inside `folder`."""
    folder.mkdir()
    room = _MAX_BYTES
    with open_archive(source) as archive:
        for name in archive.names:
            if not (target := folder / name).resolve().is_relative_to(folder.resolve()):
                raise InputError(f"the data names {name}, which is outside it; remove that")
            content = archive.read(name, _MAX_BYTES)
            if (room := room - len(content)) < 0:
                raise InputError(f"the data is {_TOO_MUCH}")
            try:
                (target if name.endswith("/") else target.parent).mkdir(parents=True, exist_ok=True)
                if not name.endswith("/"):
                    target.write_bytes(content)
            except OSError as error:
                raise InputError(
                    f"{name} in the data cannot be unpacked: {error.strerror}; remove it"
                ) from error
