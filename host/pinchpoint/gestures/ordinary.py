"""Each kind of gesture as a careful person makes it."""

import math

from pinchpoint.gestures.geometry import Point
from pinchpoint.gestures.hands import (
    DIRECTIONS,
    DOUBLE_TAP_GAP_MS,
    REST_MS,
    STROKE_MS,
    TAP_MS,
    Target,
    arc,
    line,
    long_press_ms,
    pair,
    together,
    with_room,
)
from pinchpoint.gestures.timeline import SAMPLE_MS, Stroke

_FLING_MS = 6 * SAMPLE_MS


def click(target: Target) -> list[Stroke]:
    return [Stroke.land(target.bounds.centre).hold(TAP_MS)]


def long_click(target: Target) -> list[Stroke]:
    return [Stroke.land(target.bounds.centre).hold(long_press_ms(target))]


def double_tap(target: Target) -> list[Stroke]:
    second = Stroke.land(target.bounds.centre, TAP_MS + DOUBLE_TAP_GAP_MS).hold(TAP_MS)
    return [*click(target), second]


def scroll(direction: str, target: Target) -> list[Stroke]:
    start, end = line(direction, target)
    return [Stroke.land(start).move(end, STROKE_MS).hold(REST_MS)]


def fling(direction: str, target: Target) -> list[Stroke]:
    return [flick(*line(direction, target), target)]


def flick(start: Point, end: Point, target: Target) -> Stroke:
    """At constant speed to the last sample, and no faster than the device would believe."""
    shortest_ms = math.ceil(1000 * math.dist(start, end) / target.touch.max_fling_px_per_s)
    return Stroke.land(start).move(end, max(_FLING_MS, shortest_ms))


def drag(direction: str, target: Target) -> list[Stroke]:
    """Picks the view up with a long press, and carries it beyond its own bounds."""
    centre = target.bounds.centre
    dx, dy = DIRECTIONS[direction]
    reach = target.touch.screen_width_px * 0.4
    end = centre.moved(dx * reach, dy * reach)
    if not target.touch.screen.contains(end):
        end = centre.moved(-dx * reach, -dy * reach)
    return [Stroke.land(centre).hold(long_press_ms(target)).move(end, STROKE_MS).hold(REST_MS)]


def pinch(opening: bool, target: Target) -> list[Stroke]:
    """Spans run from just above the smallest that ScaleGestureDetector accepts."""
    bounds, touch = target.bounds, target.touch
    narrow = touch.min_scaling_span_px + 3 * touch.touch_slop_px
    wide = min(narrow * 1.8, min(touch.screen_width_px, touch.screen_height_px) * 0.95)
    across = bounds.width >= min(bounds.height, wide)
    landed = pair(bounds.centre, narrow if opening else wide, across)
    landed = [bounds.nearest(point) for point in landed]
    spans = [wide] if opening else [narrow]
    if not opening and math.dist(*landed) < narrow + 4 * touch.touch_slop_px:
        spans = [wide, narrow]  # The view is too small to land wide on, so the fingers open first.
    paths = [pair(with_room(bounds.centre, wide, across, touch), span, across) for span in spans]
    return together(landed, [[each[finger] for each in paths] for finger in (0, 1)], STROKE_MS)


def two_finger_scroll(target: Target) -> list[Stroke]:
    landed = [target.bounds.at(0.35, 0.7), target.bounds.at(0.65, 0.7)]
    rise = max(target.bounds.height * 0.4, 6 * target.touch.touch_slop_px)
    return together(landed, [[point.moved(0, -rise)] for point in landed], STROKE_MS)


def twist(target: Target) -> list[Stroke]:
    radius = min(target.bounds.width, target.bounds.height) * 0.35
    arcs = [
        arc(target.bounds.centre, radius, start, math.pi / 2, pieces=5) for start in (math.pi, 0)
    ]
    return together([each[0] for each in arcs], [each[1:] for each in arcs], 2 * SAMPLE_MS)


def random_fingers(target: Target) -> list[Stroke]:
    """The paper's random gesture: several fingers that wander at the same time."""

    def anywhere() -> Point:
        return target.bounds.at(target.random.uniform(0.1, 0.9), target.random.uniform(0.1, 0.9))

    landed = [anywhere() for _ in range(3)]
    return together(landed, [[anywhere(), anywhere()] for _ in landed], 5 * SAMPLE_MS)


def circle(target: Target) -> list[Stroke]:
    radius = min(target.bounds.width, target.bounds.height) * 0.35
    path = arc(target.bounds.centre, radius, -math.pi / 2, 2 * math.pi, pieces=20)
    return [Stroke.land(path[0]).trace(path[1:], SAMPLE_MS).hold(REST_MS)]


def zigzag(target: Target) -> list[Stroke]:
    """A Z through the centres of a three-by-three grid, so it is also an unlock pattern."""
    near, far = 1 / 6, 5 / 6
    path = [target.bounds.at(x, y) for x, y in ((near, near), (far, near), (near, far), (far, far))]
    return [Stroke.land(path[0]).trace(path[1:], 8 * SAMPLE_MS).hold(REST_MS)]
