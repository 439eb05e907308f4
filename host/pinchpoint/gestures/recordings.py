"""Gestures that someone performed, kept free of the device that saw them."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from pinchpoint.errors import InputError
from pinchpoint.formats.documents import read_document
from pinchpoint.gestures.editing import MAX_DURATION_MS, MAX_FINGERS
from pinchpoint.gestures.geometry import Point, Rect
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import Stroke, Timeline, play

MAX_GESTURES = 200
MAX_STROKES = 200

# Android's thresholds on an ordinary phone. Lengths are in screen widths.
_SLOP = 0.02
_FLING_PER_S = 0.5
_LONG_PRESS_MS = 400
_VELOCITY_MS = 100
_WINDING = 1.3
_TAP_TIMEOUT_MS = 100

Share = Annotated[float, Meta(ge=0, le=1)]
Sample = tuple[Annotated[int, Meta(ge=0, le=MAX_DURATION_MS)], Share, Share]
"""Milliseconds from the gesture's start, and shares of the width and the height."""
Trail = Annotated[tuple[Sample, ...], Meta(min_length=2)]


class RecordedGesture(Struct, frozen=True):
    name: str
    kind: Kind
    strokes: Annotated[tuple[Trail, ...], Meta(min_length=1, max_length=MAX_STROKES)]
    """For each finger, its samples from landing to lifting."""
    square: bool = False
    """Whether it keeps its proportions, in the largest square that fits the view."""

    def __post_init__(self) -> None:
        if any(a[0] >= b[0] for stroke in self.strokes for a, b in pairwise(stroke)):
            raise ValueError("a stroke's times must rise")
        if _most_fingers([(each[0][0], each[-1][0]) for each in self.strokes]) > MAX_FINGERS:
            raise ValueError(f"more than {MAX_FINGERS} fingers are down at once")

    @property
    def lands_late(self) -> bool:
        """Whether a finger lands after another has lifted, or has been down for a while."""
        landings = [each[0][0] for each in self.strokes]
        first_lift = min(each[-1][0] for each in self.strokes)
        return max(landings) >= min(first_lift, min(landings) + _TAP_TIMEOUT_MS)

    def fitted(self, bounds: Rect, screen: Rect) -> Timeline:
        """Scaled to the view, with its timing kept."""
        side = min(bounds.width, bounds.height)
        width, height = (side, side) if self.square else (bounds.width, bounds.height)

        def place(x: float, y: float) -> Point:
            return bounds.nearest(bounds.centre.moved((x - 0.5) * width, (y - 0.5) * height))

        strokes = [
            Stroke(tuple(ms for ms, _, _ in each), tuple(place(x, y) for _, x, y in each))
            for each in self.strokes
        ]
        return play(strokes, screen)


class Recording(Struct, frozen=True, kw_only=True):
    format: int = 1
    package: str | None = None
    """The app that was in front. The gestures can be performed on any."""
    gestures: Annotated[tuple[RecordedGesture, ...], Meta(max_length=MAX_GESTURES)]


def read_recordings(path: Path) -> list[RecordedGesture]:
    """The gestures in one file, or in a folder's `.json` files."""
    in_folder = (each for each in path.glob("*") if each.suffix.lower() == ".json")
    files = sorted(f for f in in_folder if not f.name.startswith(".")) if path.is_dir() else [path]
    remedy = "give --gestures the files that pinchpoint record wrote"
    if not files:
        raise InputError(f"{path} holds no .json file; {remedy}")
    recordings = [read_document(file, Recording, "a sound recording", remedy) for file in files]
    return [gesture for each in recordings for gesture in each.gestures]


def kind_of(strokes: Sequence[Stroke]) -> Kind:
    """What a detector would make of it. Points are in screen widths."""
    fingers = _most_fingers([(each.start_ms, each.end_ms) for each in strokes])
    if fingers > 1:
        return Kind.SCALE if fingers == 2 and _changes_span(strokes) else Kind.MULTI_TOUCH
    moving = [each for each in strokes if _leaves_slop_ms(each) is not None]
    if not moving:
        held = strokes[0].end_ms - strokes[0].start_ms >= _LONG_PRESS_MS
        return Kind.LONG_CLICK if held else Kind.DOUBLE_TAP if len(strokes) > 1 else Kind.CLICK
    stroke = moving[0]
    if (_leaves_slop_ms(stroke) or 0) - stroke.start_ms >= _LONG_PRESS_MS:
        return Kind.DRAG
    length = sum(math.dist(*step) for step in pairwise(stroke.points))
    if length > _WINDING * math.dist(stroke.points[0], stroke.points[-1]):
        return Kind.SHAPE
    earlier_ms = max(stroke.end_ms - _VELOCITY_MS, stroke.start_ms)
    travelled = math.dist(stroke.position(earlier_ms), stroke.points[-1])
    is_fast = 1000 * travelled >= _FLING_PER_S * (stroke.end_ms - earlier_ms)
    return Kind.FLING if is_fast else Kind.SCROLL


def _most_fingers(spans: Sequence[tuple[int, int]]) -> int:
    return max(sum(start <= at < end for start, end in spans) for at, _ in spans)


def _leaves_slop_ms(stroke: Stroke) -> int | None:
    samples = zip(stroke.times_ms, stroke.points, strict=True)
    return next((ms for ms, point in samples if math.dist(point, stroke.points[0]) > _SLOP), None)


def _changes_span(strokes: Sequence[Stroke]) -> bool:
    for first, second in combinations(strokes, 2):
        times = (max(first.start_ms, second.start_ms), min(first.end_ms, second.end_ms))
        if times[0] < times[1]:
            before, after = (math.dist(first.position(ms), second.position(ms)) for ms in times)
            if abs(after - before) > max(2 * _SLOP, 0.2 * before):
                return True
    return False
