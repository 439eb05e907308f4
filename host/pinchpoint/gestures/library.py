"""The gesture library: every kind, as a pure function from a view's bounds to a timeline."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from msgspec import Struct

from pinchpoint.gestures.geometry import Point, Rect, TouchProfile
from pinchpoint.gestures.timeline import SAMPLE_MS, Stroke, Timeline, play
from pinchpoint.kinds import Kind

_TAP_MS = 48
_DOUBLE_TAP_GAP_MS = 80
_STROKE_MS = 10 * SAMPLE_MS
_FLING_MS = 6 * SAMPLE_MS
# Longer than the 100 ms from which velocity is taken, so that the finger lifts at rest.
_REST_MS = 7 * SAMPLE_MS

# The way the finger moves.
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Gesture(Struct, frozen=True):
    """A gesture that is not yet fitted to a view."""

    kind: Kind
    variant: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.variant}".strip()


@dataclass(frozen=True)
class Target:
    bounds: Rect
    touch: TouchProfile
    random: Random


def variants_of(kind: Kind) -> list[Gesture]:
    return [Gesture(kind, variant) for variant in _LIBRARY[kind]]


def timeline_for(gesture: Gesture, bounds: Rect, touch: TouchProfile, seed: int) -> Timeline:
    """Every finger lands inside `bounds`. It may then leave them, but never the screen."""
    strokes = _LIBRARY[gesture.kind][gesture.variant](Target(bounds, touch, Random(seed)))
    return play(strokes, touch.screen)


def _click(target: Target) -> list[Stroke]:
    return [Stroke.land(target.bounds.centre).hold(_TAP_MS)]


def _long_click(target: Target) -> list[Stroke]:
    return [Stroke.land(target.bounds.centre).hold(_long_press_ms(target))]


def _double_tap(target: Target) -> list[Stroke]:
    second = Stroke.land(target.bounds.centre, _TAP_MS + _DOUBLE_TAP_GAP_MS).hold(_TAP_MS)
    return [*_click(target), second]


def _scroll(direction: str, target: Target) -> list[Stroke]:
    start, end = _line(direction, target)
    return [Stroke.land(start).move(end, _STROKE_MS).hold(_REST_MS)]


def _fling(direction: str, target: Target) -> list[Stroke]:
    start, end = _line(direction, target)
    # Constant speed to the last sample, and no faster than the device would believe.
    shortest_ms = math.ceil(1000 * math.dist(start, end) / target.touch.max_fling_px_per_s)
    return [Stroke.land(start).move(end, max(_FLING_MS, shortest_ms))]


def _drag(direction: str, target: Target) -> list[Stroke]:
    """Picks the view up with a long press, and carries it beyond its own bounds."""
    centre = target.bounds.centre
    dx, dy = DIRECTIONS[direction]
    reach = target.touch.screen_width_px * 0.4
    end = centre.moved(dx * reach, dy * reach)
    if not target.touch.screen.contains(end):
        end = centre.moved(-dx * reach, -dy * reach)
    return [Stroke.land(centre).hold(_long_press_ms(target)).move(end, _STROKE_MS).hold(_REST_MS)]


def _pinch(opening: bool, target: Target) -> list[Stroke]:
    """Spans run from just above the smallest that ScaleGestureDetector accepts."""
    bounds, touch = target.bounds, target.touch
    narrow = touch.min_scaling_span_px + 3 * touch.touch_slop_px
    wide = min(narrow * 1.8, min(touch.screen_width_px, touch.screen_height_px) * 0.95)
    across = bounds.width >= min(bounds.height, wide)
    landed = _pair(bounds.centre, narrow if opening else wide, across)
    landed = [bounds.nearest(point) for point in landed]
    spans = [wide] if opening else [narrow]
    if not opening and math.dist(*landed) < narrow + 4 * touch.touch_slop_px:
        spans = [wide, narrow]  # The view is too small to land wide on, so the fingers open first.
    paths = [_pair(_with_room(bounds.centre, wide, across, touch), span, across) for span in spans]
    return _together(landed, [[pair[finger] for pair in paths] for finger in (0, 1)], _STROKE_MS)


def _two_finger_scroll(target: Target) -> list[Stroke]:
    landed = [target.bounds.at(0.35, 0.7), target.bounds.at(0.65, 0.7)]
    rise = max(target.bounds.height * 0.4, 6 * target.touch.touch_slop_px)
    return _together(landed, [[point.moved(0, -rise)] for point in landed], _STROKE_MS)


def _twist(target: Target) -> list[Stroke]:
    radius = min(target.bounds.width, target.bounds.height) * 0.35
    arcs = [
        _arc(target.bounds.centre, radius, start, math.pi / 2, pieces=5) for start in (math.pi, 0)
    ]
    return _together([arc[0] for arc in arcs], [arc[1:] for arc in arcs], 2 * SAMPLE_MS)


def _random_fingers(target: Target) -> list[Stroke]:
    """The paper's random gesture: several fingers that wander at the same time."""

    def anywhere() -> Point:
        return target.bounds.at(target.random.uniform(0.1, 0.9), target.random.uniform(0.1, 0.9))

    landed = [anywhere() for _ in range(3)]
    return _together(landed, [[anywhere(), anywhere()] for _ in landed], 5 * SAMPLE_MS)


