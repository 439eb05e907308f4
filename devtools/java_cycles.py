"""Fails if our Java packages depend on each other in a circle: `python -m devtools.java_cycles`.

It reads the built jars, or the jars that it is given. A class that is only named in a string does
not count.
"""

import re
import subprocess
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

from pinchpoint.toolchain.built import BUILT_DIR
from pinchpoint.toolchain.jdk import jdk_tool

_JARS = [BUILT_DIR / f"{part}.jar" for part in ("core", "desktop", "weaver")]
_USE = re.compile(r"^\s+(pinchpoint\.\S+)\s+-> (pinchpoint\.\S+)", re.MULTILINE)

# By package, the packages that it uses, each with one pair of classes to show for it.
Uses = dict[str, dict[str, str]]


def _uses_in(jars: list[Path]) -> Uses:
    jdeps = [jdk_tool("jdeps"), "-J-XX:TieredStopAtLevel=1", "-verbose:class", *jars]
    listing = subprocess.run(list(map(str, jdeps)), capture_output=True, text=True, timeout=300)
    pairs = _USE.findall(listing.stdout)
    # For a missing jar, jdeps only warns.
    if listing.returncode != 0 or not pairs or not all(jar.is_file() for jar in jars):
        sys.exit(f"error: jdeps could not read the jars; run scripts/setup\n{listing.stderr}")
    uses: Uses = defaultdict(dict)
    for user, used in pairs:
        uses[_package_of(user)].setdefault(_package_of(used), f"{user} -> {used}")
    return uses


def _package_of(class_name: str) -> str:
    return class_name.rpartition(".")[0]


def main() -> None:
    uses = _uses_in([Path(argument) for argument in sys.argv[1:]] or _JARS)
    try:
        packages = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        links = [uses[user][used] for user, used in pairwise(reversed(error.args[1]))]
        sys.exit("\n  ".join(["error: a cycle among Java packages:", *links]))
    print(f"No cycle among {len(packages)} Java packages.")


if __name__ == "__main__":
    main()
