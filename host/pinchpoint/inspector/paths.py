"""Turns what the mouse did into a finger's path in a view."""

import math

from pinchpoint.gestures import Point, Rect

Sample = tuple[int, float, float]

_TOLERANCE_PX = 3


def shares_of(point: Point, bounds: Rect) -> tuple[float, float]:
    across = (point.x - bounds.left_px) / max(bounds.width, 1)
    return round(across, 3), round((point.y - bounds.top_px) / max(bounds.height, 1), 3)


def finger_of(path: list[Sample], bounds: Rect) -> list[Sample]:
    """In shares of the view, without the samples that lie on the way between their neighbours."""
    rising = path[:1]
    for sample in path:
        if sample[0] > rising[-1][0]:
            rising.append(sample)
    kept, spans = {0, len(rising) - 1}, [(0, len(rising) - 1)]
    while spans:
        first, last = spans.pop()
        between = range(first + 1, last)
        strays = ((_stray(rising[i], rising[first], rising[last]), i) for i in between)
        distance, worst = max(strays, default=(0, 0))
        if distance > _TOLERANCE_PX:
            kept.add(worst)
            spans += [(first, worst), (worst, last)]
    samples = (rising[each] for each in sorted(kept))
    return [(ms - path[0][0], *shares_of(Point(x, y), bounds)) for ms, x, y in samples]


def _stray(sample: Sample, first: Sample, last: Sample) -> float:
    share = (sample[0] - first[0]) / (last[0] - first[0])
    return math.dist(sample[1:], Point(*first[1:]).towards(Point(*last[1:]), share))
