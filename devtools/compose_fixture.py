"""Builds a Compose app with R8: `python -m devtools.compose_fixture NAME [BUILD]`.

Unlike the other fixtures it is meant to run, so it gets its libraries' resources, keep rules and
services, and R8 sees more of the framework. R8's mapping is `mapping_of(apk)`.
"""

import sys
import zipfile
from pathlib import Path

from devtools import aars
from devtools.compiling import compile_jar, digest_of
from devtools.fixtures import APPS, KOTLIN_COMPILER, MIN_SDK, part_of, run_java
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.jdk import class_path, java_home
from pinchpoint.toolchain.maven import artifacts, jars

BUILDS = {
    # Optimising Compose takes about twice as long.
    "renamed": "-dontoptimize -repackageclasses",
    "named": "-dontoptimize -dontobfuscate",
    # As Gradle's release builds are: each package is renamed, or all are made one.
    "optimised": "",
    "repackaged": "-repackageclasses",
}
# R8 must see whatever the libraries extend, or it renames their overrides. More only slows it.
_PLATFORM = [
    r"android/(animation|app|content|graphics|os|text|util|view|widget|window)/(?!.*\$(Stub|\d))",
    r"classes/java/(io|lang|nio|text|util)/",
]


def compose_apk(name: str, build: str = "renamed") -> Path:
    app = APPS / name
    inputs = sorted(file for file in app.rglob("*") if file.is_file())
    builders = [Path(__file__), Path(aars.__file__)]
    digest = digest_of([*builders, *inputs], build, [jar.name for jar in jars("compose-app")])[:16]

    def make(folder: Path) -> None:
        apk = folder.with_name(f"{name}.apk")
        _build(app, build, apk)
        folder.mkdir()
        for file in (apk, mapping_of(apk)):
            file.rename(folder / file.name)

    return cached(f"fixtures/{digest}/{build}", make) / f"{name}.apk"


def mapping_of(apk: Path) -> Path:
    return apk.with_suffix(".txt")


def _build(app: Path, build: str, apk: Path) -> None:
    work = apk.parent
    (android,) = jars("android")
    libraries = jars("compose-app")
    modules = aars.unpack_aars(artifacts("compose-app"), work / "aars")
    aars.link_resources(app, modules, android, apk)
    compile_jar(sorted(work.glob("generated/**/*.java")), [android], 8, work / "ids.jar")
    settings = f"{BUILDS[build]} -allowaccessmodification -dontwarn **"
    (work / "app.pro").write_text(settings, encoding="utf-8")
    rules = [*work.glob("*.pro"), *work.glob("aars/*/proguard.txt")]
    platform = part_of([android, java_home() / "jmods" / "java.base.jmod"], _PLATFORM)
    run_java(
        jars("r8"),
        *("com.android.tools.r8.R8", "--release", "--min-api", MIN_SDK),
        *("--lib", platform, "--output", work / "code.zip"),
        *("--pg-map-output", mapping_of(apk)),
        *(argument for file in sorted(rules) for argument in ("--pg-conf", str(file))),
        *(_compiled(app, [*libraries, android]), work / "ids.jar"),
        *libraries,
    )
    with (
        zipfile.ZipFile(work / "code.zip") as code,
        zipfile.ZipFile(apk, "a", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in code.namelist():
            if name.endswith(".dex") or name.startswith("META-INF/services/"):
                archive.writestr(name, code.read(name))


def _compiled(app: Path, libraries: list[Path]) -> Path:
    """Cached apart from the APK, since all builds share it."""
    sources = sorted(app.glob("src/**/*.kt"))

    def compile_to(jar: Path) -> None:
        run_java(
            jars("kotlin-compiler"),
            *(KOTLIN_COMPILER, "-no-stdlib", "-no-reflect", "-Werror"),
            f"-Xplugin={jars('compose-compiler')[0]}",
            *("-classpath", class_path(libraries), "-d", jar),
            *sources,
        )

    digest = digest_of(sources, [jar.name for jar in [*libraries, *jars("compose-compiler")]])[:16]
    return cached(f"fixtures/{digest}/compose.jar", compile_to)


if __name__ == "__main__":
    print(compose_apk(*sys.argv[1:3]))
