"""What the explorer can do in one step, and the record from which a step is done again."""

from msgspec import Struct

from pinchpoint.devices import Device, Key, Outcome, Screen
from pinchpoint.explore.widgets import ViewRef, find, widgets_of
from pinchpoint.gestures import Gesture, Rect, Timeline, refit


class Touch(Struct, frozen=True, tag="touch", cache_hash=True):
    view: ViewRef
    gesture: Gesture

    def __str__(self) -> str:
        return f"{self.gesture} on {self.view}"


class Press(Struct, frozen=True, tag="key"):
    key: Key

    def __str__(self) -> str:
        return f"press {self.key}"


class Wait(Struct, frozen=True, tag="wait"):
    duration_ms: int

    def __str__(self) -> str:
        return f"wait {self.duration_ms / 1000:g} s"


Action = Touch | Press | Wait


class Performed(Struct, frozen=True, omit_defaults=True):
    """An action as it was sent. It keeps its frames, so no change to the library can alter it."""

    action: Action
    activity: str
    bounds: Rect | None = None
    timeline: Timeline | None = None

    async def send(self, device: Device) -> Outcome:
        match self.action:
            case Press(key):
                return await device.press(key)
            case Wait(duration_ms):
                return await device.observe(duration_ms)
        assert self.timeline is not None
        return await device.perform(self.timeline)


async def perform_again(step: Performed, device: Device, screen: Screen) -> Outcome | None:
    """None if the step's view is not on the screen."""
    if not isinstance(step.action, Touch):
        return await step.send(device)
    widget = find(step.action.view, widgets_of(screen))
    if widget is None or step.bounds is None or step.timeline is None:
        return None
    touch = (await device.describe()).touch
    return await device.perform(refit(step.timeline, step.bounds, widget.view.bounds, touch.screen))
