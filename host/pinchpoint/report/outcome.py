"""What the top of the page says: when the run was, how far it got, and why it has its verdict."""

from dataclasses import dataclass
from datetime import UTC, datetime

from pinchpoint.runs.records import ExitRecord, LimitationRecord, Summary
from pinchpoint.runs.summary import stopped_because


@dataclass(frozen=True)
class Outcome:
    summary: Summary

    @property
    def date(self) -> str:
        """Empty for a folder that has none."""
        try:
            started = datetime.fromisoformat(self.summary.started or "")
            in_utc = started.astimezone(UTC) if started.tzinfo else started
        except (ValueError, OverflowError):
            return ""
        return f"{in_utc:%Y-%m-%d %H:%M} UTC"

    @property
    def to_fix(self) -> list[str]:
        """The reasons begin with one for each finding that fails the run."""
        return self.summary.verdict_reasons[: len(self.summary.failing)]

    @property
    def untested(self) -> list[str]:
        return self.summary.verdict_reasons[len(self.summary.failing) :]

    @property
    def accepted(self) -> int:
        summary = self.summary
        listed = (summary.findings, summary.glitches, summary.limitations, summary.exits)
        return sum(each.known for records in listed for each in records)

    @property
    def limitations(self) -> list[LimitationRecord]:
        """The one that shut the way most often comes first."""
        return sorted(self.summary.limitations, key=lambda each: (each.known, -each.occurrences))

    @property
    def exits(self) -> list[ExitRecord]:
        return sorted(self.summary.exits, key=lambda each: each.known or each.orderly)

    @property
    def is_limited(self) -> bool:
        return any(not each.known for each in self.summary.limitations)

    @property
    def has_unexplained_exit(self) -> bool:
        return any(not (each.known or each.orderly) for each in self.summary.exits)

    @property
    def stopped_because(self) -> str:
        summary = self.summary
        words = stopped_because(summary.stop_reason, summary.strategy)
        ran_out = words == stopped_because("exhausted", "")
        # There was more to try, behind whatever shut the way.
        return "it could get no further" if ran_out and self.untested else words
