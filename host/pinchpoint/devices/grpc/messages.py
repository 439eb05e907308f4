"""The messages that only gRPC carries, as plain data. `proto/` documents each field.

Neither end trusts the other, so decoding checks every bound.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pinchpoint.devices.messages import DeviceInfo, Hooks, Outcome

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
    hooks: Hooks = Hooks.AUTO
    probes: bool = False
    allow_network: bool = False
    screen: str | None = None
    locale: str | None = None
    api_level: int | None = None
    attach: bool = False
    reset_app: bool = False
    trace: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    library: tuple[str, ...] = ()


ORDERED_OPTIONS = Order.__struct_fields__[Order.__struct_fields__.index("hooks") :]
"""The options of a run that cross the wire as they are. None of them is a path."""


class Terms(Struct, frozen=True):
    hooks: Hooks
    clean_start: Annotated[str, Meta(max_length=300)]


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
