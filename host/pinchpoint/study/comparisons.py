"""The tables that a plan asks for with `[[compare]]`. They count the app's own code."""

from collections import Counter
from statistics import fmean

from pinchpoint.study.plan import Comparison, Measure
from pinchpoint.study.records import Record
from pinchpoint.study.results import MEASURE_NAMES, Results
from pinchpoint.study.statistics import paired
from pinchpoint.study.table import Cell, P, Table, shown
from pinchpoint.study.tables import steps, tallied

_MOST = 0.9
# Runs with one budget end a moment apart, and each must keep its last step.
_SLACK_S = 0.25


def comparison_table(results: Results, comparison: Comparison, number: int) -> Table:
    names = [comparison.configuration, comparison.baseline]
    names += [comparison.ceiling] if comparison.ceiling else []
    cells = {app: [results.good(app, name) for name in names] for app in results.apps}
    measured = {
        app: groups
        for app, groups in cells.items()
        if all(
            group and all(_is_measured(r, comparison.measure) for r in group) for group in groups
        )
    }
    build = _share_of_gain if comparison.ceiling else _at_equal_time
    return build(f"comparison-{number}", comparison, measured)


def _share_of_gain(name: str, comparison: Comparison, apps: dict[str, list[list[Record]]]) -> Table:
    measure = comparison.measure
    rows: list[list[Cell]] = []
    figures = []
    for app, (ours, base, ceiling) in apps.items():
        percents = [fmean(r.percent(measure) or 0 for r in each) for each in (base, ceiling, ours)]
        taken = [fmean(map(steps, each)) for each in (ceiling, ours)]
        figures.append([*percents, *taken])
        goal = percents[0] + _MOST * (percents[1] - percents[0])
        needed = [record.steps_to(measure, goal) for record in ours]
        reached = percents[1] > percents[0] and None not in needed
        to_goal = round(fmean(each or 0 for each in needed)) if reached else None
        rows.append([app, *_gain_cells(*figures[-1]), to_goal, _ends(ceiling), _ends(ours)])
    if figures:
        means = map(fmean, zip(*figures, strict=True))
        rows.append(["Mean of apps", *_gain_cells(*means), None, None, None])
    us, them = comparison.configuration, comparison.ceiling
    return Table(
        name,
        f"Gain in {MEASURE_NAMES[measure]} coverage, as a share of the ceiling's",
        "Gains are in points over the baseline. The last row's shares are ratios of the means. "
        "Where the ceiling was cut short, its gain and its steps are both understated.",
        [
            *("App", f"{comparison.baseline} %", f"{them} %", f"{us} %"),
            *(f"{them} gain", f"{us} gain", "Share of gain %"),
            *(f"{them} steps", f"{us} steps", "Share of steps %", f"Steps to {_MOST:.0%} of gain"),
            *(f"{them} ended by", f"{us} ended by"),
        ],
        rows,
    )


def _gain_cells(
    base: float, ceiling: float, ours: float, ceiling_steps: float, our_steps: float
) -> list[Cell]:
    return [
        *(base, ceiling, ours, ceiling - base, ours - base, _share(ours - base, ceiling - base)),
        *(round(ceiling_steps), round(our_steps), _share(our_steps, ceiling_steps)),
    ]


def _at_equal_time(name: str, comparison: Comparison, apps: dict[str, list[list[Record]]]) -> Table:
    measure = comparison.measure
    rows: list[list[Cell]] = []
    ours, theirs = [], []
    for app, groups in apps.items():
        runs = [record for group in groups for record in group]
        cut_short = [r.explored_s for r in runs if r.summary["stop_reason"] != "exhausted"]
        moment = min(cut_short, default=max(record.explored_s for record in runs))
        until = moment + _SLACK_S
        mine, other = (fmean(r.percent_at(measure, until) for r in group) for group in groups)
        ours.append(mine)
        theirs.append(other)
        ahead = comparison.configuration if mine > other else comparison.baseline
        rows.append([app, moment, other, mine, mine - other, "tie" if mine == other else ahead])
    note = (
        "Each app is read at the moment when the first of its runs was cut short. A run with "
        "nothing left to try keeps what it had."
    )
    if ours:
        wins = f"{sum(a > b for a, b in zip(ours, theirs, strict=True))} of {len(ours)}"
        lead = fmean(ours) - fmean(theirs)
        verdict = f"{comparison.configuration} on {wins}"
        rows.append(["Mean of apps", None, fmean(theirs), fmean(ours), lead, verdict])
    if test := paired(ours, theirs):
        note += f" Wilcoxon's p is {shown(P(test.p))}, and the effect {test.effect:.2f}."
    return Table(
        name,
        f"{MEASURE_NAMES[measure].capitalize()} coverage at equal time",
        note,
        [
            "App",
            "Seconds",
            f"{comparison.baseline} %",
            f"{comparison.configuration} %",
            "Lead",
            "Ahead",
        ],
        rows,
    )


def _is_measured(record: Record, measure: Measure) -> bool:
    return bool(record.gains) and record.percent(measure) is not None


def _share(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole > 0 else None


def _ends(records: list[Record]) -> str:
    return tallied(Counter(record.summary["stop_reason"] for record in records))
