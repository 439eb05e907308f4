"""The map of screens, as the data that the page's script draws."""

from collections import defaultdict, deque
from typing import Any

from pinchpoint.explore import Press, Touch
from pinchpoint.report.marks import Marks
from pinchpoint.report.text import simple_name, visible, webp_url, within
from pinchpoint.runs.reading import StoredRun
from pinchpoint.runs.records import ScreenRecord, StepRecord

_Ways = dict[str, dict[str, StepRecord]]
"""By state, the first step to each other state."""


def screen_map(run: StoredRun) -> list[dict[str, Any]]:
    """Screens in the order in which they were met. They refer to each other by position."""
    activities: dict[str, str] = {}
    ways: _Ways = defaultdict(dict)
    failures: dict[str, set[str | None]] = defaultdict(set)
    for step in run.steps:
        activities.setdefault(step.state, step.activity)
        if step.next_state not in (None, step.state):
            activities.setdefault(step.next_state, step.next_activity or "")
            ways[step.state].setdefault(step.next_state, step)
        failures[step.state].add(step.finding)
    for state, record in run.screens.items():
        activities.setdefault(state, record.activity)

    position = {state: number for number, state in enumerate(activities)}
    ways_in, marks = _tree(list(activities), ways), Marks(run)
    return [
        {
            "name": visible(simple_name(activity)),
            "activity": visible(within(run.summary.package, activity)),
            "parent": position[way.state] if (way := ways_in[state]) else None,
            "via": _briefly(way) if way else "start",
            "exits": [(position[to], visible(str(s.action))) for to, s in ways[state].items()],
            "findings": [each.id for each in run.summary.findings if each.id in failures[state]],
            "picture": webp_url(run.picture(state)),
            **_layout(run.screens.get(state), marks),
        }
        for state, activity in activities.items()
    ]


def _tree(states: list[str], ways: _Ways) -> dict[str, StepRecord | None]:
    """For each state, the last step of a shortest way to it that does without Back if it can."""
    any_way: dict[str, StepRecord] = {}
    ways_in: dict[str, StepRecord | None] = {}
    for root in states:
        if root not in ways_in:
            ways_in[root] = any_way.get(root)
            queue = deque([root])
            while queue:
                for state, step in ways[queue.popleft()].items():
                    any_way.setdefault(state, step)
                    if state not in ways_in and step.action != Press("back"):
                        ways_in[state] = step
                        queue.append(state)
    return ways_in


def _briefly(step: StepRecord) -> str:
    action = step.action
    if not isinstance(action, Touch):
        return visible(str(action))
    view = action.view
    name = view.label or view.resource_id or simple_name(view.class_name)
    return visible(f"{action.gesture.kind.replace('_', ' ')} {name}")


def _layout(record: ScreenRecord | None, marks: Marks) -> dict[str, Any]:
    if record is None:
        return {"size": None, "window": "", "widgets": [], "texts": []}
    marked = ((each, marks.of_widget(record.activity, each)) for each in record.widgets)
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
    }
