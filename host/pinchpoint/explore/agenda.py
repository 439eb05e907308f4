"""The states found so far, and what is left to try in each.

A screen with ten switches has a thousand states, and a long list has one for each scroll position.
Such variations of one screen share a page, which limits how often the same action is offered.
"""

from collections import Counter, deque
from dataclasses import dataclass, field

from pinchpoint.explore.actions import Action, Press, Touch, Wait
from pinchpoint.explore.relevance import Relevance
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import ViewRef, Widget, steady
from pinchpoint.kinds import Kind

_MOVES = (Kind.SCROLL, Kind.FLING)
_SPLASH_MS = 4000
_OFFERS_PER_PAGE = 2
_MAX_VARIATIONS_DEEP = 16

# A long list is left once its rows stop showing anything new. A row that leads to a known state
# is duller than one that leads to a familiar layout with new labels.
_PATIENCE = 24
_KNOWN_STATE, _KNOWN_STRUCTURE = 6, 2

_RowKind = tuple[ViewRef, str, str, Kind]
_Offer = tuple[Action, _RowKind | None]


@dataclass
class _Page:
    offered: Counter[Action] = field(default_factory=Counter)
    offered_in_kind: set[object] = field(default_factory=set)
    dullness: Counter[_RowKind] = field(default_factory=Counter)


@dataclass(eq=False)
class Node:
    state: State
    page: _Page
    variations_deep: int = 0
    pending: deque[_Offer] = field(default_factory=deque)
    last_row: _RowKind | None = None

    def has_work(self) -> bool:
        while self.pending and self._is_dull(self.pending[0][1]):
            self.pending.popleft()
        return bool(self.pending)

    def take(self) -> Action:
        action, self.last_row = self.pending.popleft()
        return action

    def offer(self, offers: list[_Offer]) -> None:
        for action, row in offers if self.variations_deep < _MAX_VARIATIONS_DEEP else ():
            self.page.offered[action] += 1
            self.page.offered_in_kind.add(_kind(action))
            self.pending.append((action, row))

    def _is_dull(self, row: _RowKind | None) -> bool:
        return row is not None and self.page.dullness[row] >= _PATIENCE


class Agenda:
    def __init__(self, relevance: Relevance) -> None:
        self._relevance = relevance
        self._structures: set[str] = set()
        self._last_shown_in: dict[int, Node] = {}
        self.nodes: dict[str, Node] = {}

    def begin(self, state: State) -> Node:
        if state.key not in self.nodes:
            self._add(Node(state, _Page())).offer(self._offers(state))
        return self.nodes[state.key]

    def record(self, node: Node, before: State, action: Action, after: State | None) -> Node | None:
        """Notes where an action taken from `node` led. Returns that state's node if it is new."""
        # The action may have shown a detector, or attached a listener.
        latest = after if after and after.key == before.key else before
        known = node.page.offered_in_kind
        node.offer([each for each in self._offers(latest) if _kind(each[0]) not in known])
        self._last_shown_in[before.top_window] = node
        if after is None:
            return None
        if node.last_row is not None:
            self._judge_row(node.page, node.last_row, after)
        return None if after.key in self.nodes else self._discover(before, action, after)

    def _discover(self, before: State, action: Action, state: State) -> Node:
        offers = self._offers(state)
        earlier = self._last_shown_in.get(state.top_window)
        in_place = state.top_window == before.top_window
        scrolled = in_place and isinstance(action, Touch) and action.gesture.kind in _MOVES
        if earlier is None or not (scrolled or _is_mostly_known(offers, earlier.page)):
            node = self._add(Node(state, _Page()))
            node.offer(offers)
            return node
        new_layout = state.structure not in self._structures
        node = self._add(Node(state, earlier.page, earlier.variations_deep + 1))
        times = node.page.offered
        node.offer([each for each in offers if not times[each[0]]])
        # What showed more may show more again: a list's next rows, a wizard's next page.
        again = in_place and (new_layout or node.has_work())
        for offer in offers:
            repeats = again and offer[0] == action
            retries = not scrolled and offer[1] is None and times[offer[0]] < _OFFERS_PER_PAGE
            if (repeats or retries) and offer not in node.pending:
                node.offer([offer])
        return node

    def _judge_row(self, page: _Page, row: _RowKind, after: State) -> None:
        if after.structure not in self._structures:
            page.dullness[row] = 0
        else:
            page.dullness[row] += _KNOWN_STATE if after.key in self.nodes else _KNOWN_STRUCTURE

    def _add(self, node: Node) -> Node:
        self.nodes[node.state.key] = node
        self._structures.add(node.state.structure)
        return node

    def _offers(self, state: State) -> list[_Offer]:
        offers: list[_Offer] = [
            (Touch(widget.ref, gesture), _row_kind(widget, gesture.kind))
            for widget in _children_first(state.widgets)
            for gesture in self._relevance.gestures_for(widget, state.screen)
        ]
        if not any(widget.view.clickable for widget in state.widgets):
            offers.append((Wait(_SPLASH_MS), None))
        if _needs_menu_key(state):
            offers.append((Press("menu"), None))
        return offers


def _is_mostly_known(offers: list[_Offer], page: _Page) -> bool:
    """Counted by view, so that a list with its many gestures does not outweigh its rows."""
    views = {action.view: page.offered[action] > 0 for action, _ in offers if type(action) is Touch}
    return 2 * sum(views.values()) >= len(views)


def _kind(action: Action) -> object:
    """Equal for a view that has only been renumbered or copied, which is no new thing to try."""
    if not isinstance(action, Touch):
        return action
    view = action.view
    return view.class_name, view.resource_id, steady(view.label), action.gesture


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


def _row_kind(widget: Widget, kind: Kind) -> _RowKind | None:
    around = widget.scrolling_list()
    return (around.ref, widget.ref.class_name, widget.ref.resource_id, kind) if around else None


def _needs_menu_key(state: State) -> bool:
    has_button = any(each.ref.class_name.endswith("$OverflowMenuButton") for each in state.widgets)
    return state.screen.windows[-1].has_menu and not has_button
