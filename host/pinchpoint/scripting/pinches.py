"""Where two fingers go to scale and turn something about a point."""

import math
from dataclasses import dataclass

from pinchpoint.gestures import Point, Rect, TouchProfile

_PIECES = 12
_DEGREES_A_PIECE = 8


@dataclass(frozen=True)
class Pinch:
    factor: float
    angle: float
    """In degrees, clockwise."""

    def paths(self, centre: Point, bounds: Rect, touch: TouchProfile) -> list[list[Point]]:
        """The fingers lie across or upright, whichever keeps closer to what was asked for."""
        ways = [self._along(tilt, centre, bounds, touch) for tilt in (0, 90)]

        def misfit(pairs: list[list[Point]]) -> tuple[int, int]:
            spans = [math.dist(*each) for each in pairs]
            strays = (math.dist(centre, a.towards(b, 0.5)) for a, b in pairs)
            return -round(max(spans[1:])), round(max(strays))

        return [list(each) for each in zip(*min(ways, key=misfit), strict=True)]

    def _along(
        self, tilt: float, centre: Point, bounds: Rect, touch: TouchProfile
    ) -> list[list[Point]]:
        """The span stays above the smallest that Android takes for a pinch, and on the screen."""
        sides = touch.screen_width_px, touch.screen_height_px
        widest = 0.98 * (min(sides) if self.angle else sides[bool(tilt)])
        narrow = min(touch.min_scaling_span_px + 3 * touch.touch_slop_px, widest)
        if self.factor == 1:
            narrow = min(narrow, 0.9 * max(bounds.width, bounds.height))
        wide = min(narrow * max(self.factor, 1 / self.factor), widest)
        first, last = (narrow, wide) if self.factor >= 1 else (wide, narrow)
        landed = _pair(centre, first, tilt, bounds)
        # In a small view the fingers land close together, and spread before they pinch.
        is_small = math.dist(*landed) < first - 2
        pieces = max(_PIECES, math.ceil(abs(self.angle) / _DEGREES_A_PIECE))
        middle = landed[0].towards(landed[1], 0.5)
        shares = (piece / pieces for piece in range(0 if is_small else 1, pieces + 1))
        return [landed] + [
            _pair(middle, first + (last - first) * share, tilt + self.angle * share, touch.screen)
            for share in shares
        ]


def _pair(centre: Point, span: float, tilt: float, room: Rect) -> list[Point]:
    """As near to the centre as the room lets them be."""
    dx, dy = (span / 2 * each(math.radians(tilt)) for each in (math.cos, math.sin))
    x, y = min(abs(dx), room.width / 2), min(abs(dy), room.height / 2)
    centre = Point(
        min(max(centre.x, room.left_px + x), room.right_px - x),
        min(max(centre.y, room.top_px + y), room.bottom_px - y),
    )
    return [room.nearest(centre.moved(-dx, -dy)), room.nearest(centre.moved(dx, dy))]
