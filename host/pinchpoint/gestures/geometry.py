"""Places on the screen, and the device's thresholds. Everything is in pixels."""

import math
from typing import NamedTuple

from msgspec import Struct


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
