"""What the interpreter knows of a value: where it came from, and perhaps what it is."""

from enum import Enum, auto
from typing import NamedTuple

from pinchpoint.apk.dex import FieldRef


class Tag:
    """Bits that say what a value was computed from. Plain integers, as this is the hot path."""

    EVENT = 1 << 0
    TOUCHED_VIEW = 1 << 1
    ACTION = 1 << 2
    POINTER_ID = 1 << 3
    POSITION = 1 << 4
    FIRST = 1 << 5
    """The first pointer's position or id."""
    SECOND = 1 << 6
    THIRD = 1 << 7
    EACH = 1 << 8
    """The position of every pointer in turn."""
    EARLIER = 1 << 9
    """It was stored during an earlier event."""
    MOTION = 1 << 10
    """A position less an earlier one."""
    SPAN = 1 << 11
    """One pointer's position less another's."""
    ANGLE = 1 << 12
    VELOCITY = 1 << 13
    CLOCK = 1 << 14
    LAST_TOUCH = 1 << 15
    """It was stored before the finger last came up."""
    DURATION = 1 << 16
    """How long the finger has been down."""
    INTERVAL = 1 << 17
    """How long it has been since the last touch."""
    COLLECTED = 1 << 18
    """Points or cells that were gathered while the finger moved."""
    STILL = 1 << 19
    """It has this value only because the finger has not moved."""
    COUNT = 1 << 20
    """The number of pointers."""
    UNSURE = 1 << 21
    """As a condition: a branch that could go either way."""
    HERE = 1 << 22
    """As a condition: a test of where the finger is in this very event."""

    POINTERS = FIRST | SECOND | THIRD | EACH
    IDENTITY = EVENT | TOUCHED_VIEW
    """These say what a value is, so they do not pass to what is computed from it."""


class Size(Enum):
    """Enough of a number to compare it with a threshold, which is taken to be positive."""

    NOTHING = auto()
    PLENTY = auto()
    NEGATIVE = auto()


Constant = int | str | FieldRef | Size
"""A `FieldRef` is an enum constant."""


class Value(NamedTuple):
    tags: int = 0
    conditions: int = 0
    """The tags of the branches that chose this value."""
    constant: Constant | None = None
    home: FieldRef | None = None
    """The field that holds this object."""

    @property
    def sources(self) -> int:
        return self.tags | self.conditions


UNKNOWN = Value()
SUPERCLASS_RESULT = Value(constant="what the superclass returns")


def join(first: Value, second: Value) -> Value:
    if first == second:
        return first
    return Value(
        first.tags | second.tags,
        first.conditions | second.conditions,
        first.constant if first.constant == second.constant else None,
        first.home or second.home,
    )


def derived(values: list[Value], constant: Constant | None = None) -> Value:
    tags = conditions = 0
    for value in values:
        tags |= value.tags
        conditions |= value.conditions
    if tags & Tag.EVENT:
        tags &= ~Tag.EARLIER
    return Value(tags & ~Tag.IDENTITY, conditions, constant)


def order(left: Value, right: Value, integers: bool) -> int | None:
    """The sign of `left - right`, if it is known. Floating-point constants are held as bits."""
    first, second = left.constant, right.constant
    if first in (Size.NOTHING, Size.PLENTY):
        if first is second:
            return 0
        if first is Size.PLENTY or second is Size.NEGATIVE:
            return 1
        return -_sign(second) if isinstance(second, int) else -1
    if second in (Size.NOTHING, Size.PLENTY):
        reverse = order(right, left, integers)
        return None if reverse is None else -reverse
    if isinstance(first, int) and isinstance(second, int):
        return _sign(first - second) if integers or 0 in (first, second) else None
    if isinstance(first, FieldRef) and isinstance(second, FieldRef):
        return int(first != second)
    return None


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
