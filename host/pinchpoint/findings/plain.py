"""Recognises the everyday gestures in a timeline: taps, holds, straight swipes and drags."""

import math
from itertools import pairwise
from typing import NamedTuple

from pinchpoint.gestures import Frame, Gesture, Point, Timeline
from pinchpoint.gestures.kinds import Kind

SLIP_PX = 4
# Past the touch slop of any screen.
_SWIPE_PX = 32
# Android's thresholds. A long press takes 400 or 500 ms, by its version.
_LONG_PRESS_MS = 400
_DOUBLE_TAP_GAP_MS = range(40, 301)
_SWIPE_MS = 1000
_DETOUR = 1.1


class PlainTouch(NamedTuple):
    gesture: Gesture
    start: Point
    duration_ms: int


def plain_touches(timeline: Timeline) -> list[PlainTouch]:
    """The timeline as one plain gesture after another. Empty if any part is something else."""
    strokes: list[list[Frame]] = []
    for frame in timeline.frames:
        if len(frame.pointers) > 1 or frame.action == "cancel" or frame.batched:
            return []
        if frame.action == "down":
            strokes.append([])
        strokes[-1].append(frame)
    touches = [touch for each in strokes if (touch := _plain(each))]
    if len(touches) < len(strokes):
        return []
    if [each.gesture.kind for each in touches] == [Kind.CLICK] * 2:
        gap_ms = strokes[1][0].time_ms - strokes[0][-1].time_ms
        if gap_ms in _DOUBLE_TAP_GAP_MS and not way(touches[0].start, touches[1].start):
            return [touches[0]._replace(gesture=Gesture(Kind.DOUBLE_TAP))]
    return touches


def way(start: Point, end: Point) -> str:
    """Empty if the finger has only slipped."""
    if math.dist(start, end) <= SLIP_PX:
        return ""
    dx, dy = end.x - start.x, end.y - start.y
    return ("left", "right")[dx > 0] if abs(dx) >= abs(dy) else ("up", "down")[dy > 0]


def _plain(stroke: list[Frame]) -> PlainTouch | None:
    path = [frame.pointers[0].point for frame in stroke]
    start, end, start_ms = path[0], path[-1], stroke[0].time_ms
    duration_ms = stroke[-1].time_ms - start_ms
    moved_ms = [f.time_ms - start_ms for f, at in zip(stroke, path, strict=True) if way(start, at)]
    if not moved_ms:
        kind = Kind.CLICK if duration_ms < _LONG_PRESS_MS else Kind.LONG_CLICK
        return PlainTouch(Gesture(kind), start, duration_ms)
    aside, along = sorted((abs(end.x - start.x), abs(end.y - start.y)))
    length = sum(math.dist(*each) for each in pairwise(path))
    if along < max(_SWIPE_PX, 2 * aside) or length > _DETOUR * math.dist(start, end):
        return None
    if moved_ms[0] >= _LONG_PRESS_MS:
        return PlainTouch(Gesture(Kind.DRAG, way(start, end)), start, duration_ms)
    if duration_ms > _SWIPE_MS:
        return None
    return PlainTouch(Gesture(Kind.SCROLL, way(start, end)), start, duration_ms)
