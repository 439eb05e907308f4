"""Places on the screen, and the device's thresholds. Everything is in pixels."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

_MAX_PARTS = 32
_MIN_PART_PX = 8


class Point(NamedTuple):
    x: float
    y: float

    def towards(self, other: "Point", share: float) -> "Point":
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)

    def moved(self, dx: float, dy: float) -> "Point":
        return Point(self.x + dx, self.y + dy)


class Rect(Struct, frozen=True, gc=False):
    left_px: int
    top_px: int
    right_px: int
    bottom_px: int

    @property
    def width(self) -> int:
        return self.right_px - self.left_px

    @property
    def height(self) -> int:
        return self.bottom_px - self.top_px

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        """The point at these shares of the width and the height."""
        return Point(self.left_px + self.width * across, self.top_px + self.height * down)

    def contains(self, point: Point) -> bool:
        return self.left_px <= point.x < self.right_px and self.top_px <= point.y < self.bottom_px

    def includes(self, other: "Rect") -> bool:
        across = self.left_px <= other.left_px and other.right_px <= self.right_px
        return across and self.top_px <= other.top_px and other.bottom_px <= self.bottom_px

    def without(self, holes: Iterable["Rect"]) -> "Rect | None":
        """A large part that meets none of the holes, or None if only slivers are left."""
        parts = [self]
        for hole in holes:
            around = dict.fromkeys(each for part in parts for each in part._around(hole))
            parts = sorted(around, key=lambda each: -each.area)[:_MAX_PARTS]
        return parts[0] if parts else None

    def _around(self, hole: "Rect") -> list["Rect"]:
        left, top, right, bottom = self.left_px, self.top_px, self.right_px, self.bottom_px
        across = hole.left_px < right and left < hole.right_px
        if not (across and hole.top_px < bottom and top < hole.bottom_px):
            return [self]
        sides = (
            Rect(left, top, right, hole.top_px),
            Rect(left, hole.bottom_px, right, bottom),
            Rect(left, top, hole.left_px, bottom),
            Rect(hole.right_px, top, right, bottom),
        )
        return [each for each in sides if min(each.width, each.height) >= _MIN_PART_PX]

    def distance(self, point: Point) -> float:
        return math.dist(point, self.nearest(point))

    def nearest(self, point: Point) -> Point:
        """The point itself if it is inside, else the closest one that is."""
        return Point(
            max(min(point.x, self.right_px - 1), self.left_px),
            max(min(point.y, self.bottom_px - 1), self.top_px),
        )


class TouchProfile(Struct, frozen=True):
    """What the device's ViewConfiguration demands of a gesture."""

    screen_width_px: int
    screen_height_px: int
    touch_slop_px: int
    min_scaling_span_px: int
    min_fling_px_per_s: int
    max_fling_px_per_s: int
    long_press_ms: int
    double_tap_ms: int

    @property
    def screen(self) -> Rect:
        return Rect(0, 0, self.screen_width_px, self.screen_height_px)
