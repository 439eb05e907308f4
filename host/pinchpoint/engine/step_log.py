"""The observer that counts steps and coverage, and writes each step to the run folder."""

import time
from collections.abc import Mapping
from pathlib import Path

from pinchpoint.coverage import Meter
from pinchpoint.coverage.hits import promise_never_to_clear
from pinchpoint.engine.status import Pulse, Status
from pinchpoint.explore import Moment, Observer, Step, Tally
from pinchpoint.findings import Findings
from pinchpoint.runs import RunFolder
from pinchpoint.runs.layouts import Layouts


class StepLog(Observer):
    def __init__(
        self,
        folder: RunFolder,
        tally: Tally,
        layouts: Layouts,
        findings: Findings,
        meter: Meter | None,
        activities: int,
        probe_folders: Mapping[int, Path],
    ) -> None:
        """`probe_folders` are by job."""
        self._probe_folders = probe_folders
        self._folder = folder
        self._tally = tally
        self._layouts = layouts
        self._findings = findings
        self._meter = meter
        self._activities = activities
        self._instructions = ((meter and meter.summary()["instruction"]) or {}).get("total", 0)
        self._pulse = Pulse()
        self._started = time.monotonic()

    async def see(self, moment: Moment) -> int:
        if moment.kind == "launch":
            self._tally.add_launch(moment.state)
            if self._meter:
                promise_never_to_clear(self._probe_folders[moment.job])
            self.poll(moment.job)  # Or the first step would get the credit for starting the app.
        if moment.kind != "step":
            return 0
        step, known = moment.history[-1], self._known_code()
        self._tally.add_step(step)
        self._layouts.learn(step.outcome.detectors)
        seconds, covered = time.monotonic() - self._started, self.poll(moment.job)
        finding = self._findings.id_of(moment.history.scene)
        start = moment.history.start if len(moment.history) == 1 else None
        number = self._tally.steps
        self._folder.append_step(number, seconds, step, covered, finding, moment.job, start)
        self._pulse.beat(self._status(seconds, step, covered))
        return self._known_code() - known

    def close(self) -> None:
        self._pulse.stop()

    def poll(self, job: int) -> dict[str, int] | None:
        return self._meter.poll(self._probe_folders[job]) if self._meter else None

    def _known_code(self) -> int:
        """Not that of libraries, whose paths vary with hash codes even under one seed."""
        return (self._meter.progress if self._meter else 0) + len(self._tally.methods)

    def _status(self, seconds: float, step: Step, covered: dict[str, int] | None) -> Status:
        total = self._instructions
        return Status(
            seconds=seconds,
            steps=self._tally.steps,
            screens=len(self._tally.states),
            activities=len(self._tally.activities),
            all_activities=self._activities,
            coverage=covered["instruction"] / total if covered and total else None,
            findings=len(self._findings.of_app),
            doing=f"{step.performed.action} in {step.performed.activity.rpartition('.')[2]}",
        )
