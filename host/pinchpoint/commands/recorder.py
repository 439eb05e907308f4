"""Turns what the driver reports into counts, findings and the run folder's files."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from pinchpoint.analysis import GestureMap
from pinchpoint.coverage import Meter, OwnCode
from pinchpoint.devices import Device, Failure
from pinchpoint.errors import DeviceError
from pinchpoint.explore import History, State, Step, Tally
from pinchpoint.findings import Findings
from pinchpoint.findings.pictures import with_paths
from pinchpoint.runs import RunFolder

log = logging.getLogger(__name__)

_PROGRESS_EVERY_S = 10


class Recorder:
    def __init__(
        self, folder: RunFolder, findings: Findings, gesture_map: GestureMap, own_code: OwnCode
    ) -> None:
        self.findings = findings
        self.tally = Tally(gesture_map)
        self.meter: Meter | None = None
        self.on_new_state: Callable[[Sequence[Step]], None] | None = None
        self.on_gain: Callable[[], None] | None = None
        self._folder = folder
        self._traced: frozenset[str] = frozenset()
        self._own_handlers = {
            method
            for method in gesture_map.handler_methods
            if own_code(method.partition("(")[0].rpartition(".")[0])
        }

    def begin(self, device: Device, meter: Meter | None, traced: frozenset[str]) -> None:
        self._device = device
        self._traced = traced
        self.meter = meter
        self._started = self._last_progress = time.monotonic()

    def launched(self, state: State | None) -> None:
        self.tally.add_launch(state)
        if self.meter is not None:
            self.meter.poll()  # Or the first step would get the credit for starting the app.

    def stepped(self, history: Sequence[Step]) -> bool:
        step = history[-1]
        if self.on_new_state and step.after and step.after.key not in self.tally.states:
            self.on_new_state(history)
        known_handlers = len(self.tally.methods)
        self.tally.add_step(step)
        now = time.monotonic()
        covered = self.meter.poll() if self.meter else None
        self._folder.append_step(self.tally.steps, now - self._started, step, covered)
        if now - self._last_progress >= _PROGRESS_EVERY_S:
            self._last_progress = now
            log.info(
                "%4.0f s: %d steps, %d states, %d activities, %d findings",
                *(now - self._started, self.tally.steps, len(self.tally.states)),
                *(len(self.tally.activities), len(self.findings.of_app)),
            )
        new_probes = self.meter is not None and bool(self.meter.new_probes)
        gained = new_probes or len(self.tally.methods) > known_handlers
        if gained and self.on_gain:
            self.on_gain()
        return gained

    async def failed(self, failure: Failure, history: History) -> None:
        device = (await self._device.describe()).name
        if finding := self.findings.add(failure, history, device):
            signature = finding.replay.signature
            log.info("Found %s in %s", signature.exception, "".join(signature.frames[:1]))
            with suppress(DeviceError):  # The next launch replaces the device.
                png = await self._device.screenshot()
                finding.last_picture = with_paths(png, finding.last_timeline)
            self._folder.write_finding(finding)

    def device_failed(self, error: DeviceError) -> None:
        self.findings.add_limitation("device-failure", str(error))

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
