"""Finds the methods that may mention a method, field, type or string, without decoding any."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import compress

from pinchpoint.apk.bytecode import code_span
from pinchpoint.apk.dex import Dex

STRING_LOADS = frozenset({0x1A, 0x1B})
ALLOCATIONS = frozenset({0x22})
FIELD_READS = frozenset([*range(0x52, 0x59), *range(0x60, 0x67)])
FIELD_WRITES = frozenset([*range(0x59, 0x60), *range(0x67, 0x6E)])
CALLS = frozenset([*range(0x6E, 0x73), *range(0x74, 0x79)])

_LOAD_NUMBER = 0x14
_REFERRING = STRING_LOADS | ALLOCATIONS | FIELD_READS | FIELD_WRITES | CALLS
_IS_REFERRING = bytes(opcode in _REFERRING for opcode in range(256))


class References:
    """Takes every 16-bit unit that looks like a referring opcode as one.

    Some are really operands, so the answer is a superset, which the caller narrows by decoding.
    """

    def __init__(self, dex: Dex) -> None:
        self._dex = dex
        ordered = sorted(dex.code_items())
        self._offsets = array("I", [offset for offset, _ in ordered])
        self._methods = array("I", [index for _, index in ordered])
        start = end = 0
        if ordered:
            start, end = ordered[0][0], min(code_span(dex, ordered[-1][0]).stop, len(dex.data))
        units = memoryview(dex.data)[start : end - (end - start) % 2].cast("H")
        selected = dex.data[start:end:2].translate(_IS_REFERRING)
        self._positions = array("I", compress(range(start, end, 2), selected))
        # As characters of a string, the operands can be searched at the speed of memchr.
        operands = array("I", compress(units[1:], selected))
        self._operands = operands.tobytes().decode("utf-32-le", "surrogatepass")

    def methods_mentioning(self, index: int, opcodes: frozenset[int]) -> Iterator[int]:
        operand = chr(index & 0xFFFF)
        found = -1
        while (found := self._operands.find(operand, found + 1)) != -1:
            position = self._positions[found]
            if self._dex.data[position] in opcodes:
                yield from self._methods_at(position)

    def methods_loading(self, number: int) -> Iterator[int]:
        """For a number that needs all its 32 bits."""
        data, operand = self._dex.data, number.to_bytes(4, "little", signed=True)
        found = 1
        while self._offsets and (found := data.find(operand, found + 1)) != -1:
            if data[found - 2] == _LOAD_NUMBER:
                yield from self._methods_at(found)

    def _methods_at(self, position: int) -> Iterator[int]:
        # R8 lets methods with the same code share it.
        last = bisect_right(self._offsets, position)
        first = bisect_left(self._offsets, self._offsets[last - 1])
        return iter(self._methods[first:last])
