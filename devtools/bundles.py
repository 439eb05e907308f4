"""Builds a fixture as an app bundle: `python -m devtools.bundles NAME`.

It takes Gradle's steps: aapt2 writes each module's resources as protocol buffers, and bundletool
joins the modules. Each folder in the fixture's `modules/` is a feature module.
"""

import json
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

from devtools.compiling import compile_jar, digest_of, run_tool
from devtools.fixtures import APPS, MIN_SDK, TARGET_SDK, fixture_apk, run_java
from pinchpoint.apk import open_app
from pinchpoint.toolchain import bundletool
from pinchpoint.toolchain.bundletool import aapt2
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.maven import jars

_SPLIT_BY = [{"value": each} for each in ("ABI", "SCREEN_DENSITY", "LANGUAGE")]
_CONFIG = {"optimizations": {"splitsConfig": {"splitDimension": _SPLIT_BY}}}
_FIRST_FEATURE_ID = 0x7E


def fixture_bundle(name: str) -> Path:
    return bundle_of(fixture_apk(name), *sorted((APPS / name).glob("modules/*")))


def bundle_of(apk: Path, *features: Path) -> Path:
    """The APK, which must have a version code, is the base module."""

    def build(bundle: Path) -> None:
        work = bundle.parent
        run_tool(aapt2(), "convert", "--output-format", "proto", "-o", work / "base.apk", apk)
        modules = [_module(work / "base.zip", _entries(work / "base.apk"))]
        for number, source in enumerate(features):
            entries = _feature(source, apk, _FIRST_FEATURE_ID - number, work / source.name)
            modules.append(_module(work / f"{source.name}.zip", entries))
        (config := work / "config.json").write_text(json.dumps(_CONFIG), encoding="utf-8")
        run_java(
            *(jars(*bundletool.GROUPS), bundletool.MAIN_CLASS, "build-bundle"),
            *(f"--modules={','.join(map(str, modules))}", f"--config={config}"),
            f"--output={bundle}",
        )

    sources = sorted(file for each in features for file in each.rglob("*") if file.is_file())
    digest = digest_of([Path(__file__), apk, *sources])[:16]
    return cached(f"fixtures/{digest}/{apk.stem}.aab", build)


def _feature(source: Path, base: Path, package_id: int, work: Path) -> dict[str, bytes]:
    (android,) = jars("android")
    work.mkdir()
    run_tool(aapt2(), "compile", "--dir", source / "res", "-o", work / "resources.zip")
    run_tool(
        *(aapt2(), "link", "--proto-format", "-I", android, "-I", base, "-o", work / "linked.apk"),
        *("--manifest", source / "AndroidManifest.xml", "--java", work / "generated"),
        *("--min-sdk-version", MIN_SDK, "--target-sdk-version", TARGET_SDK),
        *("--package-id", hex(package_id), "--allow-reserved-package-id"),
        *("--custom-package", f"{open_app(base).package}.{source.name}", work / "resources.zip"),
    )
    sources = sorted([*source.glob("src/**/*.java"), *work.glob("generated/**/*.java")])
    compile_jar(sources, [android], 8, work / "classes.jar")
    d8 = ("com.android.tools.r8.D8", "--lib", android, "--min-api", MIN_SDK)
    run_java(jars("r8"), *d8, "--output", work, work / "classes.jar")
    return _entries(work / "linked.apk") | {"classes.dex": (work / "classes.dex").read_bytes()}


def _entries(apk: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(apk) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _module(target: Path, entries: Mapping[str, bytes]) -> Path:
    with zipfile.ZipFile(target, "w") as module:
        for name, data in entries.items():
            module.writestr(_place_of(name), data)
    return target


def _place_of(name: str) -> str:
    if name == "AndroidManifest.xml":
        return f"manifest/{name}"
    if name.endswith(".dex") and "/" not in name:
        return f"dex/{name}"
    is_known = name == "resources.pb" or name.startswith(("res/", "assets/", "lib/"))
    return name if is_known else f"root/{name}"


if __name__ == "__main__":
    print(fixture_bundle(sys.argv[1]))
