"""Notices the taps that flip something in place, as those on a screen of settings do."""

from collections import Counter, defaultdict

from pinchpoint.explore.actions import TAP, Touch
from pinchpoint.explore.history import Step
from pinchpoint.explore.labels import sense_of
from pinchpoint.explore.states import content_of
from pinchpoint.explore.widgets import find


class Switches:
    def __init__(self) -> None:
        self._by_layout: dict[str, dict[Touch, None]] = defaultdict(dict)
        self._times = Counter[str]()

    def learn(self, step: Step) -> None:
        touch, before, after = step.performed.action, step.before, step.after
        if not isinstance(touch, Touch) or touch.gesture != TAP or after is None:
            return
        is_in_place = (after.structure, after.top_window) == (before.structure, before.top_window)
        if not is_in_place or before.on_top[0].window.kind != "activity":
            return
        widget = find(touch.view, before.widgets)
        if widget is None or sense_of(touch.view) != "other":
            return
        is_row = any(each.is_list for each in widget.ancestors()) and bool(touch.view.label)
        if (is_row or widget.view.checkable) and content_of(after) != content_of(before):
            self._by_layout[before.structure][touch] = None

    def next_screen(self) -> tuple[str, list[Touch]] | None:
        """The layout that has had the fewest turns for its switches, and those."""
        known = self._by_layout
        layout = min(known, key=lambda each: self._times[each] / len(known[each]), default=None)
        if layout is None:
            return None
        self._times[layout] += 1
        return layout, list(known[layout])
