"""One run from start to finish. However it ends, it leaves a complete run folder."""

import dataclasses
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import trio
from msgspec import UNSET

from pinchpoint.analysis import GestureMap
from pinchpoint.apk import App
from pinchpoint.config import Config
from pinchpoint.coverage import Meter, OwnCode
from pinchpoint.coverage.hits import keep_clearable
from pinchpoint.devices import Hooks
from pinchpoint.engine.exploration import Exploration, Walk
from pinchpoint.engine.groundwork import Groundwork
from pinchpoint.engine.head_start import HeadStart
from pinchpoint.engine.jobs import at_once, providers_for
from pinchpoint.engine.reach import Reach
from pinchpoint.engine.start import start_of
from pinchpoint.engine.trace_log import TraceLog
from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.explore import Observer, Offers, Relevance
from pinchpoint.explore.avoid_rules import AvoidRules
from pinchpoint.explore.fencing import fenced
from pinchpoint.findings import Findings, triage
from pinchpoint.findings.retracing import check_mapping
from pinchpoint.gestures import Library
from pinchpoint.gestures.kinds import Kind, in_order
from pinchpoint.gestures.recordings import read_recordings
from pinchpoint.gestures.templates import templates_of
from pinchpoint.options import seconds_in
from pinchpoint.oracles import Oracle, built_in_glitches
from pinchpoint.provisioning import Booted
from pinchpoint.provisioning.interrupts import blocking, run_async, uninterrupted
from pinchpoint.provisioning.protocol import PreparesAhead
from pinchpoint.provisioning.source_names import SourceNames
from pinchpoint.runs import RunFolder, StopReason, Summary, read_known
from pinchpoint.runs.layouts import Layouts
from pinchpoint.runs.records import Activities, CoverageRecord
from pinchpoint.runs.summary import exit_record, finding_record, limitation_record, rule_record
from pinchpoint.runs.verdict import judged

log = logging.getLogger(__name__)

AfterWalk = Callable[[Booted], Awaitable[None]]


