"""What is left of a run's budget."""

import math

import trio

from pinchpoint.options import Budget, seconds_in


class StepsSpent(Exception):
    """The run has taken all the steps that it was given."""


class TimeSpent(Exception):
    """The run has used the time that it was given, or has gained nothing for too long."""


class Allowance:
    def __init__(self, budget: Budget, grace_s: float = 0) -> None:
        """Its time runs from now. A `scope` is cancelled `grace_s` after that has run out."""
        self.steps = 0
        self._scopes: list[trio.CancelScope] = []
        self._max_steps = budget.max_steps or math.inf
        self._grace_s = grace_s
        self._plateau_s = _seconds(budget.plateau)
        self._end = trio.current_time() + _seconds(budget.time)
        self._wind()

    def scope(self) -> trio.CancelScope:
        """One for each job."""
        self._scopes.append(trio.CancelScope(deadline=self._deadline + self._grace_s))
        return self._scopes[-1]

    def check(self) -> None:
        if self.steps >= self._max_steps:
            raise StepsSpent
        if trio.current_time() >= self._deadline:
            raise TimeSpent

    def spend_step(self, *, gained: bool) -> None:
        self.steps += 1
        if gained:
            self._wind()

    def _wind(self) -> None:
        self._deadline = min(self._end, trio.current_time() + self._plateau_s)
        for each in self._scopes:
            each.deadline = self._deadline + self._grace_s


def _seconds(duration: str | float | None) -> float:
    return math.inf if duration is None else seconds_in(duration)
