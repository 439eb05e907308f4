"""Android's binary XML: its elements and their attributes."""

import re
import struct
from collections.abc import Iterator
from functools import cache, partial
from xml.etree.ElementTree import Element

from pinchpoint.apk.chunks import CHUNK_FAULTS, POOL, Chunk, StringPool, children, chunk_at

ANDROID = "{http://schemas.android.com/apk/res/android}"

_START, _END, _RESOURCE_IDS = 0x102, 0x103, 0x180
_STRING, _INTEGER, _BOOLEAN = 0x03, 0x10, 0x12
_REFERENCES = (0x01, 0x07)
_ATTRIBUTE = struct.Struct("<3i3xBI")

# Android knows its attributes by number, so an obfuscator may rename them. These are all we read.
_NAMES = {
    0x01010003: "name",
    0x01010006: "permission",
    0x0101000E: "enabled",
    0x0101000F: "debuggable",
    0x01010010: "exported",
    0x01010011: "process",
    0x01010026: "mimeType",
    0x01010027: "scheme",
    0x01010028: "host",
    0x01010029: "port",
    0x0101002A: "path",
    0x0101002B: "pathPrefix",
    0x0101002C: "pathPattern",
    0x010100D0: "id",
    0x01010202: "targetActivity",
    0x0101020C: "minSdkVersion",
    0x01010270: "targetSdkVersion",
    0x0101061E: "pathSuffix",
}
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse_xml(data: bytes) -> Element | None:
    """The root element, or None if `data` is not valid binary XML.

    Of the attributes with a namespace, only those in `_NAMES` are kept. A reference reads
    `@7F010002`, and a value that is no text, number or boolean reads as hex.
    """
    try:
        return _Document(data).root()
    except CHUNK_FAULTS:
        return None


class _Document:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._chunks = children(data, chunk_at(data))
        self._ids: tuple[int, ...] = ()
        pool = next((each for each in self._chunks if each.kind == POOL), None)
        if pool is None:
            raise ValueError("it has no strings")
        self._strings = StringPool(data, pool)
        self._cleaned = cache(partial(_NOT_TEXT.sub, "_"))

    def root(self) -> Element | None:
        """What follows the root's end is not read, as on a phone."""
        path: list[Element] = []
        for chunk in self._chunks:
            if chunk.kind == _RESOURCE_IDS:
                count = (chunk.end - chunk.body) // 4
                self._ids = struct.unpack_from(f"<{count}I", self._data, chunk.body)
            elif chunk.kind == _START:
                (name,) = struct.unpack_from("<i", self._data, chunk.body + 4)
                element = Element(self._text(name), dict(self._attributes(chunk)))
                if path:
                    path[-1].append(element)
                path.append(element)
            elif chunk.kind == _END and path:
                if len(path) == 1:
                    break
                path.pop()
        return path[0] if path else None

    def _attributes(self, element: Chunk) -> Iterator[tuple[str, str]]:
        first, size, count = struct.unpack_from("<3H", self._data, element.body + 8)
        first += element.body
        if count and (size < _ATTRIBUTE.size or first + count * size > element.end):
            raise ValueError("attributes do not fit their element")
        for at in (first + index * size for index in range(count)):
            space, name, _, kind, value = _ATTRIBUTE.unpack_from(self._data, at)
            number = self._ids[name] if 0 <= name < len(self._ids) else 0
            if number in _NAMES:
                yield ANDROID + _NAMES[number], self._value(kind, value)
            elif not self._text(space):
                yield self._text(name), self._value(kind, value)

    def _text(self, index: int) -> str:
        return self._cleaned(self._strings.get(index))

    def _value(self, kind: int, value: int) -> str:
        if kind == _STRING:
            return self._text(value)
        if kind in _REFERENCES:
            return f"@{value:08X}"
        if kind == _BOOLEAN:
            return "true" if value else "false"
        return str(value) if kind == _INTEGER else f"0x{value:08X}"
