"""The `validate` command as a function."""

import logging
import math
from contextlib import suppress
from pathlib import Path
from typing import Any

import trio

from pinchpoint.analysis import Component, GestureMap, Rules
from pinchpoint.analysis.stored import stored_analysis
from pinchpoint.apk import App
from pinchpoint.apk.exported import exported_activities
from pinchpoint.apk.program import Program
from pinchpoint.config import Config, load_config
from pinchpoint.engine.run import Run
from pinchpoint.engine.strategies import campaign_for
from pinchpoint.errors import DeviceError, InputError, PinchpointError
from pinchpoint.explore import Driver, Relevance, Start, explore_depth_first, state_of
from pinchpoint.gestures import Library
from pinchpoint.gestures.recordings import read_recordings
from pinchpoint.gestures.templates import templates_of
from pinchpoint.options import seconds_in
from pinchpoint.provisioning import Booted, open_target
from pinchpoint.runs import Summary
from pinchpoint.study.table import as_csv
from pinchpoint.validation import (
    COLUMNS,
    CodeWatch,
    Laboratory,
    Probing,
    Rig,
    Scores,
    Scout,
    Subjects,
    Verdicts,
)

log = logging.getLogger(__name__)

_TABLE = "validation.csv"
_DEFAULT_STEPS = 500
# Of `--time`: by when exploring ends, and by when starting each activity does.
_EXPLORING_SHARE, _FINDING_SHARE = 0.3, 0.5


def validate(
    app: str | Path, out: str | Path, *, config: str | Path | None = None, **options: Any
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Tests the gesture map against the running app, and writes a run folder to `out`.

    Takes the options of `explore`. `max_steps` is for finding the components, and `time` for
    finding and testing them. Returns the folder's `validation.json` and its `summary.json`.
    """
    chosen = load_config(None if config is None else Path(config)).overridden(options)
    check_options(chosen)
    report, summary = execute_validation(open_target(app, chosen), Path(out), chosen)
    return report, summary.to_json()


def check_options(config: Config) -> None:
    if config.hooks == "off":
        raise InputError("validate needs hooks; leave them switched on")
    if config.phone.attach:
        raise InputError("validate needs clean starts, which --attach does not use; leave it out")
    if config.avoid_views or config.avoid_activities:
        raise InputError(
            "validate tries every gesture in every activity, so it cannot obey `avoid_views` or "
            "`avoid_activities`; give it a config without them"
        )
    if (config.jobs or len(config.devices)) > 1:
        raise InputError("validate uses one device; name one, and give it no `jobs`")


def execute_validation(app: App, out: Path, config: Config) -> tuple[dict[str, Any], Summary]:
    return _Validation(app, out, config).execute()


class _Validation:
    def __init__(self, app: App, out: Path, config: Config) -> None:
        budget = config.budget
        self._seconds = math.inf if budget.time is None else seconds_in(budget.time)
        changes: dict[str, Any] = {
            "strategy": config.strategy if config.traits.is_ours else "guided"
        }
        changes["lifecycle"] = False  # Turning and leaving the app finds no components.
        if budget.time is not None:
            changes["time"] = max(round(self._seconds * _EXPLORING_SHARE, 3), 0.001)
        elif budget.max_steps is None:
            changes["max_steps"] = _DEFAULT_STEPS
        self._app, self._config = app, config.overridden(changes)
        self._run = run = Run(app, out, self._config)
        self._tested = config.rules if config.gesture_map is None else "given"
        maps: dict[str, GestureMap] = {self._tested: run.gesture_map}
        for rules in Rules:
            if rules not in maps:
                maps[rules.value] = stored_analysis(app, rules, mapping=config.mapping)
        self._program = Program(app)
        self._scores = Scores(maps, self._is_own)
        self._subjects = Subjects(list(maps.values()), self._is_own, run.own_code)
        self._scout = Scout(self._subjects, self._program, lambda: run.reach.meter)
        self._verdicts: Verdicts = {}
        self._started = 0.0

    def execute(self) -> tuple[dict[str, Any], Summary]:
        run, config = self._run, self._config
        is_guided = config.traits.walk == "guided"
        explore = campaign_for(self._app, run, config) if is_guided else explore_depth_first

        async def walk(driver: Driver) -> None:
            self._started = trio.current_time()
            await explore(driver)

        summary = run.execute(walk, observers=[self._scout], then=self._experiment)
        report = self._scores.report(self._verdicts, self._tested)
        run.folder.write_validation(report, self._scores.corrected(self._verdicts, self._tested))
        rows = ([row[key] for key in COLUMNS] for row in report["results"])
        table = run.folder.path / _TABLE
        try:
            table.write_text(as_csv(COLUMNS, rows), encoding="utf-8", errors="replace", newline="")
        except OSError as error:
            raise PinchpointError(
                f"cannot write {table}: {error.strerror}; free some space"
            ) from error
        return report, summary

    def _is_own(self, component: Component) -> bool:
        """R8 may have moved the app's code into a library's class, which the map knows."""
        verdict = self._run.own_code.verdict(component.name)
        return not component.library if verdict is None else verdict

    async def _experiment(self, booted: Booted) -> None:
        with trio.move_on_at(self._started + self._seconds) as limit:
            await self._look_at_each_activity(booted)
            laboratory = await self._laboratory(booted)
            self._verdicts = laboratory.verdicts
            await laboratory.test()
        if limit.cancelled_caught:
            log.warning("The time ran out before all was tested; give a longer --time")

    async def _look_at_each_activity(self, booted: Booted) -> None:
        """An intent is the shortest way to an activity. A crash there may be for lack of extras."""
        config = self._config
        activities = self._app.activities if config.activity is None and not config.link else ()
        for number, activity in enumerate(activities):
            if trio.current_time() > self._started + self._seconds * _FINDING_SHARE:
                return
            if number % 50 == 0:
                log.info("Looking for components: %d of %d activities", number, len(activities))
            with suppress(DeviceError, InputError):
                if state := state_of((await booted.device.launch(activity)).screen):
                    self._scout.see_launch(Start(activity), state)

    async def _laboratory(self, booted: Booted) -> Laboratory:
        run, config, app = self._run, self._config, self._app
        probes, meter = booted.probes, run.reach.meter
        probing = None
        if probes is not None and probes.woven.probe_map is not None and meter is not None:
            probing = Probing(probes.woven.probe_map, probes.folder, meter)
        else:
            log.warning("Without probes, no claim on hand-written touch code can be refuted")
        code = CodeWatch(self._program, probing, run.own_code, self._subjects.lambda_classes)
        info, exported = await booted.device.describe(), exported_activities(app)
        open_to_intents = {name for each in exported for name in (each.name, each.activity)}
        known = self._subjects, self._scout.ways, self._scout.callbacks
        rig = Rig(booted.device, info, code, *known, open_to_intents)
        recorded = [] if config.gestures is None else read_recordings(Path(config.gestures))
        library = Library(recorded + templates_of(app))
        bare_map = GestureMap(package=app.package, components=())
        return Laboratory(
            *(rig, self._scores.claimed(), Relevance(bare_map, refine=False, library=library)),
            seed=config.seed,
            on_failure=lambda error: run.findings.add_device_failure(str(error), config.device),
        )
