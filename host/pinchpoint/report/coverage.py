"""Coverage over time and by class."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pinchpoint.gestures.kinds import Kind, in_order
from pinchpoint.report.marks import marks_by_component
from pinchpoint.report.text import visible, within
from pinchpoint.runs.reading import StoredRun

UNITS = {"instruction": "Instructions", "method": "Methods", "gesture_method": "Gesture methods"}

_GRID = 1000
_TICKS = 4
_TIME_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)


class Chart(NamedTuple):
    """Lines are drawn in a square of 1000 units; ticks and failures are placed by percentage."""

    title: str
    lines: dict[str, str]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    failures: list[float]


def charts(run: StoredRun) -> list[Chart]:
    steps = run.steps
    if not steps:
        return []
    shares = {
        label: [100 * (each.coverage or {}).get(unit, 0) / counter.total for each in steps]
        for unit, label in UNITS.items()
        if (counter := getattr(run.summary.coverage, unit)) and counter.total and steps[0].coverage
    }
    states: set[str | None] = {None}
    activities: set[str | None] = {None}
    reached: dict[str, list[float]] = {"Screens": [], "Activities": []}
    for step in steps:
        states |= {step.state, step.next_state}
        activities |= {step.activity, step.next_activity}
        reached["Screens"].append(len(states) - 1)
        reached["Activities"].append(len(activities) - 1)
    wanted = [("The app's own code", shares, "%"), ("Reached", reached, "")]
    return [_chart(run, title, series, unit) for title, series, unit in wanted if series]


def _chart(run: StoredRun, title: str, series: dict[str, list[float]], unit: str) -> Chart:
    times = [each.seconds for each in run.steps]
    end = max(*times, 1)
    highest = max(1, *map(max, series.values()))
    y_step = 25 if unit and 80 < highest <= 100 else _round_step(highest / _TICKS)
    top = y_step * math.ceil(highest / y_step)
    hours = 3600 * math.ceil(end / 3600 / _TICKS)
    x_step = next((each for each in _TIME_STEPS_S if end / each <= _TICKS + 1), hours)
    found = {None, *(each.id for each in run.summary.findings)}
    failed = (each.seconds for each in run.steps if each.failure and each.finding in found)
    return Chart(
        title=title,
        lines={label: _stairs(times, values, end, top) for label, values in series.items()},
        x_ticks=[(100 * at / end, duration(at)) for at in range(0, int(end) + 1, x_step)],
        y_ticks=[(100 - 100 * at / top, f"{at:,}{unit}") for at in range(0, top + 1, y_step)],
        failures=sorted({round(100 * at / end, 1) for at in failed}),
    )


def _round_step(least: float) -> int:
    magnitude = 10 ** max(math.floor(math.log10(least)), 0)
    return int(next(each * magnitude for each in (1, 2, 5, 10) if each * magnitude >= least))


def _stairs(times: Sequence[float], values: Sequence[float], end: float, top: float) -> str:
    heights = {
        round(_GRID * at / end): round(_GRID * (1 - value / top))
        for at, value in zip(times, values, strict=True)
    }
    last = round(_GRID * (1 - values[0] / top))
    path = [f"M0 {last}"]
    for x, y in heights.items():
        path += [f"H{x}V{y}"] * (y != last)
        last = y
    return "".join([*path, f"H{_GRID}"])


def duration(seconds: float) -> str:
    hours, rest = divmod(round(seconds), 3600)
    parts = zip((hours, *divmod(rest, 60)), ("h", "min", "s"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 s"


def class_counts(run: StoredRun) -> dict[str, list[int]]:
    """For a class with those nested in it: covered and total instructions, then methods."""
    rows: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
    for name, counters in run.class_coverage().items():
        row = rows[_outermost(name)]
        for column, unit in ((0, "instruction"), (2, "method")):
            if counter := counters.get(unit):
                row[column] += counter.covered
                row[column + 1] += counter.total
    return rows


def class_rows(run: StoredRun) -> list[tuple[str, list[int], str, list[Kind]]]:
    """Each class's short name, counts, full name and gestures."""
    kinds: dict[str, set[Kind]] = defaultdict(set)
    for name, marks in marks_by_component(run).items():
        kinds[_outermost(name)] |= {each.kind for each in marks if each.standing != "refuted"}
    return [
        (visible(within(run.summary.package, name)), row, visible(name), in_order(kinds[name]))
        for name, row in class_counts(run).items()
    ]


def _outermost(class_name: str) -> str:
    return class_name.partition("$")[0] or class_name
