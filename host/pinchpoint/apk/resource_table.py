"""The entries of `resources.arsc`, read only for the types that are asked for."""

import struct
from collections.abc import Collection, Iterator
from typing import NamedTuple

from pinchpoint.apk.chunks import POOL, Chunk, StringPool, children, chunk_at

_TABLE, _PACKAGE, _TYPE = 0x0002, 0x0200, 0x0201
_SPARSE, _SHORT_OFFSETS = 0x01, 0x02
_COMPLEX, _COMPACT = 0x01, 0x08
_STRING = 0x03
# In a package's header, these follow its id and name.
_POOLS_AT, _TYPE_SHIFT_AT = 268, 284


class Entry(NamedTuple):
    number: int
    type_name: str
    name: str
    text: str
    """Its value if that is a string, as the path of a file is."""


def entries_in(data: bytes, type_names: Collection[str]) -> Iterator[Entry]:
    """One for each configuration that has it. Damage raises one of `CHUNK_FAULTS`."""
    table = chunk_at(data)
    chunks = list(children(data, table))
    pools = [each for each in chunks if each.kind == POOL]
    if table.kind != _TABLE or not pools:
        raise ValueError("it is no resource table")
    values = StringPool(data, pools[0])
    for package in (each for each in chunks if each.kind == _PACKAGE):
        yield from _of_package(data, package, values, type_names)


def _of_package(
    data: bytes, package: Chunk, values: StringPool, wanted: Collection[str]
) -> Iterator[Entry]:
    (package_id,) = struct.unpack_from("<I", data, package.start + 8)
    types_at, _, keys_at = struct.unpack_from("<3I", data, package.start + _POOLS_AT)
    # Old tables end their header before the shift.
    shift = int.from_bytes(data[package.start + _TYPE_SHIFT_AT : package.body][:4], "little")
    pools = [chunk_at(data, package.start + at) for at in (types_at, keys_at)]
    if any(each.end > package.end for each in pools):
        raise ValueError("a package's names lie outside it")
    types, keys = (StringPool(data, each) for each in pools)
    for chunk in (each for each in children(data, package) if each.kind == _TYPE):
        type_id = data[chunk.start + 8]
        if (type_name := types.get(type_id - 1 - shift)) in wanted:
            for index, at in _places(data, chunk):
                key, kind, value = _entry_at(data, at)
                number = package_id << 24 | type_id << 16 | index
                text = values.get(value) if kind == _STRING else ""
                yield Entry(number, type_name, keys.get(key), text)


def _places(data: bytes, chunk: Chunk) -> list[tuple[int, int]]:
    """The index and the position of each entry that is there."""
    flags, count, first = struct.unpack_from("<B2xII", data, chunk.start + 9)
    first += chunk.start
    index = memoryview(data)[chunk.body : chunk.end]
    if flags & _SPARSE:
        pairs = struct.iter_unpack("<2H", index[: 4 * count])
        return [(number, first + 4 * offset) for number, offset in pairs]
    letter, scale, absent = ("H", 4, 0xFFFF) if flags & _SHORT_OFFSETS else ("I", 1, 0xFFFFFFFF)
    offsets = enumerate(struct.unpack_from(f"<{count}{letter}", index))
    return [(number, first + scale * offset) for number, offset in offsets if offset != absent]


def _entry_at(data: bytes, at: int) -> tuple[int, int, int]:
    """The index of its name, the kind of its value, and the value."""
    size, flags, key = struct.unpack_from("<HHI", data, at)
    if flags & _COMPACT:
        return size, flags >> 8, key
    if flags & _COMPLEX:
        return key, 0, 0
    kind, value = struct.unpack_from("<3xBI", data, at + size)
    return key, kind, value
