"""The states found so far, and what is left to try in each.

A screen with ten switches has a thousand states, and a long list has one for each scroll position.
Such variations of one screen share a page, which limits how often the same action is offered.
"""

from collections import Counter, deque
from dataclasses import dataclass, field
from functools import cached_property

from pinchpoint.devices import Screen
from pinchpoint.explore.actions import Move, Touch, is_hard
from pinchpoint.explore.offers import Offer, Offers, RowKind
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import ViewRef, Widget, find, steady
from pinchpoint.gestures.kinds import Kind

_MOVES = (Kind.SCROLL, Kind.FLING)
_OFFERS_PER_PAGE = 2
_MAX_VARIATIONS_DEEP = 16
_LEAST_BUTTONS_TO_RECALL, _SHARE_TO_RECALL = 3, 0.7

# A long list is left once its rows stop showing anything new. A row that leads to a known state
# is duller than one that leads to a familiar layout with new labels.
_PATIENCE = 24
_KNOWN_STATE, _KNOWN_STRUCTURE = 6, 2


@dataclass(eq=False)
class _Page:
    offered: Counter[Move] = field(default_factory=Counter)
    offered_in_kind: set[object] = field(default_factory=set)
    dullness: Counter[RowKind] = field(default_factory=Counter)
    tried: set[Move] = field(default_factory=set)
    nodes: "list[Node]" = field(default_factory=list)
    opened: set[str] = field(default_factory=set)
    """The activities that its rows have led to."""
    judged: int = 0
    other_form: "_Page | None" = None
    """The same screen with its fields filled in, or emptied. Its buttons do other things."""

    def is_akin(self, other: "_Page") -> bool:
        return other is self or other is self.other_form


@dataclass(eq=False)
class Node:
    state: State
    page: _Page
    variations_deep: int = 0
    pending: deque[Offer] = field(default_factory=deque)
    tried: set[Move] = field(default_factory=set)
    last_row: RowKind | None = None
    judged: int = 0
    """The page's count when dull rows were last taken out of `pending`."""
    seen_as: tuple[int, Screen] | None = None
    """The revision of the offers, and the screen, when offers were last looked for."""

    @cached_property
    def views(self) -> frozenset[ViewRef]:
        return frozenset(each.ref for each in self.state.lasting if each.view.enabled)

    def has_work(self) -> bool:
        if self.judged != self.page.judged:
            self.judged = self.page.judged
            self.pending = deque(each for each in self.pending if not self._is_dull(each[1]))
        return bool(self.pending)

    def take(self, index: int = 0) -> Move:
        action, self.last_row = self.pending[index]
        del self.pending[index]
        self.tried.add(action)
        self.page.tried.add(action)
        return action

    def withdraw_hard(self) -> list[Offer]:
        hard = [each for each in self.pending if is_hard(each[0])]
        self.pending = deque(each for each in self.pending if not is_hard(each[0]))
        return hard

    def offer(self, offers: list[Offer]) -> None:
        for action, row in offers if self.variations_deep < _MAX_VARIATIONS_DEEP else ():
            self.page.offered[action] += 1
            self.page.offered_in_kind.add(_kind(action))
            if not self._is_dull(row):
                self.pending.append((action, row))

    def _is_dull(self, row: RowKind | None) -> bool:
        return row is not None and self.page.dullness[row] >= _PATIENCE