def _circle(target: Target) -> list[Stroke]:
    radius = min(target.bounds.width, target.bounds.height) * 0.35
    path = _arc(target.bounds.centre, radius, -math.pi / 2, 2 * math.pi, pieces=20)
    return [Stroke.land(path[0]).trace(path[1:], SAMPLE_MS).hold(_REST_MS)]


def _zigzag(target: Target) -> list[Stroke]:
    """A Z through the centres of a three-by-three grid, so it is also an unlock pattern."""
    near, far = 1 / 6, 5 / 6
    path = [target.bounds.at(x, y) for x, y in ((near, near), (far, near), (near, far), (far, far))]
    return [Stroke.land(path[0]).trace(path[1:], 8 * SAMPLE_MS).hold(_REST_MS)]


def _long_press_ms(target: Target) -> int:
    return target.touch.long_press_ms * 3 // 2


def _line(direction: str, target: Target) -> tuple[Point, Point]:
    """Across the middle 60% of the view, or further if that would not be felt as a swipe."""
    dx, dy = DIRECTIONS[direction]
    bounds = target.bounds
    start = bounds.at(0.5 - 0.3 * dx, 0.5 - 0.3 * dy)
    length = max(0.6 * (bounds.width if dx else bounds.height), 8 * target.touch.touch_slop_px)
    return start, target.touch.screen.nearest(start.moved(dx * length, dy * length))


def _pair(centre: Point, span: float, across: bool) -> list[Point]:
    dx, dy = (span / 2, 0.0) if across else (0.0, span / 2)
    return [centre.moved(-dx, -dy), centre.moved(dx, dy)]


def _with_room(centre: Point, span: float, across: bool, touch: TouchProfile) -> Point:
    """The nearest centre from which both fingers stay on the screen."""
    x, y = (math.ceil(span / 2), 0) if across else (0, math.ceil(span / 2))
    return Rect(x, y, touch.screen_width_px - x, touch.screen_height_px - y).nearest(centre)


def _arc(centre: Point, radius: float, start: float, sweep: float, pieces: int) -> list[Point]:
    angles = (start + sweep * piece / pieces for piece in range(pieces + 1))
    return [centre.moved(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _together(landed: list[Point], paths: list[list[Point]], ms_each: int) -> list[Stroke]:
    """The fingers land one by one, move as one, and lift in the opposite order."""
    all_down_ms = len(landed) * SAMPLE_MS
    return [
        Stroke.land(point, finger * SAMPLE_MS)
        .hold_until(all_down_ms)
        .trace(path, ms_each)
        .hold(_REST_MS + all_down_ms - (finger + 1) * SAMPLE_MS)
        for finger, (point, path) in enumerate(zip(landed, paths, strict=True))
    ]


_LIBRARY: dict[Kind, dict[str, Callable[[Target], list[Stroke]]]] = {
    Kind.CLICK: {"": _click},
    Kind.LONG_CLICK: {"": _long_click},
    Kind.DOUBLE_TAP: {"": _double_tap},
    Kind.SCROLL: {direction: partial(_scroll, direction) for direction in DIRECTIONS},
    Kind.FLING: {direction: partial(_fling, direction) for direction in DIRECTIONS},
    Kind.DRAG: {direction: partial(_drag, direction) for direction in ("right", "down")},
    Kind.SCALE: {"out": partial(_pinch, True), "in": partial(_pinch, False)},
    Kind.MULTI_TOUCH: {"scroll": _two_finger_scroll, "twist": _twist, "random": _random_fingers},
    Kind.SHAPE: {"circle": _circle, "zigzag": _zigzag},
}
