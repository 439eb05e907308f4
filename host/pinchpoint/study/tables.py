"""The tables that every study has."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from statistics import fmean

from pinchpoint.study.folder import StudyFolder
from pinchpoint.study.plan import Configuration, Measure
from pinchpoint.study.records import Record
from pinchpoint.study.results import MEASURE_NAMES, Figure, Results
from pinchpoint.study.statistics import RankTest, paired, spread, unpaired
from pinchpoint.study.table import Cell, P, Table

_SCOPES = {"own": "the app's own code", "apk": "the whole APK"}
_SPREAD = ("Mean", "SD", "95% from", "95% to")
_MEAN_OF_APPS, _ALL_APPS = "Mean of apps", "All apps"


def steps(record: Record) -> float:
    return float(record.summary["steps"])


def seconds(record: Record) -> float:
    return record.explored_s


def confirmed(record: Record) -> float:
    return float(len(_ids([record], "confirmed")))


def overview(results: Results) -> Table:
    figures: dict[str, Figure] = {
        **{_heading(each): results.coverage(each) for each in results.plan.measures},
        "Seconds": seconds,
        "Steps": steps,
    }
    means = [results.app_means(figure) for figure in figures.values()]
    rows: list[list[Cell]] = [
        [
            name,
            *(fmean(each[name].values()) if name in each else None for each in means),
            sum(len(_ids(results.good(app, name), "confirmed")) for app in results.apps),
        ]
        for name in results.configurations
    ]
    note = (
        "Means over the apps that every configuration completed. "
        f"Coverage is of {_SCOPES[results.plan.coverage]}. "
        "Bugs are the distinct confirmed findings of all seeds."
    )
    return Table("overview", "Overview", note, ["Configuration", *figures, "Bugs"], rows)


def by_configuration(results: Results, measure: Measure) -> Table:
    means = results.app_means(results.coverage(measure))
    baseline = results.plan.baseline
    rows: list[list[Cell]] = []
    for name, by_app in means.items():
        values = list(by_app.values())
        theirs = list(means[baseline].values()) if baseline in means and name != baseline else None
        test = paired(values, theirs) if theirs else None
        rows.append([name, len(values), *astuple(spread(values)), *_test_cells(test)])
    return Table(
        f"{measure}-by-configuration",
        f"{_heading(measure)} by configuration",
        "Over the apps that every configuration completed, with a bootstrap interval of the mean. "
        "The test is Wilcoxon's, paired by app, against the plan's baseline; its effect is the "
        "rank-biserial correlation.",
        ["Configuration", "Apps", *_SPREAD, f"p against {baseline}", "Effect"],
        rows,
    )


def by_app(results: Results, name: str, title: str, figure: Figure) -> Table:
    """Apps down and configurations across, as the paper prints them."""
    names = results.configurations
    rows: list[list[Cell]] = [
        [app, *(results.mean(app, each, figure) for each in names)] for app in results.apps
    ]
    means = results.app_means(figure)
    rows.append([_MEAN_OF_APPS, *(fmean(means[n].values()) if n in means else None for n in names)])
    return Table(f"{name}-by-app", f"{title} by app", "Means over seeds.", ["App", *names], rows)


def by_seed(results: Results, measure: Measure) -> Table:
    figure, baseline = results.coverage(measure), results.plan.baseline
    rows: list[list[Cell]] = []
    for app in results.apps:
        for name in results.configurations:
            if values := results.values(app, name, figure):
                theirs = results.values(app, baseline, figure) if name != baseline else []
                test = _test_cells(unpaired(values, theirs))
                rows.append([app, name, len(values), *astuple(spread(values)), *test])
    return Table(
        f"{measure}-over-seeds",
        f"{_heading(measure)} over seeds",
        "The test is Mann and Whitney's, against the plan's baseline on the same app. A12 is the "
        "chance that a run covers more than one of the baseline's.",
        ["App", "Configuration", "Runs", *_SPREAD, f"p against {baseline}", "A12"],
        rows,
        is_detail=True,
    )


def crashes(results: Results) -> Table:
    rows: list[list[Cell]] = []
    for name in results.configurations:
        cells = [records for app in results.apps if (records := results.good(app, name))]
        runs = [record for records in cells for record in records]
        rows.append(
            [
                *(name, len(runs), sum(bool(record.findings) for record in runs)),
                *(len(cells), sum(bool(_ids(records)) for records in cells)),
                *(sum(len(_ids(records, s)) for records in cells) for s in (None, "confirmed")),
            ]
        )
    header = ["Runs", "Runs that crashed", "Apps", "Apps that crashed", "Distinct", "Confirmed"]
    note = "Crashes and ANRs of the app in completed runs. Limitations of the device do not count."
    return Table("crashes", "Crashes", note, ["Configuration", *header], rows)


def findings(results: Results) -> Table:
    found = defaultdict(list)
    for run, record in results.finished:
        for each in record.findings:
            found[run.app, each["id"]].append((run, each))
    rows: list[list[Cell]] = []
    links = {}
    for (app, name), sightings in found.items():
        run, best = min(sightings, key=lambda sighting: sighting[1]["status"] != "confirmed")
        finders = Counter(run.configuration for run, _ in sightings)
        links[len(rows), 1] = f"{StudyFolder.place_of(run)}/findings/{name}/stack.txt"
        place = "".join(best["frames"][:1])
        rows.append([app, name, best["exception"], place, best["status"], tallied(finders)])
    header = ["App", "Finding", "Exception", "In", "Status", "Found by"]
    return Table("findings", "Findings", "One row for each root cause.", header, rows, links)


def validation(results: Results) -> Table:
    counted = ("confirmed", "refuted", "missed", "not_reached")
    sums: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for run, record in results.finished:
        for name, score in record.scores.items() if record.status == "ok" else ():
            for app in (run.app, _ALL_APPS):
                sums[run.configuration, name, app].update({k: int(score[k] or 0) for k in counted})

    def share(counts: Counter[str], wrong: str) -> P | None:
        judged = counts["confirmed"] + counts[wrong]
        return P(counts["confirmed"] / judged) if judged else None

    rows: list[list[Cell]] = [
        [*key, *(counts[k] for k in counted), share(counts, "refuted"), share(counts, "missed")]
        for key, counts in sorted(sums.items(), key=lambda e: (*e[0][:2], e[0][2] == _ALL_APPS))
    ]
    header = ["Confirmed", "Refuted", "Missed", "Not reached", "Precision", "Recall"]
    note = "Sums over seeds. Each run's validation.csv has the evidence for each claim."
    return Table("validation", "Claims", note, ["Configuration", "Map", "App", *header], rows)


def failures(results: Results) -> Table:
    failed = defaultdict(list)
    for run, record in results.finished:
        if record.status != "ok":
            failed[run.app, record.status, record.reason].append(run)
    rows: list[list[Cell]] = [[app, s, len(runs), why] for (app, s, why), runs in failed.items()]
    apps = Counter(status for _, status in {key[:2] for key in failed})
    note = f"Of {len(results.apps)} apps: " + ", ".join(f"{n} {s}" for s, n in sorted(apps.items()))
    header = ["App", "Status", "Runs", "Reason"]
    return Table("failures", "Runs that were not completed", note + ".", header, rows)


def set_up(results: Results) -> Table:
    rows: list[list[Cell]] = []
    for each in results.plan.configurations:
        records = [record for run, record in results.finished if run.configuration == each.name]
        ends = Counter(r.summary["stop_reason"] if r.status == "ok" else r.status for r in records)
        held = [record.seconds for record in records if record.seconds is not None]
        hours = fmean(held) * len(each.seeds) * 1000 / 3600 if held else None
        rows.append(
            [
                *(each.name, each.config.strategy, ", ".join(_options(each)), len(each.seeds)),
                *(tallied(ends), fmean(held) if held else None, hours),
            ]
        )
    header = ["Strategy", "Options", "Seeds", "Ended by", "Seconds a run", "Hours for 1,000 apps"]
    note = (
        "The options as they ran, with times in seconds. The last two columns are the time for "
        "which a device is held: preparing, booting, exploring and confirming."
    )
    return Table("set-up", "Set-up and cost", note, ["Configuration", *header], rows)


def tallied(counts: Counter[str]) -> str:
    return ", ".join(name if n == 1 else f"{name} ({n})" for name, n in counts.items())


def _options(configuration: Configuration) -> Iterator[str]:
    defaults = type(configuration.config)().to_json()
    for key, value in configuration.config.to_json().items():
        if key != "strategy" and value != defaults[key]:
            yield f"{key} {value:g}" if isinstance(value, float) else f"{key} {json.dumps(value)}"


def _heading(measure: Measure) -> str:
    return f"{MEASURE_NAMES[measure].capitalize()} %"


def _ids(records: Iterable[Record], status: str | None = None) -> set[str]:
    return {f["id"] for each in records for f in each.findings if status in (None, f["status"])}


def _test_cells(test: RankTest | None) -> list[Cell]:
    return [None, None] if test is None else [P(test.p), P(test.effect)]
