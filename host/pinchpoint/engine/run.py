"""One run from start to finish. However it ends, it leaves a complete run folder."""

import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import trio
from msgspec import UNSET

from pinchpoint.analysis.stored import stored_gesture_methods
from pinchpoint.apk import App
from pinchpoint.config import Config
from pinchpoint.coverage import Meter, OwnCode
from pinchpoint.devices import Hooks
from pinchpoint.engine.app_log import AppLog
from pinchpoint.engine.judge import Judge
from pinchpoint.engine.reach import Reach
from pinchpoint.engine.step_log import StepLog
from pinchpoint.engine.subject import gesture_map_for, start_activity
from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.explore import Allowance, Driver, Observer, Relevance, StepsSpent, TimeSpent
from pinchpoint.explore.avoid_rules import AvoidRules
from pinchpoint.explore.fencing import fenced
from pinchpoint.findings import Findings, triage
from pinchpoint.findings.retracing import check_mapping
from pinchpoint.gestures import Library
from pinchpoint.gestures.kinds import Kind, in_order
from pinchpoint.gestures.recordings import read_recordings
from pinchpoint.gestures.templates import templates_of
from pinchpoint.options import seconds_in
from pinchpoint.options.strategies import SCRIPT
from pinchpoint.oracles import Oracle
from pinchpoint.provisioning import Booted, provider_for
from pinchpoint.provisioning.interrupts import blocking, run_async, uninterrupted
from pinchpoint.report import write_report
from pinchpoint.runs import RunFolder, StopReason, Summary, read_known
from pinchpoint.runs.layouts import Layouts
from pinchpoint.runs.records import Activities, CoverageRecord
from pinchpoint.runs.screen_store import ScreenStore
from pinchpoint.runs.summary import exit_record, finding_record, limitation_record
from pinchpoint.runs.verdict import judged

log = logging.getLogger(__name__)

Walk = Callable[[Driver], Awaitable[None]]
AfterWalk = Callable[[Booted], Awaitable[None]]

# A step that is under way when the time is up may be the one that hangs the app.
_GRACE_S = 15
_LAST_WAITS_S = 45


