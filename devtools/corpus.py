"""Builds the bug corpus: `python -m devtools.corpus [BUG] [--fixed]` prints the APK's path.

With a bug's name, the app opens on that bug's screen; without, on a menu of them all.
"""

import shutil
import sys
import zipfile
from pathlib import Path

from devtools.aars import link_resources, unpack_aars
from devtools.compiling import compile_jar, digest_of
from devtools.fixtures import APPS, MIN_SDK, run_java
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.maven import artifacts, jars

PACKAGE = "example.corpus"


_INDEX = "java.lang.IndexOutOfBoundsException"
_ARGUMENT = "java.lang.IllegalArgumentException"
_NULL = "java.lang.NullPointerException"

# Each bug's activity, and what it throws.
BUGS = {
    "TwoDestinations": _ARGUMENT,
    "HistoryById": _ARGUMENT,
    "PickyPager": _ARGUMENT,
    "LostSecondFinger": _ARGUMENT,
    "MissingPointer": _ARGUMENT,
    "PinchInPager": _ARGUMENT,
    "ZeroSpan": _ARGUMENT,
    "LateImage": _NULL,
    "FlingFromChild": _NULL,
    "EmptyList": _INDEX,
    "StalePosition": _INDEX,
    "DetachedRow": _INDEX,
    "PastLastRow": _INDEX,
    "PastFooter": _INDEX,
}

# The same for the glitches, which have an app of their own, with the oracle that sees each.
GLITCH_PACKAGE = "example.glitches"
GLITCHES = {
    "PressedStar": "stuck-pressed",
    "DimmedButton": "stuck-after-cancel",
    "HangingCard": "stuck-after-cancel",
    "EndlessRefresh": "stuck-refreshing",
    "JumpAtLift": "jump",
    "JumpAtLanding": "jump",
    "GrabbedByMiddle": "jump",
    "TwoScreens": "done-twice",
    "TwoDialogs": "done-twice",
    "TwoComments": "done-twice",
    "LostDraft": "lost-state",
    "LostChoice": "lost-state",
    "LostDialog": "lost-state",
    "DeafPanel": "unresponsive",
}


def corpus_apk(*, fixed: bool, launcher: str = "Menu", app: str = "corpus") -> Path:
    source = APPS / app
    inputs = sorted(file for file in source.rglob("*") if file.is_file())
    digest = digest_of([Path(__file__), *inputs], fixed, launcher)[:16]
    name = f"{app}{'-fixed' * fixed}.apk"
    return cached(f"fixtures/{digest}/{name}", lambda apk: _build(source, fixed, launcher, apk))


def _build(source: Path, fixed: bool, launcher: str, apk: Path) -> None:
    work = apk.parent
    app = Path(shutil.copytree(source, work / "app"))
    _rewrite(next(app.rglob("Twin.java")), {"FIXED = false": f"FIXED = {str(fixed).lower()}"})
    # The two activities change places, so that each is still declared once.
    _rewrite(
        app / "AndroidManifest.xml",
        {f'".{launcher}" /': '".Menu" /', '".Menu" a': f'".{launcher}" a'},
    )
    (android,) = jars("android")
    needs_androidx = any(b"androidx" in each.read_bytes() for each in app.rglob("*.java"))
    groups = ["androidx"] * needs_androidx
    libraries = jars(*groups)
    link_resources(app, unpack_aars(artifacts(*groups), work / "aars"), android, apk)
    compile_jar(sorted(work.rglob("*.java")), [*libraries, android], 8, work / "app.jar")
    run_java(
        jars("r8"),
        *("com.android.tools.r8.D8", "--lib", android, "--min-api", MIN_SDK, "--output", work),
        *(work / "app.jar", *libraries),
    )
    with zipfile.ZipFile(apk, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.write(work / "classes.dex", "classes.dex")


def _rewrite(file: Path, changes: dict[str, str]) -> None:
    text = file.read_text(encoding="utf-8")
    for old, new in changes.items():
        text = text.replace(old, new)
    file.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    (bug,) = [each for each in sys.argv[1:] if each != "--fixed"] or ["Menu"]
    if bug not in (*BUGS, *GLITCHES, "Menu"):
        sys.exit(f"error: no bug {bug}; choose from {', '.join([*BUGS, *GLITCHES])}")
    app = "glitches" if bug in GLITCHES else "corpus"
    print(corpus_apk(fixed="--fixed" in sys.argv, launcher=bug, app=app))