class Run:
    def __init__(
        self,
        app: App,
        out: Path,
        config: Config,
        oracles: Sequence[Oracle] = (),
        *,
        analyses_later: bool = False,
    ) -> None:
        """Checks everything that the user can get wrong before the folder is made.

        With `analyses_later` the analysis waits for `execute`, and may go on in the boot. Until
        the walk begins, the gesture map and all that goes by it are then only stand-ins.
        """
        self._app = app
        self._config = config
        self._oracles = (*oracles, *(() if config.rules == "paper" else built_in_glitches()))
        self._started = datetime.now(UTC).isoformat(timespec="seconds")
        self._seconds = dict.fromkeys(("prepare", "boot", "explore", "triage"), 0.0)
        self._stop_reason: StopReason = "error"
        self._error: str | None = None
        self.start = start_of(app, config)
        RunFolder.check_unused(out)
        self._avoid_rules = AvoidRules(app, config)
        self._providers = providers_for(app, config, config.directions.secrets())
        self._devices = self._providers[0]
        counting = config.counting
        OwnCode(counting.own, counting.library)  # Refuses a bad pattern before the long work.
        self._known = set() if config.known is None else read_known(Path(config.known))
        recorded = [] if config.gestures is None else read_recordings(Path(config.gestures))
        if config.mapping is not None:
            check_mapping(Path(config.mapping))
        self._library = Library(recorded + templates_of(app), paper=config.rules == "paper")
        self.groundwork = Groundwork(app, config)
        if analyses_later and config.gesture_map is None:
            self._go_by(GestureMap(package=app.package, components=()))
        else:
            with self._timed("prepare"):
                self._go_by(blocking(self.groundwork.gesture_map))
        self.folder = RunFolder(out, on_result=self._report)
        self._preparing = ExitStack()
        self._traces: TraceLog | None = None

    def execute(
        self,
        walk: Walk,
        *,
        observers: Sequence[Observer] = (),
        then: AfterWalk | None = None,
        monkey: Callable[[], dict[str, Any]] | None = None,
    ) -> Summary:
        """Lets `walk` drive the app on each device, confirms what it found, and sums that up.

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
            uninterrupted(self._preparing.close)
            summary = uninterrupted(partial(self._complete_folder, monkey))
        return summary

    def coverage(self) -> dict[str, Any]:
        return self.reach.coverage(hooked=self._devices.hooks is not Hooks.OFF)

    def _go_by(self, gesture_map: GestureMap) -> None:
        config, libraries = self._config, gesture_map.libraries
        self.gesture_map = gesture_map
        self.own_code = OwnCode(config.counting.own, config.counting.library, libraries)
        if libraries.ownership.basis != "names":
            log.info("Own code: %s", libraries.ownership)
        secrets = config.directions.secret_names
        self.findings = Findings(
            self._app, self.start, config.desktop, self._known, secrets, self._oracles, libraries
        )
        self.reach = Reach(gesture_map, self.own_code)
        self._relevance = Relevance(
            gesture_map, config.traits.offered, refine=config.refine, library=self._library
        )
        self._offers = Offers(self._relevance, config.directions)

    def _go_through_phases(
        self, walk: Walk, observers: Sequence[Observer], then: AfterWalk | None
    ) -> None:
        self.folder.write_start(self._summary(), self._known)
        with self._timed("prepare"):
            for each in dict.fromkeys(self._providers):
                if isinstance(each, PreparesAhead):
                    self._preparing.callback(each.stop_preparing)
                    each.begin_preparing()
                else:
                    self.groundwork.gesture_map()  # An app that defeats it is not worth sending.
                each.prepare()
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
        groundwork = self.groundwork.begin()
        exploration: Exploration | None = None
        booting = {job: trio.CancelScope() for job in range(len(self._providers))}

        async def work(job: int) -> None:
            nonlocal exploration
            with booting[job]:
                async with self._providers[job].with_hooks() as booted:
                    if not groundwork.is_done and booted.script is None:
                        booted = await self._launched(booted)
                    if (gesture_map := await groundwork.wait()) is not self.gesture_map:
                        self._go_by(gesture_map)
                    booting.pop(job)
                    if then is not None and booted.probes is not None:
                        keep_clearable(booted.probes.folder)
                    if exploration is None:
                        exploration = self._begin(booted, observers, time.monotonic() - started)
                        opened.callback(exploration.close)
                    with self._timed("explore", since=exploration.started):
                        await exploration.drive(job, booted, walk)
                    self._stop_reason = exploration.stop_reason
                    for too_late in booting.values():
                        too_late.cancel()
                    if then is not None:
                        exploration.close()
                        await then(booted)

        with ExitStack() as opened:
            await at_once(partial(work, job) for job in list(booting))
        if exploration is not None:
            exploration.note_obstacles()
        if not self.reach.tally.states and not self.findings.of_app:
            raise PinchpointError(self._why_no_screen())

    async def _launched(self, booted: Booted) -> Booted:
        """A phone's app would not wait for the analysis, and Monkey picks its own first screen."""
        is_desktop = isinstance(self._devices, PreparesAhead)
        if not is_desktop or self._config.traits.walk not in ("guided", "depth first"):
            return booted
        await (device := HeadStart(booted.device)).begin(self.start)
        return dataclasses.replace(booted, device=device)

    def _begin(self, first: Booted, observers: Sequence[Observer], boot_s: float) -> Exploration:
        config = self._config
        self.reach.measure_with(self._meter(first), first.traced)
        self._seconds["boot"] = boot_s
        self.folder.write_ownership(self.gesture_map.libraries)
        self.folder.write_start(self._summary(), self._known)
        log.info("Exploring with %s and %s hooks", config.strategy, self._devices.hooks)
        mapping = config.mapping if config.tracing.trace else None
        names = SourceNames.read(self._app, mapping) if mapping else None
        self._traces = TraceLog(self.folder, self.reach.tally, config.tracing, names)
        return Exploration(
            *(config, self.start, self._offers),
            folder=self.folder,
            findings=self.findings,
            reach=self.reach,
            layouts=Layouts(self.gesture_map, self.reach.tally, refine=config.refine),
            traces=self._traces,
            activities=len(self._app.activities),
            others=observers,
        )

    async def _triage(self) -> None:
        """Each device takes its share of the findings."""
        findings = sorted(self.findings.all(), key=lambda each: each.known)
        providers = self._providers[: len(findings)]

        async def work(job: int) -> None:
            async with providers[job].without_hooks() as device:
                share = findings[job :: len(providers)]
                await triage(share, fenced(device, self._config.directions))

        with trio.move_on_after(seconds_in(self._config.budget.triage_time)):
            await at_once(partial(work, job) for job in range(len(providers)))

    def _meter(self, booted: Booted) -> Meter | None:
        if (probes := booted.probes) is None or probes.woven.probe_map is None:
            return None
        return Meter(probes.woven, probes.folder, self.groundwork.gesture_methods(), self.own_code)

    def _why_no_screen(self) -> str:
        for each in self.findings.limitations.values():
            root = each.failure.causes[-1] if each.failure else None
            detail = f" ({root.exception}: {root.message[:120]})" if root else ""
            return f"the app did not start: {each.explanation}{detail}; summary.json has the stack"
        if self.findings.endings:
            return "the app ended its own process as it started; summary.json has the stack"
        if self._stop_reason == "time":
            return "the time ran out before the app showed a screen; give a longer --time"
        return (
            f"{self.start.activity} closed without showing a screen; name another with --activity"
        )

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
        # Its templates are slow to load, and the first gesture should not wait for them.
        from pinchpoint.report import write_report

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
            app=str(app.path.resolve()),
            app_sha256=app.sha256,
            strategy=config.strategy,
            seed=config.seed,
            device=config.device,
            hooks=hooks.value,
            options=config.to_json(),
            started=self._started,
            notices=self._avoid_rules.notices(self._offers.avoidance.matched)
            + (self._traces.notices() if self._traces else []),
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
            rules=[rule_record(each) for each in findings.rule_checks.tallies],
        )
        return judged(summary)

    @contextmanager
    def _timed(self, phase: str, since: float | None = None) -> Iterator[None]:
        """Adds the block's time to the phase's. With `since`, the phase has lasted from then."""
        started = time.monotonic() - self._seconds[phase] if since is None else since
        try:
            yield
        finally:
            self._seconds[phase] = time.monotonic() - started


def _by_class(kinds: dict[str, set[Kind]]) -> dict[str, list[Kind]]:
    return {name: list(in_order(kinds[name])) for name in sorted(kinds)}
