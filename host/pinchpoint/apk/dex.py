"""One DEX file's tables. Nothing is decoded until it is asked for.

Types are written as in Java source: `a.b.Outer$Inner`, `int`, `float[]`.
"""

import re
import struct
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from mutf8 import decode_modified_utf8

_HEADER_BYTES = 0x70
_MAGIC = re.compile(rb"dex\n0(3[5-9]|40)\0")
_NO_INDEX = 0xFFFFFFFF
# Where the header gives each table's length and offset, and the size of one row.
_STRINGS, _TYPES, _PROTOS = (0x38, 4), (0x40, 4), (0x48, 12)
_FIELDS, _METHODS, _CLASSES = (0x50, 8), (0x58, 8), (0x60, 32)
_PRIMITIVES = {
    "V": "void",
    "Z": "boolean",
    "B": "byte",
    "S": "short",
    "C": "char",
    "I": "int",
    "J": "long",
    "F": "float",
    "D": "double",
}
_DESCRIPTOR = re.compile(r"\[*(?:L[^;]*;|.)")

# What reading past a table or a bad encoding raises.
READ_FAULTS = (IndexError, ValueError, KeyError, OverflowError, RuntimeError, struct.error)


class DexError(Exception):
    """The file is not sound. The message completes a sentence that starts with its name."""


class FieldRef(NamedTuple):
    owner: str
    name: str
    type: str

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}"


class MethodRef(NamedTuple):
    owner: str
    name: str
    descriptor: str

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}{self.descriptor}"

    @property
    def signature(self) -> str:
        """What an override shares with the method that it overrides."""
        return self.name + self.descriptor

    @property
    def parameters(self) -> tuple[str, ...]:
        return _types_in(self.descriptor)[:-1]

    @property
    def returns(self) -> str:
        return _types_in(self.descriptor)[-1]


class ClassRow(NamedTuple):
    name: str
    flags: int
    superclass: str | None
    interfaces: tuple[str, ...]
    data_offset: int


def check_dex(data: bytes) -> None:
    """Makes the checks that Android makes before it loads a file."""
    if len(data) < _HEADER_BYTES or not data.startswith(b"dex\n"):
        raise DexError("is not a DEX file")
    if not _MAGIC.match(data):
        raise DexError("has a DEX version other than 035 to 040")
    (checksum,) = struct.unpack_from("<I", data, 8)
    (size,) = struct.unpack_from("<I", data, 0x20)
    if size > len(data):
        raise DexError("is truncated")
    if checksum != zlib.adler32(memoryview(data)[12:size]):
        raise DexError("has the wrong checksum")
    for at, row_bytes in (_STRINGS, _TYPES, _PROTOS, _FIELDS, _METHODS, _CLASSES):
        count, offset = struct.unpack_from("<II", data, at)
        if offset + count * row_bytes > size:
            raise DexError("has a table that runs past its end")


