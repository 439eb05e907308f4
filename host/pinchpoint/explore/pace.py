"""Tells when new code has all but stopped coming, so that steps are better spent on faults."""

from collections import deque

_RECENT_STEPS = 150
_LEAST_RECENT_SHARE = 0.01


class Pace:
    """It counts steps and not time, so that one seed gives one run."""

    def __init__(self) -> None:
        self._recent: deque[int] = deque(maxlen=_RECENT_STEPS)
        self._total = 0
        self._owed_steps = 0
        self.is_exhausted = False
        """All that was offered has been tried."""

    @property
    def is_slack(self) -> bool:
        is_known = len(self._recent) == _RECENT_STEPS
        has_stalled = is_known and sum(self._recent) <= _LEAST_RECENT_SHARE * self._total
        return has_stalled or self.is_exhausted

    def note_step(self, gained: int, *, strolled: bool, was_hard: bool) -> None:
        """A hard gesture already looks for faults, so it earns the strolls no step."""
        self._recent.append(gained)
        self._total += gained
        self._owed_steps += -1 if strolled else self.is_slack and not was_hard

    def owes(self, steps: int) -> bool:
        """While it is slack, strolls get up to every other step."""
        return self._owed_steps >= steps
