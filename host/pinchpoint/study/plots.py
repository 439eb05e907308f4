"""Coverage over time and by configuration, as SVG."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from pinchpoint.study.plan import Measure
from pinchpoint.study.records import Record
from pinchpoint.study.results import MEASURE_NAMES, Results
from pinchpoint.study.statistics import spread

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "pinchpoint",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_WIDTH_IN = 10
_COLUMNS = 3
_MAX_APPS = 23
_MOMENTS = 200
_COLOURS = 10
_MAX_LABEL = 36


@dataclass(frozen=True)
class Plot:
    name: str
    caption: str
    svg: str


def plots_of(results: Results, measure: Measure) -> Iterator[Plot]:
    what = f"{MEASURE_NAMES[measure].capitalize()} coverage"
    with matplotlib.rc_context(_STYLE):
        if figure := _by_configuration(results, measure):
            caption = f"{what}: the mean with its 95% interval, and a dot for each app."
            yield Plot(f"{measure}-by-configuration", caption, _svg(figure))
        if figure := _over_time(results, measure):
            caption = f"{what} of the app's own code over time. A dot marks where runs ended."
            yield Plot(f"{measure}-over-time", caption, _svg(figure))


def _by_configuration(results: Results, measure: Measure) -> Figure | None:
    means = results.app_means(results.coverage(measure))
    if not means:
        return None
    figure = Figure((_WIDTH_IN, 0.8 + 0.32 * len(means)), layout="constrained")
    axes = figure.subplots()
    for row, (name, by_app) in enumerate(means.items()):
        values = list(by_app.values())
        summary = spread(values)
        axes.barh(row, summary.mean, 0.7, color=_line(results, name)["color"], alpha=0.45)
        axes.plot(values, [row] * len(values), ".", color="#555", alpha=0.6)
        if summary.low is not None and summary.high is not None:
            axes.plot([summary.low, summary.high], [row, row], "|-", color="black")
    axes.set_yticks(range(len(means)), map(_label, means))
    axes.invert_yaxis()
    axes.set_xlabel("% covered")
    return figure


def _over_time(results: Results, measure: Measure) -> Figure | None:
    apps = results.app_means(lambda record: record.percent(measure) if record.gains else None)
    shared = list(next(iter(apps.values()), ()))
    if not shared:
        return None
    panels = [(f"Mean of {len(shared)} apps", shared)] if len(shared) > 1 else []
    panels += [(app, [app]) for app in shared[:_MAX_APPS]]
    columns = min(_COLUMNS, len(panels))
    rows = math.ceil(len(panels) / columns)
    legend_in = 0.25 * math.ceil(len(apps) / 6)
    figure = Figure((_WIDTH_IN, 0.5 + legend_in + 2.2 * rows), layout="constrained")
    for number, (title, chosen) in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, number)
        axes.set_title(_label(title))
        groups = {name: [results.good(app, name) for app in chosen] for name in apps}
        _draw_curves(axes, results, groups, measure)
    lines = [Line2D([], [], **_line(results, name)) for name in apps]
    figure.legend(lines, map(_label, apps), loc="outside upper center", ncols=6, frameon=False)
    figure.supxlabel("seconds of exploring", fontsize=9)
    figure.supylabel("% covered", fontsize=9)
    return figure


def _draw_curves(
    axes: Axes, results: Results, groups: dict[str, list[list[Record]]], measure: Measure
) -> None:
    for name, apps in groups.items():
        end = max(record.explored_s for records in apps for record in records)
        moments = np.linspace(0, end, _MOMENTS)
        curves = [
            np.mean([[record.percent_at(measure, at) for at in moments] for record in records], 0)
            for records in apps
        ]
        style = _line(results, name)
        axes.step(moments, np.mean(curves, 0), ".", where="post", markevery=[-1], **style)
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)


def _line(results: Results, configuration: str) -> dict[str, Any]:
    turn, colour = divmod(results.configurations.index(configuration), _COLOURS)
    return {"color": f"C{colour}", "linestyle": ("-", "--", ":")[turn % 3]}


def _label(name: str) -> str:
    """SVG cannot hold control characters, and a legend drops a name that starts with `_`."""
    text = "".join(char if char.isprintable() else " " for char in name[:_MAX_LABEL])
    return f" {text}" if text.startswith("_") else text


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    return text.getvalue()
