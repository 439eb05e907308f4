"""Compiles a manifest that refers to no resource. The aapt2 that we pin runs only on Linux."""

import struct
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

_ANDROID = "http://schemas.android.com/apk/res/android"
# In rising order, in which Android expects an element's attributes.
_ATTRIBUTES = {
    "label": 0x01010001,
    "name": 0x01010003,
    "debuggable": 0x0101000F,
    "exported": 0x01010010,
    "minSdkVersion": 0x0101020C,
    "versionCode": 0x0101021B,
    "windowSoftInputMode": 0x0101022B,
    "targetSdkVersion": 0x01010270,
}
_DOCUMENT, _STRINGS, _RESOURCE_IDS = 0x3, 0x1, 0x180
_START_NAMESPACE, _END_NAMESPACE, _START_ELEMENT, _END_ELEMENT = range(0x100, 0x104)
_STRING, _INTEGER, _BOOLEAN = 0x03, 0x10, 0x12
_NONE = -1


def compile_manifest(source: Path) -> bytes:
    # The first strings are the attributes' names, each at the place of its resource id.
    strings = list(_ATTRIBUTES)

    def index(text: str) -> int:
        if text not in strings:
            strings.append(text)
        return strings.index(text)

    def attribute(key: str, value: str) -> tuple[int, bytes]:
        name = key.removeprefix(f"{{{_ANDROID}}}")
        if value in ("true", "false"):
            raw, kind, data = _NONE, _BOOLEAN, -(value == "true")
        elif value.isdecimal():
            raw, kind, data = _NONE, _INTEGER, int(value)
        else:
            raw, kind, data = index(value), _STRING, index(value)
        space, order = (_NONE, 1 << 32) if name == key else (index(_ANDROID), _ATTRIBUTES[name])
        return order, struct.pack("<3iH2Bi", space, index(name), raw, 8, 0, kind, data)

    def nodes(element: ElementTree.Element) -> Iterator[bytes]:
        name = struct.pack("<2i", _NONE, index(element.tag))
        attributes = [data for _, data in sorted(attribute(*each) for each in element.items())]
        layout = struct.pack("<6H", 20, 20, len(attributes), 0, 0, 0)
        yield _node(_START_ELEMENT, name + layout + b"".join(attributes))
        for child in element:
            yield from nodes(child)
        yield _node(_END_ELEMENT, name)

    space = struct.pack("<2i", index("android"), index(_ANDROID))
    tree = b"".join(nodes(ElementTree.parse(source).getroot()))
    ids = _chunk(_RESOURCE_IDS, b"", struct.pack(f"<{len(_ATTRIBUTES)}I", *_ATTRIBUTES.values()))
    content = _node(_START_NAMESPACE, space) + tree + _node(_END_NAMESPACE, space)
    return _chunk(_DOCUMENT, b"", _pool(strings) + ids + content)


def _pool(strings: list[str]) -> bytes:
    offsets, text = b"", b""
    for each in strings:
        offsets += struct.pack("<I", len(text))
        text += struct.pack("<H", len(each)) + f"{each}\0".encode("utf-16-le")
    header = struct.pack("<5I", len(strings), 0, 0, 28 + len(offsets), 0)
    return _chunk(_STRINGS, header, offsets + text + bytes(-len(text) % 4))


def _node(kind: int, body: bytes) -> bytes:
    return _chunk(kind, struct.pack("<2i", 1, _NONE), body)


def _chunk(kind: int, header: bytes, body: bytes) -> bytes:
    return struct.pack("<2HI", kind, 8 + len(header), 8 + len(header) + len(body)) + header + body
