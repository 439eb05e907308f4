"""The gesture kinds."""

from collections.abc import Iterable
from enum import StrEnum


class Kind(StrEnum):
    """A kind of gesture, from the simplest to the most complex."""

    CLICK = "click"
    LONG_CLICK = "long_click"
    DOUBLE_TAP = "double_tap"
    SCROLL = "scroll"
    FLING = "fling"
    DRAG = "drag"
    SCALE = "scale"
    MULTI_TOUCH = "multi_touch"
    SHAPE = "shape"


def in_order(kinds: Iterable[Kind]) -> list[Kind]:
    """The distinct kinds, simplest first."""
    present = set(kinds)
    return [kind for kind in Kind if kind in present]
