"""Real crashes in released libraries: `python -m devtools.library_bugs NAME [--fixed]`.

Each has an app in `tests/apps/library_bugs/`, which is built from the same source against the
faulty release and against a later one that has the fix.
"""

import sys
import tomllib
import zipfile
from dataclasses import dataclass
from pathlib import Path

from devtools import aars
from devtools.compiling import compile_jar, digest_of
from devtools.fixtures import APPS, MIN_SDK, part_of, run_java
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.maven import artifact, jars


@dataclass(frozen=True)
class LibraryBug:
    library: str
    faulty: str
    fixed: str
    exception: str
    frame: str
    """A method of the library that is on the stack, however the bug is reached."""
    description: str
    needs: tuple[str, ...] = ()
    """The other libraries of its app."""
    fixed_needs: tuple[str, ...] = ()
    """Those that only the fixed release depends on."""


_PHOTO_VIEW = "com.github.chrisbanes.photoview:library:1.2.4"
LIBRARY_BUGS = {
    # The fix: `ViewDragHelper` skips the pointers that it has not seen land.
    "drawer": LibraryBug(
        library="com.android.support:support-v4",
        faulty="24.0.0",
        fixed="24.2.0",
        exception="java.lang.ArrayIndexOutOfBoundsException",
        frame="android.support.v4.widget.ViewDragHelper.shouldInterceptTouchEvent",
        description="A drawer sees a second finger move or lift that it never saw land",
        needs=(_PHOTO_VIEW,),
        fixed_needs=(
            "com.android.support:support-core-ui:24.2.0",
            "com.android.support:support-compat:24.2.0",
        ),
    ),
    # The fix: `clearMotionHistory` checks the pointer id against the length of its arrays.
    "panel": LibraryBug(
        library="com.sothree.slidinguppanel:library",
        faulty="3.2.1",
        fixed="3.3.0",
        exception="java.lang.ArrayIndexOutOfBoundsException",
        frame="com.sothree.slidinguppanel.ViewDragHelper.clearMotionHistory",
        description="A sliding panel sees a second finger lift that it never saw land",
        needs=(_PHOTO_VIEW, "com.android.support:support-v4:24.0.0"),
    ),
    # The fix: the view checks that it has a parent before it asks that not to intercept.
    # https://github.com/davemorrissey/subsampling-scale-image-view/issues/245
    "slides": LibraryBug(
        library="com.davemorrissey.labs:subsampling-scale-image-view",
        faulty="3.5.0",
        fixed="3.6.0",
        exception="java.lang.NullPointerException",
        frame="com.davemorrissey.labs.subscaleview.SubsamplingScaleImageView.onTouchEvent",
        description="A zoomable image calls its parent after the swipe on it has removed it",
    ),
}
ALL = "all"
"""An app with a menu of every bug's screen, so that one run covers them all."""

_APPS = APPS / "library_bugs"
_PINS = _APPS / "releases.toml"
# Of the support library, only the parts that these apps reach.
_BUNDLED = [
    r"(?!android/support/).*\.class",
    r"android/support/v4/(os/|graphics/drawable/|content/ContextCompat|view/(?!.*Pager))",
    r"android/support/v4/widget/(Drawer|Scroller|ViewDragHelper)",
]


def library_bug_apk(name: str, fixed: bool) -> Path:
    """The APK of one of `LIBRARY_BUGS`, or of `ALL`, built again only when it has changed."""
    names = list(LIBRARY_BUGS) if name == ALL else [name]
    folders = [_APPS / each for each in dict.fromkeys([name, *names])]
    pins = _pins([LIBRARY_BUGS[each] for each in names], fixed)
    inputs = sorted(file for folder in folders for file in folder.rglob("*") if file.is_file())
    digest = digest_of([Path(__file__), Path(aars.__file__), *inputs], pins)[:16]
    release = "fixed" if fixed else "faulty"
    return cached(f"fixtures/{digest}/{name}-{release}.apk", lambda apk: _build(folders, pins, apk))


def _pins(bugs: list[LibraryBug], fixed: bool) -> dict[str, str]:
    """One release of each library. A release under test displaces one that is merely needed."""
    releases = [each for bug in bugs for each in bug.needs + (bug.fixed_needs if fixed else ())]
    releases += [f"{bug.library}:{bug.fixed if fixed else bug.faulty}" for bug in bugs]
    by_library = {release.rpartition(":")[0]: f"{release}:aar" for release in releases}
    checksums = tomllib.loads(_PINS.read_text(encoding="utf-8"))
    return {coordinates: checksums[coordinates] for coordinates in by_library.values()}


def _build(folders: list[Path], pins: dict[str, str], apk: Path) -> None:
    work = apk.parent
    (android,) = jars("android")
    libraries = [artifact(coordinates, sha256) for coordinates, sha256 in pins.items()]
    modules = aars.unpack_aars(libraries, work / "aars")
    aars.link_resources(folders[0], [*modules, *folders], android, apk)
    code = [jar for module in modules for jar in sorted(module.rglob("*.jar"))]
    sources = [file for folder in (*folders, work / "generated") for file in folder.rglob("*.java")]
    compile_jar(sorted(sources), [*code, android], 8, work / "app.jar")
    run_java(
        jars("r8"),
        *("com.android.tools.r8.D8", "--lib", android, "--min-api", MIN_SDK, "--output", work),
        *(work / "app.jar", part_of(code, _BUNDLED)),
    )
    with zipfile.ZipFile(apk, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.write(work / "classes.dex", "classes.dex")


if __name__ == "__main__":
    print(library_bug_apk(sys.argv[1], fixed="--fixed" in sys.argv))
