"""What an untried move is worth.

That is what its looks promise, times what moves like it have paid in new code and screens. It
falls each time that the same thing is done again, and on a screen that has stopped paying.
"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pinchpoint.explore.actions import (
    ColdStart,
    Fill,
    Move,
    Ordeal,
    Repeat,
    Send,
    Series,
    Touch,
    Type,
    Upset,
    Wait,
    is_hard,
)
from pinchpoint.explore.agenda import Node
from pinchpoint.explore.entries import sort_of
from pinchpoint.explore.labels import is_search, sense_of
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import Widget, find, steady
from pinchpoint.gestures import Gesture
from pinchpoint.gestures.kinds import Kind

NEW_ACTIVITY, NEW_PAGE, NEW_VARIATION = 2.0, 0.5, 0.15
"""Rewards, in the units of `reward_for`."""

_TAP_BY_SENSE = {"adds": 2.4, "onward": 1.8, "other": 1.5, "destroys": 0.7, "retreats": 0.4}
_SUBMIT, _FILL, _PAST_A_HURDLE = 3.0, 3.0, 4.0
_ENTRY, _ENTRY_AGAIN, _COLD_ENTRY = 1.5, 0.4, 0.15
_TO_SEE_MORE, _GESTURE, _LIBRARYS_GESTURE, _TYPING, _WAIT = 1.2, 0.8, 0.45, 0.8, 0.3
# Hard gestures and disturbances find crashes, but seldom new code.
_HARD, _HARD_ON_TOUCH_CODE, _DISTURBANCE = 0.3, 0.45, 0.4
# A new process takes as long as some tens of steps.
_UPSET, _NEW_PROCESS = 0.15, 0.03
# A guess on a view whose handlers are unknown: a bare picture, or one that holds other views.
_GUESS_ON_A_CANVAS, _GUESS_ON_A_FRAME = 1.0, 0.15

_COVERED, _TAP_ON_A_FIELD, _TAP_IN_THE_CORNER = 0.2, 0.3, 0.9
_UP_BUTTONS_CORNER = 0.15, 0.1

_NEARLY = 0.8
_FADE_PER_IDLE_STEP = 0.08
_AGAIN_HERE, _AGAIN_ELSEWHERE = 2.0, 0.7
# A button that was never pressed is worth it, however dull its neighbours were.
_LEAST_ODDS_IF_DUE = 0.6

_BUTTONS = frozenset({"android.widget.Button", "android.widget.ImageButton", "node.Button"})


def reward_for(new_code: int) -> float:
    """A hundred times the code is not a hundred times the sign that more is near."""
    return min(math.log2(1 + new_code) / 5 + 0.25, 2.5) if new_code else 0.0


@dataclass(eq=False, slots=True)
class _Odds:
    """An average that starts from one pretended try, and in which the latest tries count most."""

    mean: float = 1.0
    tries: int = 1

    def add(self, reward: float) -> None:
        self.tries += 1
        self.mean += (reward - self.mean) / min(self.tries, 8)


@dataclass(eq=False, slots=True)
class _Times:
    count: int = 0


class _Bet(NamedTuple):
    looks: float
    odds: _Odds
    here: _Times
    anywhere: _Times
    is_due: bool = False
    """It is owed one try: a tap on a button, or a hard gesture on touch code."""


class Best(NamedTuple):
    move: Move
    worth: float
    peers: int
    """How many moves of its state are worth nearly as much."""


class Promise:
    def __init__(self, is_own: Callable[[str], bool]) -> None:
        """`is_own` tells the app's classes from those of libraries."""
        self._is_own = is_own
        self._odds: dict[object, _Odds] = {}
        self._times: dict[object, _Times] = {}
        self._bets: dict[Node | None, dict[Move, _Bet]] = {}
        self._idle_steps = Counter[object]()

    def best_in(self, node: Node) -> Best:
        worths = [self.worth(node, move) for move, _ in node.pending]
        best = max(worths)
        fade = 1 + _FADE_PER_IDLE_STEP * min(self._idle_steps[node.page], 40)
        peers = sum(each >= _NEARLY * best for each in worths)
        return Best(node.pending[worths.index(best)][0], best / fade, peers)

    def worth(self, node: Node | None, move: Move) -> float:
        """An entry has no node."""
        looks, odds, here, anywhere, is_due = self._bet(node, move)
        least = _LEAST_ODDS_IF_DUE if is_due and not anywhere.count else 0.02
        again = _AGAIN_HERE * here.count + _AGAIN_ELSEWHERE * anywhere.count
        return looks * max(odds.mean, least) / (1 + again)

    def pay(self, node: Node | None, move: Move, reward: float, *, led_on: bool) -> None:
        """A move that has `led_on` to a new state, as Next does, may well do so again."""
        bet = self._bet(node, move)
        bet.odds.add(reward)
        bet.here.count += not (led_on and reward > NEW_VARIATION)
        bet.anywhere.count += 1
        del self._bets[node][move]
        if node is not None:
            idle = reward <= NEW_VARIATION
            steps = self._idle_steps[node.page]
            self._idle_steps[node.page] = steps + 1 if idle else steps // 2 * (reward < 1)

    def _bet(self, node: Node | None, move: Move) -> _Bet:
        bets = self._bets.setdefault(node, {})
        if (bet := bets.get(move)) is None:
            if node is None:
                bet = self._plain_bet(_entry_looks(move), sort_of(move))
            elif isinstance(move, Touch) and (widget := find(move.view, node.state.widgets)):
                bet = self._bet_on_touch(node, move, widget)
            else:
                bet = self._bet_on_other(node, move)
            bets[move] = bet
        return bet

    def _plain_bet(self, looks: float, likeness: object) -> _Bet:
        return _Bet(looks, self._odds.setdefault(likeness, _Odds()), _Times(), _Times())

    def _bet_on_other(self, node: Node, move: Move) -> _Bet:
        if isinstance(move, Upset):
            bet = self._plain_bet(
                _NEW_PROCESS if move.family == "new process" else _UPSET, move.family
            )
            manner = [each for each in move.steps if not isinstance(each, Touch | Type)]
            return bet._replace(anywhere=self._count(node.state.screen.activity, *manner))
        if isinstance(move, Ordeal):
            bet = self._plain_bet(_HARD, Ordeal)
            return bet._replace(anywhere=self._count(node.page, move.steps[-1]))
        if isinstance(move, Series | Repeat) and not is_hard(move):
            return self._plain_bet(_PAST_A_HURDLE, (type(move), node.page))._replace(is_due=True)
        if isinstance(move, Fill):
            searches = all(is_search(each.view) for each in move.steps)
            bet = self._plain_bet(_TYPING if searches else _FILL, (Fill, node.page))
            fields = tuple((each.view.resource_id, steady(each.view.label)) for each in move.steps)
            name = node.state.screen.activity, fields
            return bet._replace(here=self._count(node.page, Fill), anywhere=self._count(name))
        if is_hard(move):
            return self._plain_bet(_HARD, type(move))
        if isinstance(move, Type | Wait):
            bet = self._plain_bet(_TYPING if isinstance(move, Type) else _WAIT, type(move))
            return bet._replace(here=self._count(node.page, type(move)))
        return self._plain_bet(_DISTURBANCE, move)

    def _bet_on_touch(self, node: Node, touch: Touch, widget: Widget) -> _Bet:
        """Taps are alike on one kind of view of one screen. Other gestures are alike on any."""
        view, kind = touch.view, touch.gesture.kind
        sort = view.class_name, view.resource_id, widget.view.handlers, kind
        is_tap = kind is Kind.CLICK and widget.view.clickable and not touch.gesture.is_hard
        is_guess = widget.is_opaque and not is_tap
        is_canvas = is_guess and _is_bare(widget, node.state)
        likeness: object
        if touch.gesture.is_hard:
            looks, likeness = _HARD_ON_TOUCH_CODE if widget.touch_code else _HARD, (sort, "hard")
        elif not is_tap and kind is not Kind.LONG_CLICK and _is_plain_button(widget):
            looks, likeness = _GUESS_ON_A_FRAME, (sort, "button")
        elif is_tap:
            looks, likeness = _tap_looks(widget, node.state), (sort, node.page)
        elif is_guess and not is_canvas:
            looks, likeness = _GUESS_ON_A_FRAME, (sort, "guess")
        else:
            has_own_code = any(self._is_own(each.class_name) for each in widget.view.handlers)
            looks = (
                _GUESS_ON_A_CANVAS
                if is_canvas
                else _gesture_looks(widget, touch.gesture, has_own_code)
            )
            is_local = is_canvas or looks == _TO_SEE_MORE
            likeness = (
                (sort, node.page) if is_local else (view.class_name, widget.view.handlers, kind)
            )
        if is_tap and _is_covered(widget, node.state):
            looks, likeness = _COVERED, "covered"
        # Rows differ in what a tap opens, but hardly in what another gesture does.
        label = steady(view.label) if is_tap else ""
        name = sort, touch.gesture, label, widget.view.bounds if is_tap and not label else None
        leads_on = is_tap and sense_of(view) == "onward"
        scope: object = (
            node.page if is_canvas or kind is Kind.SCROLL else node.state.screen.activity
        )
        # Next and Done do something else on each page of a wizard.
        here, scope = (node.state.structure,) * 2 if leads_on else (node.page, scope)
        odds = self._odds.setdefault(likeness, _Odds())
        is_due = is_tap or (touch.gesture.is_hard and bool(widget.touch_code))
        return _Bet(looks, odds, self._count(here, name), self._count(scope, name, 0), is_due)

    def _count(self, *name: object) -> _Times:
        return self._times.setdefault(name, _Times())


