"""Gathers the upsets that a run allows and its device can do: see docs/faults.md."""

from collections.abc import Collection, Iterable, Iterator

from pinchpoint.devices import Ability, Outcome
from pinchpoint.explore.actions import (
    Action,
    Interrupted,
    Move,
    Press,
    Send,
    Start,
    Touch,
    Upset,
    Wielded,
    is_hard,
)
from pinchpoint.explore.history import History, Steps
from pinchpoint.explore.interruptions import Interruptions
from pinchpoint.explore.lifecycle import Lifecycle
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.states import State
from pinchpoint.explore.tools import Tools

_FOR_KEY = {
    "restore": Ability.RESTORE,
    "dark": Ability.DARK,
    "font": Ability.FONT,
    "resize": Ability.RESIZE,
}
_FOR_INPUT = {
    "refuse": Ability.REFUSAL,
    "clear_data": Ability.CLEAR_DATA,
    "turn_when_away": Ability.TURN_WHEN_AWAY,
    "back_swipe": Ability.BACK_SWIPE,
    "back_swipe_cancelled": Ability.BACK_SWIPE,
}


class Upsets:
    def __init__(self, offers: Offers, abilities: Collection[str], start: Start) -> None:
        self._offers = offers
        self._abilities = abilities
        self._is_on = offers.relevance.wants_hard_variants
        self._interruptions = Interruptions(offers)
        self._lifecycle = Lifecycle(start)
        self._tools = Tools(offers)

    def at_start(self, launch: Outcome, state: State) -> list[Upset]:
        upsets = self._lifecycle.at_start(launch, state)
        return [each for each in upsets if self.allows(each, state)]

    def on_sight(self, state: State) -> list[Upset]:
        if not self._is_on:
            return []
        widgets = self._offers.allowed_on_top(state)
        sources = self._interruptions, self._lifecycle, self._tools
        upsets = (each for source in sources for each in source.on_sight(state, widgets))
        return [each for each in upsets if self.allows(each, state)]

    def after(self, move: Move, steps: Steps, history: History) -> Iterator[tuple[State, Upset]]:
        """What a move has shown to be worth trying, each with the state in which it begins."""
        found: Iterable[tuple[State, Upset]] = ()
        if isinstance(move, Upset):
            found = self._lifecycle.instead_of(move, steps)
        elif isinstance(move, Touch) and move.gesture.variant == "together":
            found = self._interruptions.after_two_fingers(move, steps[0])
        elif self._is_on and not is_hard(move):
            found = (
                *self._interruptions.after(steps, history),
                *self._lifecycle.after(steps, history),
            )
        return ((state, each) for state, each in found if self.allows(each, state))

    def allows(self, upset: Upset, state: State) -> bool:
        avoidance = self._offers.avoidance
        is_safe = not (avoidance.avoids(state) or avoidance.is_blind(upset, state))
        return self._is_on and is_safe and all(map(self._can_do, upset.steps))

    def _can_do(self, action: Action) -> bool:
        has_lifecycle, abilities = self._offers.directions.lifecycle, self._abilities
        match action:
            case Press(key) if key != "back":
                return has_lifecycle and (key not in _FOR_KEY or _FOR_KEY[key] in abilities)
            case Interrupted(key="back"):
                return Ability.BACK_IN_TOUCH in abilities
            case Interrupted():
                return has_lifecycle and Ability.LIFECYCLE_IN_TOUCH in abilities
            case Wielded():
                return Ability.TOOLS in abilities
            case Send(given):
                return has_lifecycle and _FOR_INPUT[given.kind] in abilities
        return True
