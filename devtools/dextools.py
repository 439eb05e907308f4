"""Assembles DEX code, and checks the weaver's output with tools that share none of its code."""

import os
import subprocess
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from devtools import ROOT
from devtools.compiling import compile_jar, digest_of
from pinchpoint.errors import SetupError
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.jdk import class_path, jdk_tool
from pinchpoint.toolchain.maven import jars

_TOOLS = ROOT / "tests" / "weaver" / "tools"
_LIBRARIES = ("dex", "smali", "guava", "asm", "jacoco")
_TIMEOUT_S = 300


def java(*arguments: str | Path, libraries: Iterable[Path] = ()) -> list[str]:
    """The lines that a program prints, with `tests/weaver/tools` on its class path."""
    path = [_tools_jar(), built("core.jar"), *jars(*_LIBRARIES), *libraries]
    command = [jdk_tool("java"), "-XX:TieredStopAtLevel=1", "-cp", class_path(path), *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=_TIMEOUT_S)
    if done.returncode != 0:
        raise SetupError(f"java failed:\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
    return done.stdout.splitlines()


def assemble(sources: Path, dex: Path) -> bytes:
    """A DEX file from a folder of smali."""
    said = java("com.android.tools.smali.smali.Main", "a", "--api", "28", "-o", dex, sources)
    if not dex.exists():
        raise SetupError(f"smali rejected {sources}: {said}")
    return dex.read_bytes()


def with_code(shell: Path, apk: Path, *dex_files: bytes) -> Path:
    """Writes `apk`: the manifest and resources of `shell` around other code."""
    with zipfile.ZipFile(shell) as old, zipfile.ZipFile(apk, "w", zipfile.ZIP_DEFLATED) as new:
        for entry in old.infolist():
            if not entry.filename.endswith(".dex"):
                new.writestr(entry, old.read(entry))
        for number, dex in enumerate(dex_files, start=1):
            new.writestr(f"classes{number if number > 1 else ''}.dex", dex)
    return apk


def class_faults(jar: Path) -> list[str]:
    """The translated methods that ASM's analyser rejects, and those left untranslated."""
    return _faults(java("CheckClasses", jar))


def dex_faults(original: Path, woven: Path) -> list[str]:
    """Where a woven APK breaks a rule of ART's verifier, or changes the type of a register."""
    return _faults(java("CheckDex", original, woven))


def sdk_faults(apk: Path) -> list[str]:
    """What Android's own tools say against an APK: dexdump verifies each DEX file's structure."""
    faults = []
    for command in (["apksigner", "verify"], ["dexdump", "-d", "-o", os.devnull]):
        done = subprocess.run([*command, apk], capture_output=True, text=True, timeout=_TIMEOUT_S)
        if done.returncode != 0:
            faults.append(f"{command[0]}: {done.stderr[-500:]}")
    return faults


def _faults(lines: list[str]) -> list[str]:
    *faults, total = lines
    return [*faults, "nothing was checked"] if total == "checked 0" else faults


@cache
def _tools_jar() -> Path:
    sources = sorted(_TOOLS.rglob("*.java"))
    return cached(
        f"tools/dex-checks-{digest_of(sources)[:16]}.jar",
        lambda jar: compile_jar(sources, jars(*_LIBRARIES), 17, jar),
    )
