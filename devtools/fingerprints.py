"""Writes `apk/fingerprints.bin` from the libraries in `fingerprints.toml` and the Compose fixtures.

Run `python -m devtools.fingerprints` after a change to that list. It downloads about 250 MiB.
"""

import io
import re
import struct
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

from pinchpoint.apk import fingerprints
from pinchpoint.toolchain.maven import artifact, artifacts

_TEXT, _INTEGER, _FLOAT, _LONG, _STRING = 1, 3, 4, 5, 8
_INTERFACE_METHOD, _NAME_AND_TYPE = 11, 12
# `ldc` or `ldc_w`, and then `invokeinterface`.
_LOAD_AND_CALL = re.compile(rb"(?:\x12(.)|\x13(..))\xb9(..)", re.DOTALL)
_WIDE = (5, 6)
# The bytes that follow each other tag of a class file's constant pool.
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}
_SIZES |= dict.fromkeys((9, 10, 11, 12, 17, 18), 4)


def marks_in(archive: zipfile.ZipFile) -> Iterator[str | None]:
    for name in archive.namelist():
        if name.endswith(".class"):
            yield from _marks_of_class(archive.read(name))
        elif name.endswith(".jar"):
            yield from marks_in(zipfile.ZipFile(io.BytesIO(archive.read(name))))
        elif name == "R.txt":
            for line in archive.read(name).decode().splitlines():
                yield fingerprints.resource_mark(line.split()[2])


def _marks_of_class(data: bytes) -> Iterator[str | None]:
    (count,) = struct.unpack_from(">H", data, 8)
    texts, numbers, strings = {}, {}, []
    pairs: dict[int, tuple[int, ...]] = {}
    at, index = 10, 1
    while index < count:
        tag, first = struct.unpack_from(">BH", data, at)
        if tag == _TEXT:
            texts[index] = data[at + 3 : at + 3 + first].replace(b"\xc0\x80", b"\0")
        elif tag == _STRING:
            strings.append(first)
        elif tag in (_INTEGER, _FLOAT):
            (numbers[index],) = struct.unpack_from(">i", data, at + 1)
        elif tag == _LONG:
            (numbers[index],) = struct.unpack_from(">q", data, at + 1)
        elif tag in (_INTERFACE_METHOD, _NAME_AND_TYPE):
            pairs[index] = struct.unpack_from(">2H", data, at + 1)
        at += 3 + first if tag == _TEXT else 1 + _SIZES[tag]
        index += 2 if tag in _WIDE else 1
    yield from map(fingerprints.number_mark, numbers.values())
    for short, long, called in _LOAD_AND_CALL.findall(data, at) if numbers else ():
        _, member = pairs.get(int.from_bytes(called), (0, 0))
        key = numbers.get(int.from_bytes(short or long))
        if key and texts.get(pairs.get(member, (0,))[0]) == b"startRestartGroup":
            yield fingerprints.function_mark(key)
    for index in strings:
        # One string may be the recipe of a concatenation, which D8 takes apart.
        text = texts[index].decode(errors="replace")
        yield from map(fingerprints.text_mark, {text, *text.split("\1")})


def pinned(prefix: str = "") -> list[Path]:
    """The files of the libraries whose coordinates start so."""
    pins = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [artifact(name, sha256) for name, sha256 in pins.items() if name.startswith(prefix)]


def table_for(libraries: list[Path]) -> bytes:
    marks: set[str] = set()
    for library in libraries:
        with zipfile.ZipFile(library) as archive:
            marks.update(filter(None, marks_in(archive)))
    return fingerprints.table_of(marks)


def main() -> None:
    fingerprints.FILE.write_bytes(table_for([*pinned(), *artifacts("compose-app")]))


if __name__ == "__main__":
    main()
