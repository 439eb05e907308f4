"""Turns what the driver reports into counts, findings and the run folder's files."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from pinchpoint.analysis import GestureMap
from pinchpoint.commands.status import Pulse, Status
from pinchpoint.coverage import Meter, OwnCode
from pinchpoint.devices import Device, Failure, Outcome
from pinchpoint.errors import DeviceError
from pinchpoint.explore import Driver, History, Performed, Purpose, State, Step, Tally
from pinchpoint.findings import Findings
from pinchpoint.findings.obstacles import Obstacles
from pinchpoint.findings.pictures import with_paths
from pinchpoint.runs import RunFolder
from pinchpoint.runs.album import Album
from pinchpoint.runs.layouts import Layouts

log = logging.getLogger(__name__)


class Recorder:
    def __init__(
        self,
        folder: RunFolder,
        findings: Findings,
        gesture_map: GestureMap,
        own_code: OwnCode,
        *,
        activities: int,
        refine: bool,
    ) -> None:
        self.findings = findings
        self.tally = Tally(gesture_map)
        self.meter: Meter | None = None
        self.on_new_state: Callable[[Sequence[Step]], None] | None = None
        self.on_gain: Callable[[], None] | None = None
        self._obstacles = Obstacles()
        self._device_name = ""
        self._folder = folder
        self._activities = activities
        self._layouts = Layouts(gesture_map, self.tally, refine=refine)
        self._traced: frozenset[str] = frozenset()
        self._own_handlers = {
            method
            for method in gesture_map.handler_methods
            if own_code(method.partition("(")[0].rpartition(".")[0])
        }

    @contextmanager
    def recording(
        self, device: Device, meter: Meter | None, traced: frozenset[str]
    ) -> Iterator[None]:
        self._device = device
        self._traced = traced
        self.meter = meter
        self._instructions = ((meter and meter.summary()["instruction"]) or {}).get("total", 0)
        self.album = Album(self._folder, self._layouts, device)
        self._pulse = Pulse()
        self._started = time.monotonic()
        try:
            yield
        finally:
            self._pulse.stop()
            self.album.close()
            if meter is not None:
                meter.poll()

    def launched(self, state: State | None) -> None:
        self.tally.add_launch(state)
        self._launched_into = state
        if self.meter is not None:
            self.meter.poll()  # Or the first step would get the credit for starting the app.

    def stepped(self, history: Sequence[Step]) -> bool:
        step = history[-1]
        if self.on_new_state and step.after and step.after.key not in self.tally.states:
            self.on_new_state(history)
        known_handlers = len(self.tally.methods)
        self.tally.add_step(step)
        self._layouts.learn(step.outcome.detectors)
        seconds = time.monotonic() - self._started
        covered = self.meter.poll() if self.meter else None
        failure = step.outcome.failure
        finding = self.findings.signature_of(failure).id if failure else None
        self._folder.append_step(self.tally.steps, seconds, step, covered, finding)
        self._pulse.beat(self._status(seconds, step, covered))
        new_probes = self.meter is not None and bool(self.meter.new_probes)
        gained = new_probes or len(self.tally.methods) > known_handlers
        if gained and self.on_gain:
            self.on_gain()
        return gained

    def _status(self, seconds: float, step: Step, covered: dict[str, int] | None) -> Status:
        total = self._instructions
        return Status(
            seconds=seconds,
            steps=self.tally.steps,
            screens=len(self.tally.states),
            activities=len(self.tally.activities),
            all_activities=self._activities,
            coverage=covered["instruction"] / total if covered and total else None,
            findings=len(self.findings.of_app),
            doing=f"{step.performed.action} in {step.performed.activity.rpartition('.')[2]}",
        )

    async def answered(self, outcome: Outcome, history: History) -> None:
        info = await self._device.describe()
        self._device_name = info.name
        state = history[-1].after if history else self._launched_into
        self._obstacles.see(state, outcome.gaps, leaves_views_blank=info.leaves_views_blank)
        if outcome.failure is not None:
            await self._failed(outcome.failure, history)
        elif outcome.exit is not None:
            self.findings.add_exit(outcome.exit, history, self._device_name)

    async def _failed(self, failure: Failure, history: History) -> None:
        if finding := self.findings.add(failure, history, self._device_name):
            signature = finding.replay.signature
            log.info("Found %s in %s", signature.exception, "".join(signature.frames[:1]))
            with suppress(DeviceError):  # The next launch replaces the device.
                png = await self._device.screenshot()
                finding.last_picture = with_paths(png, finding.last_timeline)
            self._folder.write_finding(finding)

    def device_failed(self, error: DeviceError) -> None:
        self.findings.add_device_failure(str(error), self._device_name)

    def note_obstacles(self) -> None:
        """Call it once the walk is over. A death that shut the way speaks for itself."""
        count = self.meter.summary()["instruction"] if self.meter else None
        share = count["covered"] / count["total"] if count and count["total"] else None
        named = {each.gap.rule for each in self.findings.limitations.values()}
        for gap in self._obstacles.in_the_way(share):
            if gap.rule not in named and self._obstacles.activity:
                self.findings.add_obstacle(gap, self._obstacles.activity, self._device_name)

    def handlers_not_reached(self) -> list[str]:
        return sorted(self._own_handlers - self.tally.methods)

    def coverage(self, *, hooked: bool) -> dict[str, Any]:
        """From the probes if there are any. Else the hooks can count the handlers themselves."""
        if self.meter is not None:
            return self.meter.summary()
        ran = self._own_handlers & self.tally.methods
        handlers = {"covered": len(ran), "total": len(self._own_handlers)} if hooked else None
        methods = {"covered": len(self._traced & self.tally.methods), "total": len(self._traced)}
        return {
            "source": "hooks" if hooked else None,
            **dict.fromkeys(("instruction", "branch", "class")),
            "method": methods if self._traced else None,
            "gesture_method": handlers,
        }


class PicturingDriver(Driver):
    """Shows the album every state that it passes through."""

    album: Album | None = None
    _loading = False

    async def restart(self, *, hurried: bool = False) -> None:
        self._loading = hurried
        await super().restart(hurried=hurried)
        await self._show()

    async def take(self, performed: Performed, purpose: Purpose = "explore") -> None:
        if purpose == "setup":  # These are taken before `restart` returns.
            await self._show()
        await super().take(performed, purpose)
        self._loading = performed.hurried
        await self._show()

    async def _show(self) -> None:
        if self.album is not None and self.state is not None:
            await self.album.look(self.state, settled=not self._loading)