class Run:
    def __init__(self, app: App, out: Path, config: Config, oracles: Sequence[Oracle] = ()) -> None:
        """Checks everything that the user can get wrong before the folder is made."""
        self._app = app
        self._config = config
        self._started = datetime.now(UTC).isoformat(timespec="seconds")
        self._seconds = dict.fromkeys(("prepare", "boot", "explore", "triage"), 0.0)
        self._stop_reason: StopReason = "error"
        self._error: str | None = None
        self.activity = start_activity(app, config.activity)
        RunFolder.check_unused(out)
        self._avoid_rules = AvoidRules(app, config)
        self._matched_rules: set[str] = set()
        self._devices = provider_for(app, config, config.directions.secrets())
        self.own_code = OwnCode(config.counting.own, config.counting.library)
        self._known = set() if config.known is None else read_known(Path(config.known))
        recorded = [] if config.gestures is None else read_recordings(Path(config.gestures))
        if config.mapping is not None:
            check_mapping(Path(config.mapping))
        with self._timed("prepare"):
            self.gesture_map = blocking(partial(gesture_map_for, app, config))
            library = Library(recorded + templates_of(app), paper=config.rules == "paper")
        self.folder = RunFolder(out, on_result=self._report)
        self.findings = Findings(
            app, self.activity, config.desktop, self._known, config.directions.secret_names, oracles
        )
        self.reach = Reach(self.gesture_map, self.own_code)
        self._relevance = Relevance(
            self.gesture_map, config.traits.offered, refine=config.refine, library=library
        )

    def execute(
        self,
        walk: Walk,
        *,
        observers: Sequence[Observer] = (),
        then: AfterWalk | None = None,
        monkey: Callable[[], dict[str, Any]] | None = None,
    ) -> Summary:
        """Lets `walk` drive the app, confirms what it found, and returns the summary.

        `then` is given the same device once the budget is spent. `monkey` tells what Monkey sent.
        """
        try:
            blocking(partial(self._go_through_phases, walk, observers, then))
        except KeyboardInterrupt:
            self._stop_reason = "interrupted"
        except PinchpointError as error:
            self._fail(str(error))
            if isinstance(error, InputError):
                raise
        except OSError as error:
            self._fail(f"{error}; check the free space in the temporary folder and the cache")
        finally:
            summary = uninterrupted(partial(self._complete_folder, monkey))
        return summary

    def coverage(self) -> dict[str, Any]:
        return self.reach.coverage(hooked=self._devices.hooks is not Hooks.OFF)

    def _go_through_phases(
        self, walk: Walk, observers: Sequence[Observer], then: AfterWalk | None
    ) -> None:
        self.folder.write_start(self._summary(), self._known)
        with self._timed("prepare"):
            self._devices.prepare()
        run_async(lambda: self._explore(walk, observers, then))
        findings = self.findings
        if findings.all() or findings.limitations:
            with self._timed("triage"):
                if findings.all() and seconds_in(self._config.budget.triage_time):
                    run_async(self._triage)
                if self._config.mapping is not None:
                    findings.retrace(Path(self._config.mapping))

    def _fail(self, error: str) -> None:
        self._stop_reason, self._error = "error", self._error or error

    async def _explore(
        self, walk: Walk, observers: Sequence[Observer], then: AfterWalk | None
    ) -> None:
        log.info("Starting the device: %s", self._config.device)
        started = time.monotonic()
        async with self._devices.with_hooks() as booted:
            self.reach.measure_with(self._meter(booted), booted.traced)
            self._seconds["boot"] = time.monotonic() - started
            self.folder.write_start(self._summary(), self._known)
            await self._observed(walk, observers, booted)
            if then is not None:
                await then(booted)
        if not self.reach.tally.states and not self.findings.of_app:
            raise PinchpointError(self._why_no_screen())

    async def _observed(self, walk: Walk, others: Sequence[Observer], booted: Booted) -> None:
        tally, traits = self.reach.tally, self._config.traits
        layouts = Layouts(self.gesture_map, tally, refine=self._config.refine)
        steps = StepLog(
            self.folder, tally, layouts, self.findings, self.reach.meter, len(self._app.activities)
        )
        app_log = AppLog(self.folder, tally)
        judge = Judge(self.findings, self.folder, booted.device)
        with closing(ScreenStore(self.folder, layouts, booted.device)) as screens, closing(steps):
            pictures = [] if traits.sends_its_own_steps else [screens]
            await self._drive(walk, [steps, app_log, judge, *pictures, *others], booted)
        if traits is not SCRIPT:  # A script may have wanted no more than one screen.
            judge.note_obstacles(self.reach.share_of_instructions())

    async def _drive(self, walk: Walk, observers: Sequence[Observer], booted: Booted) -> None:
        config, traits = self._config, self._config.traits
        log.info("Exploring with %s and %s hooks", config.strategy, self._devices.hooks)
        allowance = Allowance(config.budget, 0 if traits.sends_its_own_steps else _GRACE_S)
        driver = Driver(
            *(fenced(booted.device, config.directions), self.activity, self._relevance, observers),
            seed=config.seed,
            allowance=allowance,
            directions=config.directions,
            waits=traits.is_ours,
        )
        self._matched_rules = driver.offers.avoidance.matched
        with self._timed("explore"):
            with allowance.scope:
                self._stop_reason = await _until_spent(walk, driver)
            if allowance.scope.cancelled_caught:
                self._stop_reason = "time"
            elif not traits.sends_its_own_steps:
                with trio.move_on_after(_LAST_WAITS_S):
                    await driver.finish()

    async def _triage(self) -> None:
        with trio.move_on_after(seconds_in(self._config.budget.triage_time)):
            async with self._devices.without_hooks() as device:
                await triage(self.findings.all(), fenced(device, self._config.directions))

    def _meter(self, booted: Booted) -> Meter | None:
        if (probes := booted.probes) is None or probes.woven.probe_map is None:
            return None
        return Meter(probes.woven, probes.folder, stored_gesture_methods(self._app), self.own_code)

    def _why_no_screen(self) -> str:
        for each in self.findings.limitations.values():
            root = each.failure.causes[-1] if each.failure else None
            detail = f" ({root.exception}: {root.message[:120]})" if root else ""
            return f"the app did not start: {each.explanation}{detail}; summary.json has the stack"
        if self.findings.endings:
            return "the app ended its own process as it started; summary.json has the stack"
        if self._stop_reason == "time":
            return "the time ran out before the app showed a screen; give a longer --time"
        return f"{self.activity} closed without showing a screen; name another with --activity"

    def _complete_folder(self, monkey: Callable[[], dict[str, Any]] | None) -> Summary:
        try:
            for finding in self.findings.all():
                self.folder.write_finding(finding)
            for limitation in self.findings.limitations.values():
                self.folder.write_limitation(limitation)
            for ending in self.findings.endings.values():
                if not ending.exit.orderly:
                    self.folder.write_ending(ending)
            if self.reach.meter is not None:
                self.folder.write_coverage(self.reach.meter)
        except PinchpointError as error:
            self._fail(str(error))
        summary = self._summary()
        summary.monkey = monkey() if monkey else UNSET
        self.folder.write_summary(summary)
        return summary

    def _report(self) -> None:
        try:
            write_report(self.folder.path)
        except PinchpointError as error:
            if self._error is None:
                raise
            log.warning("No report was written: %s, then run pinchpoint report", error)

    def _summary(self) -> Summary:
        app, config, tally, findings = self._app, self._config, self.reach.tally, self.findings
        hooks, clean_start = self._devices.hooks, self._devices.clean_start
        summary = Summary(
            package=app.package,
            app_sha256=app.sha256,
            strategy=config.strategy,
            seed=config.seed,
            device=config.device,
            hooks=hooks.value,
            options=config.to_json(),
            started=self._started,
            notices=self._avoid_rules.notices(self._matched_rules),
            stop_reason=self._stop_reason,
            error=self._error,
            steps=tally.steps,
            new_steps=tally.new_steps,
            touches=tally.touches,
            states=len(tally.states),
            restarts=max(tally.launches - 1, 0),
            seconds={phase: round(spent, 2) for phase, spent in self._seconds.items()},
            activities=Activities(
                visited=sorted(tally.activities),
                not_reached=sorted(set(app.activities) - tally.activities),
                total=len(app.activities),
            ),
            gestures={kind.value: tally.gestures[kind] for kind in Kind},
            entered=_by_class(tally.entered),
            confirmed=_by_class(tally.confirmed),
            found_at_run_time=_by_class(self._relevance.added),
            handlers_not_reached=None if hooks is Hooks.OFF else self.reach.handlers_not_reached(),
            dropped_hits=tally.dropped_hits,
            dropped_views=tally.dropped_views,
            coverage=msgspec.convert(self.coverage(), CoverageRecord),
            findings=[finding_record(each, clean_start) for each in findings.of_app.values()],
            limitations=[limitation_record(each) for each in findings.limitations.values()],
            exits=[exit_record(each) for each in findings.endings.values()],
            glitches=[finding_record(each, clean_start) for each in findings.glitches.values()],
        )
        return judged(summary)

    @contextmanager
    def _timed(self, phase: str) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            self._seconds[phase] += time.monotonic() - started


async def _until_spent(walk: Walk, driver: Driver) -> StopReason:
    try:
        await walk(driver)
    except StepsSpent:
        return "steps"
    except TimeSpent:
        return "time"
    return "exhausted"


def _by_class(kinds: dict[str, set[Kind]]) -> dict[str, list[Kind]]:
    return {name: list(in_order(kinds[name])) for name in sorted(kinds)}
