"""What each action has been seen to do, and from that a likely next action of a person."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from pinchpoint.explore.actions import TAP, Fill, Move, Touch
from pinchpoint.explore.history import History
from pinchpoint.explore.labels import sense_of
from pinchpoint.explore.promise import reward_for
from pinchpoint.explore.states import State, content_of
from pinchpoint.explore.widgets import steady
from pinchpoint.gestures.kinds import Kind

# Weights, in the units of `reward_for`.
_PRESS, _OTHER_GESTURE, _NO_EFFECT, _MOST_EARNED = 0.5, 0.05, 0.01, 2.0
_FILL, _OTHER_MOVE = 6.0, 0.3
_TO_SUBMIT, _TO_RETREAT = 4.0, 0.4
# The steps that opened the menu, the tab or the dialog earn a part of what was found there.
_SHARES_BY_AGE = (1.0, 0.5, 0.25)
# Faults of order mostly need the same row twice, and the ends of a list.
_FIRST_ROW, _LAST_ROW = 0.6, 0.15


@dataclass(slots=True)
class _Habit:
    earned: float = 0.0
    was_tried: bool = False
    has_effect: bool = False
    times_chosen: int = 0


class Habits:
    def __init__(self) -> None:
        self._all: dict[object, _Habit] = defaultdict(_Habit)

    def learn(self, history: History, first: int) -> None:
        """From the steps since the `first`."""
        for number in range(first, len(history)):
            step = history[number]
            if isinstance(action := step.performed.action, Touch):
                habit = self._of(step.before, action)
                habit.was_tried = True
                habit.has_effect = habit.has_effect or (
                    step.after is not None and content_of(step.after) != content_of(step.before)
                )
            if gained := history.gains.get(number):
                for share, each in zip(
                    _SHARES_BY_AGE, reversed(history[: number + 1]), strict=False
                ):
                    if each is not step and each.after and each.after.key == each.before.key:
                        break
                    if isinstance(action := each.performed.action, Touch):
                        self._of(each.before, action).earned += share * reward_for(gained)

    def choose(
        self, state: State, moves: Sequence[Move], random: Random, *, has_edited: bool
    ) -> Move:
        """One of the `moves`. Rows that look alike share one chance."""
        groups: dict[object, list[Move]] = defaultdict(list)
        for move in moves:
            groups[_name(state, move)].append(move)
        weights = [self._weight(state, each[0], has_edited) for each in groups.values()]
        (alike,) = random.choices(list(groups.values()), weights)
        self._of(state, alike[0]).times_chosen += 1
        luck = random.random()
        if luck < _FIRST_ROW + _LAST_ROW:
            return alike[0] if luck < _FIRST_ROW else alike[-1]
        return random.choice(alike)

    def _weight(self, state: State, move: Move, has_edited: bool) -> float:
        if not isinstance(move, Touch):
            return _FILL if isinstance(move, Fill) else _OTHER_MOVE
        habit = self._of(state, move)
        is_press = move.gesture == TAP or (move.gesture.kind is Kind.LONG_CLICK and habit.was_tried)
        weight = _PRESS if is_press else _OTHER_GESTURE
        if habit.was_tried and not habit.has_effect:
            weight = _NO_EFFECT
        weight = (weight + min(habit.earned, _MOST_EARNED)) / math.sqrt(1 + habit.times_chosen)
        sense = sense_of(move.view) if move.gesture == TAP else "other"
        if has_edited and sense in ("onward", "adds"):
            return max(weight, _PRESS) * _TO_SUBMIT
        return weight * _TO_RETREAT if sense == "retreats" else weight

    def _of(self, state: State, move: Move) -> _Habit:
        return self._all[_name(state, move)]


def _name(state: State, move: Move) -> object:
    if not isinstance(move, Touch):
        return type(move)
    view = move.view
    # Rows differ only in what a tap opens. The first item that was made has no number.
    label = steady(view.label).rstrip("# ") if move.gesture == TAP else ""
    return state.screen.activity, view.class_name, view.resource_id, label, move.gesture
