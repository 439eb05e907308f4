"""Puts code on ART, and the same code through the translator on a JVM."""

import subprocess
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from devtools.art.runtime import Art
from devtools.compiling import compile_jar, digest_of
from devtools.dextools import with_code
from devtools.fixtures import MIN_SDK, fixture_apk, run_java
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.cache import cached_while_used
from pinchpoint.toolchain.jdk import class_path, jdk_tool
from pinchpoint.toolchain.maven import jars
from tests.weaver.support import UNVERIFIED

HERE = Path(__file__).parent
_AS_THE_DESKTOP = (
    *(*UNVERIFIED, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-OmitStackTraceInFastThrow"),
    *(f"--add-opens=java.base/java.{each}=ALL-UNNAMED" for each in ("lang", "util.regex")),
    *("-Dpinchpoint.apiLevel=29", "-Duser.language=en", "-Duser.country=US"),
)


@cache
def compiled(folder: str) -> Path:
    """A jar of a folder's Java, both as class files and as DEX."""
    sources = sorted((HERE / folder).rglob("*.java"))

    def make(jar: Path) -> None:
        compile_jar(sources, jars("android"), 8, jar)
        options = ("--min-api", MIN_SDK, "--output", jar.parent)
        run_java(jars("r8"), "com.android.tools.r8.D8", *options, jar)
        with zipfile.ZipFile(jar, "a") as archive:
            archive.write(jar.with_name("classes.dex"), "classes.dex")

    return cached_while_used(f"art/tests/{digest_of(sources)[:16]}.jar", make)


def app_of(folder: str, apk: Path) -> Path:
    with zipfile.ZipFile(compiled(folder)) as jar:
        return with_code(fixture_apk("pinch_crash"), apk, jar.read("classes.dex"))


def on_art(art: Art, apk: Path, data: Path, *arguments: str) -> list[str]:
    """Its probes go to `data/probes`."""
    # This keeps all code out of the newer interpreter, which has the bug of smali/BadStore.smali.
    # -Xint does not keep class initialisers out.
    options = ["-Xverify:softfail", "-Dpinchpoint.probes=/data/probes", *arguments]
    return art.run([compiled("device"), apk], *options, data=data)


def on_jvm(classes: Path, data: Path, *arguments: str, patched: bool = False) -> list[str]:
    """With the desktop's core library, but no booted device. `patched`: with its JDK edits too."""
    ours = [built("desktop.jar"), built("core.jar")]
    path = [classes, compiled("device"), *ours, *jars("robolectric", "asm", "guava", "android")]
    options = [*_AS_THE_DESKTOP, f"-Dpinchpoint.probes={data / 'probes'}", "-cp", class_path(path)]
    if patched:
        options += [f"-javaagent:{ours[0]}", "-Dpinchpoint.targetSdk=29"]
    done = subprocess.run(
        [jdk_tool("java"), *options, *arguments], capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout.split("\n")[:-1]


def by_name(lines: Iterable[str]) -> dict[str, str]:
    return dict(line.split(" ", 1) for line in lines)


def verdicts(art: Art, code: Path, data: Path) -> tuple[dict[str, str], dict[str, str]]:
    """ART's verdict on each class, and its reason for each that it rejects."""
    rows = [line.split("\t") for line in art.run([compiled("device")], "Verify", code, data=data)]
    return {name: verdict for name, verdict, _ in rows}, {name: why for name, _, why in rows if why}
