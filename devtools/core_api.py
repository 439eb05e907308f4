"""Lists the API of Android's core library by level, from the database that R8 carries.

That file holds a pool of strings, two hash tables whose slots each give a place and a length, and
the payload that they point into. A bucket of the second table lists classes and members.
"""

import struct
import zipfile
from collections.abc import Iterator
from functools import cache

from pinchpoint.toolchain.maven import jars

_DATABASE = "resources/new_api_database.ser"
_SLOT = struct.Struct(">IH")
_POOL_BUCKETS = 1 << 17
_API_BUCKETS = 1 << 18
_CLASS, _FIELD = 0, 1
_CORE = ("Ljava/", "Ljavax/", "Lorg/w3c/", "Lorg/xml/")


def class_list() -> str:
    """A line for each class: its dotted name and its first level."""
    return "".join(
        f"{owner[1:-1].replace('/', '.')} {level}\n"
        for owner, member, level in _entries()
        if not member
    )


def member_list() -> str:
    """As `class_list`, but by descriptor, and with a line for each own or inherited member."""
    return "".join(f"{owner}{member} {level}\n" for owner, member, level in _entries())


@cache
def _entries() -> list[tuple[str, str, int]]:
    with zipfile.ZipFile(jars("r8")[0]) as r8:
        return sorted(_read(r8.read(_DATABASE)))


def _read(data: bytes) -> Iterator[tuple[str, str, int]]:
    (strings,) = struct.unpack_from(">I", data)
    buckets = 4 + _SLOT.size * (strings + _POOL_BUCKETS)
    payload = buckets + _SLOT.size * _API_BUCKETS

    def slots(start: int, count: int) -> Iterator[bytes]:
        for place, length in _SLOT.iter_unpack(data[start : start + _SLOT.size * count]):
            yield data[payload + place : payload + place + length]

    pool = [text.rstrip(b"\0").decode(errors="replace") for text in slots(4, strings)]
    for bucket in slots(buckets, _API_BUCKETS):
        at = 0
        while at < len(bucket):
            length, kind = struct.unpack_from(">HB", bucket, at)
            indices = struct.unpack_from(f">{length // 2}H", bucket, at + 3)
            owner, *parts = (pool[index] for index in indices)
            if owner.startswith(_CORE):
                yield owner, _member(kind, parts), bucket[at + 2 + length]
            at += length + 3


def _member(kind: int, parts: list[str]) -> str:
    if kind == _CLASS:
        return ""
    if kind == _FIELD:
        return parts[0]
    name, *parameters, result = parts
    return f"{name}({''.join(parameters)}){result}"
