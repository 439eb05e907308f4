"""Opens the user's app: an APK, an app bundle, a split set in one file, or a folder of splits."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from pinchpoint.apk.archive import count_sound_dex_files, open_archive
from pinchpoint.apk.bundle import apk_of_bundle, is_bundle
from pinchpoint.apk.manifest import MANIFEST, Manifest, parse_manifest, read_manifest
from pinchpoint.errors import InputError
from pinchpoint.toolchain.cache import cached, sha256_of


@dataclass(frozen=True)
class App:
    path: Path
    """What the user named."""
    apks: tuple[Path, ...]
    """The base APK, then its splits."""
    sha256: str
    package: str
    min_sdk: int
    target_sdk: int
    activities: tuple[str, ...]
    launcher: str | None
    """An enabled activity or alias that the home screen would start."""
    processes: tuple[str, ...] = ()
    """The names that its components' processes have, that of the application first."""


def open_app(path: Path) -> App:
    """Checks the app's files and reads its manifest. Raises `InputError` if it cannot be used."""
    parts = _base_first(path, {apk: _manifest_of(apk) for apk in _apks_in(path)})
    if not sum(map(_count_sound_dex_files, parts)):
        raise InputError(f"{path} has no code (no classes.dex); give the app's base APK")
    manifests = list(parts.values())
    base = manifests[0]
    digests = [sha256_of(apk) for apk in parts]
    joined = hashlib.sha256("".join(digests).encode()).hexdigest()
    return App(
        path=path,
        apks=tuple(apk.resolve() for apk in parts),
        sha256=digests[0] if len(digests) == 1 else joined,
        package=base.package,
        min_sdk=base.min_sdk,
        target_sdk=base.target_sdk,
        activities=tuple(dict.fromkeys(name for each in manifests for name in each.activities)),
        launcher=next((each.launcher for each in manifests if each.launcher), None),
        processes=tuple(dict.fromkeys(name for each in manifests for name in each.processes)),
    )


def manifests_of(app: App) -> Iterator[Element]:
    """The base APK's, then its splits'."""
    for apk in app.apks:
        with open_archive(apk) as archive:
            yield parse_manifest(archive)


def is_signed(app: App) -> bool:
    """Whether it bears a signature, sound or not."""
    with open_archive(app.apks[0]) as archive:
        return archive.is_signed()


def mentions_any(app: App, words: Collection[str]) -> bool:
    """Whether its code has one of these among its strings and names."""
    for apk in app.apks:
        with open_archive(apk) as archive:
            if any(word.encode() in dex for _, dex in archive.dex_files() for word in words):
                return True
    return False


def _apks_in(path: Path) -> list[Path]:
    if path.is_dir():
        apks = sorted(apk for apk in path.glob("*.apk") if apk.is_file())
        if not apks:
            raise InputError(f"{path} holds no .apk file; give an APK or a folder of its splits")
        return apks
    if not path.is_file():
        cause = "is not a regular file" if path.exists() else "does not exist"
        raise InputError(f"{path} {cause}; give the path of an APK")
    with open_archive(path) as archive:
        if is_bundle(archive):
            return [apk_of_bundle(archive)]
        members = sorted({name for name in archive.names if name.endswith(".apk")})
        if MANIFEST in archive.names or not members:
            return [path]
        # bundletool adds whole APKs for old devices beside the splits.
        members = [name for name in members if name.startswith("splits/")] or members

        def unpack(folder: Path) -> None:
            folder.mkdir()
            for number, name in enumerate(members):
                archive.extract(name, folder / f"{number:04}.apk")

        return sorted(cached(f"splits/{sha256_of(path)}", unpack).glob("*.apk"))


def _manifest_of(apk: Path) -> Manifest:
    with open_archive(apk) as archive:
        return read_manifest(archive)


def _base_first(path: Path, manifests: dict[Path, Manifest]) -> dict[Path, Manifest]:
    """One APK for each split name: a set may repeat a split for several Android versions."""
    bases = [apk for apk, manifest in manifests.items() if not manifest.split]
    if not bases:
        raise InputError(f"{path} has splits but no base APK; give the whole set or its folder")
    packages = {manifest.package for manifest in manifests.values()}
    if len(packages) > 1 or (len(bases) > 1 and path.is_dir()):
        raise InputError(f"{path} holds more than one app; give one APK, or one app's splits")
    by_split: dict[str, Path] = {}
    for apk, manifest in manifests.items():
        by_split.setdefault(manifest.split, apk)
    return {apk: manifests[apk] for _, apk in sorted(by_split.items())}


def _count_sound_dex_files(apk: Path) -> int:
    with open_archive(apk) as archive:
        return count_sound_dex_files(archive)
