"""Reads ZIP files that nobody vouches for, within fixed limits."""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pinchpoint.apk.dex import DexError, check_dex
from pinchpoint.errors import InputError

MIB = 1 << 20
MAX_ENTRIES = 200_000
MAX_UNPACKED_BYTES = 4096 * MIB
MAX_CODE_BYTES = 512 * MIB
MAX_DEX_BYTES = 128 * MIB
MAX_TABLE_BYTES = 128 * MIB
MAX_XML_BYTES = 8 * MIB
# Real APKs unpack to less than ten times their size. Small ones are too harmless to judge.
MAX_EXPANSION = 100
_HARMLESS_BYTES = 64 * MIB

_DEX_NAME = re.compile(r"classes([2-9]|[1-9]\d{1,3})?\.dex")
_SIGNING_BLOCK = b"APK Sig Block 42"
_JAR_SIGNATURE = re.compile(r"META-INF/[^/]+\.(RSA|DSA|EC)")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class Archive:
    def __init__(self, path: Path, file: zipfile.ZipFile) -> None:
        self.path = path
        self._file = file
        self.names = file.namelist()

    def read(self, name: str, limit: int) -> bytes:
        entry = self._entry(name)
        if entry.file_size > limit:
            raise _past_limit(self.path, f"its {name} is larger than {limit // MIB} MiB")
        with _as_damage(self.path, name), self._file.open(entry) as stream:
            # The bound keeps an entry that lies about its size from filling the memory.
            return stream.read(entry.file_size + 1)

    def extract(self, name: str, target: Path) -> None:
        with (
            target.open("wb") as copy,
            _as_damage(self.path, name),
            self._file.open(self._entry(name)) as stream,
        ):
            shutil.copyfileobj(stream, copy)

    def is_signed(self) -> bool:
        """As a jar, or by a block that ends where the ZIP directory begins."""
        with self.path.open("rb") as file:
            file.seek(max(self._file.start_dir - len(_SIGNING_BLOCK), 0))
            has_block = file.read(len(_SIGNING_BLOCK)) == _SIGNING_BLOCK
        return has_block or any(map(_JAR_SIGNATURE.fullmatch, self.names))

    def verify(self) -> None:
        """Holds every entry to its checksum."""
        for name in self.names:
            with _as_damage(self.path, name), self._file.open(self._entry(name)) as stream:
                while stream.read(MIB):
                    pass

    def dex_files(self, named: re.Pattern[str] = _DEX_NAME) -> Iterator[tuple[str, bytes]]:
        """The name and content of each DEX file, in the order that Android loads them."""
        names = sorted(set(filter(named.fullmatch, self.names)), key=lambda n: (len(n), n))
        if sum(self._entry(name).file_size for name in names) > MAX_CODE_BYTES:
            raise _past_limit(self.path, f"its code is larger than {MAX_CODE_BYTES // MIB} MiB")
        for name in names:
            yield name, self.read(name, MAX_DEX_BYTES)

    def _entry(self, name: str) -> zipfile.ZipInfo:
        entry = self._file.getinfo(name)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(self.path, f"{name} is compressed in a way that Android cannot read")
        return entry


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    with _open_zip(path) as file:
        entries = file.infolist()
        unpacked = sum(entry.file_size for entry in entries)
        if len(entries) > MAX_ENTRIES:
            raise _past_limit(path, f"it has more than {MAX_ENTRIES:,} entries")
        if unpacked > MAX_UNPACKED_BYTES:
            raise _past_limit(path, f"it unpacks to more than {MAX_UNPACKED_BYTES // MIB} MiB")
        if unpacked > max(_HARMLESS_BYTES, MAX_EXPANSION * path.stat().st_size):
            raise _past_limit(path, f"it unpacks to more than {MAX_EXPANSION} times its size")
        yield Archive(path, file)


def count_sound_dex_files(archive: Archive, named: re.Pattern[str] = _DEX_NAME) -> int:
    count = 0
    for name, data in archive.dex_files(named):
        try:
            check_dex(data)
        except DexError as error:
            raise damaged(archive.path, f"{name} {error}") from error
        count += 1
    return count


def damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path} is damaged: {cause}; build or download it again")


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        with path.open("rb") as file:
            starts_as_zip = file.read(2) == b"PK"
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the file") from error
    try:
        return zipfile.ZipFile(path)
    except _ZIP_FAULTS as error:
        if starts_as_zip:
            raise damaged(path, "it is truncated or its ZIP directory is corrupt") from error
        raise InputError(
            f"{path} is not an APK; give an .apk, .aab, .apks or .xapk file"
        ) from error


@contextmanager
def _as_damage(path: Path, name: str) -> Iterator[None]:
    try:
        yield
    except _ZIP_FAULTS as error:
        raise damaged(path, f"{name} cannot be unpacked ({error})") from error


def _past_limit(path: Path, cause: str) -> InputError:
    return InputError(f"{path} is past the size limits: {cause}; give a smaller build")
