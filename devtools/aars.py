"""Links an app's manifest with the resources of the Android libraries (AARs) that it uses."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

from lxml import etree

from devtools.compiling import run_tool
from devtools.fixtures import MIN_SDK, TARGET_SDK
from pinchpoint.toolchain.bundletool import aapt2


def unpack_aars(libraries: Iterable[Path], folder: Path) -> list[Path]:
    """Gives each AAR among the libraries a folder of its own in `folder`."""
    aars = [library for library in libraries if library.suffix == ".aar"]
    for aar in aars:
        with zipfile.ZipFile(aar) as archive:
            # Translations only make the build slower.
            wanted = [name for name in archive.namelist() if not name.startswith("res/values-")]
            archive.extractall(folder / aar.stem, wanted)
    return [folder / aar.stem for aar in aars]


def link_resources(app: Path, modules: list[Path], android: Path, apk: Path) -> None:
    """Starts the APK, and writes `generated/**/R.java` and `resources.pro` beside it.

    A module is a folder with a manifest and perhaps `res/`, such as an unpacked AAR.
    """
    options: list[str | Path] = []
    for module in modules:
        if any(module.glob("res/*/*.xml")):
            compiled = apk.with_name(f"{module.name}-resources.zip")
            run_tool(aapt2(), "compile", "--legacy", "--dir", module / "res", "-o", compiled)
            package = etree.parse(str(module / "AndroidManifest.xml")).getroot().get("package", "")
            options += ["-R", compiled, "--extra-packages", package]
    run_tool(
        *(aapt2(), "link", "-I", android, "--manifest", app / "AndroidManifest.xml", "-o", apk),
        *("--min-sdk-version", MIN_SDK, "--target-sdk-version", TARGET_SDK, "--auto-add-overlay"),
        *("--java", apk.with_name("generated"), "--proguard", apk.with_name("resources.pro")),
        *options,
    )
