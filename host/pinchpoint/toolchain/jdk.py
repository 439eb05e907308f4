"""Finds the Java installation to run on."""

import os
import shutil
import sys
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
    if tool := shutil.which(name, path=java_home() / "bin"):
        return Path(tool)
    raise SetupError(
        f"{java_home()} has no {name}; install a whole JDK 17, or set JAVA_HOME to one"
    )


def java_environment() -> dict[str, str]:
    """In an ASCII locale Python still opens any path, but Java opens none with an accent."""
    utf_8 = sys.getfilesystemencoding() == "utf-8"
    return os.environ | ({"LC_ALL": "C.UTF-8"} if utf_8 else {})


def class_path(entries: list[Path]) -> str:
    return os.pathsep.join(map(str, entries))
