"""The text of an app's instructions, from the DEX files that its probe map keeps."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from pinchpoint.toolchain.weaver import Program

_DISASSEMBLER = Program("listing", "Disassemble", ("dex", "weaving"), "disassembled")


def disassemble(map_file: Path, classes: Iterable[str]) -> dict[str, dict[str, list[str]]]:
    """By class, then by method name and descriptor: lines such as `0004: return v0`."""
    printed = _DISASSEMBLER.run(map_file, map_file, request="\n".join(classes).encode())
    return msgspec.json.decode(printed, type=dict[str, dict[str, list[str]]])
