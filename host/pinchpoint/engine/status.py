"""How a run is going. It travels as the `status` of a record on the `pinchpoint.status` logger."""

import logging
import time
from typing import NamedTuple

log = logging.getLogger("pinchpoint.status")

_HEARTBEAT_EVERY_S = 60


class Status(NamedTuple):
    seconds: float
    steps: int
    screens: int
    activities: int
    all_activities: int
    coverage: float | None
    """The share of the app's own instructions."""
    findings: int
    doing: str

    def __str__(self) -> str:
        coverage = "" if self.coverage is None else f", {self.coverage:.0%} covered"
        return (
            f"{self.seconds:4.0f} s: {self.steps} steps, {self.screens} states, "
            f"{self.activities} activities{coverage}, {self.findings} findings"
        )


class Pulse:
    """Logs a status as information once a minute, and between those for a live view to show."""

    def __init__(self) -> None:
        self._last_heartbeat = time.monotonic()

    def beat(self, status: Status) -> None:
        level = logging.DEBUG
        if time.monotonic() - self._last_heartbeat >= _HEARTBEAT_EVERY_S:
            level, self._last_heartbeat = logging.INFO, time.monotonic()
        log.log(level, "%s", status, extra={"status": status})

    def stop(self) -> None:
        log.debug("Exploring has ended", extra={"status": None})
