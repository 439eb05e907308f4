"""One run from start to finish. However it ends, it leaves a complete run folder."""

import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import trio
from msgspec.structs import replace

from pinchpoint.analysis import GestureMap, Rules
from pinchpoint.analysis.stored import stored_analysis, stored_gesture_methods
from pinchpoint.apk import App
from pinchpoint.commands.recorder import PicturingDriver, Recorder
from pinchpoint.config import Config
from pinchpoint.coverage import Meter, OwnCode
from pinchpoint.devices import Hooks
from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.explore import Driver, Relevance, StepsSpent, TimeSpent
from pinchpoint.explore.avoid_rules import AvoidRules
from pinchpoint.explore.fencing import fenced
from pinchpoint.findings import Findings, triage
from pinchpoint.findings.retracing import check_mapping
from pinchpoint.gestures import Library
from pinchpoint.gestures.recordings import read_recordings
from pinchpoint.gestures.templates import templates_of
from pinchpoint.options import seconds_in
from pinchpoint.provisioning import Booted, provider_for
from pinchpoint.provisioning.interrupts import blocking, run_async, uninterrupted
from pinchpoint.report import write_report
from pinchpoint.runs import RunFolder, Seconds, StopReason, read_known, summary_of

log = logging.getLogger(__name__)

Walk = Callable[[Driver], Awaitable[None]]
Sequel = Callable[[Booted], Awaitable[None]]

# A step that is under way when the time is up may be the one that hangs the app.
_GRACE_S = 15
_LAST_WAITS_S = 45


class Run:
    def __init__(self, app: App, out: Path, config: Config) -> None:
        """Checks everything that the user can get wrong before the folder is made."""
        self._app = app
        self._config = config
        self._started = datetime.now(UTC).isoformat(timespec="seconds")
        self._seconds = Seconds()
        self._stop_reason: StopReason = "error"
        self._error: str | None = None
        self.activity = _start_activity(app, config.activity)
        RunFolder.check_unused(out)
        self._avoid_rules = AvoidRules(app, config)
        self._matched_rules: set[str] = set()
        self._devices = provider_for(app, config, config.guidance.secrets())
        self.own_code = OwnCode(config.counting.own, config.counting.library)
        self._known = set() if config.known is None else read_known(Path(config.known))
        recorded = [] if config.gestures is None else read_recordings(Path(config.gestures))
        if config.mapping is not None:
            check_mapping(Path(config.mapping))
        with self._timed("prepare"):
            self.gesture_map = blocking(partial(_gesture_map, app, config))
            library = Library(recorded + templates_of(app), paper=config.rules == "paper")
        self.folder = RunFolder(out, on_result=self._report)
        findings = Findings(
            app, self.activity, config.desktop, self._known, config.guidance.secret_names
        )
        self.recorder = Recorder(
            *(self.folder, findings, self.gesture_map, self.own_code),
            activities=len(app.activities),
            refine=config.refine,
        )
        self._relevance = Relevance(
            self.gesture_map, config.strategy, refine=config.refine, library=library
        )

    def execute(self, walk: Walk, then: Sequel | None = None) -> dict[str, Any]:
        """Lets `walk` drive the app, confirms what it found, and returns the summary.

        `then` is given the same device once the budget is spent.
        """
        try:
            blocking(partial(self._go_through_phases, walk, then))
        except KeyboardInterrupt:
            self._stop_reason = "interrupted"
        except PinchpointError as error:
            self._fail(str(error))
            if isinstance(error, InputError):
                raise
        except OSError as error:
            self._fail(f"{error}; check the free space in the temporary folder and the cache")
        finally:
            summary = uninterrupted(self._complete_folder)
        return summary

    def _go_through_phases(self, walk: Walk, then: Sequel | None) -> None:
        self.folder.write_start(self._summary(), self._known)
        with self._timed("prepare"):
            self._devices.prepare()
        run_async(lambda: self._explore(walk, then))
        findings = self.recorder.findings
        if findings.of_app or findings.limitations:
            with self._timed("triage"):
                if findings.of_app and seconds_in(self._config.budget.triage_time):
                    run_async(self._triage)
                if self._config.mapping is not None:
                    findings.retrace(Path(self._config.mapping))

    def _fail(self, error: str) -> None:
        self._stop_reason, self._error = "error", self._error or error

    async def _explore(self, walk: Walk, then: Sequel | None) -> None:
        log.info("Starting the device: %s", self._config.device)
        started = time.monotonic()
        async with self._devices.with_hooks() as booted:
            with self.recorder.recording(booted.device, self._meter(booted), booted.traced):
                self._seconds.boot = time.monotonic() - started
                self.folder.write_start(self._summary(), self._known)
                await self._drive(walk, booted)
            if then is not None:
                await then(booted)
        if not self.recorder.tally.states and not self.recorder.findings.of_app:
            raise PinchpointError(self._why_no_screen())

    async def _drive(self, walk: Walk, booted: Booted) -> None:
        config = self._config
        log.info("Exploring with %s and %s hooks", config.strategy, self._devices.hooks)
        device = fenced(booted.device, config.guidance)
        driver = PicturingDriver(
            *(device, self.activity, self._relevance, self.recorder),
            seed=config.seed,
            max_steps=config.budget.max_steps,
            guidance=config.guidance,
            waits=not config.is_monkey and not config.is_script,
        )
        self._matched_rules = driver.offers.avoidance.matched
        # We hear of the steps of a phone's Monkey only when the screen has moved on.
        is_ours = config.strategy != "system-monkey"
        if is_ours:
            driver.album = self.recorder.album
        with self._timed("explore"):
            with self._clock(driver, _GRACE_S if is_ours else 0) as clock:
                self._stop_reason = await _until_spent(walk, driver)
            if clock.cancelled_caught:
                self._stop_reason = "time"
            elif is_ours:
                with trio.move_on_after(_LAST_WAITS_S):
                    await driver.finish()
        if not config.is_script:  # A script may have wanted no more than one screen.
            self.recorder.note_obstacles()

    def _clock(self, driver: Driver, grace_s: float) -> trio.CancelScope:
        """Runs out with the time, or once coverage has stood still for the plateau's length."""
        budget, plateau = (
            math.inf if each is None else seconds_in(each)
            for each in (self._config.budget.time, self._config.budget.plateau)
        )
        clock, end = trio.CancelScope(), trio.current_time() + budget

        def wind() -> None:
            driver.deadline = min(end, trio.current_time() + plateau)
            clock.deadline = driver.deadline + grace_s

        wind()
        self.recorder.on_gain = wind
        return clock

    async def _triage(self) -> None:
        with trio.move_on_after(seconds_in(self._config.budget.triage_time)):
            async with self._devices.without_hooks() as device:
                findings = self.recorder.findings.of_app.values()
                await triage(findings, fenced(device, self._config.guidance))

    def _meter(self, booted: Booted) -> Meter | None:
        if (probes := booted.probes) is None or probes.woven.probe_map is None:
            return None
        return Meter(probes.woven, probes.folder, stored_gesture_methods(self._app), self.own_code)

    def _why_no_screen(self) -> str:
        for each in self.recorder.findings.limitations.values():
            root = each.failure.causes[-1] if each.failure else None
            detail = f" ({root.exception}: {root.message[:120]})" if root else ""
            return f"the app did not start: {each.explanation}{detail}; summary.json has the stack"
        if self.recorder.findings.endings:
            return "the app ended its own process as it started; summary.json has the stack"
        if self._stop_reason == "time":
            return "the time ran out before the app showed a screen; give a longer --time"
        return f"{self.activity} closed without showing a screen; name another with --activity"

    def _complete_folder(self) -> dict[str, Any]:
        recorder = self.recorder
        try:
            for finding in recorder.findings.of_app.values():
                self.folder.write_finding(finding)
            for limitation in recorder.findings.limitations.values():
                self.folder.write_limitation(limitation)
            for ending in recorder.findings.endings.values():
                if not ending.exit.orderly:
                    self.folder.write_ending(ending)
            if recorder.meter is not None:
                self.folder.write_coverage(recorder.meter)
        except PinchpointError as error:
            self._fail(str(error))
        summary = self._summary()
        self.folder.write_summary(summary)
        return summary

    def _report(self) -> None:
        try:
            write_report(self.folder.path)
        except PinchpointError as error:
            if self._error is None:
                raise
            log.warning("No report was written: %s, then run pinchpoint report", error)

    def _summary(self) -> dict[str, Any]:
        recorder = self.recorder
        hooked = self._devices.hooks is not Hooks.OFF
        return summary_of(
            app=self._app,
            options=self._config,
            hooks=self._devices.hooks.value,
            stop_reason=self._stop_reason,
            error=self._error,
            seconds=self._seconds,
            tally=recorder.tally,
            found_at_run_time=self._relevance.added,
            coverage=recorder.coverage(hooked=hooked),
            findings=recorder.findings,
            clean_start=self._devices.clean_start,
            handlers_not_reached=recorder.handlers_not_reached() if hooked else None,
            started=self._started,
            notices=self._avoid_rules.notices(self._matched_rules),
        )

    @contextmanager
    def _timed(self, phase: str) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            spent = getattr(self._seconds, phase) + time.monotonic() - started
            setattr(self._seconds, phase, spent)


