"""The views of a screen, each with an identity that outlasts a restart."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from pinchpoint.config.setup_steps import entry_name
from pinchpoint.devices import Screen, View, Window
from pinchpoint.devices.redacting import unmasked

# Their text is a value that the user sets, not a name.
_SHOW_A_VALUE = frozenset({"android.widget.Spinner", "android.widget.ToggleButton"})
# These libraries stand in for Android's own menus, bars and buttons.
_CHROME = re.compile(
    r"androidx\.appcompat\.|android\.support\.v7\.(?!widget\.(RecyclerView|helper))"
    r"|com\.google\.android\.material\.(button|chip|floatingactionbutton|internal|tabs)\."
)
_LARGE = 0.2
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


class ViewRef(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Names a view by what it is, not by where it is."""

    class_name: str
    resource_id: str = ""
    label: str = ""
    nth: int = 0
    """Its place among the views that share the three names above."""

    @property
    def is_named(self) -> bool:
        """Whether more than its place tells it from others of its class."""
        return bool(self.label or self.resource_id)

    def __str__(self) -> str:
        names = [self.class_name.rpartition(".")[2]]
        names += [f"#{self.resource_id}"] if self.resource_id else []
        names += [f'"{self.label}"'] if self.label else []
        names += [f"(number {self.nth + 1})"] if self.nth else []
        return " ".join(names)


@dataclass(frozen=True, slots=True)
class Widget:
    ref: ViewRef
    view: View
    lineage: tuple[str, ...]
    """The view's class, then its superclasses."""
    parent: "Widget | None"
    window: Window
    shown_label: str = field(repr=False)
    """Its label with no secret masked. It is for matching, and must not be written anywhere."""

    @property
    def is_list(self) -> bool:
        return self.view.list

    @property
    def is_field(self) -> bool:
        return bool(self.view.input_type) and self.view.enabled

    @property
    def is_opaque(self) -> bool:
        """Whether it may handle gestures that neither analysis nor the hooks can tie to it."""
        if not self.view.virtual:
            return self.view.opaque
        # A bare pointerInput adds no semantics. What has one is nearly always large.
        window, bounds = self.window.views[0].bounds, self.view.bounds
        large = bounds.width * bounds.height >= _LARGE * window.width * window.height
        scrolls = self.view.scrolls_vertically or self.view.scrolls_horizontally
        return large and not (scrolls or self.view.list or self.view.input_type)

    @property
    def touch_code(self) -> list[str]:
        """The classes from the APK that see its raw events, but for those of menus and bars."""
        if self.is_list and self.window.kind == "popup":
            return []  # R8 may have renamed the menu.
        readers = (each.class_name for each in self.view.handlers if each.raw_events)
        return [name for name in readers if not _CHROME.match(name)]

    @property
    def is_chrome(self) -> bool:
        """A menu or bar whose touch code only does what Android's own would."""
        return any(each.raw_events for each in self.view.handlers) and not self.touch_code

    def is_like(self, other: "Widget") -> bool:
        """Whether the two run the same code, as the rows of a list do."""
        one, two = self.view, other.view
        have_one_name = (one.class_name, one.resource_id) == (two.class_name, two.resource_id)
        is_row = any(each.is_list for each in self.ancestors())
        # Nothing tells what a node of a composition runs.
        return have_one_name and one.handlers == two.handlers and (is_row or not one.virtual)

    def is_named(self, name: str) -> bool:
        """By its id, text or hint, as a person would write them in a config."""
        wanted, texts = folded(name), [self.shown_label, self.ref.label]
        for view in (unmasked(self.view), self.view):
            texts += (view.hint, "" if view.input_type else view.text)
        return entry_name(name) == self.view.resource_id != "" or any(
            wanted == folded(text) for text in texts if text
        )

    def listeners(self, screen: Screen) -> list[str]:
        """The classes of its listeners, with their superclasses."""
        attached = (each for each in self.view.handlers if each.source == "listener")
        return [name for handler in attached for name in screen.lineage(handler.class_name)]

    def ancestors(self) -> Iterator["Widget"]:
        """The nearest first."""
        around = self.parent
        while around is not None:
            yield around
            around = around.parent

    def scrolling_list(self) -> "Widget | None":
        """The nearest list around this view, if that has more rows than it shows."""
        around = next((each for each in self.ancestors() if each.is_list), None)
        scrolls = around and (around.view.scrolls_vertically or around.view.scrolls_horizontally)
        return around if scrolls else None


def widgets_of(screen: Screen) -> list[Widget]:
    """Every view, the lowest window first and parents before their children."""
    classes = {view.class_name for window in screen.windows for view in window.views}
    chains = {name: screen.lineage(name) for name in classes}
    seen = Counter[tuple[str, str, str]]()
    widgets: list[Widget] = []
    for window in screen.windows:
        first = len(widgets)
        labels, shown_views = _labels(window.views, chains), tuple(map(unmasked, window.views))
        shown_labels = labels if shown_views == window.views else _labels(shown_views, chains)
        for view, label, shown in zip(window.views, labels, shown_labels, strict=True):
            names = (view.class_name, view.resource_id, label)
            parent = widgets[first + view.parent] if view.parent >= 0 else None
            ref = ViewRef(*names, nth=seen[names])
            widgets.append(Widget(ref, view, chains[view.class_name], parent, window, shown))
            seen[names] += 1
    return widgets


def find(ref: ViewRef, widgets: list[Widget]) -> Widget | None:
    """The view itself, or failing that the same one with other numbers in its label."""
    alike = [
        each
        for each in widgets
        if (each.ref.class_name, each.ref.resource_id) == (ref.class_name, ref.resource_id)
    ]
    if exact := [each for each in alike if each.ref == ref]:
        return exact[0]
    # The reference may be from a run in which other text was secret.
    renumbered = [each for each in alike if each.shown_label == ref.label != each.ref.label] or [
        each for each in alike if steady(each.ref.label) == steady(ref.label)
    ]
    return renumbered[min(ref.nth, len(renumbered) - 1)] if renumbered else None


def count_alike(ref: ViewRef, widgets: list[Widget]) -> int:
    """How many views only their place tells from this one."""
    names = (ref.class_name, ref.resource_id, ref.label)
    return sum((w.ref.class_name, w.ref.resource_id, w.ref.label) == names for w in widgets)


def folded(text: str) -> str:
    """As names are compared: case and the kind of white space do not count."""
    return " ".join(text.casefold().split())


def steady(text: str) -> str:
    """The text without its numbers, which clocks and counters keep changing."""
    return _NUMBER.sub("#", text)


def _labels(views: tuple[View, ...], chains: dict[str, tuple[str, ...]]) -> list[str]:
    """A view that can be pressed goes by the first text in it. Other text names nothing."""
    first_text = [view.hint if view.input_type else view.text for view in views]
    for index in reversed(range(len(views))):
        view = views[index]
        if not _SHOW_A_VALUE.isdisjoint(chains[view.class_name]):
            first_text[index] = ""
        elif first_text[index] and view.parent >= 0 and not view.input_type:
            parent = views[view.parent]
            if not (parent.hint if parent.input_type else parent.text):
                first_text[view.parent] = first_text[index]
    return [
        text if view.clickable or view.long_clickable or view.input_type else ""
        for view, text in zip(views, first_text, strict=True)
    ]
