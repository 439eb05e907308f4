"""Gestures made to a script's measure. Places and distances are shares of the view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import pairwise

from pinchpoint.errors import InputError
from pinchpoint.gestures import (
    DIRECTIONS,
    Gesture,
    Point,
    Rect,
    Timeline,
    TouchProfile,
    hard_variants_of,
    two_view_variants_of,
    variants_of,
)
from pinchpoint.gestures.hands import DOUBLE_TAP_GAP_MS, REST_MS, TAP_MS, together
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import SAMPLE_MS, Stroke, play
from pinchpoint.scripting.pinches import Pinch

Place = tuple[float, float]
Path = Sequence[tuple[int, float, float]]
"""One finger's: milliseconds since the gesture began, and a place."""

MAX_MS = 60_000
MAX_FINGERS = 10
MIDDLE = (0.5, 0.5)
# Slow enough for a list to make room for the row that is carried.
DRAG_PX_PER_S = 1000

_USUAL_FACTOR = 1.8
_USUAL_TURN = 90
_USUAL_DISTANCE = 0.6
_PX_PER_S = {Kind.SCROLL: 2000, Kind.FLING: 4000, Kind.DRAG: DRAG_PX_PER_S}
_OF_A_LINE = ("at", "to", "onto", "distance", "angle", "speed")
_TAKES = {
    Kind.CLICK: ("at",),
    Kind.DOUBLE_TAP: ("at",),
    Kind.LONG_CLICK: ("at", "seconds"),
    Kind.SCROLL: _OF_A_LINE,
    Kind.FLING: _OF_A_LINE,
    Kind.DRAG: (*_OF_A_LINE, "seconds"),
    Kind.SCALE: ("at", "factor", "angle", "speed"),
    Kind.MULTI_TOUCH: ("at", "factor", "angle", "speed"),
}


@dataclass(frozen=True)
class Measures:
    """The parameters of `Session.perform` that shape a gesture."""

    at: Place | None = None
    to: Place | None = None
    onto: Rect | None = None
    factor: float | None = None
    distance: float | None = None
    angle: float | None = None
    speed: float | None = None
    seconds: float | None = None

    @property
    def given(self) -> list[str]:
        return [each.name for each in fields(self) if getattr(self, each.name) is not None]


def gesture_named(words: str) -> Gesture:
    name = words.partition(" ")[0]
    if name not in set(Kind):
        raise InputError(f"{words!r} is not a gesture; start with one of {', '.join(Kind)}")
    known = variants_of(Kind(name)) + hard_variants_of(Kind(name))
    known += two_view_variants_of(Kind(name))
    if words in ("drag up", "drag left"):
        return Gesture(Kind.DRAG, words.partition(" ")[2])
    for gesture in known:
        if words in (name, str(gesture)):
            return gesture
    raise InputError(f"{words!r} is not a gesture; choose from {', '.join(map(str, known))}")


def measured(gesture: Gesture, bounds: Rect, touch: TouchProfile, given: Measures) -> Timeline:
    _check(gesture, given)
    kind, point = gesture.kind, point_in(bounds, given.at or MIDDLE)
    tap = Stroke.land(point).hold(TAP_MS)
    hold_ms = touch.long_press_ms * 3 // 2 if given.seconds is None else round(given.seconds * 1000)
    if kind is Kind.CLICK:
        strokes = [tap]
    elif kind is Kind.DOUBLE_TAP:
        strokes = [tap, tap.later(TAP_MS + DOUBLE_TAP_GAP_MS)]
    elif kind is Kind.LONG_CLICK:
        strokes = [Stroke.land(point).hold(max(hold_ms, 1))]
    elif kind in (Kind.SCALE, Kind.MULTI_TOUCH):
        strokes = _two_fingers(gesture, point, bounds, touch, given)
    else:
        start, end = _line(gesture, bounds, touch, given)
        held = Stroke.land(start).hold_until(hold_ms if kind is Kind.DRAG else 0)
        moved = held.move(end, travel_ms(start, end, given.speed or _PX_PER_S[kind]))
        strokes = [moved if kind is Kind.FLING else moved.hold(REST_MS)]
    if max(each.end_ms for each in strokes) > MAX_MS:
        raise InputError(f"that {kind} would take over {MAX_MS // 1000} s; make it quicker")
    return play(strokes, touch.screen)


def drawn(fingers: Sequence[Path], bounds: Rect, touch: TouchProfile) -> Timeline:
    if not 1 <= len(fingers) <= MAX_FINGERS:
        raise InputError(f"cannot touch with {len(fingers)} fingers; give 1 to {MAX_FINGERS}")
    strokes = []
    for finger in fingers:
        if not all(len(each) == 3 and all(map(math.isfinite, each)) for each in finger):
            raise InputError(f"{finger!r:.80} is no path; give a list of (milliseconds, x, y)")
        times = tuple(round(ms) for ms, _, _ in finger)
        if len(times) < 2 or any(a >= b for a, b in pairwise([-1, *times, MAX_MS + 1])):
            raise InputError(
                f"a finger's times are {times[:6]}; give two or more that rise from 0 to {MAX_MS}"
            )
        strokes.append(Stroke(times, tuple(bounds.at(x, y) for _, x, y in finger)))
    return play(strokes, touch.screen)


