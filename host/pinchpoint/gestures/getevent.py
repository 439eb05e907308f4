"""Reads what `getevent -lt` prints, with the ranges from `getevent -lp` if they are there.

The numeric form, `getevent -t`, is read too, as is the older multi-touch protocol A.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pinchpoint.gestures.editing import MAX_DURATION_MS, MAX_FINGERS
from pinchpoint.gestures.geometry import Point
from pinchpoint.gestures.recordings import MAX_GESTURES, MAX_STROKES, RecordedGesture, kind_of
from pinchpoint.gestures.timeline import Stroke

log = logging.getLogger(__name__)

# Longer than the pause in a double tap.
_PAUSE_MS = 350
_NO_FINGER = 0xFFFFFFFF

_EVENT = re.compile(
    r"\[\s*(\d{1,12}\.\d{1,9})\]\s+(?:(/dev/\S+):\s+)?(\w+)\s+(\w+)\s+([0-9a-f]{8}|DOWN|UP)\b"
)
_DEVICE = re.compile(r"add device \d+: (\S+)")
_RANGE = re.compile(
    r"\b(ABS_MT_POSITION_[XY]|003[56])\s*: value -?\d+, min (-?\d{1,9}), max (-?\d{1,9})"
)
_SIZE = re.compile(r"Physical size: ([1-9]\d{0,4})x([1-9]\d{0,4})")
_NAMES = {
    ("0000", "0000"): "SYN_REPORT",
    ("0000", "0002"): "SYN_MT_REPORT",
    ("0003", "002f"): "ABS_MT_SLOT",
    ("0003", "0035"): "ABS_MT_POSITION_X",
    ("0003", "0036"): "ABS_MT_POSITION_Y",
    ("0003", "0039"): "ABS_MT_TRACKING_ID",
}
_AXES = {"ABS_MT_POSITION_X": 0, "ABS_MT_POSITION_Y": 1}

_Trail = list[tuple[int, Point]]
_Ranges = dict[int, tuple[float, float]]


@dataclass
class _Panel:
    """One input device. The kernel leaves out unchanged values, even for a new finger."""

    ranges: _Ranges = field(default_factory=dict)
    trails: list[_Trail] = field(default_factory=list)
    _slot: int = 0
    _places: dict[int, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    _ids: dict[int, int] = field(default_factory=dict)
    _open: dict[tuple[int, int], _Trail] = field(default_factory=dict)
    _listed: dict[tuple[int, int], Point] | None = None
    """Protocol A lists every finger in every report, and has no slots."""

    def feed(self, time_ms: int, name: str, value: int) -> None:
        if name in _AXES:
            self._places[self._slot][_AXES[name]] = value
        elif name == "ABS_MT_SLOT":
            self._slot = value
        elif name == "ABS_MT_TRACKING_ID" and value != _NO_FINGER:
            self._ids[self._slot] = value
        elif name == "ABS_MT_TRACKING_ID":
            self._ids.pop(self._slot, None)
        elif name == "SYN_MT_REPORT":
            self._listed = self._listed or {}
            place, finger = self._places.pop(0, {}), self._ids.pop(0, len(self._listed))
            if len(place) == 2:
                self._listed[0, finger] = Point(place[0], place[1])
        elif name == "SYN_REPORT":
            self._report(time_ms)

    def _report(self, time_ms: int) -> None:
        if self._listed is not None:
            down, self._listed = self._listed, {}
        else:
            known = ((key, self._places[key[0]]) for key in self._ids.items())
            down = {key: Point(place[0], place[1]) for key, place in known if len(place) == 2}
        if len(down) > MAX_FINGERS:
            raise ValueError(f"it has more than {MAX_FINGERS} fingers down at once")
        for key, trail in list(self._open.items()):
            last_ms, last = trail[-1]
            if key not in down:
                lift_ms = max(time_ms, trail[0][0] + 1)
                self.trails.append(self._open.pop(key) + [(lift_ms, last)] * (lift_ms > last_ms))
            elif time_ms > last_ms:
                # Silence means that the finger rested, not that it crept to its next place.
                trail += [(time_ms - 8, last)] if time_ms - last_ms > 50 else []
                trail.append((time_ms, down[key]))
        for key in down.keys() - self._open.keys():
            self._open[key] = [(time_ms, down[key])]


def gestures_in(lines: Iterable[str], name: str) -> list[RecordedGesture]:
    """Raises `ValueError` with the cause if the log cannot be used."""
    panels: dict[str, _Panel] = defaultdict(_Panel)
    described, proportions = "", None
    for line in lines:
        if event := _EVENT.search(line):
            seconds, device, kind, code, value = event.groups()
            number = 0 if value in ("DOWN", "UP") else int(value, 16)
            label = _NAMES.get((kind, code), code)
            panels[device or ""].feed(round(float(seconds) * 1000), label, number)
        elif added := _DEVICE.search(line):
            described = added[1]
        elif (axis := _RANGE.search(line)) and int(axis[2]) < int(axis[3]):
            index = _AXES[_NAMES.get(("0003", axis[1]), axis[1])]
            panels[described].ranges[index] = (int(axis[2]), int(axis[3]))
        elif size := _SIZE.search(line):
            proportions = int(size[2]) / int(size[1])
    touched = max(panels.values(), key=lambda panel: len(panel.trails), default=_Panel())
    if not touched.trails:
        raise ValueError("it holds no complete touch with times")
    ranges = _ranges(touched, list(panels.values()))
    (left, right), (top, bottom) = ranges[0], ranges[1]
    # Many panels report a square range, whatever their shape.
    proportions = proportions or ((bottom - top) / (right - left) if bottom != right else 2.0)

    def share(point: Point) -> Point:
        shares = ((point.x - left) / (right - left), (point.y - top) / (bottom - top))
        return Point(*(round(min(max(each, 0.0), 1.0), 4) for each in shares))

    groups = list(_between_pauses([[(ms, share(p)) for ms, p in t] for t in touched.trails]))
    if len(groups) > MAX_GESTURES:
        raise ValueError(f"it holds more than {MAX_GESTURES} gestures")
    return [_gesture(f"{name}-{n}", group, proportions) for n, group in enumerate(groups, 1)]


def _ranges(touched: _Panel, panels: list[_Panel]) -> _Ranges:
    """A log of one named device does not say which it was."""
    described = [panel.ranges for panel in (touched, *panels) if len(panel.ranges) == 2]
    if described:
        return described[0]
    log.warning(
        "the log does not give the screen's size, so the area that was touched stands for it; "
        "put the output of getevent -lp at its top"
    )
    points = [point for trail in touched.trails for _, point in trail]
    # As much margin is left on the far side as there was on the near one.
    return {i: (0, max(p[i] for p in points) + min(p[i] for p in points) + 1) for i in (0, 1)}


def _between_pauses(trails: list[_Trail]) -> Iterator[list[_Trail]]:
    group: list[_Trail] = []
    end_ms = 0
    for trail in sorted(trails):
        if group and trail[0][0] - end_ms > _PAUSE_MS:
            yield group
            group = []
        group.append(trail)
        end_ms = max(end_ms, trail[-1][0])
    yield group


def _gesture(name: str, trails: list[_Trail], proportions: float) -> RecordedGesture:
    start_ms = trails[0][0][0]
    if len(trails) > MAX_STROKES or max(t[-1][0] for t in trails) - start_ms > MAX_DURATION_MS:
        raise ValueError(f"a gesture goes on for over a minute or {MAX_STROKES} strokes")
    in_widths = [
        Stroke(
            tuple(ms for ms, _ in trail), tuple(Point(x, y * proportions) for _, (x, y) in trail)
        )
        for trail in trails
    ]
    strokes = tuple(tuple((ms - start_ms, x, y) for ms, (x, y) in trail) for trail in trails)
    return RecordedGesture(name, kind_of(in_widths), strokes)
