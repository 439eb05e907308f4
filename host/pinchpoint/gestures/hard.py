"""The movements that careless, hurried or many-fingered people make, and that break apps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations

from pinchpoint.gestures import ordinary
from pinchpoint.gestures.editing import in_turn
from pinchpoint.gestures.geometry import Point, Rect
from pinchpoint.gestures.hands import (
    DIRECTIONS,
    DOUBLE_TAP_GAP_MS,
    REST_MS,
    STROKE_MS,
    TAP_MS,
    Target,
    line,
    long_press_ms,
    together,
)
from pinchpoint.gestures.timeline import SAMPLE_MS, Stroke, Timeline, play
from pinchpoint.gestures.watched import PRESS_MS

Strokes = Callable[[Target], list[Stroke]]

BURST_GAP_MS = 3 * SAMPLE_MS
# As fast as a gaming phone's screen, or the 120 orders of five fingers would take a minute.
_ROUND_SAMPLE_MS = 2
_AUTO_SCROLL_MS = 600
_REMOVAL_MS = 1200


def _on_other(strokes: Strokes) -> Strokes:
    return lambda target: strokes(replace(target, bounds=target.other))


def low(strokes: Strokes) -> Strokes:
    """In the view's lowest strip, which in a short list holds no row."""

    def make(target: Target) -> list[Stroke]:
        whole = target.bounds
        top = whole.bottom_px - max(whole.height // 16, 1)
        strip = Rect(whole.left_px, top, whole.right_px, whole.bottom_px)
        return strokes(replace(target, bounds=strip))

    return make


def one_then_other(first: Strokes, second: Strokes, target: Target) -> list[Stroke]:
    strokes = first(target)
    delay_ms = strokes[-1].end_ms + BURST_GAP_MS
    return [*strokes, *(each.later(delay_ms) for each in _on_other(second)(target))]


def lingering_swipe(direction: str, target: Target) -> list[Stroke]:
    """It lasts until another row's animation, and the work that follows that, are over."""
    start, end = line(direction, target)
    halfway = Stroke.land(start).move(start.towards(end, 0.5), STROKE_MS)
    return [halfway.hold(_REMOVAL_MS).move(end, STROKE_MS // 2)]


def press_both(target: Target) -> list[Stroke]:
    first = Stroke.land(target.bounds.centre).hold(TAP_MS + SAMPLE_MS)
    return [first, Stroke.land(target.other.centre, SAMPLE_MS).hold(TAP_MS)]


def hold_both(target: Target) -> list[Stroke]:
    return [each.hold(long_press_ms(target)) for each in press_both(target)]


def _edge_to_edge(direction: str, target: Target) -> tuple[Point, Point]:
    dx, dy = DIRECTIONS[direction]
    start = target.bounds.nearest(target.bounds.at(0.5 - 0.5 * dx, 0.5 - 0.5 * dy))
    screen = target.touch.screen
    return start, screen.nearest(start.moved(dx * screen.width, dy * screen.height))


def scroll_to_end(direction: str, target: Target) -> list[Stroke]:
    start, end = line(direction, target)[0], _edge_to_edge(direction, target)[1]
    return [Stroke.land(start).move(end, 2 * STROKE_MS).hold(REST_MS)]


def scroll_after_press(direction: str, target: Target) -> list[Stroke]:
    """Far enough for a parent to take the touch away from the view."""
    start, (dx, dy) = target.bounds.centre, DIRECTIONS[direction]
    reach = 6 * target.touch.touch_slop_px
    pressed = Stroke.land(start).hold(PRESS_MS)
    return [pressed.move(start.moved(dx * reach, dy * reach), STROKE_MS).hold(REST_MS)]


def scroll_from_edge(direction: str, target: Target) -> list[Stroke]:
    start, end = _edge_to_edge(direction, target)
    return [Stroke.land(start).move(start.towards(end, 0.7), STROKE_MS).hold(REST_MS)]


def fling_from_edge(direction: str, target: Target) -> list[Stroke]:
    start, end = _edge_to_edge(direction, target)
    return [ordinary.flick(start, start.towards(end, 0.7), target)]


def second_finger(strokes: Strokes, target: Target) -> list[Stroke]:
    """It lands while the first is moving, and goes on alone once that has lifted."""
    (first,) = strokes(target)
    start, end = first.points[0], first.points[-1]
    landed = target.bounds.at(0.6, 0.6)
    at_ms = first.end_ms - REST_MS - STROKE_MS // 2
    second = Stroke.land(landed, at_ms).hold_until(first.end_ms)
    return [first, second.move(landed.moved(end.x - start.x, end.y - start.y), STROKE_MS)]


def _carry(end: Point, target: Target, linger_ms: int) -> list[Stroke]:
    held = Stroke.land(target.bounds.centre).hold(long_press_ms(target))
    return [held.move(end, 3 * STROKE_MS).hold(linger_ms)]


def drag_past_end(direction: str, target: Target) -> list[Stroke]:
    return _carry(_edge_to_edge(direction, target)[1], target, _AUTO_SCROLL_MS)


def drag_onto(target: Target) -> list[Stroke]:
    return _carry(target.other.centre, target, REST_MS)


def pinch_to_zero(target: Target) -> list[Stroke]:
    """The fingers meet, travel as one, and part again."""
    wide = [finger.points[0] for finger in ordinary.pinch(False, target)]
    met = wide[0].towards(wide[1], 0.5)
    further = met.moved(0, 2 * target.touch.touch_slop_px)
    return together(wide, [[met, further, point] for point in wide], STROKE_MS)


def double_tap_drag(direction: str, target: Target) -> list[Stroke]:
    centre = target.bounds.centre
    reach = DIRECTIONS[direction][1] * 12 * target.touch.touch_slop_px
    second = Stroke.land(centre, TAP_MS + DOUBLE_TAP_GAP_MS)
    return [*ordinary.click(target), second.move(centre.moved(0, reach), STROKE_MS).hold(REST_MS)]


def losing(finger: int, strokes: Strokes, target: Target) -> list[Stroke]:
    """One of two fingers lifts, and the other goes back the way it came and then sideways."""
    fingers = strokes(target)
    staying = fingers[1 - finger].hold_until(fingers[finger].end_ms + SAMPLE_MS)
    start = staying.points[0]
    aside = start.moved(6 * target.touch.touch_slop_px, 6 * target.touch.touch_slop_px)
    fingers[1 - finger] = staying.trace([start, aside], STROKE_MS // 2)
    return fingers


def _spread(fingers: int, target: Target) -> list[Point]:
    shares = ((i + 0.5) / fingers for i in range(fingers))
    return [target.bounds.at(0.15 + 0.7 * share, 0.35 + 0.3 * share) for share in shares]


def lifting(order: Sequence[int], beat_ms: int, moves: int, target: Target) -> list[Stroke]:
    """All land and move. Then they lift in this order, and those left move after every lift."""
    landed = _spread(len(order), target)
    reach = 3 * target.touch.touch_slop_px
    strokes = []
    for finger, point in enumerate(landed):
        stroke = Stroke.land(point, finger * beat_ms).hold_until((len(order) - 1) * beat_ms)
        for turn in range(1, order.index(finger) + 2):
            # Sideways and upwards in turn, since a parent takes over along one axis only.
            end = point.moved(-reach * ((turn + 1) // 2 * 2), -reach * (turn // 2 * 4))
            stroke = stroke.move(end, moves * beat_ms)
        strokes.append(stroke)
    return strokes


def every_lift_order(fingers: int, target: Target) -> Timeline:
    rounds = (
        play(lifting(order, _ROUND_SAMPLE_MS, 1, target), target.touch.screen, _ROUND_SAMPLE_MS)
        for order in permutations(range(fingers))
    )
    return in_turn(rounds, _ROUND_SAMPLE_MS)


def finger_returns(target: Target) -> list[Stroke]:
    """The first finger's id is free when a third lands, so ids and the order of landing differ."""
    first, second = lifting((0, 1), SAMPLE_MS, 4, target)
    third = Stroke.land(target.bounds.at(0.5, 0.8), first.end_ms + 2 * SAMPLE_MS)
    return [first, second, third.move(target.bounds.at(0.2, 0.3), STROKE_MS)]


def tap_with(fingers: int, target: Target) -> list[Stroke]:
    """A tap always slips a little, so there are moves between the lifts."""
    return [
        Stroke.land(point, i * SAMPLE_MS).move(point.moved(2, 2), TAP_MS + SAMPLE_MS)
        for i, point in enumerate(_spread(fingers, target))
    ]


def wandering(fingers: int, target: Target) -> list[Stroke]:
    """Fingers that come, wander and go at random."""
    random = target.random

    def anywhere() -> Point:
        return target.bounds.at(random.uniform(0.02, 0.98), random.uniform(0.02, 0.98))

    return [
        Stroke.land(anywhere(), random.randrange(10) * SAMPLE_MS if finger else 0).trace(
            [anywhere() for _ in range(random.randint(2, 4))], 5 * SAMPLE_MS
        )
        for finger in range(fingers)
    ]


def grid(keys: str, target: Target) -> list[Stroke]:
    cells = [divmod(int(key) - 1, 3) for key in keys]
    path = [target.bounds.at((2 * column + 1) / 6, (2 * row + 1) / 6) for row, column in cells]
    return [Stroke.land(path[0]).trace(path[1:], 5 * SAMPLE_MS).hold(REST_MS)]
