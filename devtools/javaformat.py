"""Formats Java source: `python -m devtools.javaformat [--check] [FOLDER ...]`."""

import subprocess
import sys
from pathlib import Path

from devtools import ROOT
from pinchpoint.toolchain.cache import cache_dir, sha256_of
from pinchpoint.toolchain.jdk import jdk_tool
from pinchpoint.toolchain.maven import jars


def main() -> int:
    named = [Path(argument) for argument in sys.argv[1:] if argument != "--check"]
    folders = named or [*ROOT.glob("agent/*/src"), ROOT / "tests"]
    sources = sorted(source for folder in folders for source in folder.rglob("*.java"))
    mode = ["--dry-run", "--set-exit-if-changed"] if "--check" in sys.argv else ["--replace"]
    (jar,) = jars("formatter")
    # The formatter is slow, so the digests of the files that it has passed are kept.
    record = cache_dir() / "formatted" / f"{jar.stem}.txt"
    passed = set(record.read_text().split()) if record.exists() else set()
    if not (sources := [each for each in sources if sha256_of(each) not in passed]):
        return 0
    quick = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
    formatter = [str(jdk_tool("java")), *quick, "-jar", str(jar)]
    if status := subprocess.run([*formatter, *mode, *sources], timeout=300).returncode:
        return status
    record.parent.mkdir(exist_ok=True)
    with record.open("a") as file:
        file.writelines(f"{sha256_of(each)}\n" for each in sources)
    return 0


if __name__ == "__main__":
    sys.exit(main())
