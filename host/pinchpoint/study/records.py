"""What is known of one finished run, good or bad. It is stored as `run.json` in its folder."""

from bisect import bisect_right
from typing import Any, Literal

from msgspec import Struct

RECORD_FILE = "run.json"

Status = Literal["ok", "unreadable", "not_woven", "not_launched", "error", "timeout", "lost"]


class Gain(Struct, frozen=True, array_like=True):
    """A step after which more of the app's own code was covered."""

    step: int
    seconds: float
    covered: dict[str, int]


class Record(Struct, frozen=True, kw_only=True):
    format: int = 1
    status: Status
    reason: str = ""
    fingerprint: str = ""
    """Of the app, the options and the files that they name."""
    worker: str = ""
    seconds: float | None = None
    """For which the run held its device."""
    summary: dict[str, Any] = {}
    """The parts of `summary.json` that tables need."""
    gains: tuple[Gain, ...] = ()
    scores: dict[str, dict[str, int | float | None]] = {}
    """Of a run of `validate`: for each map, as in `validation.json`."""

    def counter(self, measure: str, scope: str = "own") -> dict[str, int] | None:
        coverage = self.summary.get("coverage", {})
        counters = coverage if scope == "own" else coverage.get(scope) or {}
        counter: dict[str, int] | None = counters.get(measure)
        return counter

    def percent(self, measure: str, scope: str = "own") -> float | None:
        """None if it was not measured, or the app has no such code."""
        counter = self.counter(measure, scope)
        return 100 * counter["covered"] / counter["total"] if counter and counter["total"] else None

    def percent_at(self, measure: str, seconds: float) -> float:
        done = bisect_right(self.gains, seconds, key=lambda gain: gain.seconds)
        return self._percent_after(self.gains[done - 1], measure) if done else 0

    def steps_to(self, measure: str, percent: float) -> int | None:
        reached = (g.step for g in self.gains if self._percent_after(g, measure) >= percent - 1e-9)
        return next(reached, None)

    @property
    def explored_s(self) -> float:
        return float(self.summary["seconds"]["explore"])

    @property
    def findings(self) -> list[dict[str, Any]]:
        return list(self.summary.get("findings", ()))

    def _percent_after(self, gain: Gain, measure: str) -> float:
        counter = self.counter(measure)
        return 100 * gain.covered[measure] / counter["total"] if counter and counter["total"] else 0