async def _until_spent(walk: Walk, driver: Driver) -> StopReason:
    try:
        await walk(driver)
    except StepsSpent:
        return "steps"
    except TimeSpent:
        return "time"
    return "exhausted"


def _start_activity(app: App, wanted: str | None) -> str:
    """A name may be given in full, from the package on (`.Main`), or by its last parts."""
    if wanted is None:
        if app.launcher is None:
            remedy = "name one with --activity" if app.activities else "give an app with a screen"
            raise InputError(f"{app.path} has no launcher activity; {remedy}")
        return app.launcher
    name = wanted.rpartition("/")[2]
    known = {*app.activities, app.launcher or ""} - {""}
    if exact := known & {name, app.package + name}:
        return min(exact)
    matches = sorted(each for each in known if each.endswith(f".{name.lstrip('.')}"))
    if len(matches) > 1:
        raise InputError(f"{wanted} could be {' or '.join(matches)}; give the full name")
    if not matches:
        example = f", such as {min(known)}" if known else ""
        raise InputError(f"{app.package} has no activity {wanted}; name one that it has{example}")
    return matches[0]


def _gesture_map(app: App, config: Config) -> GestureMap:
    if config.gesture_map is None:
        return stored_analysis(app, Rules(config.rules), config.overrides)
    loaded = GestureMap.load(Path(config.gesture_map))
    if loaded.package != app.package:
        raise InputError(
            f"{config.gesture_map} is for {loaded.package}, not {app.package}; give this app's map"
        )
    return replace(loaded, overrides=loaded.overrides + config.overrides)
