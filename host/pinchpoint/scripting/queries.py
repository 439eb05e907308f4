"""Picks views from a screen by conditions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from typing import Any, NamedTuple, Self

from pinchpoint.config.setup_steps import entry_name
from pinchpoint.errors import InputError
from pinchpoint.explore import Widget, find
from pinchpoint.explore.widgets import folded
from pinchpoint.scripting.views import Target, View, goes_by, is_class

_FIELDS = [each.name for each in fields(View) if not each.name.startswith("_")]
_CONDITIONS = (*_FIELDS, "pattern", "inside", "holding")
_DETAILS = frozenset(_FIELDS[_FIELDS.index("description") :])
_NAMES = frozenset({"id", "class_name", "label", "hint", "description"})


class Shown(NamedTuple):
    widget: Widget
    view: View


@dataclass(frozen=True)
class Query:
    name: Target | None
    conditions: Mapping[str, Any]
    index: int | None = None

    @classmethod
    def of(cls, name: Target | None, conditions: Mapping[str, Any]) -> Self:
        given = dict(conditions)
        index = given.pop("index", None)
        if unknown := [each for each in given if each not in _CONDITIONS]:
            known = get_close_matches(unknown[0], _CONDITIONS, 1) or _CONDITIONS
            raise InputError(f"a view has no `{unknown[0]}`; try {', '.join(known)}")
        if not isinstance(name, View | str | None) or not isinstance(index, int | None):
            raise InputError(
                "a name is text or a View, and an index is a whole number; give them so"
            )
        if name is None and not given:
            raise InputError("no view is described; give a name, or a condition such as text=")
        try:
            given |= {"pattern": re.compile(given["pattern"])} if "pattern" in given else {}
        except re.error as error:
            raise InputError(
                f"the pattern is no regular expression ({error}); correct it"
            ) from error
        return cls(name, given, index)

    def __str__(self) -> str:
        given = {**self.conditions, **({} if self.index is None else {"index": self.index})}
        words = [f"{key}={in_words(value)}" for key, value in given.items()]
        return ", ".join([repr(self.name)] * (self.name is not None) + words)

    @property
    def needs_details(self) -> bool:
        return not _DETAILS.isdisjoint(self.conditions)

    def split(self) -> tuple[Self, Self]:
        """Into what says which view is meant, and what is then claimed about it."""
        has_name = self.name is not None or not _NAMES.isdisjoint(self.conditions)
        naming = _NAMES | {"inside", "holding"} | (set() if has_name else {"text", "pattern"})
        which = {key: value for key, value in self.conditions.items() if key in naming}
        claims = {key: value for key, value in self.conditions.items() if key not in naming}
        return replace(self, conditions=which), type(self)(None, claims)

    def all(self, screen: Sequence[Shown]) -> list[Shown]:
        """Window by window, from the top down and then from left to right."""
        windows = list(dict.fromkeys(id(each.widget.window) for each in screen))

        def place(each: Shown) -> tuple[int, int, int]:
            left, top, _, _ = each.view.bounds
            return windows.index(id(each.widget.window)), top, left

        found = sorted(self._matches(screen), key=place)
        return (
            found if self.index is None else found[self.index :][:1] * (self.index >= -len(found))
        )

    def first(self, screen: Sequence[Shown]) -> Shown | None:
        """A button wins over a title with the same words."""
        found = self._matches(screen) if isinstance(self.name, str) and self.index is None else None
        if found is None:
            return next(iter(self.all(screen)), None)
        return min(found, key=lambda each: not each.view.clickable, default=None)

    def misfits(self, shown: Shown) -> Iterator[tuple[str, object]]:
        """Each condition on a field that the view fails, with the value that it has."""
        for key, wanted in self.conditions.items():
            field = "text" if key == "pattern" else key
            if field in _FIELDS and not _has(shown, field, wanted):
                yield field, getattr(shown.view, field)

    def _matches(self, screen: Sequence[Shown]) -> list[Shown]:
        found = list(screen) if self.name is None else _named(self.name, screen)
        found = [each for each in found if not any(self.misfits(each))]
        if (outer := self.conditions.get("inside")) is not None:
            around = {id(each.widget) for each in _named(outer, screen)}
            found = [each for each in found if around & set(map(id, each.widget.ancestors()))]
        if (inner := self.conditions.get("holding")) is not None:
            held = _named(inner, screen, with_labels=True)
            around = {id(above) for each in held for above in each.widget.ancestors()}
            found = [each for each in found if id(each.widget) in around]
        return found


def fits(value: object, wanted: Any) -> bool:
    """`wanted` is a value, a regular expression to search for, or a function of the value."""
    if isinstance(wanted, re.Pattern):
        return isinstance(value, str) and wanted.search(value) is not None
    if callable(wanted):
        return value is not None and bool(wanted(value))
    return bool(wanted == value) or (isinstance(wanted, list) and tuple(wanted) == value)


def in_words(wanted: object) -> str:
    if isinstance(wanted, dict):
        return "{" + ", ".join(f"{key!r}: {in_words(each)}" for key, each in wanted.items()) + "}"
    return "<what the function accepts>" if callable(wanted) else repr(wanted)


def _has(shown: Shown, field: str, wanted: Any) -> bool:
    if field == "class_name" and isinstance(wanted, str):
        return any(is_class(wanted, each) for each in shown.widget.lineage)
    if field == "id" and isinstance(wanted, str):
        return shown.view.id in (wanted, entry_name(wanted))
    return fits(getattr(shown.view, field), wanted)


def _named(name: Target, screen: Sequence[Shown], *, with_labels: bool = False) -> list[Shown]:
    """A button counts once, and not again for the text in it that gives it its name."""
    if isinstance(name, View):
        widget = find(name._ref, [each.widget for each in screen])
        return [each for each in screen if each.widget is widget]

    def is_named(each: Shown) -> bool:
        described = folded(each.view.description or "")
        return (
            goes_by(name, each.widget)
            or (bool(name) and name == each.view.id)
            or (folded(name) == described != "")
        )

    found = [each for each in screen if is_named(each)]
    buttons = {id(each.widget) for each in found if folded(each.view.label) == folded(name)}

    def is_label(each: Shown) -> bool:
        is_control = each.view.clickable or each.view.checked is not None
        return not is_control and not buttons.isdisjoint(map(id, each.widget.ancestors()))

    return [each for each in found if with_labels or not is_label(each)]
