"""The messages that only gRPC carries, as plain data. `proto/` documents each field.

Neither end trusts the other, so decoding checks every bound.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from pinchpoint.devices.messages import DeviceInfo, Hooks, Outcome
from pinchpoint.options import Options

MAX_APKS = 256

Sha256 = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
ProbesWanted = Literal["changed", "all", "cleared"]

_Offset = Annotated[int, Meta(ge=0)]


class Empty(Struct):
    pass


class Files(Struct):
    files: Annotated[tuple[Sha256, ...], Meta(max_length=MAX_APKS + 1)]


class Chunk(Struct):
    chunk: bytes


class FirstChunk(Chunk):
    file: Sha256


class Position(Struct):
    offset_bytes: _Offset


class Order(Struct, frozen=True, kw_only=True):
    device: str = ""
    apks: Annotated[tuple[Sha256, ...], Meta(min_length=1, max_length=MAX_APKS)]
    data: Sha256 | None = None
    options: dict[str, Any] = {}
    """By their flat keys, and unchecked: the server's policy does that."""


ORDERED_OPTIONS = {
    key: each
    for key, each in Options.declared().items()
    if each.flag.ordered and not each.flag.is_path
}
"""The options of a run that cross the wire as they are."""


class Terms(Struct, frozen=True):
    hooks: Hooks
    clean_start: Annotated[str, Meta(max_length=300)]
    reads_more_options: bool = False


class Prepare(Struct):
    order: Order


class Prepared(Struct):
    terms: Terms


class Acquire(Struct):
    order: Order
    without_hooks: bool = False


class Acquired(Struct):
    lease: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{1,128}\Z")]
    term_ms: Annotated[int, Meta(ge=1000)]
    terms: Terms
    probe_map: Sha256 | None = None
    traced: tuple[str, ...] = ()


class ProbePage(Struct, frozen=True, gc=False):
    first: _Offset
    hits: bytes


class Described(Struct):
    info: DeviceInfo


class Stepped(Struct):
    outcome: Outcome
    probes: tuple[ProbePage, ...] = ()


class Pictured(Struct):
    png: bytes
