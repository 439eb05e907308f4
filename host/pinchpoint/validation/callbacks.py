"""The callbacks that have been heard, whichever view the gesture was aimed at.

A view that takes what is dropped on it is only called when another view is dragged.
"""

from collections.abc import Iterable, Iterator

from pinchpoint.devices import Hit
from pinchpoint.gestures import Gesture
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation.subjects import Subject


def is_plain_click(hit: Hit) -> bool:
    """Android tells these apart itself, so no analysis is expected to claim them."""
    return any(each in hit.method for each in (".onClick(", ".onItemClick("))


class Callbacks:
    def __init__(self) -> None:
        self._heard: dict[tuple[str, str, str, str, Kind], tuple[Gesture, Hit]] = {}

    def note(self, gesture: Gesture, hits: Iterable[Hit]) -> None:
        for hit in hits:
            if hit.kind == gesture.kind:
                key = hit.method, hit.handler_class, hit.view_class, hit.resource_id, gesture.kind
                self._heard.setdefault(key, (gesture, hit))

    def of(self, subject: Subject, kind: Kind) -> Iterator[tuple[Gesture, Hit]]:
        view = subject.view
        for gesture, hit in self._heard.values():
            is_there = (hit.view_class, hit.resource_id) == (view.class_name, view.resource_id)
            is_its = subject.bond == "class" or hit.handler_class in subject.classes
            if gesture.kind is kind and is_there and is_its:
                yield gesture, hit
