"""A state is an activity plus a layout.

Two layouts are the same if they hold the same kinds of view with the same labels on what can be
pressed. Numbers, free text, positions and repeated rows do not count, so clocks, counters and
growing lists make no endless states, while menus that differ only in their labels stay apart.
"""

import hashlib
from dataclasses import dataclass

from pinchpoint.devices import Screen
from pinchpoint.explore.widgets import Widget, steady, widgets_of


@dataclass(frozen=True)
class State:
    key: str
    structure: str
    """The key without any label."""
    screen: Screen
    widgets: list[Widget]

    @property
    def has_empty_field(self) -> bool:
        return _has_empty_field(self.widgets)

    @property
    def top_window(self) -> int:
        return self.screen.windows[-1].id


def state_of(screen: Screen) -> State | None:
    """None if the app is not in front."""
    if not screen.windows:
        return None
    widgets = widgets_of(screen)
    paths = _paths(widgets)
    labelled = {
        f"{path}={steady(_wording(each))}" for each, path in zip(widgets, paths, strict=True)
    }
    labelled.add(f"form {_has_empty_field(widgets)}")
    return State(
        key=_digest(screen.activity, labelled),
        structure=_digest(screen.activity, set(paths)),
        screen=screen,
        widgets=widgets,
    )


def _has_empty_field(widgets: list[Widget]) -> bool:
    return any(each.is_field and not each.view.text for each in widgets)


def _paths(widgets: list[Widget]) -> list[str]:
    """For each view, a digest of the kinds of view from its window down to it."""
    paths: dict[int, str] = {}
    for widget in widgets:
        view = widget.view
        above = paths[id(widget.parent)] if widget.parent else widget.window.kind
        usable = view.enabled and view.clickable
        kind = f"{above}/{view.class_name}#{view.resource_id}{'!' * usable}"
        paths[id(widget)] = hashlib.blake2b(kind.encode(), digest_size=8).hexdigest()
    return list(paths.values())


def _wording(widget: Widget) -> str:
    """Dialogs all look alike, and only their title and message tell them apart."""
    is_message = widget.window.kind == "dialog" and widget.view.resource_id in _DIALOG_TEXTS
    return widget.view.text if is_message else widget.ref.label


_DIALOG_TEXTS = frozenset({"alertTitle", "title", "message"})


def _digest(activity: str, parts: set[str]) -> str:
    text = "\n".join([activity, *sorted(parts)])
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()
