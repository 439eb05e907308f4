"""The phase of a run in which strategies drive the app, with the observers that its jobs share."""

import dataclasses
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

import trio

from pinchpoint.config import Config
from pinchpoint.devices import Ability, Device
from pinchpoint.engine.app_log import AppLog
from pinchpoint.engine.judge import Judge
from pinchpoint.engine.reach import Reach
from pinchpoint.engine.step_log import StepLog
from pinchpoint.engine.trace_log import TraceLog
from pinchpoint.errors import InputError
from pinchpoint.explore import Allowance, Driver, Observer, Offers, Start, StepsSpent, TimeSpent
from pinchpoint.explore.fencing import fenced
from pinchpoint.explore.history import Checkpoint
from pinchpoint.findings import Findings
from pinchpoint.options.strategies import SCRIPT
from pinchpoint.provisioning import Booted
from pinchpoint.runs import RunFolder, StopReason
from pinchpoint.runs.layouts import Layouts
from pinchpoint.runs.screen_store import ScreenStore

Walk = Callable[[Driver], Awaitable[None]]

# A step that is under way when the time is up may be the one that hangs the app.
_GRACE_S = 15
_LAST_WAITS_S = 45


class Exploration:
    """Its budget runs from when it is made."""

    def __init__(
        self,
        config: Config,
        start: Start,
        offers: Offers,
        *,
        folder: RunFolder,
        findings: Findings,
        reach: Reach,
        layouts: Layouts,
        traces: TraceLog,
        activities: int,
        others: Sequence[Observer],
    ) -> None:
        self._config = config
        self._start = start
        self._offers = offers
        self._reach = reach
        self._traces = traces
        self._devices: dict[int, Device] = {}
        self._checkpoints: dict[Path | int, dict[int, Checkpoint]] = {}
        self._probe_folders: dict[int, Path] = {}
        self._steps = StepLog(
            folder, reach.tally, layouts, findings, reach.meter, activities, self._probe_folders
        )
        self._judge = Judge(findings, folder, self._devices)
        self._screens = ScreenStore(folder, layouts, self._devices)
        is_deaf = config.traits.sends_its_own_steps
        pictures = [] if is_deaf else [self._screens]
        self._observers = [
            self._steps,
            AppLog(folder, reach.tally),
            traces,
            self._judge,
            *pictures,
            *others,
        ]
        self._allowance = Allowance(config.budget, 0 if is_deaf else _GRACE_S)
        self.started = time.monotonic()
        self.stop_reason: StopReason = "exhausted"

    async def drive(self, job: int, booted: Booted, walk: Walk) -> None:
        config = self._config
        booted = dataclasses.replace(booted, device=self._traces.listen_to(job, booted))
        await self._enrol(job, booted)
        driver = Driver(
            *(fenced(booted.device, config.directions), self._start, self._offers, self._observers),
            seed=config.seed,
            allowance=self._allowance,
            waits=config.traits.is_ours,
            job=job,
            saved=self._checkpoints.setdefault(booted.peers or job, {}),
        )
        try:
            with self._allowance.scope() as scope:
                await self._until_spent(walk, driver)
            if scope.cancelled_caught:
                self.stop_reason = "time"
            elif not config.traits.sends_its_own_steps:
                with trio.move_on_after(_LAST_WAITS_S):
                    await driver.finish()
        finally:
            self._steps.poll(job)

    def note_obstacles(self) -> None:
        """Call it once every job is over."""
        if self._config.traits is not SCRIPT:  # A script may have wanted no more than one screen.
            self._judge.note_obstacles(self._reach.share_of_instructions())

    def close(self) -> None:
        self._steps.close()
        self._screens.close()

    async def _enrol(self, job: int, booted: Booted) -> None:
        info, meter = await booted.device.describe(), self._reach.meter
        if self._start.intent is not None and Ability.INTENTS not in info.abilities:
            raise InputError(
                f"{info.name} takes no intents; leave out --link and --extra, "
                "or leave out --attach, or upgrade its server"
            )
        if meter is not None:
            if booted.probes is None or not meter.fits(booted.probes.woven):
                raise InputError("the devices count coverage in different ways; give --hooks woven")
            self._probe_folders[job] = booted.probes.folder
        self._devices[job] = booted.device

    async def _until_spent(self, walk: Walk, driver: Driver) -> None:
        try:
            await walk(driver)
        except StepsSpent:
            self.stop_reason = "steps"
        except TimeSpent:
            self.stop_reason = "time"
