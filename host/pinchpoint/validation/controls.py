"""For each gesture, the nearest simpler ones.

A control keeps everything about the gesture but the one thing that makes it its kind. With any
other path, a view that only follows the finger would end up elsewhere and seem to tell them apart.
"""

import math
from collections.abc import Callable

from msgspec.structs import replace

from pinchpoint.gestures import Frame, Point, Pointer, Timeline, TouchProfile
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import Stroke, play

_TAP_MS = 48
_SLOW_MS = 2000
_LIFT_LATE_MS = 250


def controls_for(kind: Kind, gesture: Timeline, touch: TouchProfile) -> list[Timeline]:
    frames = gesture.frames
    first, last = frames[0].pointers[0], frames[-1].pointers[0]
    match kind:
        case Kind.CLICK:
            return []
        case Kind.LONG_CLICK:
            return [_tap(first)]
        case Kind.DOUBLE_TAP:
            gap = 2 * touch.double_tap_ms
            return [_tap(first), _retimed(frames, lambda i, ms: ms + (gap if i >= 2 else 0))]
        case Kind.SCROLL:
            return [_tap(first), _tap(last)]
        case Kind.FLING:
            return [_slowed(frames)]
        case Kind.DRAG:
            held = frames[1].time_ms - 1
            return [_retimed(frames, lambda i, ms: ms - held if i else ms), _press(first, held)]
        case Kind.SCALE:
            return [_first_finger(frames)]
        case Kind.MULTI_TOUCH:
            return [_first_finger(frames), _plain_pinch(frames, touch)]
        case Kind.SHAPE:
            return [_straightened(frames, touch)]


def code_controls_for_click(tap: Timeline, touch: TouchProfile) -> list[Timeline]:
    """Every touch runs a handler, so a tap's own code is what other touches leave out."""
    down, up = tap.frames
    start = _point(down.pointers[0])
    reach = 4 * touch.touch_slop_px * (1 if start.x < touch.screen.centre.x else -1)
    stroke = Stroke.land(start).move(start.moved(reach, 0), _TAP_MS).hold(_LIFT_LATE_MS)
    return [Timeline((down, replace(up, action="cancel"))), play([stroke], touch.screen)]


def cancelled_pair(scroll: Timeline) -> list[Timeline]:
    """The scroll without its lift, and the same without its moves either."""
    down, *moves, up = scroll.frames
    cancel = replace(up, action="cancel")
    at_once = replace(down, action="cancel", time_ms=_TAP_MS)
    return [Timeline((down, *moves, cancel)), Timeline((down, at_once))]


def _press(at: Pointer, duration_ms: int) -> Timeline:
    finger = (replace(at, id=0),)
    return Timeline((Frame(0, "down", 0, finger), Frame(duration_ms, "up", 0, finger)))


def _tap(at: Pointer) -> Timeline:
    return _press(at, _TAP_MS)


def _retimed(frames: tuple[Frame, ...], time_of: Callable[[int, int], int]) -> Timeline:
    return Timeline(tuple(replace(f, time_ms=time_of(i, f.time_ms)) for i, f in enumerate(frames)))


def _slowed(frames: tuple[Frame, ...]) -> Timeline:
    """The same points. The first move stays early, or a long press would fire before it."""
    start, end = frames[1].time_ms, frames[-1].time_ms

    def time_of(index: int, ms: int) -> int:
        stretched = start + (ms - start) * _SLOW_MS // max(end - start, 1) if index else 0
        return stretched + (_LIFT_LATE_MS if index == len(frames) - 1 else 0)

    return _retimed(frames, time_of)


def _first_finger(frames: tuple[Frame, ...]) -> Timeline:
    own = (frame for frame in frames if frame.action == "move" or frame.pointer_id == 0)
    return Timeline(tuple(replace(frame, pointers=frame.pointers[:1]) for frame in own))


def _plain_pinch(frames: tuple[Frame, ...], touch: TouchProfile) -> Timeline:
    """Two fingers with the same spans, about a fixed centre and along a fixed line."""
    two = [
        replace(frame, pointers=frame.pointers[:2])
        for frame in frames
        if frame.action == "move" or frame.pointer_id < 2
    ]
    a, b = (_point(each) for each in next(f for f in two if len(f.pointers) == 2).pointers)
    centre, span = a.towards(b, 0.5), max(math.dist(a, b), 1)
    where = [a, b]
    result = []
    for frame in two:
        if len(frame.pointers) == 2 and frame.action == "move":
            factor = math.dist(*map(_point, frame.pointers)) / span
            where = [touch.screen.nearest(centre.towards(end, factor)) for end in (a, b)]
        fingers = tuple(Pointer(each.id, *where[each.id]) for each in frame.pointers)
        result.append(replace(frame, pointers=fingers))
    return Timeline(tuple(result))


def _straightened(frames: tuple[Frame, ...], touch: TouchProfile) -> Timeline:
    """A short, straight scroll from the same point, too short for any shape."""
    start = _point(frames[0].pointers[0])
    end = touch.screen.nearest(start.moved(3 * touch.touch_slop_px, 0))
    shares = [min(i / 4, 1) for i in range(len(frames))]
    return Timeline(
        tuple(
            replace(frame, pointers=(Pointer(0, *start.towards(end, share)),))
            for frame, share in zip(frames, shares, strict=True)
        )
    )


def _point(pointer: Pointer) -> Point:
    return Point(pointer.x_px, pointer.y_px)
