"""Compiles Java source to a jar, with every warning an error."""

import hashlib
import subprocess
import tempfile
import zipfile
from pathlib import Path

from pinchpoint.errors import SetupError
from pinchpoint.toolchain.jdk import class_path, jdk_tool

_TIMEOUT_S = 600


def compile_jar(
    sources: list[Path], libraries: list[Path], release: int, jar: Path, manifest: str = ""
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run_tool(
            jdk_tool("javac"),
            "-J-XX:TieredStopAtLevel=1",
            "-J-XX:+UseSerialGC",
            f"--release={release}",
            "-encoding",
            "UTF-8",
            "-g",
            "-proc:none",
            # Left out: remarks on third-party class files, and newer JDKs' notice on release 8.
            "-Xlint:all,-classfile,-options",
            "-Werror",
            f"--class-path={class_path(libraries)}",
            "-d",
            scratch,
            *sources,
        )
        with zipfile.ZipFile(jar, "w") as archive:
            if manifest:
                archive.writestr(zipfile.ZipInfo("META-INF/MANIFEST.MF"), manifest)
            for file in sorted(Path(scratch).rglob("*.class")):
                # A bare ZipInfo has a fixed date, so the same source gives the same jar.
                entry = zipfile.ZipInfo(file.relative_to(scratch).as_posix())
                archive.writestr(entry, file.read_bytes())


def run_tool(program: str | Path, *arguments: str | Path, cwd: Path | None = None) -> None:
    """Runs a build tool, and shows its output only if it fails."""
    done = subprocess.run(
        [program, *arguments], cwd=cwd, capture_output=True, text=True, timeout=_TIMEOUT_S
    )
    if done.returncode != 0:
        raise SetupError(f"{Path(program).name} failed:\n{done.stdout}{done.stderr}")


def digest_of(files: list[Path], *settings: object) -> str:
    """Changes whenever one of the files or settings does."""
    digest = hashlib.sha256(repr(settings).encode())
    for file in files:
        digest.update(file.name.encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()
