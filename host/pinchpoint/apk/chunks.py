"""The chunks and string pools of which binary XML and resource tables are made.

Damaged data raises one of `CHUNK_FAULTS`.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

CHUNK_FAULTS = (struct.error, ValueError, IndexError)
POOL = 0x0001

_HEADER = struct.Struct("<HHI")
_UTF8 = 0x100


class Chunk(NamedTuple):
    kind: int
    start: int
    body: int
    """Where its header ends."""
    end: int


def chunk_at(data: bytes, start: int = 0) -> Chunk:
    kind, header, size = _HEADER.unpack_from(data, start)
    if not _HEADER.size <= header <= size <= len(data) - start:
        raise ValueError("a chunk does not fit its file")
    return Chunk(kind, start, start + header, start + size)


def children(data: bytes, parent: Chunk) -> Iterator[Chunk]:
    at = parent.body
    while at + _HEADER.size <= parent.end:
        yield (child := chunk_at(data, at))
        at = child.end


class StringPool:
    """Decodes each string when it is first asked for."""

    def __init__(self, data: bytes, chunk: Chunk) -> None:
        count, _, flags, first = struct.unpack_from("<4I", data, chunk.start + _HEADER.size)
        self._data = data
        self._first = chunk.start + first
        # Android goes by the strings that are asked for, so a packer may overstate their number.
        count = min(count, max(self._first - chunk.body, 0) // 4)
        self._offsets = struct.unpack_from(f"<{count}I", data, chunk.body)
        self._unit = 1 if flags & _UTF8 else 2
        self._decoded: dict[int, str] = {}
        # Entries may overlap, so a small file could otherwise claim text without end.
        self._room = len(data)

    def __len__(self) -> int:
        return len(self._offsets)

    def __iter__(self) -> Iterator[str]:
        return map(self.get, range(len(self)))

    def get(self, index: int) -> str:
        """Empty where there is no such string."""
        if not 0 <= index < len(self._offsets):
            return ""
        if (offset := self._offsets[index]) not in self._decoded:
            self._decoded[offset] = self._decode(self._first + offset)
        return self._decoded[offset]

    def _decode(self, at: int) -> str:
        length, at = self._length(at)
        if self._unit == 1:  # The count of characters is followed by that of bytes.
            length, at = self._length(at)
        if (size := length * self._unit) > self._room:
            return ""
        self._room -= size
        encoding = "utf-8" if self._unit == 1 else "utf-16-le"
        return self._data[at : at + size].decode(encoding, errors="replace")

    def _length(self, at: int) -> tuple[int, int]:
        """One unit, or two if the first has its top bit set. Also returns where it ends."""
        unit = self._unit
        high, low = (int.from_bytes(self._data[i : i + unit], "little") for i in (at, at + unit))
        top_bit = 1 << (8 * unit - 1)
        if high & top_bit:
            return (high ^ top_bit) << 8 * unit | low, at + 2 * unit
        return high, at + unit
