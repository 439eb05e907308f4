"""Gestures at a chosen place in a view. Places are shares of the view's width and height."""

import math
from collections.abc import Sequence
from itertools import pairwise

from pinchpoint.errors import InputError
from pinchpoint.gestures import Point, Rect, Timeline, TouchProfile
from pinchpoint.gestures.hands import DOUBLE_TAP_GAP_MS, STROKE_MS, TAP_MS, pair, together
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import Stroke, play

Place = tuple[float, float]
Finger = Sequence[tuple[int, float, float]]
"""Milliseconds since the gesture began, and a place."""

MAX_MS = 60_000
_MAX_FINGERS = 10


def placed(
    kind: Kind, bounds: Rect, touch: TouchProfile, at: Place, factor: float | None
) -> Timeline:
    if not all(0 <= share <= 1 for share in at):
        raise InputError(f"{at} is not in the view; give shares of it from 0 to 1")
    point = bounds.nearest(bounds.at(*at))
    if kind is Kind.SCALE and factor is not None:
        return play(_pinch(point, factor, bounds, touch), touch.screen)
    tap = Stroke.land(point).hold(TAP_MS)
    strokes = {
        Kind.CLICK: [tap],
        Kind.LONG_CLICK: [Stroke.land(point).hold(touch.long_press_ms * 3 // 2)],
        Kind.DOUBLE_TAP: [tap, tap.later(TAP_MS + DOUBLE_TAP_GAP_MS)],
    }
    if factor is not None:
        raise InputError(f"{kind} has no factor; leave it out, or perform scale")
    if kind not in strokes:
        raise InputError(f"{kind} has no one place; leave out `at`, or give its path to `touch`")
    return play(strokes[kind], touch.screen)


def drawn(fingers: Sequence[Finger], bounds: Rect, touch: TouchProfile) -> Timeline:
    if not 1 <= len(fingers) <= _MAX_FINGERS:
        raise InputError(f"cannot touch with {len(fingers)} fingers; give 1 to {_MAX_FINGERS}")
    strokes = []
    for finger in fingers:
        times = tuple(round(ms) for ms, _, _ in finger)
        if len(times) < 2 or any(a >= b for a, b in pairwise([-1, *times, MAX_MS + 1])):
            raise InputError(
                f"a finger's times are {times[:6]}; give two or more that rise from 0 to {MAX_MS}"
            )
        strokes.append(Stroke(times, tuple(bounds.at(x, y) for _, x, y in finger)))
    return play(strokes, touch.screen)


def _pinch(centre: Point, factor: float, bounds: Rect, touch: TouchProfile) -> list[Stroke]:
    """The span stays above the smallest that Android accepts, and as large as the screen allows."""
    if not 0 < factor < math.inf:
        raise InputError(f"cannot scale by {factor}; give a factor above 0")
    narrow = touch.min_scaling_span_px + 3 * touch.touch_slop_px
    wide = narrow * max(factor, 1 / factor)
    across = bounds.width >= min(bounds.height, wide)
    wide = min(wide, 0.98 * (touch.screen_width_px if across else touch.screen_height_px))
    first, last = (narrow, wide) if factor >= 1 else (wide, narrow)
    centre = _with_room(_with_room(centre, first, across, bounds), wide, across, touch.screen)
    landed = [bounds.nearest(each) for each in pair(centre, first, across)]
    # In a small view the fingers land close together, and spread before they pinch.
    spans = [first, last] if math.dist(*landed) < first - 2 else [last]
    paths = [[pair(centre, span, across)[finger] for span in spans] for finger in (0, 1)]
    return together(landed, paths, STROKE_MS)


def _with_room(centre: Point, span: float, across: bool, room: Rect) -> Point:
    x = round(min(span, room.width) / 2) if across else 0
    y = 0 if across else round(min(span, room.height) / 2)
    inner = Rect(room.left_px + x, room.top_px + y, room.right_px - x, room.bottom_px - y)
    return inner.nearest(centre)
