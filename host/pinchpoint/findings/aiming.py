"""Which view a finger is on, and steps that are aimed at that view."""

from msgspec.structs import replace

from pinchpoint.devices import Device
from pinchpoint.explore import Performed, Touch, ViewRef, find, fitted
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.findings.plain import plain_touches
from pinchpoint.findings.replay import Replay, run_replay
from pinchpoint.gestures import Point, Rect
from pinchpoint.oracles.controlled import tap_on


def views_of(step: Performed) -> list[tuple[ViewRef, Rect]]:
    """The one or two views that the step names, each with its bounds."""
    if not isinstance(step.action, Touch):
        return []
    named = ((step.action.view, step.bounds), (step.action.other, step.other_bounds))
    return [(view, bounds) for view, bounds in named if view and bounds]


def view_at(step: Performed, point: Point) -> tuple[ViewRef, Rect]:
    """Of the step's views, the one that the point is on. The smaller is taken to lie on top."""
    return min(views_of(step), key=lambda each: (each[1].distance(point), each[1].area))


def as_tap(step: Performed, view: ViewRef, bounds: Rect) -> Performed:
    return replace(
        tap_on(view, bounds, step.activity), hurried=step.hurried, pause_ms=step.pause_ms
    )


async def aimed(device: Device, replay: Replay, index: int) -> Performed | None:
    """A tap, hold or double tap, put on the view that lies under its finger on the device.

    None if it is another gesture, or if it already names that view.
    """
    step = replay.steps[index]
    touches = plain_touches(step.timeline) if step.timeline else []
    if not views_of(step) or len(touches) != 1 or touches[0].gesture.direction:
        return None
    await run_replay(replace(replay, steps=replay.steps[:index]), device)
    screen = (await device.observe()).screen
    ready = await fitted(step, device, screen) if screen.windows else None
    if ready is None or ready.timeline is None:
        return None
    point, widgets = ready.timeline.frames[0].pointers[0].point, widgets_of(screen)
    named = find(view_at(ready, point)[0], widgets)
    # Views come in the order in which they are drawn, so the last one gets the touch.
    for widget in reversed(widgets):
        view = widget.view
        if named is None or widget is named:
            break
        pressable = view.enabled and (view.clickable or view.long_clickable)
        if pressable and widget.window is named.window and view.bounds.contains(point):
            action = Touch(widget.ref, touches[0].gesture)
            return replace(ready, action=action, bounds=view.bounds, other_bounds=None, shrunk=True)
    return None
