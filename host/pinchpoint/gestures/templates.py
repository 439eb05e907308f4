"""The shapes that an app was taught: the files of `android.gesture.GestureStore` in its APK."""

import io
import math
import struct
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from pinchpoint.apk import App
from pinchpoint.apk.archive import MIB, open_archive
from pinchpoint.errors import InputError
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.recordings import RecordedGesture, Sample
from pinchpoint.gestures.timeline import SAMPLE_MS

_MAX_TEMPLATES = 24
_MAX_STROKES = 8
_MAX_SAMPLES = 60
# An overlay takes a longer pause for the end of the shape.
_PEN_UP_MS = 100
_SIZE = 0.7
# Release builds shorten the paths of resources, so a store is known by its content.
_SUFFIXES = ("", ".txt", ".dat", ".bin", ".raw", ".gesture", ".gestures")

_Points = list[tuple[float, float]]


def templates_of(app: App) -> list[RecordedGesture]:
    found: list[RecordedGesture] = []
    for apk in app.apks:
        with open_archive(apk) as archive:
            for name in archive.names:
                if name.startswith(("res/", "assets/")) and PurePosixPath(name).suffix in _SUFFIXES:
                    try:
                        found += parse_store(archive.read(name, MIB))
                    except InputError:
                        continue  # Too large or too odd to be a store.
    return found[:_MAX_TEMPLATES]


def parse_store(data: bytes) -> list[RecordedGesture]:
    """The first example of each entry; nothing if the data is no store."""
    try:
        return [_template(name, strokes) for name, strokes in _entries(io.BytesIO(data))]
    except (struct.error, ValueError):
        return []


def _entries(stream: io.BytesIO) -> Iterator[tuple[str, list[_Points]]]:
    def read(layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, stream.read(struct.calcsize(layout)))

    def stroke() -> _Points:
        return [read(">ff8x") for _ in range(*read(">I"))]

    version, entries = read(">HI")
    for _ in range(entries if version == 1 else 0):
        name = stream.read(*read(">H")).decode(errors="replace")
        examples = [[stroke() for _ in range(*read(">8xI"))] for _ in range(*read(">I"))]
        if examples:
            yield name[:40], [points for points in examples[0] if points][:_MAX_STROKES]


def _template(name: str, strokes: list[_Points]) -> RecordedGesture:
    xs, ys = zip(*(point for points in strokes for point in points), strict=True)
    if not all(map(math.isfinite, xs + ys)):
        raise ValueError("a point is no number")
    scale = _SIZE / max(max(xs) - min(xs), max(ys) - min(ys), 1)
    middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    trails: list[tuple[Sample, ...]] = []
    for points in strokes:
        start_ms = trails[-1][-1][0] + _PEN_UP_MS if trails else 0
        kept = [*points[:: math.ceil(len(points) / _MAX_SAMPLES)], points[-1]]
        trails.append(
            tuple(
                (
                    start_ms + i * SAMPLE_MS,
                    0.5 + (x - middle_x) * scale,
                    0.5 + (y - middle_y) * scale,
                )
                for i, (x, y) in enumerate(kept)
            )
        )
    return RecordedGesture(name, Kind.SHAPE, tuple(trails), square=True)
