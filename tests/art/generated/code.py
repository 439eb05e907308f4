"""Writes one method's smali, and keeps track of its registers and its try ranges."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from random import Random

from tests.art.generated.registers import (
    NARROW,
    OBJECT,
    STRING,
    WIDE,
    ZERO,
    Registers,
    fits,
    held_as,
    is_reference,
    size,
    suffix,
    written,
)

# Every instruction can name the first 16. Then come a call's arguments, a counter or a lock for
# each level of nesting, and registers that only moves reach.
NEAR, FIRST_ARGUMENT, FIRST_RESERVED, FIRST_FAR = 16, 16, 32, 40
_LOCALS = (44, 44, 44, 252, 255, 256, 300)

_INTS = (0, 1, -1, 2, 3, 7, 31, 32, 33, 63, 64, 127, 128, -128, 255, 0x7FFF, -0x8000, 0xFFFF)
_REALS = (0.0, -0.0, 0.5, -1.5, 2.5, 1e-45, 3e9, -3e9, 1e19, 3.4e38, float("inf"), float("nan"))

Handlers = tuple[tuple[str | None, str], ...]
"""The class that each catches, if not all, and its label."""


class Code:
    def __init__(self, random: Random, parameters: list[str]) -> None:
        self.random = random
        self.registers: Registers | None = {}
        """None where the code cannot be reached."""
        self.count = random.choice(_LOCALS)
        self.parameters = []
        for kind in parameters:
            self.registers[self.count] = held_as(kind)
            self.parameters.append(self.count)
            self.count += size(kind)
        self.payloads: list[str] = []
        self._lines: list[str] = []
        self._labels = count()
        self._tries: list[tuple[Handlers, list[Registers]]] = []
        self._range: tuple[Handlers, str] = ((), "")

    def text(self) -> str:
        self._cover(())
        return "\n".join([f".registers {self.count}", *self._lines, *self.payloads])

    def label(self) -> str:
        return f":l{next(self._labels)}"

    def mark(self, label: str, registers: Registers | None) -> None:
        self._lines.append(label)
        self.registers = registers

    def emit(self, instruction: str, target: int | None = None, kind: str | None = None) -> None:
        """`target` is the register that it writes, with a value of that `kind`."""
        handlers: dict[str | None, str] = {}
        for listed, seen in reversed(self._tries):
            seen.append(self.registers)
            for caught, label in listed:
                if None not in handlers:
                    handlers.setdefault(caught, label)
        self._cover(tuple(handlers.items()))
        self._lines.append(f"    {instruction}")
        if target is not None:
            self.registers = written(self.registers, target, kind and held_as(kind))

    def leave(self, instruction: str) -> Registers:
        """For one that does not go on to the next."""
        self.emit(instruction)
        registers, self.registers = self.registers, None
        return registers

    @contextmanager
    def trying(self, handlers: Handlers) -> Iterator[list[Registers]]:
        """Gives the list of the states from which the handlers may be reached."""
        self._tries.append((handlers, seen := [self.registers]))
        yield seen
        self._tries.pop()

    def free(self, kind: str, taken: set[int] = frozenset()) -> int:
        fitting = range(NEAR - size(kind) + 1)
        return self.random.choice([n for n in fitting if not {n, n + size(kind) - 1} & taken])

    def operands(self, *kinds: str) -> list[int]:
        """Near registers with values of these kinds, most of them left by earlier code."""
        chosen, taken = [], set()
        for kind in map(held_as, kinds):
            held = {n: have for n, have in self.registers.items() if n < NEAR and fits(have, kind)}
            if is_reference(kind) and self.random.random() < 0.9:
                held = {n: have for n, have in held.items() if have != ZERO}
            if held and self.random.random() < 0.85:
                number = self.random.choice(sorted(held))
            else:
                self.set(number := self.free(kind, taken), kind)
            chosen.append(number)
            taken |= {number, number + size(kind) - 1}
        return chosen

    def produce(self, mnemonic: str, kind: str, rest: str = "") -> int:
        """For an instruction whose first register takes its result."""
        target = self.free(kind)
        self.emit(f"{mnemonic} v{target}{rest and ', '}{rest}", target, kind)
        return target

    def move(self, target: int, source: int, kind: str | None = None) -> None:
        held = self.registers[source]
        form = "/16" if target > 255 else "/from16" if max(target, source) >= NEAR else ""
        self.emit(f"move{suffix(kind or held)}{form} v{target}, v{source}", target, held)

    def set(self, number: int, kind: str) -> None:
        """Gives a near register a new value of that kind, and touches no other."""
        random = self.random
        if not is_reference(kind):
            self.set_literal(number, 0 if kind == ZERO else self.literal(kind), size(kind))
        elif kind in (STRING, OBJECT):
            self.emit(f'const-string v{number}, "s{random.randrange(4)}"', number, STRING)
        elif kind.startswith("["):
            self.set_literal(number, random.randrange(1, 9))
            self.emit(f"new-array v{number}, v{number}, {kind}", number, kind)
        else:
            self.emit(f"new-instance v{number}, {kind}", number, None)
            self.emit(f"invoke-direct {{v{number}}}, {kind}-><init>()V", number, kind)

    def set_literal(self, number: int, value: int, width: int = 1) -> None:
        if width == 2:
            forms = {"/16": _within(value, 16), "/32": _within(value, 32), "": True}
            forms["/high16"] = value % (1 << 48) == 0
        else:
            forms = {"/4": _within(value, 4) and number < NEAR, "/16": _within(value, 16), "": True}
            forms["/high16"] = value % (1 << 16) == 0
        form = self.random.choice([each for each, can in forms.items() if can])
        if width == 2:
            mark = "L" if form in ("", "/high16") else ""
            self.emit(f"const-wide{form} v{number}, {value:#x}{mark}", number, WIDE)
        else:
            self.emit(f"const{form} v{number}, {value:#x}", number, NARROW if value else ZERO)

    def literal(self, kind: str) -> int:
        """Its bits, as a signed number. Most are at an edge."""
        random, bits = self.random, 32 * size(kind)
        if kind in ("F", "D") and random.random() < 0.8:
            real, whole = ("<f", "<i") if kind == "F" else ("<d", "<q")
            value = random.choice(_REALS) * random.choice((1, -1))
            return struct.unpack(whole, struct.pack(real, value))[0]
        least = -(1 << bits - 1)
        return random.choice([*_INTS, least, ~least, *(random.randint(least, ~least),) * 6])

    def _cover(self, handlers: Handlers) -> None:
        """Ends the try range so far, unless it has these handlers."""
        current, start = self._range
        if handlers != current:
            self._lines.append(here := self.label())
            for caught, label in current:
                directive = f".catch {caught}" if caught else ".catchall"
                self._lines.append(f"{directive} {{{start} .. {here}}} {label}")
            self._range = handlers, here


def _within(value: int, bits: int) -> bool:
    return -(1 << bits - 1) <= value < 1 << bits - 1
