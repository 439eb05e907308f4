"""The probe map, which the weaver writes: what each probe proves to have run."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec

from pinchpoint.apk import is_generated_r
from pinchpoint.apk.archive import MIB, open_archive
from pinchpoint.errors import InputError

_ENTRY = "map.json"
_MAX_BYTES = 1024 * MIB

_Number = Annotated[int, msgspec.Meta(ge=0, le=1 << 31)]
_Hash = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Stamp(NamedTuple):
    """What probe data must agree on with its map."""

    apk_hash: str
    layout_hash: str
    probes: int


class Method(msgspec.Struct, gc=False):
    name: str
    descriptor: str
    first: _Number
    """Its first probe's number in the app. The probes below are counted from there."""
    probes: _Number
    line: _Number
    """Zero stands for an unknown line."""
    instructions: tuple[_Number, ...] = ()
    """The probe of each instruction."""
    lines: tuple[_Number, ...] = ()
    branches: tuple[tuple[_Number, _Number], ...] = ()
    """For each way out of an if or a switch: that instruction's position, and the probe."""


class Class(msgspec.Struct):
    name: str
    source: str | None
    methods: list[Method]
    unwoven: dict[str, str]
    """Why each of these methods has no probes."""

    def qualified(self, method: Method) -> str:
        return f"{self.name}.{method.name}{method.descriptor}"


class ProbeMap(msgspec.Struct, dict=True):
    format: Literal[1]
    package: str
    apk_hash: _Hash
    layout_hash: _Hash
    granularity: Literal["instruction", "method"]
    probes: Annotated[int, msgspec.Meta(ge=0, le=1 << 28)]
    classes: list[Class]

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.apk_hash, self.layout_hash, self.probes)

    @cached_property
    def counted(self) -> list[Class]:
        """The classes that coverage is measured on."""
        return [each for each in self.classes if each.methods and not is_generated_r(each.name)]

    def unwoven(self) -> Iterator[tuple[str, str]]:
        """Each method that the weaver left alone, and why."""
        for each in self.classes:
            if each.unwoven and not is_generated_r(each.name):
                yield from ((f"{each.name}.{name}", why) for name, why in each.unwoven.items())


def read_probe_map(path: Path) -> ProbeMap:
    remedy = "give the .probemap file that `pinchpoint instrument` wrote"
    if not path.is_file():
        raise InputError(f"{path} does not exist; {remedy}")
    try:
        with open_archive(path) as archive:
            probe_map = msgspec.json.decode(archive.read(_ENTRY, _MAX_BYTES), type=ProbeMap)
    except (InputError, KeyError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"{path} is not a probe map that this version reads; {remedy}") from error
    if not _is_consistent(probe_map):
        raise InputError(f"{path} is damaged; instrument the app again")
    return probe_map


def _is_consistent(probe_map: ProbeMap) -> bool:
    next_probe = 0
    for each in probe_map.classes:
        for method in each.methods:
            size = len(method.instructions)
            if (
                method.first < next_probe
                or max(method.instructions, default=0) >= method.probes
                or len(method.lines) not in (0, size)
                or any(at >= size or probe >= method.probes for at, probe in method.branches)
            ):
                return False
            next_probe = method.first + method.probes
    return next_probe <= probe_map.probes
