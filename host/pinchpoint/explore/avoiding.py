"""Keeps a run's fingers out of the places that its config says to avoid."""

from collections.abc import Callable, Iterator

from pinchpoint.config.setup_steps import Directions
from pinchpoint.explore.actions import (
    TAP,
    Hurry,
    Interrupted,
    Move,
    Series,
    Touch,
    Type,
    Upset,
    Wielded,
)
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import Widget, find
from pinchpoint.gestures import Library, Rect, Timeline
from pinchpoint.gestures.editing import confined
from pinchpoint.gestures.kinds import Kind

# A finger that rests or moves on one of these opens a menu, and picks the item where it lifts.
_DRAG_TO_OPEN = (".Spinner", "$OverflowMenuButton", ".ActionMenuItemView", ".ActionMenuView")

Fit = Callable[[Rect, Rect | None], Timeline]
"""Makes a gesture's timeline for the bounds of its view, and of its second view if it has one."""


class Avoidance:
    def __init__(self, directions: Directions, library: Library) -> None:
        self._guidance = directions
        self._library = library
        self._has_rules = bool(directions.avoid_views or directions.avoid_activities)
        self._last: tuple[State, list[Widget]] | None = None
        self.matched: set[str] = set()
        """The rules of `avoid_views` that have named a view so far."""

    def avoids(self, state: State) -> bool:
        self._named_in(state)
        return self._guidance.avoids_activity(state.screen.activity)

    def allows(self, widget: Widget, state: State) -> bool:
        return not self.avoids(state) and self._room_on(widget, state) is not None

    def is_blind(self, move: Move, state: State) -> bool:
        """Whether a finger could meet something that is not yet on the screen."""
        if isinstance(move, Interrupted) and self._guidance.avoid_activities:
            return True  # The gesture may have opened one by the time of its key.
        if isinstance(move, Interrupted | Wielded):
            return self.is_blind(move.touch, state)
        if isinstance(move, Upset) and move.pause_ms and isinstance(move.steps[1], Touch):
            return self._has_rules
        if isinstance(move, Series):
            return any(self.is_blind(each, state) for each in move.steps)
        if not self._has_rules or not isinstance(move, Touch):
            return self._has_rules and isinstance(move, Hurry)
        if self._library.lands_late(move.gesture):
            return True
        if move.gesture == TAP or not self._guidance.avoid_views:
            return False
        widgets = (find(ref, state.widgets) for ref in (move.view, move.other) if ref)
        return any(map(_opens_under_finger, filter(None, widgets)))

    def steer(self, action: Touch | Type, state: State, fit: Fit) -> Timeline | None:
        """The gesture on a part of its view that is free of avoided ones, if it has such a part."""
        refs = [action.view, action.other] if isinstance(action, Touch) else [action.view]
        widgets = [widget for ref in refs if ref and (widget := find(ref, state.widgets))]
        rooms = [room for each in widgets if (room := self._room_on(each, state))]
        if self.avoids(state) or len(rooms) < len(widgets):
            return None
        timeline = fit(rooms[0], rooms[1] if rooms[1:] else None)
        if not self._guidance.avoid_views:
            return timeline
        # A bin may appear only once something is carried, so a drag stays at home or in its list.
        carries = isinstance(action, Touch) and action.gesture.kind is Kind.DRAG
        if not rooms[1:] and (carries or self.strays(timeline, state)):
            timeline = confined(timeline, self._range_of(widgets[0], rooms[0], state))
        return None if self.strays(timeline, state) else timeline

    def strays(self, timeline: Timeline, state: State) -> bool:
        """Whether a finger is ever on an avoided view."""
        windows = state.screen.windows
        points = {pointer.point for frame in timeline.frames for pointer in frame.pointers}
        landing = timeline.frames[0].pointers[0].point
        under = [n for n, each in enumerate(windows) if each.views[0].bounds.contains(landing)]
        places = self._places(state, max(under, default=0))
        return any(place.contains(point) for place in places for point in points)

    def _range_of(self, widget: Widget, room: Rect, state: State) -> Rect:
        around = next((each for each in widget.ancestors() if each.is_list), None)
        wider = around and self._room_on(around, state)
        return wider if wider and wider.includes(room) else room

    def _room_on(self, widget: Widget, state: State) -> Rect | None:
        """The largest part of it on which no avoided view lies.

        Which of two views is on top is not known, so it does not matter which lies on which.
        """
        if not (named := self._named_in(state)):
            return widget.view.bounds
        above = {id(each) for each in widget.ancestors()}
        if any(each is widget or id(each) in above for each in named):
            return None
        level = _level_of(widget, state)
        # A touch on a mere label goes to the row that holds it, so that row is meant too.
        rows = [
            row.view.bounds
            for row in filter(None, map(_taker_for, named))
            if id(row) not in above and _level_of(row, state) >= level
        ]
        return widget.view.bounds.without([*self._places(state, level), *rows])

    def _places(self, state: State, lowest_window: int) -> Iterator[Rect]:
        named = self._named_in(state)
        return (each.view.bounds for each in named if _level_of(each, state) >= lowest_window)

    def _named_in(self, state: State) -> list[Widget]:
        if self._last is None or self._last[0] is not state:
            rules = self._guidance.avoid_views
            matches = [(rule, w) for rule in rules for w in state.widgets if w.is_named(rule)]
            self.matched.update(rule for rule, _ in matches)
            self._last = state, [widget for _, widget in matches]
        return self._last[1]


def _level_of(widget: Widget, state: State) -> int:
    return next(n for n, each in enumerate(state.screen.windows) if each is widget.window)


def _taker_for(widget: Widget) -> Widget | None:
    return next((each for each in (widget, *widget.ancestors()) if each.view.clickable), None)


def _opens_under_finger(widget: Widget) -> bool:
    classes = (*widget.lineage, *(widget.parent.lineage if widget.parent else ()))
    is_library_menu = widget.is_chrome and widget.view.clickable
    return is_library_menu or any(name.endswith(_DRAG_TO_OPEN) for name in classes)
