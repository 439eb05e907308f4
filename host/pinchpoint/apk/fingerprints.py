"""Whether a string, a number or a resource's name occurs in a widely used library.

R8 leaves these constants as they are, and most outlast a library's versions. `fingerprints.bin`
is a Bloom filter of them, which `devtools.fingerprints` writes.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import blake2s
from pathlib import Path

FILE = Path(__file__).with_suffix(".bin")
_BITS = 22
_PROBES = 5
_SHORTEST_TEXT = 4
# The bits of the floats from about 1e-5 to 1e6, without the sign.
_USUAL_FLOATS = range(0x3700_0000, 0x4980_0000)


def text_mark(text: str) -> str | None:
    """None if it is too plain to tell anything. Other text is left out, being data or escaped."""
    return f"'{text}" if len(text) >= _SHORTEST_TEXT and text.isascii() else None


def number_mark(number: int) -> str | None:
    """Only for a colour, or what looks like a hash, as the keys that Compose gives functions do."""
    if not -(1 << 31) <= number < 1 << 31:
        # Compose takes a colour as a long, and keeps it in the upper half of one.
        colour = number if number & 0xFFFF_FFFF else number >> 32 & 0xFFFF_FFFF
        return f"#{colour:x}" if colour >> 24 == 0xFF and colour & 0xFF_FFFF else None
    is_plain = abs(number) < 1 << 24 or number & 0x7FFF_FFFF in _USUAL_FLOATS
    return None if is_plain or not number & 0xFF else f"#{number}"


def function_mark(key: int) -> str:
    """For the key of a composable that is never inlined, and so never in an app's own code."""
    return f"!{key}"


def resource_mark(name: str) -> str:
    return f"@{name.replace('.', '_')}"


def is_in_a_library(mark: str) -> bool:
    """Wrongly true for about one mark in ten thousand."""
    table = _table()
    return all(table[bit >> 3] >> (bit & 7) & 1 for bit in _bits(mark))


def table_of(marks: Iterable[str]) -> bytes:
    table = bytearray(1 << _BITS - 3)
    for mark in marks:
        for bit in _bits(mark):
            table[bit >> 3] |= 1 << (bit & 7)
    return bytes(table)


def _bits(mark: str) -> Iterator[int]:
    digest = int.from_bytes(blake2s(mark.encode(errors="replace")).digest())
    return (digest >> _BITS * probe & (1 << _BITS) - 1 for probe in range(_PROBES))


@cache
def _table() -> bytes:
    return FILE.read_bytes()
