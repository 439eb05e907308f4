"""Finds the Java installation to run on."""

import os
import shutil
from pathlib import Path

from pinchpoint.errors import SetupError


def java_home() -> Path:
    """`JAVA_HOME`, else the distribution's OpenJDK 17 (which Frida can enter), else PATH's Java."""
    if chosen := os.environ.get("JAVA_HOME"):
        if shutil.which("java", path=Path(chosen, "bin")) is None:
            raise SetupError(f"JAVA_HOME is {chosen}, which has no bin/java; correct or unset it")
        return Path(chosen).resolve()
    for java in sorted(Path("/usr/lib/jvm").glob("java-17-openjdk*/bin/java")):
        return java.resolve().parents[1]
    if on_path := shutil.which("java"):
        return Path(on_path).resolve().parents[1]
    raise SetupError("Java is not installed; run: sudo apt-get install openjdk-17-jdk-headless")


def jdk_tool(name: str) -> Path:
    return java_home() / "bin" / name


def class_path(entries: list[Path]) -> str:
    return os.pathsep.join(map(str, entries))
