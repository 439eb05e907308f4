"""Finds a stored step's view on another screen size, or in a later build."""

import re

from msgspec.structs import replace

from pinchpoint.devices import Device, Outcome
from pinchpoint.devices.masking import MASK
from pinchpoint.explore.actions import Performed, Touch, Type
from pinchpoint.explore.widgets import ViewRef, Widget, find, widgets_of
from pinchpoint.gestures import Gesture, timeline_for
from pinchpoint.gestures.kinds import Kind

_MAX_SCROLLS = 30
# A view that is taller than the screen looks the same for a while.
_STILL_SCROLLS = 4
_MAX_SCROLLERS = 3
_MAX_MASKS = 3


async def seek(step: Performed, device: Device, outcome: Outcome) -> tuple[Performed, Outcome]:
    """Scrolls until the view shows. Failing that, the step is given the view's likely successor."""
    action = step.action
    if not isinstance(action, Touch | Type):
        return step, outcome
    first_sight = widgets_of(outcome.screen)
    if find(action.view, first_sight) is not None:
        return step, outcome
    if renamed := _successor(action.view, first_sight):
        return replace(step, action=replace(action, view=renamed.ref)), outcome
    touch = (await device.describe()).touch
    for scroller, direction in _ways_to_scroll(first_sight):
        swipe = timeline_for(Gesture(Kind.SCROLL, direction), scroller.view.bounds, touch, 0)
        unchanged = 0
        for _ in range(_MAX_SCROLLS):
            before, outcome = outcome, await device.perform(swipe)
            if not outcome.screen.windows or find(action.view, widgets_of(outcome.screen)):
                return step, outcome
            unchanged = unchanged + 1 if outcome.screen == before.screen else 0
            if unchanged == _STILL_SCROLLS:
                break
    return step, outcome


def _successor(ref: ViewRef, widgets: list[Widget]) -> Widget | None:
    """The only view with its id, or with its label. Rows share an id, so they never match by it."""
    outside_lists = [w for w in widgets if not any(each.is_list for each in w.ancestors())]
    for matches in (
        [w for w in outside_lists if w.ref.resource_id == ref.resource_id != ""],
        [w for w in widgets if w.ref.label == ref.label != ""],
        [w for w in widgets if w.ref.class_name == ref.class_name and _was_masked(w, ref.label)],
    ):
        if len(matches) == 1:
            return matches[0]
    return None


def _was_masked(widget: Widget, label: str) -> bool:
    """Whether the label is this view's, with text masked that is not masked in this run."""
    parts = label.split(MASK)
    if not 1 < len(parts) <= _MAX_MASKS + 1 or not any(parts):
        return False
    return re.fullmatch(".+".join(map(re.escape, parts)), widget.shown_label, re.S) is not None


def _ways_to_scroll(widgets: list[Widget]) -> list[tuple[Widget, str]]:
    """Lists and scroll views come before pagers, whose other pages are other screens."""
    upright = [(w, way) for w in widgets if w.view.scrolls_vertically for way in ("up", "down")]
    sideways = [
        (w, way) for w in widgets if w.view.scrolls_horizontally for way in ("left", "right")
    ]
    return (upright + sideways)[: 2 * _MAX_SCROLLERS]
