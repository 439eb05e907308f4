"""The gesture map: what analysis found, its JSON form, and the explorer's look-ups."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

import msgspec
from msgspec import UNSET, Struct, UnsetType, field

from pinchpoint.analysis.knowledge import knowledge
from pinchpoint.analysis.terms import Category, Hazard, Rules
from pinchpoint.apk import Libraries
from pinchpoint.config import Override
from pinchpoint.formats.documents import read_document
from pinchpoint.gestures.kinds import Kind


class Scope(StrEnum):
    """How a binding finds its live views."""

    VIEW = "view"
    """The view is an instance of the component's class."""
    WINDOW = "window"
    """The activity or dialog is an instance of the component's class."""
    ATTACHED = "attached"
    """The view has one of the binding's ids or, failing those, its listeners or classes."""


class Evidence(Struct, frozen=True, omit_defaults=True):
    """Why a gesture or a hazard is claimed."""

    method: str
    rule: str
    basis: Literal["traced", "assumed"]
    gesture: Kind | None = None
    hazard: Hazard | None = None
    at: int | None = None
    """For Compose: which of the method's instructions, counted from 0, makes the call."""
    handler: str = ""
    """For Compose: the class of the app's lambda that is given the gesture."""
    marks: tuple[str, ...] = ()
    """For Compose: the lambdas of which the call's node holds one, as the agent names them."""

    @property
    def place(self) -> str:
        """Names a call to Compose. It is empty for any other evidence."""
        return "" if self.at is None else f"{self.method.partition('(')[0]}@{self.at}"


class Binding(Struct, frozen=True, omit_defaults=True):
    """The share of a component's gestures that belongs to one view or listener."""

    scope: Scope
    gestures: tuple[Kind, ...]
    hazards: tuple[Hazard, ...] = ()
    listeners: tuple[str, ...] = ()
    view_ids: tuple[str, ...] = ()
    view_classes: tuple[str, ...] = ()


class Component(Struct, frozen=True, kw_only=True):
    name: str = field(name="class")
    """The view, activity or dialog; for a stock view, the class that registers the listener."""
    original: str | UnsetType = UNSET
    """With a mapping: the classes in the source that a renamed one stands for."""
    category: Category = Category.CUSTOM
    gestures: tuple[Kind, ...]
    listeners: tuple[str, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    library: bool = False
    evidence: tuple[Evidence, ...] = ()
    bindings: tuple[Binding, ...] = ()


class Skipped(Struct, frozen=True):
    """A method that defeated a pass."""

    method: str
    during: str
    cause: str


class GestureMap(Struct, frozen=True, kw_only=True, dict=True):
    format: int = 1
    package: str
    rules: Rules = Rules.REFINED
    components: tuple[Component, ...]
    overrides: tuple[Override, ...] = ()
    warnings: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    examined: frozenset[str] = frozenset()
    """The view and window classes whose handlers, or whose stock superclass, were examined."""
    examined_listeners: frozenset[str] = frozenset()
    handler_methods: frozenset[str] = frozenset()
    libraries: Libraries = Libraries()

    @classmethod
    def load(cls, path: Path) -> Self:
        remedy = "write one with: pinchpoint analyze APP --json"
        return read_document(path, cls, "a gesture map", remedy)

    def to_json(self) -> dict[str, Any]:
        encoded = msgspec.json.encode(self, order="deterministic")
        document: dict[str, Any] = msgspec.json.decode(encoded)
        return document

    def for_view(
        self, classes: Sequence[str], listeners: Iterable[str], view_id: str
    ) -> frozenset[Kind]:
        """The gestures of a live view. `classes` is its class, then its superclasses."""
        bindings = self._view_bindings(classes, listeners, view_id)
        kinds = {kind for binding in bindings for kind in binding.gestures}
        return self._overridden(kinds, classes, view_id)

    def for_window(self, classes: Sequence[str]) -> frozenset[Kind]:
        """The gestures that an activity or dialog handles itself."""
        bindings = self._nearest(Scope.WINDOW, classes)
        return self._overridden({kind for each in bindings for kind in each.gestures}, classes, "")

    def hazards_for_view(
        self, classes: Sequence[str], listeners: Iterable[str], view_id: str
    ) -> frozenset[Hazard]:
        bindings = self._view_bindings(classes, listeners, view_id)
        return frozenset(hazard for binding in bindings for hazard in binding.hazards)

    def hazards_for_window(self, classes: Sequence[str]) -> frozenset[Hazard]:
        bindings = self._nearest(Scope.WINDOW, classes)
        return frozenset(hazard for binding in bindings for hazard in binding.hazards)

    def knows(self, class_name: str) -> bool:
        """Whether analysis examined this view, window or listener class, whatever it found."""
        return class_name in self._known

    def removed(self, classes: Sequence[str], view_id: str) -> frozenset[Kind]:
        """What the user's overrides forbid."""
        matching = (each for each in self.overrides if each.matches(classes, view_id))
        return frozenset(kind for override in matching for kind in override.remove)

    def _overridden(
        self, kinds: set[Kind], classes: Sequence[str], view_id: str
    ) -> frozenset[Kind]:
        added = (each.add for each in self.overrides if each.matches(classes, view_id))
        return frozenset(kinds).union(*added) - self.removed(classes, view_id)

    def _view_bindings(
        self, classes: Sequence[str], listeners: Iterable[str], view_id: str
    ) -> list[Binding]:
        keys = [("listener", name) for name in listeners] + [("id", view_id)]
        keys += [("class", name) for name in classes]
        attached = [
            binding
            for key in keys
            for binding in self._index.get(key, ())
            # One listener class often serves several views, each in its own way.
            if not (view_id and binding.view_ids) or view_id in binding.view_ids
        ]
        return self._nearest(Scope.VIEW, classes) + self._built_in(classes) + attached

    def _built_in(self, classes: Sequence[str]) -> list[Binding]:
        """An examined class's component already has what its superclass still does for it."""
        for name in classes:
            if name in self.examined:
                break
            if widget := knowledge().widget_named(name):
                return [Binding(Scope.VIEW, widget.gestures_under(self.rules), widget.hazards)]
        return []

    def _nearest(self, scope: Scope, classes: Sequence[str]) -> list[Binding]:
        """A class's component includes what it inherits, so the nearest one is the whole answer."""
        for name in classes:
            if (scope, name) in self._index or name in self.examined:
                return self._index.get((scope, name), [])
        return []

    @cached_property
    def _known(self) -> frozenset[str]:
        claimed = {name for each in self.components for name in each.listeners}
        claimed |= {each.name for each in self.components if not each.bindings}
        return self.examined | self.examined_listeners | claimed

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Binding]]:
        index = defaultdict(list)
        for component in self.components:
            for binding in _effective_bindings(component):
                if binding.scope is Scope.ATTACHED:
                    keys = [("listener", name) for name in binding.listeners]
                    keys += [("id", name) for name in binding.view_ids]
                    keys += [("class", name) for name in binding.view_classes]
                else:
                    keys = [(binding.scope, component.name)]
                for key in keys:
                    index[key].append(binding)
        return dict(index)


def _effective_bindings(component: Component) -> list[Binding]:
    """`gestures` has the last word, so that a map can be edited or written without bindings."""
    bindings = component.bindings or [
        Binding(scope, (), component.hazards, component.listeners) for scope in Scope
    ]
    bound = {kind for binding in bindings for kind in binding.gestures}
    return [
        msgspec.structs.replace(
            binding,
            gestures=tuple(
                kind for kind in component.gestures if kind in binding.gestures or kind not in bound
            ),
        )
        for binding in bindings
    ]
