"""Built-in knowledge of the framework and common libraries, read from `knowledge.toml`."""

from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from pinchpoint.analysis.terms import Category, Hazard, Rules
from pinchpoint.gestures.kinds import Kind

COMPOSE_KEYS = Path(__file__).with_name("compose_keys.json")


class _Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class _WithGestures(_Entry, frozen=True, kw_only=True):
    gestures: tuple[Kind, ...]
    category: Category = Category.BUILT_IN

    def gestures_under(self, rules: Rules) -> tuple[Kind, ...]:
        # The paper has no shapes: it gives an overlay the multi-touch gestures.
        if rules is Rules.PAPER and self.category is Category.OVERLAY:
            return (Kind.MULTI_TOUCH,)
        return self.gestures


class Widget(_WithGestures, frozen=True):
    classes: tuple[str, ...]
    hazards: tuple[Hazard, ...] = ()
    text: str = ""
    """The start of a string in its code, by which it is known once R8 has renamed it."""


class Helper(StrEnum):
    VIEW_DRAG = "view_drag"
    ITEM_TOUCH = "item_touch"


class HelperShape(_Entry, frozen=True):
    role: Helper
    classes: tuple[str, ...]
    fields: dict[str, int]


class Registration(_WithGestures, frozen=True):
    methods: tuple[str, ...]
    of: tuple[str, ...] = ()
    """The receiver must be one of these, if any are given."""
    view: int = 0
    """The view's place in the call, where the receiver is 0."""
    listener: int = 1
    callback: str = ""
    """The listener's method, which the refined rules require to do something."""
    argument: int | None = None
    """For a call that takes a number instead of a listener: the number that matters."""


class ComposeFunction(_WithGestures, frozen=True):
    file: str
    functions: tuple[str, ...]
    lambdas: tuple[Kind, ...] = ()
    source: str = ""
    """A name that stays in its coroutines' metadata for as long as R8 keeps their code."""
    takes: Literal["", "block", "events"] = ""
    """Its gestures are those of a lambda: a `pointerInput` block, or a handler of events."""
    state_callback: int = 0
    """It takes a state that is made around a callback with so many parameters."""
    helpers: tuple[str, ...] = ()
    """Private functions of the file that do its work."""
    elements: tuple[str, ...] = ()
    """The class of the modifier that it makes, whose name R8 keeps up to Compose 1.8."""
    semantics: str = ""
    """A semantics key that only its modifier's node sets, among those that apps can call."""

    @property
    def is_detector(self) -> bool:
        """It is called within a `pointerInput` block."""
        return self.functions[0].startswith("detect")

    def keys(self) -> dict[int, str]:
        """The numbers that Compose's compiler gave its functions, each with the function's name."""
        found = _compose_keys().get(self.file, {})
        names = {name: " or ".join(self.functions) for name in self.helpers}
        names |= {name: name for name in self.functions}
        return {key: shown for name, shown in names.items() for key in found.get(name, ())}


class BlindSpot(_Entry, frozen=True):
    classes: tuple[str, ...]
    files: tuple[str, ...]
    warning: str


class Knowledge(_Entry, frozen=True, dict=True):
    widgets: tuple[Widget, ...]
    helpers: tuple[HelperShape, ...]
    registrations: tuple[Registration, ...]
    reached: dict[str, Kind]
    compose: tuple[ComposeFunction, ...]
    blind_spots: tuple[BlindSpot, ...]

    def widget_named(self, name: str) -> Widget | None:
        return self._widgets_by_name.get(name)

    @cached_property
    def _widgets_by_name(self) -> dict[str, Widget]:
        return {name: widget for widget in self.widgets for name in widget.classes}


@cache
def _compose_keys() -> dict[str, dict[str, list[int]]]:
    return msgspec.json.decode(COMPOSE_KEYS.read_bytes(), type=dict[str, dict[str, list[int]]])


@cache
def knowledge() -> Knowledge:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=Knowledge)
