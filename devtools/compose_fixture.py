"""Builds a Compose app as a release build would: `python -m devtools.compose_fixture NAME`.

Unlike the other fixtures it is meant to run, so it gets its libraries' resources, keep rules and
services, and R8 sees more of the framework.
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

# Shrunk and renamed. Optimising Compose as well would take minutes.
_RULES = "-dontoptimize\n-allowaccessmodification\n-repackageclasses\n-dontwarn **\n"
# R8 must see whatever the libraries extend, or it renames their overrides. More only slows it.
_PLATFORM = [
    r"android/(animation|app|content|graphics|os|text|util|view|widget|window)/(?!.*\$(Stub|\d))",
    r"classes/java/(io|lang|nio|text|util)/",
]


def compose_apk(name: str) -> Path:
    app = APPS / name
    inputs = sorted(file for file in app.rglob("*") if file.is_file())
    builders = [Path(__file__), Path(aars.__file__)]
    digest = digest_of([*builders, *inputs], [jar.name for jar in jars("compose-app")])[:16]
    return cached(f"fixtures/{digest}/{app.name}.apk", lambda apk: _build(app, apk))


def _build(app: Path, apk: Path) -> None:
    work = apk.parent
    (android,) = jars("android")
    libraries = jars("compose-app")
    modules = aars.unpack_aars(artifacts("compose-app"), work / "aars")
    aars.link_resources(app, modules, android, apk)
    compile_jar(sorted(work.glob("generated/**/*.java")), [android], 8, work / "ids.jar")
    run_java(
        jars("kotlin-compiler"),
        *(KOTLIN_COMPILER, "-no-stdlib", "-no-reflect", "-Werror"),
        f"-Xplugin={jars('compose-compiler')[0]}",
        *("-classpath", class_path([*libraries, android])),
        *("-d", work / "app.jar"),
        *sorted(app.glob("src/**/*.kt")),
    )
    (work / "app.pro").write_text(_RULES, encoding="utf-8")
    rules = [*work.glob("*.pro"), *work.glob("aars/*/proguard.txt")]
    platform = part_of([android, java_home() / "jmods" / "java.base.jmod"], _PLATFORM)
    run_java(
        jars("r8"),
        *("com.android.tools.r8.R8", "--release", "--min-api", MIN_SDK),
        *("--lib", platform, "--output", work / "code.zip"),
        *(argument for file in sorted(rules) for argument in ("--pg-conf", str(file))),
        *(work / "app.jar", work / "ids.jar"),
        *libraries,
    )
    with (
        zipfile.ZipFile(work / "code.zip") as code,
        zipfile.ZipFile(apk, "a", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in code.namelist():
            if name.endswith(".dex") or name.startswith("META-INF/services/"):
                archive.writestr(name, code.read(name))


if __name__ == "__main__":
    print(compose_apk(sys.argv[1]))
