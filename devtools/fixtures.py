"""Builds the apps in `tests/apps/` to real APKs: `python -m devtools.fixtures NAME [--minified]`.

An app is a folder with `AndroidManifest.xml`, Java or Kotlin in `src/` and, if it needs them,
`res/`, R8 rules in `*.pro`, and a `libraries.toml` that names groups of `jars.toml`. A library's
resources are left out.
"""

import re
import sys
import tomllib
import zipfile
from pathlib import Path

from devtools import ROOT
from devtools.compiling import compile_jar, digest_of, run_tool
from pinchpoint.toolchain.bundletool import aapt2
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.jdk import class_path, java_home, jdk_tool
from pinchpoint.toolchain.maven import jars

APPS = ROOT / "tests" / "apps"
MIN_SDK = "26"
TARGET_SDK = "34"
KOTLIN_COMPILER = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"
_QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
_PLATFORM_CLASS = (
    r"(android/(animation|annotation|app|content(/res)?|database|gesture|graphics(/drawable)?|os"
    r"|text(/\w+)?|util|view(/accessibility|/animation|/inputmethod)?|widget)"
    r"|classes/java/(io|lang(/\w+)?|util(/concurrent(/\w+)?|/function)?))"
    # Left out: binder interfaces and anonymous classes.
    r"/(?!I[A-Z][a-z]|.*\$[$\d])[\w$]+\.class"
)
# The app's views keep their names, as those that a layout mentions do in a real app.
_R8_RULES = """
-keep class example.** extends android.view.View { <init>(...); }
-allowaccessmodification
-repackageclasses
-dontwarn **
"""


def fixture_apk(name: str, minified: bool = False) -> Path:
    """The APK of `tests/apps/NAME`, built again only when its source has changed."""
    app = APPS / name
    inputs = sorted(file for file in app.rglob("*") if file.is_file())
    libraries = [jar.name for jar in jars(*_library_groups(app))]
    digest = digest_of([Path(__file__), *inputs], minified, libraries)[:16]
    return cached(f"fixtures/{digest}/{app.name}.apk", lambda apk: _build(app, minified, apk))


def split_off(apk: Path, configuration: str, folder: Path) -> Path:
    """Writes the app to `folder` as a base APK and a split with one configuration's resources."""
    split = f"{folder / 'split.apk'}:{configuration}"
    run_tool(aapt2(), "optimize", "--split", split, "-o", folder / "base.apk", apk)
    return folder


def _library_groups(app: Path) -> dict[str, list[str]]:
    """Each group, with the prefixes of the classes to bundle if not all are wanted."""
    listing = app / "libraries.toml"
    return tomllib.loads(listing.read_text(encoding="utf-8")) if listing.exists() else {}


def _build(app: Path, minified: bool, apk: Path) -> None:
    work = apk.parent
    (android,) = jars("android")
    _link_resources(app, android, apk)
    groups = _library_groups(app)
    libraries = [*jars(*groups), android]
    program = []
    if sources := sorted([*app.glob("src/**/*.java"), *work.glob("generated/**/*.java")]):
        program.append(work / "classes.jar")
        compile_jar(sources, libraries, 8, program[0])
    if kotlin := sorted(app.glob("src/**/*.kt")):
        program.append(_kotlin_jar(kotlin, program + libraries))
    for group, prefixes in groups.items():
        program += [part_of(jars(group), prefixes)] if prefixes else jars(group)
    compiler: list[str | Path] = ["com.android.tools.r8.D8", "--lib", android]
    if minified:
        (work / "app.pro").write_text(_R8_RULES, encoding="utf-8")
        compiler = ["com.android.tools.r8.R8", "--release", "--lib", _small_platform(android)]
        for rules in (*work.glob("*.pro"), *app.glob("*.pro")):
            compiler += ["--pg-conf", rules]
    run_java(jars("r8"), *compiler, "--min-api", MIN_SDK, "--output", work, *program)
    with zipfile.ZipFile(apk, "a", zipfile.ZIP_DEFLATED) as archive:
        for dex in sorted(work.glob("*.dex")):
            archive.write(dex, dex.name)


def run_java(tools: list[Path], *arguments: str | Path) -> None:
    run_tool(jdk_tool("java"), *_QUICK_JVM, "-cp", class_path(tools), *arguments)


def _kotlin_jar(sources: list[Path], libraries: list[Path]) -> Path:
    """Cached apart from the APK, since the plain and the minified build share it."""

    def compile_to(jar: Path) -> None:
        options = ["-no-stdlib", "-no-reflect", "-Werror", "-classpath", class_path(libraries)]
        run_java(jars("kotlin-compiler"), KOTLIN_COMPILER, *options, "-d", jar, *sources)

    ours = [jar for jar in libraries if jar.name == "classes.jar"]
    digest = digest_of([*sources, *ours], [jar.name for jar in libraries])[:16]
    return cached(f"fixtures/{digest}/kotlin.jar", compile_to)


def _small_platform(android: Path) -> Path:
    """R8 reads every class of its library, which takes half a minute with the whole framework."""
    return part_of([android, java_home() / "jmods" / "java.base.jmod"], [_PLATFORM_CLASS])


def part_of(archives: list[Path], patterns: list[str]) -> Path:
    """A jar of the classes whose paths start with one of the patterns."""
    wanted = re.compile("|".join(patterns))

    def copy(target: Path) -> None:
        with zipfile.ZipFile(target, "w") as part:
            for source in archives:
                with zipfile.ZipFile(source) as archive:
                    for name in filter(wanted.match, archive.namelist()):
                        part.writestr(name.removeprefix("classes/"), archive.read(name))

    return cached(f"fixtures/{digest_of([], archives, patterns)[:16]}.jar", copy)


def _link_resources(app: Path, android: Path, apk: Path) -> None:
    compiled: list[Path] = []
    if (app / "res").is_dir():
        compiled = [apk.with_name("resources.zip")]
        run_tool(aapt2(), "compile", "--dir", app / "res", "-o", compiled[0])
    run_tool(
        aapt2(),
        *("link", "-I", android, "--manifest", app / "AndroidManifest.xml", "-o", apk),
        *("--min-sdk-version", MIN_SDK, "--target-sdk-version", TARGET_SDK),
        *("--java", apk.with_name("generated"), "--proguard", apk.with_name("resources.pro")),
        *compiled,
    )


if __name__ == "__main__":
    print(fixture_apk(sys.argv[1], minified="--minified" in sys.argv))
