"""The table of variants: how each is made, how it is put into words, and what it is like."""

import math
from collections.abc import Callable
from enum import Flag, auto
from functools import partial
from itertools import permutations
from typing import NamedTuple

from pinchpoint.gestures import hard, ordinary, watched
from pinchpoint.gestures.editing import batched, cancelled, in_turn
from pinchpoint.gestures.hands import DIRECTIONS, Target
from pinchpoint.gestures.hard import Strokes
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import SAMPLE_MS, Timeline, play


class Trait(Flag):
    """What variants are chosen by. Their names are only for people and files."""

    NONE = 0
    HARD = auto()
    """It is made carelessly, to test code rather than to find screens."""
    TWO_VIEWS = auto()
    NOT_IN_PAPER = auto()
    """It is ordinary, but the gesture paper's library lacks it."""
    LANDS_LATE = auto()
    """A finger lands when the ones before it may have changed the screen."""
    CARRIES = auto()
    """It picks the view up with a long press, and takes it elsewhere."""
    BURST = auto()
    BATCHED = auto()
    LOW = auto()
    """It keeps to the view's lowest strip."""
    LOSES_FINGER = auto()
    """One finger lifts while another moves on."""
    PLAIN_THREE = auto()
    """It is one of the simplest uses of three fingers."""
    EVERY_ORDER = auto()
    """It goes through every order of lifting, which takes seconds."""
    CANCELLED = auto()
    LEAVES_PRESS = auto()
    """It presses the view, and then moves as if to scroll what is around it."""
    HANDS_OVER_AT_REST = auto()
    """A second finger takes over while neither moves, so nothing on the screen should."""


class Variant(NamedTuple):
    make: Callable[[Target], Timeline]
    words: str
    """An instruction, with `{}` for the view and then for the second view, if it takes one."""
    traits: Trait
    direction: str | None = None


# A screen that samples at 250 Hz.
_FAST_SAMPLE_MS = 4
_ORDINALS = ("first", "second", "third")
# The cells of a three-by-three grid, numbered like a phone's keys.
_GRID_PATTERNS = {"short": "12", "l": "14789", "cross": "15937", "snake": "123654789"}
_SIDEWAYS, _UPRIGHT = ("left", "right"), ("up", "down")
_PINCH_OUT, _PINCH_IN = partial(ordinary.pinch, True), partial(ordinary.pinch, False)
_DRAG_DOWN = partial(ordinary.drag, "down")
_THREE_FINGERS = partial(hard.lifting, (0, 1, 2), SAMPLE_MS, 3)
_HANDS_OVER = Trait.LANDS_LATE | Trait.LOSES_FINGER


def _plain(strokes: Strokes, words: str, traits: Trait = Trait.NONE) -> Variant:
    return Variant(lambda target: play(strokes(target), target.touch.screen), words, traits)


def _hard(strokes: Strokes, words: str, traits: Trait = Trait.NONE) -> Variant:
    return _plain(strokes, words, traits | Trait.HARD)


def _cancelled(strokes: Strokes, words: str, traits: Trait = Trait.NONE) -> Variant:
    whole = _hard(strokes, f"{words}, and have it cancelled", traits | Trait.CANCELLED)
    return whole._replace(
        make=lambda target: watched.resting_before_cancel(cancelled(whole.make(target)))
    )


def _batched(strokes: Strokes, words: str, traits: Trait = Trait.NONE) -> Variant:
    return Variant(
        lambda target: batched(play(strokes(target), target.touch.screen, _FAST_SAMPLE_MS), 4),
        f"{words}, with several samples to an event",
        traits | Trait.HARD | Trait.BATCHED,
    )


def _burst(strokes: Strokes, times: int, words: str) -> Variant:
    once = _hard(strokes, f"{words} {times} times without a pause", Trait.BURST | Trait.LANDS_LATE)
    return once._replace(
        make=lambda target: in_turn([once.make(target)] * times, hard.BURST_GAP_MS)
    )


def _each_way(name: str, variant: Callable[[str], Variant], *only: str) -> dict[str, Variant]:
    return {
        f"{way}_{name}".rstrip("_"): variant(way)._replace(direction=way)
        for way in only or DIRECTIONS
    }


