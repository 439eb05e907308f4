"""Formats Java source: `python -m devtools.javaformat [--check] [FOLDER ...]`."""

import subprocess
import sys
from pathlib import Path

from devtools import ROOT
from pinchpoint.toolchain.jdk import jdk_tool
from pinchpoint.toolchain.maven import jars


def main() -> int:
    named = [Path(argument) for argument in sys.argv[1:] if argument != "--check"]
    folders = named or [*ROOT.glob("agent/*/src"), ROOT / "tests"]
    sources = sorted(source for folder in folders for source in folder.rglob("*.java"))
    mode = ["--dry-run", "--set-exit-if-changed"] if "--check" in sys.argv else ["--replace"]
    formatter = [str(jdk_tool("java")), "-jar", str(jars("formatter")[0])]
    return subprocess.run([*formatter, *mode, *sources], timeout=300).returncode


if __name__ == "__main__":
    sys.exit(main())
