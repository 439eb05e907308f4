"""The gesture library: every variant, as a pure function from a view's bounds to a timeline."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from pinchpoint.gestures.geometry import Rect, TouchProfile
from pinchpoint.gestures.hands import DIRECTIONS, Target
from pinchpoint.gestures.hard import HARD, ON_TWO_VIEWS, Variant
from pinchpoint.gestures.ordinary import ORDINARY
from pinchpoint.gestures.recordings import RecordedGesture
from pinchpoint.gestures.timeline import Timeline, play
from pinchpoint.kinds import Kind

_RECORDED = "recorded "
_ORDINARY_WORDS = {
    "click": "tap {}",
    "long_click": "hold {}",
    "double_tap": "double-tap {}",
    "scale out": "spread two fingers on {}",
    "scale in": "pinch {}",
    "multi_touch scroll": "swipe up on {} with two fingers",
    "multi_touch twist": "twist two fingers on {}",
    "multi_touch random": "move three fingers about on {}",
    "shape circle": "draw a circle on {}",
    "shape zigzag": "draw a Z on {}",
    **{f"scroll {way}": f"swipe {way} on {{}}" for way in DIRECTIONS},
    **{f"fling {way}": f"fling {{}} {way}" for way in DIRECTIONS},
    **{f"drag {way}": f"hold {{}} and drag it {way}" for way in DIRECTIONS},
}


class Gesture(Struct, frozen=True):
    """A gesture that is not yet fitted to a view."""

    kind: Kind
    variant: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.variant}".strip()

    @property
    def is_hard(self) -> bool:
        return _hard(self) is not None

    @property
    def direction(self) -> str | None:
        way = self.variant.partition("_")[0]
        return way if way in DIRECTIONS else None

    def in_words(self, view: str, other: str) -> str:
        known = _hard(self)
        words = known.words if known else _ORDINARY_WORDS.get(str(self))
        return words.format(view, other) if words else f"perform {self} on {view}"


def variants_of(kind: Kind) -> list[Gesture]:
    """The ordinary ones."""
    return [Gesture(kind, variant) for variant in ORDINARY[kind]]


def hard_variants_of(kind: Kind) -> list[Gesture]:
    return [Gesture(kind, variant) for variant in HARD[kind]]


def two_view_variants_of(kind: Kind) -> list[Gesture]:
    return [Gesture(kind, variant) for variant in ON_TWO_VIEWS.get(kind, ())]


def timeline_for(
    gesture: Gesture, bounds: Rect, touch: TouchProfile, seed: int, other: Rect | None = None
) -> Timeline:
    """Every finger lands on a view. It may then leave it, but never the screen."""
    target = Target(bounds, touch, Random(seed), other or bounds)
    if hard := _hard(gesture):
        return hard.make(target)
    return play(ORDINARY[gesture.kind][gesture.variant](target), touch.screen)


def _hard(gesture: Gesture) -> Variant | None:
    on_two = ON_TWO_VIEWS.get(gesture.kind, {})
    return HARD[gesture.kind].get(gesture.variant) or on_two.get(gesture.variant)


class Library:
    """The gestures of one run: the built-in ones, and those that people or the app recorded."""

    def __init__(self, recorded: Sequence[RecordedGesture] = (), *, paper: bool = False) -> None:
        self.has_hard_variants = not paper
        self._left_out = {Gesture(Kind.MULTI_TOUCH, "twist")} if paper else set()
        self._recorded: dict[Gesture, RecordedGesture] = {}
        for each in recorded:
            gesture = Gesture(each.kind, _RECORDED + each.name)
            while gesture in self._recorded:
                gesture = Gesture(each.kind, gesture.variant + "+")
            self._recorded[gesture] = each

    def ordinary(self, kind: Kind) -> list[Gesture]:
        built_in = [each for each in variants_of(kind) if each not in self._left_out]
        return built_in + [each for each in self._recorded if each.kind is kind]

    def timeline_for(
        self, gesture: Gesture, bounds: Rect, touch: TouchProfile, seed: int, other: Rect | None
    ) -> Timeline:
        if recorded := self._recorded.get(gesture):
            return recorded.fitted(bounds, touch.screen)
        return timeline_for(gesture, bounds, touch, seed, other)
