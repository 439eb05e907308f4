"""The map of screens, as the data that the page's script draws."""

from collections import defaultdict
from typing import Any

from pinchpoint.explore import Touch
from pinchpoint.findings.words import action_in_words
from pinchpoint.report.marks import Marks
from pinchpoint.report.routes import Way, is_back, ways_in, ways_of
from pinchpoint.report.text import simple_name, visible, webp_url, within
from pinchpoint.report.titles import titles
from pinchpoint.runs.reading import StoredRun
from pinchpoint.runs.records import ScreenRecord


def screen_map(run: StoredRun) -> list[dict[str, Any]]:
    """Screens in the order in which they were met. They refer to each other by position."""
    activities: dict[str, str] = {}
    starts: dict[str, str | None] = {}
    failures: dict[str, set[str | None]] = defaultdict(set)
    for step in run.steps:
        activities.setdefault(step.state, step.activity)
        starts.setdefault(step.state, step.started_by)
        if step.next_state is not None:
            activities.setdefault(step.next_state, step.next_activity or "")
        failures[step.state].add(step.finding)
    for state, record in run.screens.items():
        activities.setdefault(state, record.activity)

    position = {state: number for number, state in enumerate(activities)}
    ways, marks = ways_of(run.steps), Marks(run)
    entrances = {state: way for state, way in ways_in(activities, ways).items() if way}
    parents = {state: way[-1].state for state, way in entrances.items()}
    names = titles(activities, parents, run.screens)
    return [
        {
            "name": visible(names[state]),
            "activity": visible(activity),
            "short": visible(within(run.summary.package, activity)),
            "parent": position[parents[state]] if state in parents else None,
            "via": _briefly(entrances[state]) if state in entrances else "start",
            "steps": _in_words(entrances[state])
            if state in entrances
            else [visible(starts.get(state) or "start the app")],
            "exits": [
                (position[to], ", ".join(_in_words(way)), is_back(way))
                for to, way in ways[state].items()
            ],
            "findings": [each.id for each in run.summary.findings if each.id in failures[state]],
            "picture": webp_url(run.picture(state)),
            **_layout(run.screens.get(state), marks),
        }
        for state, activity in activities.items()
    ]


def _in_words(way: Way) -> list[str]:
    return [visible(action_in_words(step.action)) for step in way]


def _briefly(way: Way) -> str:
    action = way[-1].action
    if not isinstance(action, Touch):
        return visible(action_in_words(action))
    view, other = (
        each.label or each.resource_id or simple_name(each.class_name)
        for each in (action.view, action.other or action.view)
    )
    return visible(action.gesture.in_words(view, other))


def _layout(record: ScreenRecord | None, marks: Marks) -> dict[str, Any]:
    if record is None:
        return {"size": None, "window": "", "widgets": [], "texts": [], "classes": []}
    marked = ((each, marks.of_widget(record.state, each)) for each in record.widgets)
    classes = {name for each in record.widgets for name in (each.view.class_name, *each.components)}
    return {
        "size": record.size,
        "window": visible(record.window),
        "widgets": [
            {
                "name": visible(str(widget.view)),
                "box": widget.box,
                "marks": [(mark.kind, mark.standing, visible(mark.reason)) for mark in found],
            }
            for widget, found in marked
            if found
        ],
        "texts": [(box, visible(text)) for box, text in record.texts],
        "classes": sorted(map(visible, classes)),
    }
