"""The finished runs of a plan, by app and configuration."""

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean
from typing import Any, get_args

from pinchpoint.study.folder import StudyFolder
from pinchpoint.study.plan import Measure, Plan, PlannedRun
from pinchpoint.study.records import Record

Figure = Callable[[Record], float | None]

MEASURE_NAMES: dict[Measure, str] = {each: each.replace("_", "-") for each in get_args(Measure)}
_COUNTS = ("stop_reason", "steps", "states", "activities", "restarts")


class Results:
    def __init__(self, plan: Plan, finished: list[tuple[PlannedRun, Record]]) -> None:
        self.plan = plan
        self.apps = list(plan.apps)
        self.configurations = [each.name for each in plan.configurations]
        order = {name: number for number, name in enumerate(self.configurations)}
        self.finished = sorted(
            finished, key=lambda f: (f[0].app, order[f[0].configuration], f[0].config.seed)
        )
        self._good: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for run, record in self.finished:
            if record.status == "ok":
                self._good[run.app, run.configuration].append(record)

    def good(self, app: str, configuration: str) -> list[Record]:
        return self._good[app, configuration]

    def values(self, app: str, configuration: str, figure: Figure) -> list[float]:
        return [v for v in map(figure, self.good(app, configuration)) if v is not None]

    def mean(self, app: str, configuration: str, figure: Figure) -> float | None:
        values = self.values(app, configuration, figure)
        return fmean(values) if values else None

    def coverage(self, measure: Measure) -> Figure:
        return lambda record: record.percent(measure, self.plan.coverage)

    def app_means(self, figure: Figure) -> dict[str, dict[str, float]]:
        """By configuration and app. An app that one of them lacks is left out of all."""
        means = {
            name: {app: m for app in self.apps if (m := self.mean(app, name, figure)) is not None}
            for name in self.configurations
        }
        means = {name: by_app for name, by_app in means.items() if by_app}
        shared = [app for app in self.apps if all(app in by_app for by_app in means.values())]
        return {name: {app: means[name][app] for app in shared} for name in means if shared}

    def rows(self) -> list[dict[str, Any]]:
        """`results.csv`."""
        return [_row(run, record) for run, record in self.finished]


def _row(run: PlannedRun, record: Record) -> dict[str, Any]:
    summary = record.summary
    row = {
        "app": run.app,
        "strategy": run.config.strategy,
        "seed": run.config.seed,
        "status": record.status,
        "configuration": run.configuration,
        "reason": record.reason,
        "package": summary.get("package"),
        "hooks": summary.get("hooks"),
        **{key: summary.get(key) for key in _COUNTS},
        "explore_seconds": record.explored_s if summary else None,
        "total_seconds": record.seconds,
        "findings": len(record.findings) if summary else None,
        "confirmed": sum(f["status"] == "confirmed" for f in record.findings) if summary else None,
    }
    for scope, prefix in (("own", ""), ("apk", "apk_")):
        for measure in MEASURE_NAMES:
            counter, percent = record.counter(measure, scope) or {}, record.percent(measure, scope)
            row[f"{prefix}{measure}_covered"] = counter.get("covered")
            row[f"{prefix}{measure}_total"] = counter.get("total")
            row[f"{prefix}{measure}_percent"] = None if percent is None else round(percent, 3)
    return row | {"worker": record.worker, "folder": StudyFolder.place_of(run)}
