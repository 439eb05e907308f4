"""Checks a team's rules between the explorer's moves, within a share of its steps."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pinchpoint.analysis import GestureMap
from pinchpoint.config.setup_steps import Directions
from pinchpoint.devices import Device, Outcome
from pinchpoint.devices.masking import Mask
from pinchpoint.explore import (
    Allowance,
    Driver,
    History,
    Offers,
    Performed,
    Relevance,
    Start,
    Step,
    Wait,
    state_of,
)
from pinchpoint.options import Budget
from pinchpoint.oracles import Fault
from pinchpoint.oracles.rules import Rule

# Of a run's steps. A state that a rule has not met may take more, and the first steps are free.
_SHARE_FOR_REPEATS = 0.25
_SHARE_FOR_NEW_STATES = 0.5
_FREE_STEPS = 20
# Each further sighting in an activity may only bring a shorter way.
_MAX_SIGHTINGS = 3


@dataclass
class RuleTally:
    rule: Rule
    results: Counter[str] = field(default_factory=Counter)
    last_obstacle: str = ""
    """Why it was last left unfinished."""
    states: set[str] = field(default_factory=set)
    breaks: Counter[str] = field(default_factory=Counter)
    """By activity."""


class RuleChecks:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.tallies = [RuleTally(each) for each in rules]
        self._steps = 0
        self._own_steps = 0
        self._checking: set[Driver] = set()
        self._left_at: dict[Driver, int] = {}

    def count_step(self, history: History) -> None:
        self._steps += 1
        self._own_steps += any(each.history is history for each in self._checking)

    async def check(self, driver: Driver) -> tuple[bool, list[tuple[Fault, History]]]:
        """Whether it took steps, and each broken rule with the way to where it was checked."""
        is_strategys_turn = self._left_at.get(driver) == self._steps
        if is_strategys_turn or not self.tallies:
            return False, []
        steps_before, broken = self._steps, []
        mask = Mask(driver.offers.directions.secrets())
        # A rule may leave the screen that the others need, so they take turns to go first.
        for tally in sorted(self.tallies, key=lambda each: each.results.total()):
            if self._is_due(tally, driver) and await tally.rule.applies(driver, mask):
                broken += await self._check(tally, driver, mask)
        self._left_at[driver] = self._steps
        return self._steps > steps_before, broken

    def _is_due(self, tally: RuleTally, driver: Driver) -> bool:
        """What the screen does not show may have changed, so a state is worth checking again."""
        state = driver.state
        if state is None or not driver.history.scene.settled:
            return False
        is_proven = tally.breaks[state.screen.activity] >= _MAX_SIGHTINGS
        if is_proven or driver.offers.avoidance.avoids(state):
            return False
        if state.key in tally.states:
            return self._own_steps <= _SHARE_FOR_REPEATS * self._steps
        return self._own_steps <= _SHARE_FOR_NEW_STATES * self._steps + _FREE_STEPS

    async def _check(
        self, tally: RuleTally, driver: Driver, mask: Mask
    ) -> list[tuple[Fault, History]]:
        assert driver.state is not None
        state, history, length = driver.state, driver.history, len(driver.history)
        tally.states.add(state.key)
        self._checking.add(driver)
        try:
            ruling, fault = await tally.rule.check(driver, mask)
        finally:
            self._checking.remove(driver)
        tally.results[ruling.result] += 1
        if ruling.result == "unfinished":
            tally.last_obstacle = ruling.why
        if fault is None:
            return []
        tally.breaks[state.screen.activity] += 1
        way = History(history.launch, hurried_start=history.hurried_start, start=history.start)
        way.kept = history.kept
        # Shrinking keeps a replay's last step, and none of the explorer's deserves that.
        in_its_place = Performed(Wait(0), state.screen.activity)
        way += [
            *history[:length],
            Step("explore", in_its_place, state, state, Outcome(state.screen)),
        ]
        return [(fault, way)]


def driver_on(device: Device, shown: Outcome, start: Start, seed: int) -> Driver:
    """For a rule to go on from where a replay has ended."""
    offers = Offers(Relevance(GestureMap(package="", components=()), refine=True), Directions())
    driver = Driver(device, start, offers, (), seed=seed, allowance=Allowance(Budget()))
    driver.state, driver.history = state_of(shown.screen), History(shown, start=start)
    return driver