class Dex:
    def __init__(self, data: bytes) -> None:
        check_dex(data)
        self.data = data
        self._strings = self._table(*_STRINGS).cast("I")
        self._types = self._table(*_TYPES).cast("I")
        self._protos = self._table(*_PROTOS).cast("I")
        self._fields = bytes(self._table(*_FIELDS))
        self._methods = bytes(self._table(*_METHODS))
        self.type = cache(self._type)
        self.field = cache(self._field)
        self.method = cache(self._method)
        self.descriptor = cache(self._descriptor)
        self.types_named = cache(self._types_named)
        self._name = cache(self.string)

    def string(self, index: int) -> str:
        start = self._strings[index]
        while self.data[start] & 0x80:  # Its length comes first, as a LEB128 number.
            start += 1
        encoded = self.data[start + 1 : self.data.index(0, start + 1)]
        return encoded.decode() if encoded.isascii() else str(decode_modified_utf8(encoded))

    def strings(self) -> Iterator[str]:
        return map(self.string, range(len(self._strings)))

    def classes(self) -> Iterator[ClassRow]:
        for row in struct.iter_unpack("<8I", self._table(*_CLASSES)):
            name, flags, parent, interfaces, _, _, data_offset, _ = row
            yield ClassRow(
                self.type(name),
                flags,
                None if parent == _NO_INDEX else self.type(parent),
                tuple(map(self.type, self._type_list(interfaces))),
                data_offset,
            )

    def fields_in(self, data_offset: int) -> list[tuple[int, int]]:
        """The index and access flags of each field that a class declares."""
        return [
            field
            for rows in self._member_lists(data_offset)[:2]
            for field in zip(accumulate(rows[::2]), rows[1::2], strict=True)
        ]

    def methods_in(self, data_offset: int) -> list[tuple[int, int, int]]:
        """The index, access flags and code offset of each method. 0 stands for no code."""
        return [
            method
            for rows in self._member_lists(data_offset)[2:]
            for method in zip(accumulate(rows[::3]), rows[1::3], rows[2::3], strict=True)
        ]

    def code_items(self) -> list[tuple[int, int]]:
        """The code offset and the index of every method that has code."""
        items: list[tuple[int, int]] = []
        for data_offset in self._table(*_CLASSES).cast("I")[6::8]:
            for rows in self._member_lists(data_offset)[2:]:
                items += zip(rows[2::3], accumulate(rows[::3]), strict=True)
        return [item for item in items if item[0]]

    def _member_lists(self, offset: int) -> list[list[int]]:
        """Static and instance fields, then direct and virtual methods. Indexes come as steps."""
        if not offset:
            return []
        static, instance, direct, virtual = _read_ulebs(self.data, offset, 4)
        if 8 * (static + instance + direct + virtual) > len(self._fields) + len(self._methods):
            raise ValueError("a class has more members than its file")
        bounds = list(accumulate((4, 2 * static, 2 * instance, 3 * direct, 3 * virtual)))
        numbers = _read_ulebs(self.data, offset, bounds[-1])
        return [numbers[start:end] for start, end in pairwise(bounds)]

    def strings_starting(self, prefix: str) -> Iterator[int]:
        """The table is sorted, so this decodes only a few strings."""
        indexes = range(len(self._strings))
        start = bisect_left(indexes, prefix, key=self._name)
        return takewhile(lambda index: self.string(index).startswith(prefix), indexes[start:])

    def _types_named(self, name: str) -> list[int]:
        string = self._find_string(f"L{name.replace('.', '/')};")
        index = bisect_left(self._types, string)
        return [index] if index < len(self._types) and self._types[index] == string else []

    def field_owner(self, index: int) -> str:
        return self.type(self._fields[8 * index] | self._fields[8 * index + 1] << 8)

    def method_name(self, index: int) -> tuple[str, str]:
        """Its class and its name, which cost less to read than the whole reference."""
        owner, name = struct.unpack_from("<H2xI", self._methods, index * 8)
        return self.type(owner), self._name(name)

    def methods_of(self, owner: str) -> range:
        return self._rows_of(self._methods, owner)

    def fields_of(self, owner: str) -> range:
        return self._rows_of(self._fields, owner)

    def methods_named(self, name: str) -> list[int]:
        string = self._find_string(name)
        if string == _NO_INDEX:
            return []
        # A method's row has eight bytes, and the last four are its name.
        needle = struct.pack("<I", string)
        rows = []
        at = 0
        while (at := self._methods.find(needle, at + 1)) != -1:
            if at % 8 == 4:
                rows.append(at // 8)
        return rows

    def _find_string(self, text: str) -> int:
        first = next(self.strings_starting(text), None)
        return first if first is not None and self.string(first) == text else _NO_INDEX

    def _rows_of(self, table: bytes, owner: str) -> range:
        """Fields and methods are sorted by their class, which each row starts with."""
        owners = memoryview(table).cast("H")[::4]
        for index in self.types_named(owner):
            return range(bisect_left(owners, index), bisect_right(owners, index))
        return range(0)

    def _table(self, at: int, row_bytes: int) -> memoryview:
        count, offset = struct.unpack_from("<II", self.data, at)
        return memoryview(self.data)[offset : offset + count * row_bytes]

    def _type(self, index: int) -> str:
        return _type_name(self.string(self._types[index]))

    def _field(self, index: int) -> FieldRef:
        owner, type_index, name = struct.unpack_from("<HHI", self._fields, index * 8)
        return FieldRef(self.type(owner), self._name(name), self.type(type_index))

    def _method(self, index: int) -> MethodRef:
        owner, proto, name = struct.unpack_from("<HHI", self._methods, index * 8)
        return MethodRef(self.type(owner), self._name(name), self.descriptor(proto))

    def _descriptor(self, proto: int) -> str:
        parameters = self._type_list(self._protos[proto * 3 + 2])
        joined = "".join(self._name(self._types[index]) for index in parameters)
        return f"({joined}){self._name(self._types[self._protos[proto * 3 + 1]])}"

    def _type_list(self, offset: int) -> tuple[int, ...]:
        if not offset:
            return ()
        (count,) = struct.unpack_from("<I", self.data, offset)
        return struct.unpack_from(f"<{count}H", self.data, offset + 4)


def _read_ulebs(data: bytes, offset: int, count: int) -> list[int]:
    """That many unsigned LEB128 numbers."""
    numbers = []
    value = shift = 0
    for byte in data[offset : offset + 5 * count]:
        if byte > 0x7F:
            value |= (byte & 0x7F) << shift
            shift += 7
            if shift > 28:
                break
        else:
            numbers.append(value | byte << shift)
            value = shift = 0
            if not (count := count - 1):
                return numbers
    raise ValueError("a list of numbers is malformed")


def _type_name(descriptor: str) -> str:
    element = descriptor.lstrip("[")
    name = _PRIMITIVES.get(element) or element[1:-1].replace("/", ".")
    return name + "[]" * (len(descriptor) - len(element))


@cache
def _types_in(descriptor: str) -> tuple[str, ...]:
    parameters, _, result = descriptor[1:].partition(")")
    return tuple(map(_type_name, [*_DESCRIPTOR.findall(parameters), result]))
