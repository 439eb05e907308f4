"""For each gesture, the nearest simpler ones.

A control keeps everything about the gesture but the one thing that makes it its kind. With any
other path, a view that only follows the finger would end up elsewhere and seem to tell them apart.
"""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from pinchpoint.gestures import (
    DIRECTIONS,
    Frame,
    Gesture,
    Pointer,
    Rect,
    Timeline,
    TouchProfile,
    timeline_for,
    variants_of,
)
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import Stroke, play
from pinchpoint.validation.places import landing_at

_TAP_MS = 48
_SLOW_MS = 2000
_LIFT_LATE_MS = 250
_FLICK_MS = 96
_PIECES = 6
_SIMPLER: dict[Kind, tuple[Kind, ...]] = {
    Kind.LONG_CLICK: (Kind.CLICK,),
    Kind.DOUBLE_TAP: (Kind.CLICK,),
    Kind.SCROLL: (Kind.CLICK,),
    Kind.FLING: (Kind.SCROLL,),
    Kind.DRAG: (Kind.SCROLL, Kind.LONG_CLICK),
    Kind.SCALE: (Kind.SCROLL, Kind.LONG_CLICK),
    Kind.MULTI_TOUCH: (Kind.SCALE, Kind.SCROLL, Kind.FLING),
    Kind.SHAPE: (Kind.SCROLL, Kind.FLING),
}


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
            return [_press(each, frames[-1].time_ms) for each in (first, last)]
        case Kind.FLING:
            return [_slowed(frames)]
        case Kind.DRAG:
            held = frames[1].time_ms - 1
            return [_retimed(frames, lambda i, ms: ms - held if i else ms), _press(first, held)]
        case Kind.SCALE:
            return [_first_finger(frames), _side_by_side(frames, touch)]
        case Kind.MULTI_TOUCH:
            return [_first_finger(frames), _plain_pinch(frames, touch)]
        case Kind.SHAPE:
            return [_to_and_fro(frames, touch)]


def code_controls_for(
    kind: Kind, gesture: Timeline, bounds: Rect, touch: TouchProfile
) -> Iterator[Timeline]:
    """Other simple gestures, with other paths. Code that any of them runs proves nothing."""
    frames, screen = gesture.frames, touch.screen
    landing = frames[0].pointers[0].point
    if kind is Kind.CLICK:
        yield from _other_than_a_tap(gesture, touch)
    if kind in (Kind.SCALE, Kind.MULTI_TOUCH, Kind.SHAPE):
        # These are long, and pass over places that a swipe does not.
        yield from _in_straight_pieces(frames, screen)
    if kind is Kind.SHAPE:
        yield from _along_each_axis(frames)
    for simpler in (each for base in _SIMPLER.get(kind, ()) for each in variants_of(base)):
        usual = timeline_for(simpler, bounds, touch, seed=0)
        yield from (usual, landing_at(usual, landing, screen))
    if kind in (Kind.FLING, Kind.SCALE, Kind.MULTI_TOUCH, Kind.SHAPE):
        for way in DIRECTIONS:
            yield timeline_for(Gesture(Kind.SCROLL, f"{way}_to_end"), bounds, touch, seed=0)


def undoing(gesture: Timeline, touch: TouchProfile) -> Timeline | None:
    """For a swipe: a flick the other way, which takes a list back to its start."""
    start, end = gesture.frames[0].pointers[0].point, gesture.frames[-1].pointers[0].point
    fingers = max(len(each.pointers) for each in gesture.frames)
    if fingers > 1 or math.dist(start, end) <= touch.touch_slop_px:
        return None
    return play([Stroke.land(end).move(end.towards(start, 2), _FLICK_MS)], touch.screen)


def _other_than_a_tap(tap: Timeline, touch: TouchProfile) -> list[Timeline]:
    """Every touch runs a handler, so a tap's own code is what other touches leave out."""
    down, up = tap.frames[0], tap.frames[-1]
    start = down.pointers[0].point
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
    a, b = (each.point for each in next(f for f in two if len(f.pointers) == 2).pointers)
    centre, span = a.towards(b, 0.5), max(math.dist(a, b), 1)
    where = [a, b]
    result = []
    for frame in two:
        if len(frame.pointers) == 2 and frame.action == "move":
            factor = math.dist(*(each.point for each in frame.pointers)) / span
            where = [touch.screen.nearest(centre.towards(end, factor)) for end in (a, b)]
        fingers = tuple(Pointer(each.id, *where[each.id]) for each in frame.pointers)
        result.append(replace(frame, pointers=fingers))
    return Timeline(tuple(result))


def _side_by_side(frames: tuple[Frame, ...], touch: TouchProfile) -> Timeline:
    """The first finger as it was, and the second always as far from it as when it landed."""
    a, b = (each.point for each in next(f for f in frames if len(f.pointers) > 1).pointers[:2])
    first, result = a, []
    for frame in frames:
        first = next((each.point for each in frame.pointers if each.id == 0), first)
        second = touch.screen.nearest(first.moved(b.x - a.x, b.y - a.y))
        fingers = (Pointer(each.id, *second) if each.id else each for each in frame.pointers)
        result.append(replace(frame, pointers=tuple(fingers)))
    return Timeline(tuple(result))


def _to_and_fro(frames: tuple[Frame, ...], touch: TouchProfile) -> Timeline:
    """As many points and as long a path, along one short line. Then it goes to the same end."""
    points = [each.pointers[0].point for each in frames]
    reach = 3 * touch.touch_slop_px * (1 if points[0].x < touch.screen.centre.x else -1)
    length = sum(math.dist(a, b) for a, b in pairwise(points))
    turns = math.ceil(length / abs(reach))
    stroke = Stroke.land(points[0])
    for turn in range(turns):
        stroke = stroke.move(points[0].moved(0 if turn % 2 else reach, 0), _TAP_MS)
    stroke = stroke.hold_until(frames[-1].time_ms).move(points[-1], _TAP_MS)
    return play([stroke.hold(_LIFT_LATE_MS)], touch.screen)


def _along_each_axis(frames: tuple[Frame, ...]) -> Iterator[Timeline]:
    """The path flattened to a line, which turns back where the shape does."""
    start = frames[0].pointers[0]
    for fixed in ({"x_px": start.x_px}, {"y_px": start.y_px}):
        flat = (replace(f, pointers=tuple(replace(p, **fixed) for p in f.pointers)) for f in frames)
        yield Timeline(tuple(flat))


def _in_straight_pieces(frames: tuple[Frame, ...], screen: Rect) -> Iterator[Timeline]:
    """Each finger's path by itself, as swipes with a lift between them."""
    for finger in sorted({each.id for frame in frames for each in frame.pointers}):
        path = [each.point for frame in frames for each in frame.pointers if each.id == finger]
        corners = [*path[: -1 : max(len(path) // _PIECES, 1)], path[-1]]
        strokes = [
            Stroke.land(start, n * 3 * _LIFT_LATE_MS).move(end, _FLICK_MS).hold(_LIFT_LATE_MS)
            for n, (start, end) in enumerate(pairwise(corners))
        ]
        yield play(strokes, screen)
