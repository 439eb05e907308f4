"""The variants that careless, hurried or many-fingered people make, and that break apps."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations
from typing import NamedTuple

from pinchpoint.gestures import ordinary
from pinchpoint.gestures.editing import batched, cancelled, in_turn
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
from pinchpoint.kinds import Kind

Strokes = Callable[[Target], list[Stroke]]

# A screen that samples at 250 Hz.
_FAST_SAMPLE_MS = 4
_BURST_GAP_MS = 3 * SAMPLE_MS
# As fast as a gaming phone's screen, or the 120 orders of five fingers would take a minute.
_ROUND_SAMPLE_MS = 2
_AUTO_SCROLL_MS = 600
_REMOVAL_MS = 1200
_ORDINALS = ("first", "second", "third")
# The cells of a three-by-three grid, numbered like a phone's keys.
_GRID_PATTERNS = {"short": "12", "l": "14789", "cross": "15937", "snake": "123654789"}


class Variant(NamedTuple):
    make: Callable[[Target], Timeline]
    words: str
    """An instruction, with `{}` for the view and then for the second view, if it takes one."""


def _played(strokes: Strokes, words: str) -> Variant:
    return Variant(lambda target: play(strokes(target), target.touch.screen), words)


def _cancelled(strokes: Strokes, words: str) -> Variant:
    whole = _played(strokes, words).make
    return Variant(lambda target: cancelled(whole(target)), f"{words}, and have it cancelled")


def _batched(strokes: Strokes, words: str) -> Variant:
    def make(target: Target) -> Timeline:
        return batched(play(strokes(target), target.touch.screen, _FAST_SAMPLE_MS), 4)

    return Variant(make, f"{words}, with several samples to an event")


def _burst(strokes: Strokes, times: int, words: str) -> Variant:
    once = _played(strokes, words).make
    return Variant(
        lambda target: in_turn([once(target)] * times, _BURST_GAP_MS),
        f"{words} {times} times without a pause",
    )


def _on_other(strokes: Strokes) -> Strokes:
    return lambda target: strokes(replace(target, bounds=target.other))


def _low(strokes: Strokes) -> Strokes:
    """In the view's lowest strip, which in a short list holds no row."""

    def make(target: Target) -> list[Stroke]:
        whole = target.bounds
        top = whole.bottom_px - max(whole.height // 16, 1)
        strip = Rect(whole.left_px, top, whole.right_px, whole.bottom_px)
        return strokes(replace(target, bounds=strip))

    return make


def _one_then_other(first: Strokes, second: Strokes, target: Target) -> list[Stroke]:
    strokes = first(target)
    delay_ms = strokes[-1].end_ms + _BURST_GAP_MS
    return [*strokes, *(each.later(delay_ms) for each in _on_other(second)(target))]


def _lingering_swipe(direction: str, target: Target) -> list[Stroke]:
    """It lasts until another row's animation, and the work that follows that, are over."""
    start, end = line(direction, target)
    halfway = Stroke.land(start).move(start.towards(end, 0.5), STROKE_MS)
    return [halfway.hold(_REMOVAL_MS).move(end, STROKE_MS // 2)]


def _press_both(target: Target) -> list[Stroke]:
    first = Stroke.land(target.bounds.centre).hold(TAP_MS + SAMPLE_MS)
    return [first, Stroke.land(target.other.centre, SAMPLE_MS).hold(TAP_MS)]


def _edge_to_edge(direction: str, target: Target) -> tuple[Point, Point]:
    dx, dy = DIRECTIONS[direction]
    start = target.bounds.nearest(target.bounds.at(0.5 - 0.5 * dx, 0.5 - 0.5 * dy))
    screen = target.touch.screen
    return start, screen.nearest(start.moved(dx * screen.width, dy * screen.height))


def _scroll_to_end(direction: str, target: Target) -> list[Stroke]:
    start, end = line(direction, target)[0], _edge_to_edge(direction, target)[1]
    return [Stroke.land(start).move(end, 2 * STROKE_MS).hold(REST_MS)]


def _scroll_from_edge(direction: str, target: Target) -> list[Stroke]:
    start, end = _edge_to_edge(direction, target)
    return [Stroke.land(start).move(start.towards(end, 0.7), STROKE_MS).hold(REST_MS)]


def _fling_from_edge(direction: str, target: Target) -> list[Stroke]:
    start, end = _edge_to_edge(direction, target)
    return [ordinary.flick(start, start.towards(end, 0.7), target)]


def _second_finger(strokes: Strokes, target: Target) -> list[Stroke]:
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


def _drag_past_end(direction: str, target: Target) -> list[Stroke]:
    return _carry(_edge_to_edge(direction, target)[1], target, _AUTO_SCROLL_MS)


def _drag_onto(target: Target) -> list[Stroke]:
    return _carry(target.other.centre, target, REST_MS)


def _pinch_to_zero(target: Target) -> list[Stroke]:
    """The fingers meet, travel as one, and part again."""
    wide = [finger.points[0] for finger in ordinary.pinch(False, target)]
    met = wide[0].towards(wide[1], 0.5)
    further = met.moved(0, 2 * target.touch.touch_slop_px)
    return together(wide, [[met, further, point] for point in wide], STROKE_MS)


def _double_tap_drag(direction: str, target: Target) -> list[Stroke]:
    centre = target.bounds.centre
    reach = DIRECTIONS[direction][1] * 12 * target.touch.touch_slop_px
    second = Stroke.land(centre, TAP_MS + DOUBLE_TAP_GAP_MS)
    return [*ordinary.click(target), second.move(centre.moved(0, reach), STROKE_MS).hold(REST_MS)]


def _losing(finger: int, strokes: Strokes, target: Target) -> list[Stroke]:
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


def _lifting(order: Sequence[int], beat_ms: int, moves: int, target: Target) -> list[Stroke]:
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


def _every_lift_order(fingers: int, target: Target) -> Timeline:
    rounds = (
        play(_lifting(order, _ROUND_SAMPLE_MS, 1, target), target.touch.screen, _ROUND_SAMPLE_MS)
        for order in permutations(range(fingers))
    )
    return in_turn(rounds, _ROUND_SAMPLE_MS)


def _finger_returns(target: Target) -> list[Stroke]:
    """The first finger's id is free when a third lands, so ids and the order of landing differ."""
    first, second = _lifting((0, 1), SAMPLE_MS, 4, target)
    third = Stroke.land(target.bounds.at(0.5, 0.8), first.end_ms + 2 * SAMPLE_MS)
    return [first, second, third.move(target.bounds.at(0.2, 0.3), STROKE_MS)]


def _tap_with(fingers: int, target: Target) -> list[Stroke]:
    """A tap always slips a little, so there are moves between the lifts."""
    return [
        Stroke.land(point, i * SAMPLE_MS).move(point.moved(2, 2), TAP_MS + SAMPLE_MS)
        for i, point in enumerate(_spread(fingers, target))
    ]


def _wandering(fingers: int, target: Target) -> list[Stroke]:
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


def _grid(keys: str, target: Target) -> list[Stroke]:
    cells = [divmod(int(key) - 1, 3) for key in keys]
    path = [target.bounds.at((2 * column + 1) / 6, (2 * row + 1) / 6) for row, column in cells]
    return [Stroke.land(path[0]).trace(path[1:], 5 * SAMPLE_MS).hold(REST_MS)]


def _each_way(name: str, variant: Callable[[str], Variant], *only: str) -> dict[str, Variant]:
    return {f"{way}_{name}".rstrip("_"): variant(way) for way in only or DIRECTIONS}


def _lift_orders(fingers: int) -> dict[str, Variant]:
    return {
        "lift_" + "".join(str(finger + 1) for finger in order): _played(
            partial(_lifting, order, SAMPLE_MS, 3),
            f"move {fingers} fingers on {{}}, and go on moving as you lift the "
            + ", then the ".join(_ORDINALS[finger] for finger in order),
        )
        for order in permutations(range(fingers))
    }


def _losses(name: str, strokes: Strokes, words: str) -> dict[str, Variant]:
    return {
        f"{name}_{ordinal}_lifts": _played(
            partial(_losing, finger, strokes), f"{words}, lift the {ordinal} finger and move on"
        )
        for finger, ordinal in enumerate(_ORDINALS[:2])
    }


_PINCH_OUT, _PINCH_IN = partial(ordinary.pinch, True), partial(ordinary.pinch, False)
_SIDEWAYS, _UPRIGHT = ("left", "right"), ("up", "down")
_DRAG_DOWN = partial(ordinary.drag, "down")


def _scroll(way: str) -> Strokes:
    return partial(ordinary.scroll, way)


def _fling(way: str) -> Strokes:
    return partial(ordinary.fling, way)


HARD: dict[Kind, dict[str, Variant]] = {
    Kind.CLICK: {
        "burst": _burst(ordinary.click, 3, "tap {}"),
        "low": _played(_low(ordinary.click), "tap the bottom of {}"),
    },
    Kind.LONG_CLICK: {"low": _played(_low(ordinary.long_click), "hold the bottom of {}")},
    Kind.DOUBLE_TAP: {"burst": _burst(ordinary.double_tap, 2, "double-tap {}")},
    Kind.SCROLL: {
        **_each_way(
            "to_end",
            lambda way: _played(partial(_scroll_to_end, way), f"swipe {way} on {{}}, all the way"),
        ),
        **_each_way(
            "from_edge",
            lambda way: _played(
                partial(_scroll_from_edge, way), f"swipe {way} from the edge of {{}}"
            ),
        ),
        **_each_way(
            "second_finger",
            lambda way: _played(
                partial(_second_finger, _scroll(way)),
                f"swipe {way} on {{}}, add a finger, lift the first and move on",
            ),
        ),
        **_each_way(
            "cancelled", lambda w: _cancelled(_scroll(w), f"swipe {w} on {{}}"), "up", "left"
        ),
        **_each_way("batched", lambda w: _batched(_scroll(w), f"swipe {w} on {{}}"), "up", "left"),
    },
    Kind.FLING: {
        **_each_way("to_end", lambda way: _burst(_fling(way), 5, f"fling {{}} {way}")),
        **_each_way(
            "from_edge",
            lambda way: _played(
                partial(_fling_from_edge, way), f"fling {way} from the edge of {{}}"
            ),
        ),
        **_each_way(
            "low",
            lambda way: _played(_low(_fling(way)), f"fling {way} at the bottom of {{}}"),
            *_SIDEWAYS,
        ),
    },
    Kind.DRAG: {
        **_each_way(
            "past_end",
            lambda way: _played(
                partial(_drag_past_end, way), f"hold {{}} and drag it {way} to the screen's edge"
            ),
        ),
        "second_finger": _played(
            partial(_second_finger, _DRAG_DOWN), "drag {}, add a finger, lift the first and move on"
        ),
        "cancelled": _cancelled(_DRAG_DOWN, "hold and drag {}"),
    },
    Kind.SCALE: {
        "to_zero": _played(_pinch_to_zero, "pinch {} until the fingers meet, and open them again"),
        "out_burst": _burst(_PINCH_OUT, 4, "spread two fingers on {}"),
        "in_burst": _burst(_PINCH_IN, 4, "pinch {}"),
        **_each_way(
            "after_double_tap",
            lambda way: _played(partial(_double_tap_drag, way), f"double-tap {{}} and drag {way}"),
            *_UPRIGHT,
        ),
        **_losses("out", _PINCH_OUT, "spread two fingers on {}"),
        **_losses("in", _PINCH_IN, "pinch {}"),
        "cancelled": _cancelled(_PINCH_OUT, "spread two fingers on {}"),
        "batched": _batched(_PINCH_OUT, "spread two fingers on {}"),
    },
    Kind.MULTI_TOUCH: {
        **{
            f"tap_{n}": _played(partial(_tap_with, n), f"tap {{}} with {n} fingers") for n in (2, 3)
        },
        **_lift_orders(2),
        **_lift_orders(3),
        "finger_returns": _played(
            _finger_returns, "move two fingers on {}, lift the first and put it down again"
        ),
        **_losses("twist", ordinary.twist, "twist two fingers on {}"),
        "batched": _batched(partial(_lifting, (0, 1, 2), SAMPLE_MS, 3), "move 3 fingers on {}"),
        "cancelled": _cancelled(partial(_lifting, (0, 1, 2), SAMPLE_MS, 3), "move 3 fingers on {}"),
        **{
            f"random_{n}": _played(partial(_wandering, n), f"let {n} fingers wander over {{}}")
            for n in (2, 5)
        },
        **{
            f"every_order_{n}": Variant(
                partial(_every_lift_order, n),
                f"move {n} fingers on {{}} and lift them, in each of {math.factorial(n)} orders",
            )
            for n in (4, 5)
        },
    },
    Kind.SHAPE: {
        f"grid_{name}": _played(
            partial(_grid, keys), f"draw the pattern {'-'.join(keys)} on {{}}, as on a keypad"
        )
        for name, keys in _GRID_PATTERNS.items()
    },
}

ON_TWO_VIEWS: dict[Kind, dict[str, Variant]] = {
    Kind.CLICK: {"together": _played(_press_both, "press {} and {} at once")},
    Kind.FLING: {
        **_each_way(
            "then_other",
            lambda way: _played(
                partial(_one_then_other, _fling(way), _fling(way)),
                f"fling {{}} {way}, and at once {{}} too",
            ),
            *_SIDEWAYS,
        ),
        **_each_way(
            "then_other_slowly",
            lambda way: _played(
                partial(_one_then_other, _fling(way), partial(_lingering_swipe, way)),
                f"fling {{}} {way}, and at once swipe {{}} {way}, resting half way",
            ),
            *_SIDEWAYS,
        ),
    },
    Kind.DRAG: {"onto": _played(_drag_onto, "hold {} and drag it onto {}")},
}
