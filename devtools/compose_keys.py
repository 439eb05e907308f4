"""Writes `analysis/compose_keys.json`: `python -m devtools.compose_keys`.

Compose's compiler starts each composable with a number of its own, which R8 leaves. This records
those of the functions in `knowledge.toml`, in each version of Compose that we have pinned.
"""

import json
import re
import subprocess
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from devtools.fingerprints import pinned
from pinchpoint.analysis.knowledge import COMPOSE_KEYS, knowledge
from pinchpoint.toolchain.jdk import jdk_tool
from pinchpoint.toolchain.maven import classes_of, jars

_TIMEOUT_S = 120
_CLASS = re.compile(r"^\w.*class (\S+).*\{$", re.MULTILINE)
_METHOD = re.compile(r"^  \w.* ([^\s(]+)\((.*)\).*;$", re.MULTILINE)
_KEY = re.compile(r"// int (-?\d{7,})\n.*Composer\.start")


def _keys_in(jar: Path, wanted: dict[str, set[str]]) -> Iterator[tuple[str, str, int]]:
    """A modifier that is not composable has its key in the lambda that it gives `composed`."""
    with zipfile.ZipFile(jar) as archive:
        names = [name.removesuffix(".class").replace("/", ".") for name in archive.namelist()]
    lambdas = {
        f"{file}${function}${number}"
        for file, functions in wanted.items()
        for function in functions
        if function[0].islower()
        for number in range(10)
    }
    if not (classes := [name for name in names if name in wanted or name in lambdas]):
        return
    command: list[str | Path] = [
        jdk_tool("javap"),
        "-J-XX:TieredStopAtLevel=1",
        "-c",
        "-p",
        "-cp",
        jar,
        *classes,
    ]
    text = subprocess.check_output(command, text=True, timeout=_TIMEOUT_S)
    _, *parts = _CLASS.split(text)
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        file, *inner = name.split("$")
        _, *methods = _METHOD.split(body)
        for method, code in zip(methods[::3], methods[2::3], strict=True):
            function = inner[0] if inner else re.split(r"[-$]", method)[0]
            is_its_body = "$" not in method or function[0].islower()
            if function in wanted[file] and is_its_body and (key := _KEY.search(code)):
                yield file, function, int(key[1])


def main() -> None:
    wanted: dict[str, set[str]] = defaultdict(set)
    for entry in knowledge().compose:
        wanted[entry.file].update(entry.functions, entry.helpers)
    keys: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    libraries = [*map(classes_of, pinned("androidx.compose.")), *jars("compose-app")]
    for file, function, key in sorted({e for jar in libraries for e in _keys_in(jar, wanted)}):
        keys[file][function].append(key)
    rows = (f" {json.dumps(file)}: {json.dumps(each)}" for file, each in keys.items())
    COMPOSE_KEYS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
