"""Where on a view to try a gesture, when its middle shows nothing."""

import io
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace
from PIL import Image

from pinchpoint.gestures import Point, Pointer, Rect, Timeline, TouchProfile

_CELL_PX = 8
_MAX_SHAPES = 10
_EDGE_PX = 6
_STEPS_ALONG = 10
# A point on each side of a limit.
_BESIDE_PX = 3
_SLOP_DP = 8


def drawn_places(picture: bytes, bounds: Rect) -> list[Point]:
    """A point in each patch of one colour other than the background's, the largest first."""
    across, down = bounds.width // _CELL_PX, bounds.height // _CELL_PX
    if not (picture and across and down):
        return []
    box = bounds.left_px, bounds.top_px, bounds.right_px, bounds.bottom_px
    try:
        with Image.open(io.BytesIO(picture), formats=["PNG"]) as whole:
            small = whole.convert("RGB").crop(box).resize((across, down), Image.Resampling.NEAREST)
    except (OSError, ValueError, Image.DecompressionBombError):
        return []
    colours = {(x, y): small.getpixel((x, y)) for y in range(down) for x in range(across)}
    ((background, _),) = Counter(colours.values()).most_common(1)
    left = {cell: colour for cell, colour in colours.items() if colour != background}
    patches = []
    while left:
        cell, colour = left.popitem()
        patch = [cell]
        for x, y in patch:
            for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if left.get(near) == colour:
                    del left[near]
                    patch.append(near)
        patches.append(patch)
    middles = map(_middle, sorted(patches, key=len, reverse=True)[:_MAX_SHAPES])
    return [bounds.at((x + 0.5) / across, (y + 0.5) / down) for x, y in middles]


def spread_over(bounds: Rect) -> list[Point]:
    """Its edges and corners, and a grid between them."""
    xs = bounds.centre.x, bounds.left_px + _EDGE_PX, bounds.right_px - _EDGE_PX
    ys = bounds.centre.y, bounds.top_px + _EDGE_PX, bounds.bottom_px - _EDGE_PX
    shares = (0.2, 0.4, 0.6, 0.8)
    rim = [bounds.nearest(Point(x, y)) for x in xs for y in ys]
    return rim + [bounds.at(x, y) for x in shares for y in shares]


def at_limits(
    start: Point, numbers: Iterable[float], bounds: Rect, touch: TouchProfile
) -> list[Point]:
    """Across and down from a point, to each side of the limits that these numbers may set."""
    density, numbers = touch.touch_slop_px / _SLOP_DP, list(numbers)
    xs = (bounds.left_px + each for each in _offsets(numbers, bounds.width, density))
    ys = (bounds.top_px + each for each in _offsets(numbers, bounds.height, density))
    points = (p for x, y in zip(xs, ys, strict=True) for p in ((x, start.y), (start.x, y)))
    return [Point(*each) for each in points if bounds.contains(Point(*each))]


def in_line_with(start: Point, bounds: Rect) -> list[Point]:
    """A test that has passed for one coordinate may still fail for the other."""
    steps = [bounds.at(*2 * [(n + 0.5) / _STEPS_ALONG]) for n in range(_STEPS_ALONG)]
    return [p for each in steps for p in (Point(start.x, each.y), Point(each.x, start.y))]


def landing_at(timeline: Timeline, place: Point, screen: Rect) -> Timeline:
    """The same gesture, moved so that its first finger lands here."""
    first = timeline.frames[0].pointers[0]
    dx, dy = place.x - first.x_px, place.y - first.y_px
    return _with_points(timeline, lambda point: screen.nearest(point.moved(dx, dy)))


def shortened(swipe: Timeline, length: float) -> Timeline:
    """In the same time, from the same point."""
    start, end = swipe.frames[0].pointers[0].point, swipe.frames[-1].pointers[0].point
    share = min(length / max(math.dist(start, end), 1), 1)
    return _with_points(swipe, lambda point: start.towards(point, share))


def _with_points(timeline: Timeline, changed: Callable[[Point], Point]) -> Timeline:
    frames = (
        replace(frame, pointers=tuple(Pointer(e.id, *changed(e.point)) for e in frame.pointers))
        for frame in timeline.frames
    )
    return replace(timeline, frames=tuple(frames))


def _middle(patch: list[tuple[int, int]]) -> tuple[int, int]:
    """A cell of the patch, since the centre of a ring is not on it."""
    x, y = (sum(cell[axis] for cell in patch) / len(patch) for axis in (0, 1))
    return min(patch, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)


def _offsets(numbers: list[float], extent: int, density: float) -> Iterator[float]:
    for number in numbers:
        readings = [number * extent] if number < 1 else [number, number * density]
        readings += [extent / number] if 1 < number <= _STEPS_ALONG else []
        for limit in (*readings, *(extent - each for each in readings)):
            yield from (limit + _BESIDE_PX, limit - _BESIDE_PX)
