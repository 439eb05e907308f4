"""What each method's code mentions, found by one regular expression instead of by decoding."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from pinchpoint.apk import references
from pinchpoint.apk.bytecode import LENGTHS, code_span
from pinchpoint.apk.dex import Dex

_STRING, _JUMBO_STRING, _NUMBERS = {0x1A}, {0x1B}, {0x14, 0x18}
_TYPES = {0x1C, 0x1F, 0x20, 0x22, 0x23}
_FIELDS = references.FIELD_READS | references.FIELD_WRITES
_WANTED = _STRING | _JUMBO_STRING | _NUMBERS | _TYPES | _FIELDS | references.CALLS


class Mentions(NamedTuple):
    """Operands as the file has them: little-endian indexes and numbers. Any may be empty."""

    methods: Iterable[bytes] = ()
    fields: Iterable[bytes] = ()
    types: Iterable[bytes] = ()
    strings: Iterable[bytes] = ()
    numbers: Iterable[bytes] = ()


def _one_of(opcodes: Collection[int]) -> bytes:
    return b"[%s]" % b"".join(b"\\x%02x" % opcode for opcode in sorted(opcodes))


def _others(length: int) -> bytes:
    opcodes = [n for n, each in enumerate(LENGTHS) if n and each == length and n not in _WANTED]
    return _one_of(opcodes) + b"." * (2 * length - 1)


_NEXT_MENTION = re.compile(
    b"(?:%s|\\x00\\x00)*+" % b"|".join(map(_others, range(1, 5)))
    + b"(?:%s.(..)..|%s.(..)|%s.(..)" % tuple(map(_one_of, (references.CALLS, _FIELDS, _TYPES)))
    # The tables of switches and arrays come last, and end the search.
    + rb"|[\x1a\x1b].((?<=\x1a.)..|....)|[\x14\x18].((?<=\x14.)....|.{8})|.*)",
    re.DOTALL,
)


def mentions_in(dex: Dex, offsets: Iterable[int]) -> tuple[int, Mentions]:
    """For the methods whose code is at these offsets. Also gives its length, in 16-bit units."""
    size, found = 0, []
    for offset in offsets:
        span = code_span(dex, offset)
        found += _NEXT_MENTION.findall(dex.data, span.start, span.stop)
        size += len(span) // 2
    return size, Mentions(*zip(*found, strict=True))
