"""The `validate` command as a function."""

import logging
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from pinchpoint.analysis import GestureMap, Rules
from pinchpoint.analysis.stored import stored_analysis
from pinchpoint.apk import App
from pinchpoint.config import Config, load_config
from pinchpoint.engine.run import Run
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.explore import (
    Moment,
    Observer,
    Relevance,
    explore_depth_first,
    state_of,
    without_detours,
)
from pinchpoint.options.declaration import flag_name
from pinchpoint.provisioning import Booted, open_target
from pinchpoint.validation import (
    CodeWatch,
    Laboratory,
    Subjects,
    Verdicts,
    refined_map,
    validation_report,
)

log = logging.getLogger(__name__)

_DEFAULT_STEPS = 500


def validate(
    app: str | Path, out: str | Path, *, config: str | Path | None = None, **options: Any
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Tests the gesture map against the running app, and writes a run folder to `out`.

    Takes the options of `explore`; the budget is for finding the components, not for testing them.
    Returns the folder's `validation.json` and its `summary.json`.
    """
    chosen = load_config(None if config is None else Path(config)).overridden(options)
    if chosen.hooks == "off" or not chosen.counting.probes:
        raise InputError("validate needs hooks and probes; leave both switched on")
    if needless := chosen.phone.changed().keys() - {"reset_app"}:
        raise InputError(
            f"validate needs a woven copy of the app, which {flag_name(min(needless))} "
            "does not use; leave it out"
        )
    if chosen.avoid_views or chosen.avoid_activities:
        raise InputError(
            "validate tries every gesture in every activity, so it cannot obey `avoid_views` or "
            "`avoid_activities`; give it a config without them"
        )
    if chosen.budget.max_steps is None and chosen.budget.time is None:
        chosen = chosen.overridden({"max_steps": _DEFAULT_STEPS})
    if chosen.link or chosen.extra or chosen.jobs:
        raise InputError(
            "validate takes no `link`, `extra` or `jobs`; give it a config without them"
        )
    if chosen.traits.walk == "guided":
        chosen = chosen.overridden({"strategy": "dfs-rg"})
    opened = open_target(app, chosen)
    return _Validation(opened, Run(opened, Path(out), chosen), chosen).execute()


class _Validation(Observer):
    def __init__(self, app: App, run: Run, config: Config) -> None:
        self._app = app
        self._run = run
        self._config = config
        self._tested = config.rules if config.gesture_map is None else "given"
        self._maps: dict[str, GestureMap] = {self._tested: run.gesture_map}
        for rules in Rules:
            if rules not in self._maps:
                self._maps[rules.value] = stored_analysis(app, rules)
        self._subjects = Subjects(list(self._maps.values()), run.own_code)
        self._seen: set[str] = set()
        self._verdicts: Verdicts = defaultdict(list)

    def execute(self) -> tuple[dict[str, Any], dict[str, Any]]:
        run = self._run
        summary = run.execute(explore_depth_first, observers=[self], then=self._experiment)
        report = validation_report(self._verdicts, self._maps, self._tested, run.own_code)
        corrected = refined_map(self._verdicts, run.gesture_map, run.own_code)
        run.folder.write_validation(report, corrected)
        return report, summary.to_json()

    async def see(self, moment: Moment) -> bool:
        if (state := moment.state) is not None and state.key not in self._seen:
            self._seen.add(state.key)
            if moment.kind == "step":
                self._subjects.notice(
                    state, self._run.start.activity, without_detours(moment.history)
                )
        return False

    async def _experiment(self, booted: Booted) -> None:
        await self._look_at_each_activity(booted)
        run = self._run
        probes, meter = booted.probes, run.reach.meter
        if probes is None or probes.woven.probe_map is None or meter is None:
            raise InputError("validate needs probes; on a phone, give it --hooks woven")
        code = CodeWatch(probes.woven.probe_map, probes.folder, meter, run.own_code)
        bare_map = GestureMap(package=self._app.package, components=())
        stock = Relevance(bare_map, refine=False)
        laboratory = Laboratory(booted.device, code, stock, self._config.seed)
        subjects = self._subjects.all()
        for number, subject in enumerate(subjects, 1):
            log.info("Testing %s (%d of %d)", subject.component, number, len(subjects))
            try:
                self._verdicts[subject.component].append(await laboratory.examine(subject))
            except DeviceError as error:
                run.findings.add_device_failure(str(error), self._config.device)

    async def _look_at_each_activity(self, booted: Booted) -> None:
        """An intent is the shortest way to an activity. A crash there may be for lack of extras."""
        others = self._app.activities if self._config.activity is None else ()
        activities = list(dict.fromkeys([self._run.start.activity, *others]))
        for number, activity in enumerate(activities):
            if number % 50 == 0:
                log.info("Looking for components: %d of %d activities", number, len(activities))
            with suppress(DeviceError, InputError):
                if state := state_of((await booted.device.launch(activity)).screen):
                    self._subjects.notice(state, activity, ())