def _entry_looks(entry: Move) -> float:
    if isinstance(entry, ColdStart):
        return _COLD_ENTRY
    is_again = isinstance(entry, Send) and entry.input.kind == "intent" and not entry.is_leap
    return _ENTRY_AGAIN if is_again else _ENTRY


def _tap_looks(widget: Widget, state: State) -> float:
    if widget.is_field:
        return _TAP_ON_A_FIELD
    sense, bounds = sense_of(widget.ref), widget.view.bounds
    corner = widget.window.views[0].bounds.at(*_UP_BUTTONS_CORNER)
    if not widget.ref.is_named and bounds.centre.x < corner.x and bounds.centre.y < corner.y:
        return _TAP_IN_THE_CORNER  # Mostly the way back, but it may open a drawer.
    fields = [each for each in state.lasting if each.is_field and not is_search(each.ref)]
    is_filled = bool(fields) and all(each.view.text for each in fields)
    return _SUBMIT if is_filled and sense in ("onward", "adds") else _TAP_BY_SENSE[sense]


def _gesture_looks(widget: Widget, gesture: Gesture, has_own_code: bool) -> float:
    """Libraries' containers and bars take many gestures, and mostly do nothing with them."""
    view = widget.view
    if widget.is_field or (widget.parent is None and widget.window.kind != "activity"):
        return _GUESS_ON_A_FRAME
    if "android.widget.TextView" in widget.lineage and not view.handlers:
        return _GUESS_ON_A_FRAME  # It says that it scrolls if its text is cut off.
    if gesture.kind is Kind.SCROLL and (view.scrolls_vertically or view.scrolls_horizontally):
        sideways = gesture.variant in ("left", "right")
        can_move = view.scrolls_horizontally if sideways else view.scrolls_vertically
        if can_move:
            return _TO_SEE_MORE if gesture.variant in ("up", "left") else _GESTURE
    is_row = any(each.is_list for each in widget.ancestors())
    is_meant = gesture.kind is Kind.LONG_CLICK and view.long_clickable and is_row
    return _GESTURE if is_meant or has_own_code else _LIBRARYS_GESTURE


def _is_plain_button(widget: Widget) -> bool:
    """After R8, a library's button cannot be told by its name from one with touch code."""
    view = widget.view
    is_switch = any("Switch" in each for each in widget.lineage)
    return view.clickable and not is_switch and not _BUTTONS.isdisjoint(widget.lineage)


def _is_covered(widget: Widget, state: State) -> bool:
    """Whether a drawer, a sheet or a bar that is drawn later lies over its middle."""
    centre, is_later = widget.view.bounds.centre, False
    for each in state.widgets:
        view = each.view
        takes = is_later and (view.clickable or view.list) and view.bounds.contains(centre)
        if takes and not any(around is widget for around in each.ancestors()):
            return True
        is_later |= each is widget
    return False


def _is_bare(widget: Widget, state: State) -> bool:
    """Whether it holds no text and no button, as a photo or a drawing does not."""
    inside = (w for w in state.lasting if any(around is widget for around in w.ancestors()))
    return not any(each.view.text or each.view.clickable for each in inside if not each.is_opaque)
