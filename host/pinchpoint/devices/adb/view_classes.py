"""Gives UiAutomator's views their real classes, from the activity's own `dumpsys` output.

The gesture map and replays name views by class, and accessibility knows only stock ones.
"""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from pinchpoint.devices.messages import Screen, View
from pinchpoint.gestures import Rect

_DECOR = "com.android.internal.policy.DecorView"
_MAX_CANDIDATES = 200
_VIEW = re.compile(
    r"([\w.$]+)\{\w+ V\S* \S+ (-?\d{1,6}),(-?\d{1,6})-(-?\d{1,6}),(-?\d{1,6})"
    r"(?: #\w+ \S+/([\w.]+))?"
)


@dataclass(eq=False)
class _Real:
    class_name: str
    frame: Rect
    """Within its parent, unscrolled and unclipped."""
    resource_id: str = ""
    children: list["_Real"] = field(default_factory=list)


def with_real_classes(screen: Screen, activity_dump: str) -> Screen:
    """The dump holds only the activity's own window, so a dialog is left as it is."""
    root = _hierarchy(activity_dump)
    if root is None or [window.kind for window in screen.windows] != ["activity"]:
        return screen
    (window,) = screen.windows
    reals: list[_Real | None] = []
    views: list[View] = []
    superclasses = {}
    for view in window.views:
        parent = reals[view.parent] if views else None
        real = _take(parent, view, window.views[view.parent].bounds) if parent else None
        reals.append(real if views else root)
        if (found := reals[-1]) is not None:
            if found.class_name != view.class_name:
                superclasses[found.class_name] = view.class_name
            views.append(replace(view, class_name=found.class_name))
        elif views[view.parent].virtual or "ComposeView" in views[view.parent].class_name:
            name = "node." + view.class_name.rpartition(".")[2]
            views.append(replace(view, class_name=name, virtual=True, opaque=False))
        else:
            views.append(view)
    return replace(
        screen, windows=(replace(window, views=tuple(views)),), superclasses=superclasses
    )


def _take(parent: _Real, view: View, around: Rect) -> _Real | None:
    """Accessibility orders children by place, so the nearest one with the same id is taken."""

    def distance(real: _Real) -> int:
        box, frame = view.bounds, real.frame
        left, top = box.left_px - around.left_px, box.top_px - around.top_px
        place = abs(frame.left_px - left) + abs(frame.top_px - top)
        return place + abs(frame.width - box.width) + abs(frame.height - box.height)

    alike = (c for c in parent.children[:_MAX_CANDIDATES] if c.resource_id == view.resource_id)
    if (nearest := min(alike, key=distance, default=None)) is not None:
        parent.children.remove(nearest)
    return nearest


def _hierarchy(dump: str) -> _Real | None:
    """Of several instances of an activity, the top one is printed last."""
    _, found, text = dump.rpartition("View Hierarchy:\n")
    lines = [(len(line) - len(line.lstrip()), line.lstrip()) for line in text.splitlines()]
    if not found or not lines:
        return None
    root = _Real(_DECOR, Rect(0, 0, 0, 0))
    path = [(lines[0][0], root)]
    for depth, line in lines[1:]:
        if depth <= lines[0][0]:
            break
        while path[-1][0] >= depth:
            path.pop()
        real = _Real("", Rect(0, 0, 0, 0))  # A hidden view, whose children are hidden too.
        if match := _VIEW.match(line):
            real = _Real(match[1], Rect(*map(int, match.group(2, 3, 4, 5))), match[6] or "")
            path[-1][1].children.append(real)
        path.append((depth, real))
    return root
