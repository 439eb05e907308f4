"""The last guard of the places to avoid, for steps that do not land where they were meant to.

A replay with steps left out meets other screens, and the tap on a field may open an activity.
"""

from typing import Literal

from pinchpoint.config.setup_steps import Directions
from pinchpoint.devices import Device, Input, Key, Outcome
from pinchpoint.devices.relay import Relay
from pinchpoint.explore.avoiding import Avoidance
from pinchpoint.explore.states import State, state_of
from pinchpoint.gestures import Library, Timeline


def fenced(device: Device, directions: Directions) -> Device:
    """The device, doing nothing in place of a step that would reach an avoided place."""
    has_rules = directions.avoid_views or directions.avoid_activities
    return _Fenced(device, directions) if has_rules else device


class _Fenced(Relay):
    def __init__(self, device: Device, directions: Directions) -> None:
        super().__init__(device)
        self._avoidance = Avoidance(directions, Library())
        self._set_up = [name for step in directions.setup if (name := step.tap or step.type)]
        self._state: State | None = None
        self._touched: Literal["freely", "to set up", "not"] = "not"

    async def perform(self, timeline: Timeline, hurried: bool = False) -> Outcome:
        state = self._state
        strays = state and (self._is_avoided() or self._avoidance.strays(timeline, state))
        self._touched = "to set up" if self._sets_up(timeline) else "not" if strays else "freely"
        if self._touched == "not":
            return await self.observe()
        return await super().perform(timeline, hurried)

    async def enter_text(self, text: str, submit: bool) -> Outcome:
        if self._touched == "not" or (self._touched == "freely" and self._is_avoided()):
            return await self.observe()
        return await super().enter_text(text, submit)

    async def press(self, key: Key) -> Outcome:
        if key != "back" and self._is_avoided():
            return await self.observe()
        return await super().press(key)

    async def send(self, input: Input) -> Outcome:
        if input.kind in ("refuse", "clear_data", "back_swipe_cancelled") and self._is_avoided():
            return await self.observe()
        return await super().send(input)

    def _is_avoided(self) -> bool:
        return self._state is not None and self._avoidance.avoids(self._state)

    def _sets_up(self, timeline: Timeline) -> bool:
        """Set-up steps go where they are told to."""
        landing = timeline.frames[0].pointers[0].point
        return any(
            each.view.bounds.contains(landing) and any(map(each.is_named, self._set_up))
            for each in (self._state.widgets if self._state else ())
        )

    def _noted(self, outcome: Outcome) -> Outcome:
        self._state = state_of(outcome.screen)
        return outcome
