"""Gets ART's binaries and sources from Debian, without root and without installing them."""

import platform
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from devtools.compiling import digest_of, run_tool
from pinchpoint.errors import SetupError
from pinchpoint.toolchain.cache import cached

# Later releases have other versions of ART and libcore, which our edits do not fit.
_RELEASE = "bookworm"
_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
_BINARIES = (
    *("android-libart", "android-libbacktrace", "android-libziparchive"),
    *("android-libnativebridge", "android-libnativeloader"),
    *("android-libbase", "android-liblog", "android-libnativehelper"),
    *("android-libbase-dev", "android-liblog-dev", "android-libnativehelper-dev"),
    # libbacktrace links to its library.
    "p7zip-full",
)
_SOURCES = ("android-platform-art", "android-platform-libcore")


def is_supported() -> bool:
    with suppress(OSError):
        release = platform.freedesktop_os_release().get("VERSION_CODENAME")
        return (release, platform.machine()) == (_RELEASE, "x86_64")
    return False


def downloads() -> Path:
    """A cached folder of the packages, which apt has checked against Debian's signature."""
    return cached(f"art/packages-{digest_of([], _BINARIES, _SOURCES)[:16]}", _download)


def unpack_binaries(folder: Path) -> Path:
    for package in sorted(downloads().glob("*.deb")):
        run_tool("dpkg-deb", "--extract", package, folder)
    return folder / "usr"


def unpack_art(folder: Path) -> Path:
    """With Debian's patches, so that the headers describe Debian's binary."""
    _untar("android-platform-art_*.orig.tar.*", folder, "--strip-components=1", "--exclude=*/test")
    _untar("android-platform-art_*.debian.tar.*", folder)
    patches = folder / "debian" / "patches"
    for name in (patches / "series").read_text().split():
        run_tool("patch", "--strip=1", "--input", patches / name, cwd=folder)
    return folder


def unpack_libcore(folder: Path, edits: list[tuple[str, str, str]]) -> Path:
    """Each edit is a file, a text that it must have, and what takes that text's place."""
    _untar("android-platform-libcore_*.orig.tar.*", folder, "--exclude=*/src/test")
    for name, old, new in edits:
        source = (folder / name).read_text(encoding="utf-8")
        if old not in source:
            raise SetupError(f"Debian's libcore has no '{old}' in {name}; update devtools/art")
        (folder / name).write_text(source.replace(old, new), encoding="utf-8")
    return folder


def _untar(pattern: str, folder: Path, *options: str) -> None:
    (archive,) = downloads().glob(pattern)
    folder.mkdir(exist_ok=True)
    run_tool("tar", "--extract", *options, "--file", archive, "--directory", folder)


def _download(folder: Path) -> None:
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        listing = Path(scratch, "debian.list")
        origin = f"[signed-by={_KEYRING}] {_mirror()} {_RELEASE} main\n"
        listing.write_text(f"deb {origin}deb-src {origin}")
        Path(scratch, "lists", "partial").mkdir(parents=True)
        private = [
            *(f"-oDir::Etc::SourceList={listing}", "-oDir::Etc::SourceParts=/dev/null"),
            *(f"-oDir::State::Lists={scratch}/lists", f"-oDir::Cache={scratch}"),
            *(
                "-oDir::State::Status=/dev/null",
                "-oAcquire::Languages=none",
                "-oAcquire::Retries=3",
            ),
        ]
        run_tool("apt-get", *private, "update", "--error-on=any")
        run_tool("apt-get", *private, "download", *_BINARIES, cwd=folder)
        run_tool("apt-get", *private, "source", "--download-only", *_SOURCES, cwd=folder)


def _mirror() -> str:
    """The one that this machine's apt uses."""
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    listed = subprocess.run(
        [*command, f"Release: {_RELEASE}"], capture_output=True, text=True, timeout=60
    ).stdout.split()
    if not (mirrors := [each for each in listed if "debian" in each] or listed):
        raise SetupError(f"apt has no source for {_RELEASE}; add Debian's main archive to it")
    return mirrors[0]
