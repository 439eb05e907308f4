"""Compares the glimpses that a device takes during a gesture."""

import io
import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product

from PIL import Image, ImageChops, ImageFilter, ImageStat, UnidentifiedImageError

from pinchpoint.gestures import Point, Rect

SHRINK = 4
"""How many of the screen's pixels make one of a glimpse, each way."""

_MAX_SIDE_PX = 2048
# A ripple's tint is about twice this.
_NOTICED = [0] * 10 + [255] * 246
_FEWEST_PIXELS = 24
_SHORTEST_SHIFT, _SHADOW = 6, 4
_GUESSES_PER_AXIS, _REFINED, _REFINING_STEPS = 3, 3, 4
# Of the difference between two pictures, how much a shift may leave unexplained.
_AS_GOOD_AS_NONE, _MAX_LEFT_OVER = 0.02, 0.35
_LEAST_OVERLAP, _LEAST_CARRIED = 0.25, 0.1

Picture = Image.Image
_Box = tuple[int, int, int, int]


def pictures_of(glimpses: Iterable[bytes]) -> list[Picture]:
    """They come from the app's process. Unless all are sound and of one size, there are none."""
    pictures = []
    try:
        for png in glimpses:
            with Image.open(io.BytesIO(png), formats=["PNG"]) as opened:
                if max(opened.size) > _MAX_SIDE_PX:
                    return []
                pictures.append(opened.convert("RGB"))
    except (UnidentifiedImageError, OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return []
    return pictures if len({each.size for each in pictures}) == 1 else []


class Change:
    """The pixels in which two pictures differ. It is false if a person would see none."""

    def __init__(self, old: Picture, new: Picture) -> None:
        self._old, self._new = old, new
        self._mask = _difference(old, new).point(_NOTICED)
        self.pixels = self._mask.histogram()[255]

    def __bool__(self) -> bool:
        return self.pixels >= _FEWEST_PIXELS

    @property
    def bounds(self) -> Rect:
        """On the screen."""
        return Rect(*(SHRINK * each for each in self._mask.getbbox() or (0, 0, 0, 0)))

    def share_in(self, other: "Change") -> float:
        """How many of its pixels the other has too."""
        return ImageChops.darker(self._mask, other._mask).histogram()[255] / max(self.pixels, 1)

    def share_within(self, bounds: Rect) -> float:
        """How many of its pixels lie in these bounds on the screen, or in their shadow."""
        sides = (bounds.left_px, bounds.top_px, bounds.right_px, bounds.bottom_px)
        left, top, right, bottom = (
            min(max(side // SHRINK + margin, 0), _MAX_SIDE_PX)
            for side, margin in zip(sides, (-_SHADOW, -_SHADOW, _SHADOW, _SHADOW), strict=True)
        )
        inside = self._mask.crop((left, top, max(left, right), max(top, bottom)))
        return inside.histogram()[255] / max(self.pixels, 1)

    def shift(self, likely: Iterable[Point] = ()) -> Point | None:
        """How far the content has moved on the screen, if moving is what it has done."""
        if not self:
            return None
        box = self._mask.getbbox() or (0, 0, 0, 0)
        # Blurred, since a shift is seldom a whole number of pixels.
        old, new = (
            each.filter(ImageFilter.BoxBlur(1)).crop(box) for each in (self._old, self._new)
        )
        mask, difference = self._mask.crop(box), _difference(old, new)
        ground = Image.new("RGB", old.size, _colour_around(self._old, box))
        figures = [_difference(each, ground).point(_NOTICED) for each in (old, new)]

        @cache
        def left_over(by: tuple[int, int]) -> float:
            if not _carries_something(figures[0], figures[1], mask, by):
                return math.inf
            forth = _unexplained(old, new, difference, mask, by)
            if forth > 2 * _MAX_LEFT_OVER:
                return forth
            # Both ways, or a thing that vanishes would be explained by the ground beside it.
            return max(forth, _unexplained(new, old, difference, mask, (-by[0], -by[1])))

        guesses = [(round(each.x / SHRINK), round(each.y / SHRINK)) for each in likely]
        guesses += product(_guesses(old, new, 0), _guesses(old, new, 1))
        refined = (_downhill(each, left_over) for each in sorted(guesses, key=left_over)[:_REFINED])
        # A plain tile that moves a little also looks like one edge that has moved to the other.
        best = min(refined, key=lambda by: (max(left_over(by), _AS_GOOD_AS_NONE), math.hypot(*by)))
        is_shift = left_over(best) <= _MAX_LEFT_OVER and math.hypot(*best) >= _SHORTEST_SHIFT
        return Point(SHRINK * best[0], SHRINK * best[1]) if is_shift else None


def _downhill(by: tuple[int, int], height: Callable[[tuple[int, int]], float]) -> tuple[int, int]:
    for _ in range(_REFINING_STEPS):
        x, y = by
        by = min(((x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)), key=height)
    return by


def _difference(one: Picture, other: Picture) -> Picture:
    """By the colour that differs most, as red and green may be equally bright."""
    red, green, blue = ImageChops.difference(one, other).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def _colour_around(picture: Picture, box: _Box) -> tuple[int, ...]:
    left, top, right, bottom = box
    wider = (
        max(left - 3, 0),
        max(top - 3, 0),
        min(right + 3, picture.width),
        min(bottom + 3, picture.height),
    )
    rim = Image.new("L", (wider[2] - wider[0], wider[3] - wider[1]), 255)
    rim.paste(0, (3, 3, max(rim.width - 3, 3), max(rim.height - 3, 3)))
    return tuple(ImageStat.Stat(picture.crop(wider), rim).median)


def _overlap(picture: Picture, by: tuple[int, int]) -> tuple[_Box, _Box]:
    """The part that a shift keeps in the picture, and where it puts that."""
    (width, height), (dx, dy) = picture.size, by
    to = (max(dx, 0), max(dy, 0), width + min(dx, 0), height + min(dy, 0))
    return (to[0] - dx, to[1] - dy, to[2] - dx, to[3] - dy), to


def _carries_something(old: Picture, new: Picture, mask: Picture, by: tuple[int, int]) -> bool:
    """For masks of what is not plain ground, which would fit any shift."""
    if abs(by[0]) >= old.width or abs(by[1]) >= old.height:
        return False
    source, to = _overlap(old, by)
    carried = ImageChops.darker(ImageChops.darker(old.crop(source), new.crop(to)), mask.crop(to))
    return carried.histogram()[255] >= _LEAST_CARRIED * mask.histogram()[255]


def _unexplained(
    old: Picture, new: Picture, difference: Picture, mask: Picture, by: tuple[int, int]
) -> float:
    source, to = _overlap(old, by)
    counted = mask.crop(to)
    if counted.histogram()[255] < _LEAST_OVERLAP * mask.histogram()[255]:
        return math.inf
    left = ImageStat.Stat(_difference(old.crop(source), new.crop(to)), counted).sum[0]
    return left / max(ImageStat.Stat(difference.crop(to), counted).sum[0], 1)


def _guesses(old: Picture, new: Picture, axis: int) -> list[int]:
    """No shift, and those at which the averages of the columns or of the rows agree best."""
    length = old.size[axis]
    size = (length, 1) if axis == 0 else (1, length)
    one, other = (
        each.convert("L").resize(size, Image.Resampling.BOX).tobytes() for each in (old, new)
    )

    def misfit(by: int) -> float:
        first, second = one[max(-by, 0) :], other[max(by, 0) :]
        overlap = length - abs(by)
        return math.dist(first[:overlap], second[:overlap]) / math.sqrt(overlap)

    reach = length - max(length // 8, 2)
    misfits = {by: misfit(by) for by in range(-reach, reach + 1)}
    dips = [
        by
        for by, here in misfits.items()
        if here < misfits.get(by - 1, math.inf) and here <= misfits.get(by + 1, math.inf)
    ]
    return [0, *sorted(dips, key=lambda by: (round(misfits[by]), abs(by)))[:_GUESSES_PER_AXIS]]
