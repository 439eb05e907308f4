"""Turns what each finger does into the frames that a touchscreen would report."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal, Self

from msgspec import Struct

from pinchpoint.gestures.geometry import Point, Rect

SAMPLE_MS = 16
_STOPPING_MS = 128

Action = Literal["down", "move", "up", "cancel"]
KeyInTouch = Literal["back", "rotate", "leave"]
Tool = Literal["stylus", "wheel_down", "wheel_up", "hover", "secondary_click"]


class Pointer(Struct, frozen=True, gc=False):
    id: int
    x_px: float
    y_px: float

    @property
    def point(self) -> Point:
        return Point(self.x_px, self.y_px)


class Frame(Struct, frozen=True, gc=False, omit_defaults=True):
    """One MotionEvent. `pointer_id` is the finger that lands or lifts."""

    time_ms: int
    action: Action
    pointer_id: int
    pointers: tuple[Pointer, ...]
    batched: bool = False
    """A move that is delivered as a historical sample of the next one."""


class Timeline(Struct, frozen=True, omit_defaults=True):
    frames: tuple[Frame, ...]
    glimpses_ms: tuple[int, ...] = ()
    """The moments at which the device is to picture the window."""
    key: KeyInTouch | None = None
    key_ms: int = 0
    """The key comes just before the frames of this time."""
    tool: Tool | None = None
    pause_ms: int = 0
    """A hurried gesture is answered just so long after its last frame."""
    held: bool = False
    """It is part of a longer touch: fingers may be down before it, and stay down after it."""


@dataclass(frozen=True)
class Stroke:
    """One finger, from landing to lifting. It moves in straight lines between its waypoints."""

    times_ms: tuple[int, ...]
    points: tuple[Point, ...]

    @classmethod
    def land(cls, point: Point, at_ms: int = 0) -> Self:
        return cls((at_ms,), (point,))

    @property
    def start_ms(self) -> int:
        return self.times_ms[0]

    @property
    def end_ms(self) -> int:
        return self.times_ms[-1]

    def move(self, target: Point, duration_ms: int) -> Self:
        return type(self)((*self.times_ms, self.end_ms + duration_ms), (*self.points, target))

    def trace(self, path: Sequence[Point], ms_each: int) -> Self:
        stroke = self
        for point in path:
            stroke = stroke.move(point, ms_each)
        return stroke

    def hold(self, duration_ms: int) -> Self:
        return self.move(self.points[-1], duration_ms)

    def hold_until(self, time_ms: int) -> Self:
        return self.hold(time_ms - self.end_ms) if time_ms > self.end_ms else self

    def later(self, delay_ms: int) -> Self:
        return type(self)(tuple(each + delay_ms for each in self.times_ms), self.points)

    def position(self, time_ms: int) -> Point:
        after = bisect_right(self.times_ms, time_ms)
        if after == len(self.points):
            return self.points[-1]
        start, end = self.times_ms[after - 1], self.times_ms[after]
        return self.points[after - 1].towards(self.points[after], (time_ms - start) / (end - start))


def play(strokes: Sequence[Stroke], screen: Rect, sample_ms: int = SAMPLE_MS) -> Timeline:
    """Samples the strokes. As on Android, a finger that lands takes the lowest free id."""
    frames: list[Frame] = []
    down: dict[int, Stroke] = {}
    reported: dict[int, Pointer] = {}
    last_moved_ms = 0

    def emit(time_ms: int, action: Action, pointer_id: int) -> None:
        pointers = tuple(reported[each] for each in sorted(reported))
        frames.append(Frame(time_ms, action, pointer_id, pointers))

    def locate(pointer_id: int, time_ms: int) -> Pointer:
        point = screen.nearest(down[pointer_id].position(time_ms))
        return Pointer(pointer_id, round(point.x, 1), round(point.y, 1))

    for time_ms in _sample_times(strokes, sample_ms):
        now = {pointer_id: locate(pointer_id, time_ms) for pointer_id in down}
        moved = now != reported
        last_moved_ms = time_ms if moved else last_moved_ms
        # A finger that has just stopped still reports, which is how its velocity comes to zero.
        if down and (moved or 0 < last_moved_ms > time_ms - _STOPPING_MS):
            reported.update(now)
            emit(time_ms, "move", min(down))
        for pointer_id, stroke in list(down.items()):
            if stroke.end_ms == time_ms:
                emit(time_ms, "up", pointer_id)
                del down[pointer_id], reported[pointer_id]
        for stroke in strokes:
            if stroke.start_ms == time_ms:
                pointer_id = next(free for free in count() if free not in down)
                down[pointer_id] = stroke
                reported[pointer_id] = locate(pointer_id, time_ms)
                emit(time_ms, "down", pointer_id)
    return Timeline(tuple(frames))


def _sample_times(strokes: Sequence[Stroke], sample_ms: int) -> list[int]:
    ends = {time_ms for stroke in strokes for time_ms in (stroke.start_ms, stroke.end_ms)}
    return sorted(ends.union(range(0, max(ends), sample_ms)))
