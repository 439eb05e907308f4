"""A mouse and a stylus, once for each kind of view that has code which they would reach."""

from collections.abc import Iterator

from pinchpoint.explore.actions import TAP, Touch, Upset, Wielded
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import Widget
from pinchpoint.gestures import Gesture
from pinchpoint.gestures.kinds import Kind

_ACROSS = Gesture(Kind.SCROLL, "right")


class Tools:
    def __init__(self, offers: Offers) -> None:
        self._is_own = offers.relevance.is_own
        self._seen: set[object] = set()

    def on_sight(self, state: State, widgets: list[Widget]) -> Iterator[Upset]:
        for widget in widgets:
            for uses in self._uses_of(widget):
                name = widget.view.class_name, widget.view.handlers, uses[0].tool
                if name not in self._seen:
                    self._seen.add(name)
                    yield Upset(uses, "tool")

    def _uses_of(self, widget: Widget) -> Iterator[tuple[Wielded, ...]]:
        view = widget.view
        tap, across = Touch(widget.ref, TAP), Touch(widget.ref, _ACROSS)
        scrolls = view.scrolls_vertically or view.scrolls_horizontally or view.list
        is_stock = view.class_name.startswith(("android.", "com.android.")) or view.virtual
        # Android scrolls by the wheel for a subclass too, past that class's own touch code.
        if view.hears_mouse or (scrolls and not is_stock):
            yield Wielded(tap, "wheel_down"), Wielded(tap, "wheel_up")
        if view.hears_mouse:
            yield Wielded(across, "hover"), Wielded(tap, "secondary_click")
        if any(map(self._is_own, widget.touch_code)):
            yield Wielded(across, "stylus"), Wielded(tap, "stylus")
