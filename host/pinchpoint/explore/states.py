"""A state is an activity plus a layout.

Two layouts are the same if they hold the same kinds of view with the same labels on what can be
pressed. Numbers, free text, positions and repeated rows do not count, so clocks, counters and
growing lists make no endless states, while menus that differ only in their labels stay apart.
"""

import hashlib
from dataclasses import dataclass

from pinchpoint.devices import Screen, Window
from pinchpoint.explore.values import SAMPLES
from pinchpoint.explore.widgets import Widget, steady, widgets_of

_SELECTION_ITEM = "floating_toolbar_menu_item_text"
_STOCK_SELECTION_ITEMS = frozenset(
    {"Cut", "Copy", "Paste", "Paste as plain text", "Select all", "Share", "Autofill", "Undo"}
)
_SMALL = 0.03


@dataclass(frozen=True)
class State:
    key: str
    structure: str
    """The key without any label."""
    screen: Screen
    widgets: list[Widget]
    lasting: list[Widget]
    """Without those of tooltips and of the handles and the menu of selected text."""

    @property
    def has_empty_field(self) -> bool:
        return _has_empty_field(self.widgets)

    @property
    def top_window(self) -> int:
        return self.lasting[-1].window.id

    @property
    def on_top(self) -> list[Widget]:
        """Those of the top window."""
        return [each for each in self.lasting if each.window.id == self.top_window]


def state_of(screen: Screen) -> State | None:
    """None if the app is not in front."""
    if not screen.windows:
        return None
    every_widget = widgets_of(screen)
    passing = {id(each) for each in screen.windows[1:] if _is_passing(each, screen.windows[0])}
    widgets = [each for each in every_widget if id(each.window) not in passing]
    paths = _paths(widgets)
    labelled = {
        f"{path}={steady(_wording(each))}" for each, path in zip(widgets, paths, strict=True)
    }
    labelled.add(f"form {_has_empty_field(widgets)}")
    return State(
        key=_digest(screen.activity, labelled),
        structure=_digest(screen.activity, set(paths)),
        screen=screen,
        widgets=every_widget,
        lasting=widgets,
    )


def is_same_screen(one: State, other: State) -> bool:
    """By the buttons around its lists. An empty screen may lack some, or have one more."""
    if one.screen.activity != other.screen.activity:
        return False
    if one.structure == other.structure:
        return True
    frames = [_frame_of(each) for each in (one, other)]
    same_kind = one.lasting[-1].window.kind == other.lasting[-1].window.kind
    return same_kind and 2 * len(frames[0] & frames[1]) > min(map(len, frames))


def content_of(state: State) -> object:
    """What it shows and has chosen, but for numbers."""
    return tuple((steady(w.view.text), w.view.checked, w.view.selected) for w in state.lasting)


def _frame_of(state: State) -> set[object]:
    return {
        (each.ref.class_name, each.ref.resource_id, steady(each.ref.label))
        for each in state.lasting
        if each.view.clickable
        and not each.ref.label.startswith(SAMPLES["text"])
        and not any(around.is_list for around in each.ancestors())
    }


def _is_passing(window: Window, lowest: Window) -> bool:
    if window.kind != "popup":
        return False
    if items := [each.text for each in window.views if each.resource_id == _SELECTION_ITEM]:
        return _STOCK_SELECTION_ITEMS.issuperset(items)
    is_small = window.views[0].bounds.area < _SMALL * lowest.views[0].bounds.area
    return is_small and not any(each.clickable or each.input_type for each in window.views)


def _has_empty_field(widgets: list[Widget]) -> bool:
    return any(each.is_field and not each.view.text for each in widgets)


def _paths(widgets: list[Widget]) -> list[str]:
    """For each view, a digest of the kinds of view from its window down to it."""
    paths: dict[int, str] = {}
    # A speed dial keeps its buttons under the one that spreads them out.
    on_top = {(id(w.parent), w.view.bounds.centre): w for w in widgets if w.view.clickable}
    for widget in widgets:
        view = widget.view
        above = paths[id(widget.parent)] if widget.parent else widget.window.kind
        is_on_top = view.clickable and on_top[id(widget.parent), view.bounds.centre] is widget
        usable = view.enabled and is_on_top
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
