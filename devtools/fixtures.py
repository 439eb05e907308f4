"""Builds the apps in `tests/apps/` to real APKs: `python -m devtools.fixtures NAME`.

An app is a folder with `AndroidManifest.xml`, `src/` and, if it needs one, `res/`.
"""

import sys
import zipfile
from pathlib import Path

from devtools import ROOT
from devtools.compiling import compile_jar, digest_of, run_tool
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.jdk import jdk_tool
from pinchpoint.toolchain.maven import jars

APPS = ROOT / "tests" / "apps"
_MIN_SDK = "26"
_TARGET_SDK = "34"


def fixture_apk(name: str) -> Path:
    """The APK of `tests/apps/NAME`, built again only when its source has changed."""
    app = APPS / name
    inputs = sorted(file for file in app.rglob("*") if file.is_file())
    digest = digest_of([Path(__file__), *inputs])[:16]
    return cached(f"fixtures/{digest}/{app.name}.apk", lambda apk: _build(app, apk))


def _build(app: Path, apk: Path) -> None:
    work = apk.parent
    (android,) = jars("android")
    _link_resources(app, android, apk)
    sources = sorted([*app.glob("src/**/*.java"), *work.glob("generated/**/*.java")])
    compile_jar(sources, [android], 8, work / "classes.jar")
    run_tool(
        jdk_tool("java"),
        *("-XX:TieredStopAtLevel=1", "-cp", jars("r8")[0], "com.android.tools.r8.D8"),
        *("--min-api", _MIN_SDK, "--lib", android, "--output", work, work / "classes.jar"),
    )
    with zipfile.ZipFile(apk, "a", zipfile.ZIP_DEFLATED) as archive:
        for dex in sorted(work.glob("*.dex")):
            archive.write(dex, dex.name)


def _link_resources(app: Path, android: Path, apk: Path) -> None:
    compiled: list[Path] = []
    if (app / "res").is_dir():
        compiled = [apk.with_name("resources.zip")]
        run_tool(_aapt2(), "compile", "--dir", app / "res", "-o", compiled[0])
    run_tool(
        _aapt2(),
        *("link", "-I", android, "--manifest", app / "AndroidManifest.xml", "-o", apk),
        *("--min-sdk-version", _MIN_SDK, "--target-sdk-version", _TARGET_SDK),
        *("--java", apk.with_name("generated")),
        *compiled,
    )


def _aapt2() -> Path:
    (jar,) = jars("aapt2")

    def extract(program: Path) -> None:
        with zipfile.ZipFile(jar) as archive:
            program.write_bytes(archive.read("aapt2"))
        program.chmod(0o755)

    return cached(f"tools/{jar.stem}", extract)


if __name__ == "__main__":
    print(fixture_apk(sys.argv[1]))
