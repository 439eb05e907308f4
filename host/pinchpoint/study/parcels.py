"""Files as bytes, which is how they travel between machines."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path


def files_in(path: Path) -> Iterator[tuple[str, Path]]:
    """A file, or every file in a folder, named from `path`'s own name on."""
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file():
            yield file.relative_to(path.parent).as_posix(), file


def pack(path: Path, *, compress: bool = False) -> bytes:
    parcel = io.BytesIO()
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(parcel, "w", method, strict_timestamps=False) as archive:
        if path.is_dir():
            archive.mkdir(path.name)
        for name, file in files_in(path):
            archive.write(file, name)
    return parcel.getvalue()


def unpack(parcel: bytes, folder: Path) -> Path:
    """Returns the file or folder that was packed, now inside `folder`, which must be empty."""
    with zipfile.ZipFile(io.BytesIO(parcel)) as archive:
        archive.extractall(folder)
    (root,) = folder.iterdir()
    return root
