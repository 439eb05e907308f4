"""The gesture library: every variant, as a pure function from a view's bounds to a timeline."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from pinchpoint.gestures.geometry import Rect, TouchProfile
from pinchpoint.gestures.hands import Target
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.recordings import RecordedGesture
from pinchpoint.gestures.timeline import Timeline
from pinchpoint.gestures.variants import VARIANTS, Trait, Variant

_RECORDED = "recorded "
TOLD = "by hand: "
"""Begins a variant that is no more than the words for a script's own timeline."""


class Gesture(Struct, frozen=True):
    """A gesture that is not yet fitted to a view."""

    kind: Kind
    variant: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.variant}".strip()

    @property
    def is_hard(self) -> bool:
        return self.has(Trait.HARD)

    @property
    def direction(self) -> str | None:
        known = _built_in(self)
        return known.direction if known else None

    def has(self, trait: Trait) -> bool:
        """A recorded gesture has no traits."""
        known = _built_in(self)
        return known is not None and trait in known.traits

    def in_words(self, view: str, other: str) -> str:
        if self.variant.startswith(TOLD):
            return self.variant.removeprefix(TOLD)
        known = _built_in(self)
        return known.words.format(view, other) if known else f"perform {self} on {view}"


def variants_of(kind: Kind) -> list[Gesture]:
    """The ordinary ones."""
    return [each for each in _all_of(kind) if not each.is_hard]


def hard_variants_of(kind: Kind) -> list[Gesture]:
    """Those that need one view."""
    return [each for each in _all_of(kind) if each.is_hard and not each.has(Trait.TWO_VIEWS)]


def two_view_variants_of(kind: Kind) -> list[Gesture]:
    return [each for each in _all_of(kind) if each.has(Trait.TWO_VIEWS)]


def timeline_for(
    gesture: Gesture, bounds: Rect, touch: TouchProfile, seed: int, other: Rect | None = None
) -> Timeline:
    """Every finger lands on a view. It may then leave it, but never the screen."""
    target = Target(bounds, touch, Random(seed), other or bounds)
    return VARIANTS[gesture.kind][gesture.variant].make(target)


def _all_of(kind: Kind) -> list[Gesture]:
    return [Gesture(kind, variant) for variant in VARIANTS[kind]]


def _built_in(gesture: Gesture) -> Variant | None:
    return VARIANTS[gesture.kind].get(gesture.variant)


class Library:
    """The gestures of one run: the built-in ones, and those that people or the app recorded."""

    def __init__(self, recorded: Sequence[RecordedGesture] = (), *, paper: bool = False) -> None:
        self.has_hard_variants = not paper
        self._paper = paper
        self._recorded: dict[Gesture, RecordedGesture] = {}
        for each in recorded:
            gesture = Gesture(each.kind, _RECORDED + each.name)
            while gesture in self._recorded:
                gesture = Gesture(each.kind, gesture.variant + "+")
            self._recorded[gesture] = each

    def ordinary(self, kind: Kind) -> list[Gesture]:
        built_in = [
            each for each in variants_of(kind) if not (self._paper and each.has(Trait.NOT_IN_PAPER))
        ]
        return built_in + [each for each in self._recorded if each.kind is kind]

    def lands_late(self, gesture: Gesture) -> bool:
        recorded = self._recorded.get(gesture)
        return recorded.lands_late if recorded else gesture.has(Trait.LANDS_LATE)

    def timeline_for(
        self, gesture: Gesture, bounds: Rect, touch: TouchProfile, seed: int, other: Rect | None
    ) -> Timeline:
        if recorded := self._recorded.get(gesture):
            return recorded.fitted(bounds, touch.screen)
        return timeline_for(gesture, bounds, touch, seed, other)
