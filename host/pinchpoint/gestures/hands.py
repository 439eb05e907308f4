"""What gestures are fitted to, and the movements that they are built from."""

import math
from dataclasses import dataclass
from random import Random

from pinchpoint.gestures.geometry import Point, Rect, TouchProfile
from pinchpoint.gestures.timeline import SAMPLE_MS, Stroke

TAP_MS = 48
DOUBLE_TAP_GAP_MS = 80
STROKE_MS = 10 * SAMPLE_MS
# Longer than the 100 ms from which velocity is taken, so that the finger lifts at rest.
REST_MS = 7 * SAMPLE_MS

# The way the finger moves.
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


@dataclass(frozen=True)
class Target:
    bounds: Rect
    touch: TouchProfile
    random: Random
    other: Rect
    """The second view of a gesture that has two, and otherwise the first again."""


def long_press_ms(target: Target) -> int:
    return target.touch.long_press_ms * 3 // 2


def line(direction: str, target: Target) -> tuple[Point, Point]:
    """Across the middle 60% of the view, or further if that would not be felt as a swipe."""
    dx, dy = DIRECTIONS[direction]
    bounds = target.bounds
    start = bounds.at(0.5 - 0.3 * dx, 0.5 - 0.3 * dy)
    length = max(0.6 * (bounds.width if dx else bounds.height), 8 * target.touch.touch_slop_px)
    return start, target.touch.screen.nearest(start.moved(dx * length, dy * length))


def pair(centre: Point, span: float, across: bool) -> list[Point]:
    dx, dy = (span / 2, 0.0) if across else (0.0, span / 2)
    return [centre.moved(-dx, -dy), centre.moved(dx, dy)]


def with_room(centre: Point, span: float, across: bool, touch: TouchProfile) -> Point:
    """The nearest centre from which both fingers stay on the screen."""
    x, y = (math.ceil(span / 2), 0) if across else (0, math.ceil(span / 2))
    return Rect(x, y, touch.screen_width_px - x, touch.screen_height_px - y).nearest(centre)


def arc(centre: Point, radius: float, start: float, sweep: float, pieces: int) -> list[Point]:
    angles = (start + sweep * piece / pieces for piece in range(pieces + 1))
    return [centre.moved(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def together(landed: list[Point], paths: list[list[Point]], ms_each: int) -> list[Stroke]:
    """The fingers land one by one, move as one, and lift in the opposite order."""
    all_down_ms = len(landed) * SAMPLE_MS
    return [
        Stroke.land(point, finger * SAMPLE_MS)
        .hold_until(all_down_ms)
        .trace(path, ms_each)
        .hold(REST_MS + all_down_ms - (finger + 1) * SAMPLE_MS)
        for finger, (point, path) in enumerate(zip(landed, paths, strict=True))
    ]