def _lift_orders(fingers: int) -> dict[str, Variant]:
    return {
        "lift_" + "".join(str(finger + 1) for finger in order): _hard(
            partial(hard.lifting, order, SAMPLE_MS, 3),
            f"move {fingers} fingers on {{}}, and go on moving as you lift the "
            + ", then the ".join(_ORDINALS[finger] for finger in order),
            Trait.LOSES_FINGER | (Trait.PLAIN_THREE if order == (0, 1, 2) else Trait.NONE),
        )
        for order in permutations(range(fingers))
    }


def _losses(name: str, strokes: Strokes, words: str) -> dict[str, Variant]:
    return {
        f"{name}_{ordinal}_lifts": _hard(
            partial(hard.losing, finger, strokes),
            f"{words}, lift the {ordinal} finger and move on",
            Trait.LOSES_FINGER,
        )
        for finger, ordinal in enumerate(_ORDINALS[:2])
    }


def _scroll(way: str) -> Strokes:
    return partial(ordinary.scroll, way)


def _fling(way: str) -> Strokes:
    return partial(ordinary.fling, way)


VARIANTS: dict[Kind, dict[str, Variant]] = {
    Kind.CLICK: {
        "": _plain(ordinary.click, "tap {}"),
        "burst": _burst(ordinary.click, 3, "tap {}"),
        "cancelled": _cancelled(ordinary.click, "press {}"),
        "low": _hard(hard.low(ordinary.click), "tap the bottom of {}", Trait.LOW),
        "together": _hard(hard.press_both, "press {} and {} at once", Trait.TWO_VIEWS),
    },
    Kind.LONG_CLICK: {
        "": _plain(ordinary.long_click, "hold {}"),
        "together": _hard(hard.hold_both, "hold {} and {} at once", Trait.TWO_VIEWS),
        "low": _hard(hard.low(ordinary.long_click), "hold the bottom of {}", Trait.LOW),
    },
    Kind.DOUBLE_TAP: {
        "": _plain(ordinary.double_tap, "double-tap {}", Trait.LANDS_LATE),
        "burst": _burst(ordinary.double_tap, 2, "double-tap {}"),
    },
    Kind.SCROLL: {
        **_each_way("", lambda way: _plain(_scroll(way), f"swipe {way} on {{}}")),
        **_each_way(
            "to_end",
            lambda way: _hard(
                partial(hard.scroll_to_end, way), f"swipe {way} on {{}}, all the way"
            ),
        ),
        **_each_way(
            "from_edge",
            lambda way: _hard(
                partial(hard.scroll_from_edge, way), f"swipe {way} from the edge of {{}}"
            ),
        ),
        **_each_way(
            "second_finger",
            lambda way: _hard(
                partial(hard.second_finger, _scroll(way)),
                f"swipe {way} on {{}}, add a finger, lift the first and move on",
                _HANDS_OVER,
            ),
        ),
        **_each_way("cancelled", lambda w: _cancelled(_scroll(w), f"swipe {w} on {{}}")),
        **_each_way(
            "after_press",
            lambda way: _hard(
                partial(hard.scroll_after_press, way),
                f"press {{}} and swipe {way} from it",
                Trait.LEAVES_PRESS,
            ),
            *("up", "left"),
        ),
        **_each_way(
            "hand_over",
            lambda way: Variant(
                partial(watched.hand_over, way),
                f"drag {{}} {way} a little and stop, put a second finger down, and lift the first",
                Trait.HARD | Trait.LANDS_LATE | Trait.HANDS_OVER_AT_REST,
            ),
            *_UPRIGHT,
        ),
        **_each_way("batched", lambda w: _batched(_scroll(w), f"swipe {w} on {{}}"), "up", "left"),
    },
    Kind.FLING: {
        **_each_way("", lambda way: _plain(_fling(way), f"fling {{}} {way}")),
        **_each_way("to_end", lambda way: _burst(_fling(way), 5, f"fling {{}} {way}")),
        **_each_way(
            "from_edge",
            lambda way: _hard(
                partial(hard.fling_from_edge, way), f"fling {way} from the edge of {{}}"
            ),
        ),
        **_each_way(
            "low",
            lambda w: _hard(hard.low(_fling(w)), f"fling {w} at the bottom of {{}}", Trait.LOW),
            *_SIDEWAYS,
        ),
        **_each_way(
            "then_other",
            lambda way: _hard(
                partial(hard.one_then_other, _fling(way), _fling(way)),
                f"fling {{}} {way}, and at once {{}} too",
                Trait.TWO_VIEWS | Trait.LANDS_LATE,
            ),
            *_SIDEWAYS,
        ),
        **_each_way(
            "then_other_slowly",
            lambda way: _hard(
                partial(hard.one_then_other, _fling(way), partial(hard.lingering_swipe, way)),
                f"fling {{}} {way}, and at once swipe {{}} {way}, resting half way",
                Trait.TWO_VIEWS | Trait.LANDS_LATE,
            ),
            *_SIDEWAYS,
        ),
    },
    Kind.DRAG: {
        **_each_way(
            "",
            lambda w: _plain(
                partial(ordinary.drag, w), f"hold {{}} and drag it {w}", Trait.CARRIES
            ),
            *("right", "down"),
        ),
        **_each_way(
            "past_end",
            lambda way: _hard(
                partial(hard.drag_past_end, way),
                f"hold {{}} and drag it {way} to the screen's edge",
                Trait.CARRIES,
            ),
        ),
        "second_finger": _hard(
            partial(hard.second_finger, _DRAG_DOWN),
            "drag {}, add a finger, lift the first and move on",
            Trait.CARRIES | _HANDS_OVER,
        ),
        "cancelled": _cancelled(_DRAG_DOWN, "hold and drag {}", Trait.CARRIES),
        "onto": _hard(
            hard.drag_onto, "hold {} and drag it onto {}", Trait.TWO_VIEWS | Trait.CARRIES
        ),
    },
    Kind.SCALE: {
        "out": _plain(_PINCH_OUT, "spread two fingers on {}"),
        "in": _plain(_PINCH_IN, "pinch {}"),
        "to_zero": _hard(
            hard.pinch_to_zero, "pinch {} until the fingers meet, and open them again"
        ),
        "out_burst": _burst(_PINCH_OUT, 4, "spread two fingers on {}"),
        "in_burst": _burst(_PINCH_IN, 4, "pinch {}"),
        **_each_way(
            "after_double_tap",
            lambda way: _hard(
                partial(hard.double_tap_drag, way),
                f"double-tap {{}} and drag {way}",
                Trait.LANDS_LATE,
            ),
            *_UPRIGHT,
        ),
        **_losses("out", _PINCH_OUT, "spread two fingers on {}"),
        **_losses("in", _PINCH_IN, "pinch {}"),
        "cancelled": _cancelled(_PINCH_OUT, "spread two fingers on {}"),
        "batched": _batched(_PINCH_OUT, "spread two fingers on {}"),
    },
    Kind.MULTI_TOUCH: {
        "scroll": _plain(ordinary.two_finger_scroll, "swipe up on {} with two fingers"),
        "twist": _plain(ordinary.twist, "twist two fingers on {}", Trait.NOT_IN_PAPER),
        "random": _plain(ordinary.random_fingers, "move three fingers about on {}"),
        "tap_2": _hard(partial(hard.tap_with, 2), "tap {} with 2 fingers", Trait.LOSES_FINGER),
        "tap_3": _hard(
            partial(hard.tap_with, 3),
            "tap {} with 3 fingers",
            Trait.LOSES_FINGER | Trait.PLAIN_THREE,
        ),
        **_lift_orders(2),
        **_lift_orders(3),
        "finger_returns": _hard(
            hard.finger_returns,
            "move two fingers on {}, lift the first and put it down again",
            _HANDS_OVER,
        ),
        **_losses("twist", ordinary.twist, "twist two fingers on {}"),
        "batched": _batched(_THREE_FINGERS, "move 3 fingers on {}", Trait.LOSES_FINGER),
        "cancelled": _cancelled(_THREE_FINGERS, "move 3 fingers on {}"),
        **{
            f"random_{n}": _hard(
                partial(hard.wandering, n), f"let {n} fingers wander over {{}}", Trait.LANDS_LATE
            )
            for n in (2, 5)
        },
        **{
            f"every_order_{n}": Variant(
                partial(hard.every_lift_order, n),
                f"move {n} fingers on {{}} and lift them, in each of {math.factorial(n)} orders",
                Trait.HARD | Trait.EVERY_ORDER | Trait.LANDS_LATE,
            )
            for n in (4, 5)
        },
    },
    Kind.SHAPE: {
        "circle": _plain(ordinary.circle, "draw a circle on {}"),
        "zigzag": _plain(ordinary.zigzag, "draw a Z on {}"),
        **{
            f"grid_{name}": _hard(
                partial(hard.grid, keys),
                f"draw the pattern {'-'.join(keys)} on {{}}, as on a keypad",
            )
            for name, keys in _GRID_PATTERNS.items()
        },
    },
}
