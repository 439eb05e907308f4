"""Gestures that rest, and have the window pictured, so that an oracle can compare the pictures."""

from msgspec.structs import replace

from pinchpoint.gestures.geometry import Point
from pinchpoint.gestures.hands import DIRECTIONS, REST_MS, STROKE_MS, Target
from pinchpoint.gestures.timeline import SAMPLE_MS, Stroke, Timeline, play

# Past the delay with which a scrolling parent shows a press, and short of a long press.
PRESS_MS = 15 * SAMPLE_MS
# A finger is never quite still, and most jumps come with the next move.
_TREMBLE_PX = 2
_TREMBLE_MS = 2 * SAMPLE_MS
_STILL_MS = 2 * SAMPLE_MS
_DRAG_SLOPS, _APART_SLOPS = 4, 8


def resting_before_cancel(cancelled: Timeline) -> Timeline:
    """The fingers stay where they are for a moment, and the window is pictured under them."""
    *frames, cancel = cancelled.frames
    end_ms = frames[-1].time_ms + PRESS_MS
    return Timeline((*frames, replace(cancel, time_ms=end_ms)), (end_ms,))


def hand_over(direction: str, target: Target) -> Timeline:
    """One finger drags a little, aslant. Then a second lands and the first lifts, both at rest.

    The window is pictured before each of those three events, and twice after it.
    """
    bounds, slop = target.bounds, target.touch.touch_slop_px
    # A view that puts its middle under the finger would not move for a finger on its middle.
    start = bounds.centre.moved(
        *(min(2 * slop, side / 4) for side in (bounds.width, bounds.height))
    )
    start = bounds.nearest(start)
    pace = DIRECTIONS[direction][1] * slop
    end = start.moved(_DRAG_SLOPS * pace, _DRAG_SLOPS * pace)
    # Onwards, since content that has just left its edge could not jump back.
    beside = end.moved(_APART_SLOPS * pace, _APART_SLOPS * pace)
    if not bounds.contains(beside):
        far_corner = 0.9 if pace < 0 else 0.1
        beside = bounds.nearest(bounds.at(far_corner, far_corner))

    landed = _trembling(Stroke.land(start))
    dragged = landed.hold(_STILL_MS).move(end, STROKE_MS).hold(2 * REST_MS)
    both = _trembling(Stroke.land(beside, dragged.end_ms))
    alone = _trembling(both.hold(_STILL_MS))
    moments = [each.end_ms + wait for each in (landed, both, alone) for wait in (0, _STILL_MS)]
    fingers = [_trembling(dragged).hold(_STILL_MS), alone.hold(_STILL_MS)]
    timeline = play(fingers, target.touch.screen)
    return replace(timeline, glimpses_ms=tuple(sorted([dragged.end_ms, *moments])))


def _trembling(stroke: Stroke) -> Stroke:
    x, y = stroke.points[-1]
    return stroke.move(Point(x - _TREMBLE_PX, y - _TREMBLE_PX), _TREMBLE_MS).hold(3 * SAMPLE_MS)