def point_in(bounds: Rect, at: Place) -> Point:
    if len(at) != 2 or not all(0 <= share <= 1 for share in at):
        raise InputError(f"{at} is not in the view; give shares of it from 0 to 1")
    return bounds.nearest(bounds.at(*at))


def destination(start: Point, bounds: Rect, touch: TouchProfile, given: Measures) -> Point:
    """Where `to` and `onto` lead."""
    room = given.onto or bounds
    if given.to is not None:
        if len(given.to) != 2 or not all(map(math.isfinite, given.to)):
            raise InputError(f"{given.to} is no place; give `to` two shares of the view")
        return room.at(*given.to)
    # A list swaps two rows only once one has passed the other.
    past = min(2 * touch.touch_slop_px, room.width / 4, room.height / 4)
    way = math.dist(start, room.centre)
    return start.towards(room.centre, 1 + past / way) if way else start


def travel_ms(start: Point, end: Point, speed: float) -> int:
    if not 0 < speed < math.inf:
        raise InputError(f"cannot move at {speed}; give a speed above 0, in pixels a second")
    return max(round(1000 * math.dist(start, end) / speed), SAMPLE_MS)


def _check(gesture: Gesture, given: Measures) -> None:
    is_fixed = gesture.is_hard or (gesture.kind is Kind.MULTI_TOUCH and gesture.variant != "twist")
    takes = () if is_fixed else _TAKES.get(gesture.kind, ())
    if extra := [each for each in given.given if each not in takes]:
        remedy = f"it takes {', '.join(takes)}" if takes else "give a path of your own to `touch`"
        raise InputError(f"{gesture} has no `{extra[0]}`; {remedy}")
    if {"to", "onto"} & {*given.given} and {"distance", "angle"} & {*given.given}:
        raise InputError("`to` and `onto` say where it ends; leave out `distance` and `angle`")
    for name in ("factor", "distance", "speed"):
        if (value := getattr(given, name)) is not None and not 0 < value < math.inf:
            raise InputError(f"the {name} is {value}; give a {name} above 0")
    if not abs(given.angle or 0) <= 3600:
        raise InputError(f"the angle is {given.angle}; give degrees from -3600 to 3600")
    if not 0 <= (given.seconds or 0) <= MAX_MS / 1000:
        raise InputError(f"cannot hold for {given.seconds} s; give 0 to {MAX_MS // 1000}")


def _line(
    gesture: Gesture, bounds: Rect, touch: TouchProfile, given: Measures
) -> tuple[Point, Point]:
    if given.to is not None or given.onto is not None:
        start = point_in(bounds, given.at or MIDDLE)
        return start, _on_screen(start, destination(start, bounds, touch, given), touch.screen)
    turn = math.radians(given.angle or 0)
    dx, dy = (
        DIRECTIONS[gesture.variant] if given.angle is None else (math.cos(turn), math.sin(turn))
    )
    extent = 1 / max(abs(dx) / bounds.width, abs(dy) / bounds.height)
    usual = max(_USUAL_DISTANCE * extent, 8 * touch.touch_slop_px)
    length = usual if given.distance is None else given.distance * extent
    back = 0 if gesture.kind is Kind.DRAG else min(length, 0.9 * extent) / 2
    start = point_in(bounds, given.at) if given.at else bounds.centre.moved(-dx * back, -dy * back)
    return start, _on_screen(start, start.moved(dx * length, dy * length), touch.screen)


def _on_screen(start: Point, end: Point, screen: Rect) -> Point:
    """The line is cut short, since a finger that waited at the edge would lose its speed."""
    inside = screen.nearest(end)
    axes = zip(start, inside, end, strict=True)
    return start.towards(end, min(((b - a) / (c - a) for a, b, c in axes if b != c), default=1))


def _two_fingers(
    gesture: Gesture, centre: Point, bounds: Rect, touch: TouchProfile, given: Measures
) -> list[Stroke]:
    if gesture.kind is Kind.SCALE:
        usual = 1 / _USUAL_FACTOR if gesture.variant == "in" else _USUAL_FACTOR
        pinch = Pinch(given.factor or usual, given.angle or 0)
    else:
        pinch = Pinch(given.factor or 1, _USUAL_TURN if given.angle is None else given.angle)
    paths = pinch.paths(centre, bounds, touch)
    length = max(sum(math.dist(*each) for each in pairwise(path)) for path in paths)
    total_ms = 1000 * length / (given.speed or DRAG_PX_PER_S)
    ms_each = max(round(total_ms / (len(paths[0]) - 1)), 1)
    return together([each[0] for each in paths], [each[1:] for each in paths], ms_each)
