"""Everything that could be tried in a state, in the order in which to try it."""

from collections.abc import Iterable

from msgspec.structs import replace

from pinchpoint.config.setup_steps import Directions
from pinchpoint.explore.actions import Fill, Move, Press, Touch, TurnAndBack, Wait
from pinchpoint.explore.avoiding import Avoidance
from pinchpoint.explore.forms import Forms
from pinchpoint.explore.relevance import Relevance
from pinchpoint.explore.states import State
from pinchpoint.explore.stress import StressGestures
from pinchpoint.explore.widgets import ViewRef, Widget
from pinchpoint.gestures.kinds import Kind

_SPLASH_MS = 4000

RowKind = tuple[ViewRef, str, str, Kind]
"""A long list, the kind of view in its rows, and a gesture."""
Offer = tuple[Move, RowKind | None]


class Offers:
    def __init__(self, relevance: Relevance, directions: Directions) -> None:
        self.relevance = relevance
        self.directions = directions
        self._disturbed: set[str] = set()
        self.forms = Forms(directions.fields)
        self.stress = StressGestures(relevance)
        self.avoidance = Avoidance(directions, relevance.library)

    @property
    def revision(self) -> int:
        return self.relevance.revision

    def in_state(self, state: State) -> list[Offer]:
        if self.avoidance.avoids(state):
            return []
        widgets = self.allowed(state)
        offers: list[Offer] = [(move, None) for move in self._typing(widgets)]
        offers += [
            (Touch(widget.ref, gesture), _row_kind(widget, gesture.kind))
            for widget in widgets
            for gesture in self.relevance.gestures_for(widget, state.screen)
            if not self.avoidance.is_blind(Touch(widget.ref, gesture), state)
        ]
        if not any(widget.view.clickable for widget in state.widgets):
            offers.append((Wait(_SPLASH_MS), None))
        if _needs_menu_key(state):
            offers.append((Press("menu"), None))
        return offers

    def hard(self, state: State) -> list[Offer]:
        return self._safe(self.stress.in_state(state, self.allowed(state)), state)

    def before_all(self, state: State) -> list[Offer]:
        return self._safe(self.stress.before_all(state, self.allowed(state)), state)

    def while_loading(self, way_in: Touch | None, state: State) -> list[Offer]:
        if way_in is None and self.directions.setup:
            return []  # The set-up steps come first, and they wait.
        return self._safe(self.stress.while_loading(way_in, state, self.allowed(state)), state)

    def once_per_activity(self, state: State) -> list[Offer]:
        """What a phone does to any screen: turning it, and leaving it for another app."""
        activity = state.screen.activity
        spared = not self.directions.lifecycle or self.directions.avoids_activity(activity)
        if spared or activity in self._disturbed:
            return []
        self._disturbed.add(activity)
        return [(Press("leave"), None), (TurnAndBack(), None)]

    def _typing(self, widgets: list[Widget]) -> list[Move]:
        values = self.directions.fields
        fields = [each for each in widgets if each.is_field]
        typing = list(zip(fields, self.forms.typing_for(fields), strict=True))
        if any(not field.view.text for field in fields):
            wanted = [
                t for f, t in typing if not f.view.text or any(f.is_named(v.view) for v in values)
            ]
            return [Fill(tuple(wanted))]
        return [replace(each, submit=True) for _, each in typing[-1:]]

    def allowed(self, state: State) -> list[Widget]:
        widgets = [w for w in _children_first(state.lasting) if self.avoidance.allows(w, state)]
        # Compose nests nodes of one size, and a guess on the innermost reaches them all.
        wrappers = {
            id(around)
            for each in widgets
            if each.view.virtual and each.is_opaque
            for around in each.ancestors()
            if around.is_opaque
            and around.view.bounds == each.view.bounds
            and not around.view.clickable
        }
        return [each for each in widgets if id(each) not in wrappers]

    def allowed_on_top(self, state: State) -> list[Widget]:
        return [each for each in self.allowed(state) if each.window.id == state.top_window]

    def _safe(self, moves: Iterable[Move], state: State) -> list[Offer]:
        return [(move, None) for move in moves if not self.avoidance.is_blind(move, state)]


def _children_first(widgets: list[Widget]) -> list[Widget]:
    """The top window first, and in it a list's rows before the gestures that move the list."""
    ordered: list[Widget] = []
    open_parents: list[Widget] = []
    for widget in widgets:
        while open_parents and open_parents[-1] is not widget.parent:
            ordered.append(open_parents.pop())
        open_parents.append(widget)
    ordered += reversed(open_parents)
    windows = list(dict.fromkeys(id(widget.window) for widget in widgets))
    return sorted(ordered, key=lambda widget: -windows.index(id(widget.window)))


def _row_kind(widget: Widget, kind: Kind) -> RowKind | None:
    around = widget.scrolling_list()
    return (around.ref, widget.ref.class_name, widget.ref.resource_id, kind) if around else None


def _needs_menu_key(state: State) -> bool:
    has_button = any(each.ref.class_name.endswith("$OverflowMenuButton") for each in state.widgets)
    return state.screen.windows[-1].has_menu and not has_button