class Agenda:
    def __init__(self, offers: Offers, *, recalls_pages: bool = False) -> None:
        """With `recalls_pages`, a screen that is opened anew is known by its buttons."""
        self._first_with: dict[object, Node] | None = {} if recalls_pages else None
        self._offers = offers
        self._structures: set[str] = set()
        self._last_shown_in: dict[object, Node] = {}
        self.nodes: dict[str, Node] = {}

    def begin(self, state: State) -> Node:
        node = self._add_page(state, self._offers.in_state(state))
        node.offer(self._offers.while_loading(None, state))
        return node

    def offer_the_rest(self) -> None:
        """Lifts the pages' limits: each state gets all that has not been tried in it."""
        for node in self.nodes.values():
            offers = self._offers.in_state(node.state)
            node.pending.extend(each for each in offers if each[0] not in node.tried)

    def record(
        self, node: Node, before: State, action: Move, after: State | None, *, had_effect: bool
    ) -> Node | None:
        """Notes where an action taken from `node` led. Returns that state's node if it is new."""
        stayed = after is not None and after.key == before.key
        if isinstance(action, Touch) and (guessed := _guessed_on(action, before)):
            if stayed and not had_effect:
                node.page.offered[action] = _OFFERS_PER_PAGE
            else:
                self._offers.stress.note_response(before, guessed, action.gesture.kind)
                node.seen_as = None
        self._offer_what_is_new(node, after if after and stayed else before)
        self._last_shown_in[_place_of(before)] = node
        if after is None:
            return None
        if node.last_row is not None:
            self._judge_row(node.page, node.last_row, after)
        if after.key in self.nodes:
            return None
        found = self._discover(before, action, after)
        if isinstance(action, Touch) and not is_hard(action) and not found.variations_deep:
            node.offer(self._offers.while_loading(action, after))
        return found

    def meet(self, before: State, action: Move, after: State) -> Node | None:
        """As `record`, for an action that was not on the agenda."""
        if before.key in self.nodes:
            self._last_shown_in[_place_of(before)] = self.nodes[before.key]
        return None if after.key in self.nodes else self._discover(before, action, after)

    def forget_places(self) -> None:
        """The app has other data now, so each screen that looks different is tried afresh."""
        self._last_shown_in.clear()
        self._first_with = None if self._first_with is None else {}

    def _offer_what_is_new(self, node: Node, state: State) -> None:
        """An action may have shown a detector, or attached a listener."""
        if node.seen_as != (self._offers.revision, state.screen):
            node.seen_as = (self._offers.revision, state.screen)
            known = node.page.offered_in_kind
            node.offer([o for o in self._offers.in_state(state) if _kind(o[0]) not in known])
            node.offer(self._offers.hard(state))

    def _discover(self, before: State, action: Move, state: State) -> Node:
        offers = self._offers.in_state(state)
        earlier = self._last_shown_in.get(_place_of(state))
        in_place = state.top_window == before.top_window
        scrolled = in_place and isinstance(action, Touch) and action.gesture.kind in _MOVES
        if earlier is None or not (scrolled or _is_mostly_known(offers, earlier.page)):
            earlier = self._recalled(state)
        if earlier is None:
            return self._add_page(state, offers)
        page = earlier.page
        if state.has_empty_field != earlier.state.has_empty_field:
            page.other_form = page.other_form or _Page(other_form=page)
            page = page.other_form
        new_layout = state.structure not in self._structures
        node = self._add(Node(state, page, earlier.variations_deep + 1))
        times = node.page.offered
        node.offer([each for each in offers if not times[each[0]]])
        # What showed more may show more again: a list's next rows, a wizard's next page.
        again = in_place and (new_layout or node.has_work())
        on_purpose = not scrolled and not is_hard(action)
        for offer in offers:
            repeats = again and offer[0] == action
            retries = on_purpose and offer[1] is None and times[offer[0]] < _OFFERS_PER_PAGE
            if (repeats or retries) and offer not in node.pending:
                node.offer([offer])
        node.offer(self._offers.hard(state))
        return node

    def _judge_row(self, page: _Page, row: RowKind, after: State) -> None:
        opens_another = after.screen.activity not in page.opened
        page.opened.add(after.screen.activity)
        if opens_another or after.structure not in self._structures:
            page.dullness[row] = 0
        else:
            page.dullness[row] += _KNOWN_STATE if after.key in self.nodes else _KNOWN_STRUCTURE
            page.judged += page.dullness[row] >= _PATIENCE

    def _add_page(self, state: State, offers: list[Offer]) -> Node:
        node = self._add(Node(state, _Page()))
        node.offer(self._offers.once_per_activity(state) + self._offers.before_all(state))
        node.offer(offers + self._offers.hard(state))
        if self._first_with is not None:
            self._first_with.update(dict.fromkeys(_named_buttons(state), node))
        return node

    def _recalled(self, state: State) -> Node | None:
        buttons = _named_buttons(state)
        votes = Counter(filter(None, map((self._first_with or {}).get, buttons)))
        enough = max(_LEAST_BUTTONS_TO_RECALL, _SHARE_TO_RECALL * len(buttons))
        return next((node for node, count in votes.most_common(1) if count >= enough), None)

    def _add(self, node: Node) -> Node:
        self.nodes[node.state.key] = node
        node.page.nodes.append(node)
        self._structures.add(node.state.structure)
        return node


def _place_of(state: State) -> object:
    """Its top window. A menu has a new one each time that it opens, so its layout stands in."""
    return state.structure if state.lasting[-1].window.kind == "popup" else state.top_window


def _named_buttons(state: State) -> list[object]:
    named = (w.ref for w in state.lasting if w.view.clickable and w.ref.is_named)
    return list(
        dict.fromkeys((state.screen.activity, r.resource_id, steady(r.label)) for r in named)
    )


def _is_mostly_known(offers: list[Offer], page: _Page) -> bool:
    """Counted by view, so that a list with its many gestures does not outweigh its rows."""
    views = {action.view: page.offered[action] > 0 for action, _ in offers if type(action) is Touch}
    return 2 * sum(views.values()) >= len(views)


def _guessed_on(action: Touch, state: State) -> Widget | None:
    """The view, if the touch was offered only because nothing is known of what it handles."""
    widget = find(action.view, state.widgets)
    return widget if widget is not None and widget.is_opaque else None


def _kind(action: Move) -> object:
    """Equal for a view that has only been renumbered or copied, which is no new thing to try."""
    if not isinstance(action, Touch):
        return action
    view = action.view
    return view.class_name, view.resource_id, steady(view.label), action.gesture
