"""A strict in-memory device for tests of the explorer's logic."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field

import trio
import trio.lowlevel

from pinchpoint.analysis import GestureMap
from pinchpoint.config.setup_steps import Directions
from pinchpoint.devices import (
    DeviceInfo,
    Failure,
    Hooks,
    Outcome,
    Screen,
    StackFrame,
    Thrown,
    View,
    Window,
)
from pinchpoint.errors import DeviceError
from pinchpoint.explore import (
    Allowance,
    Campaign,
    Driver,
    Offers,
    Relevance,
    Start,
    StepsSpent,
    explore_depth_first,
)
from pinchpoint.gestures import Library, Rect, TouchProfile
from pinchpoint.options import STRATEGIES, Budget
from tests.support.streams import assert_possible

TOUCH = TouchProfile(800, 4000, 16, 340, 100, 16000, 400, 300)
CRASH = Failure(
    "crash", "main", (Thrown("java.lang.Error", "", (StackFrame("a.Page", "onClick", "", 1),)),)
)
ROW_PX = 100


class FakeDevice:
    """An app whose screens are columns of buttons.

    `pages` gives each page's buttons and where they lead: `"b"` opens page b, `"=b"` swaps this
    page for b, `""` does nothing, `"crash"` crashes and `"fault"` breaks the device.
    """

    def __init__(self, pages):
        self.pages = pages if callable(pages) else pages.__getitem__
        self.log = []
        self.disturbances = []
        self.launches = 0
        self.stack = []

    async def describe(self):
        return DeviceInfo("fake", Hooks.OFF, 35, TOUCH)

    async def launch(self, activity, hurried=False, intent=None, checkpoint=0):
        self.launches += 1
        self.stack = [activity]
        return await self._done("launch")

    async def observe(self, wait_ms=0, hurried=False):
        return await self._done("wait")

    async def press(self, key):
        assert self.stack, "the app is not running"
        if key == "back":
            self.stack.pop()
        if key in ("leave", "rotate"):
            self.disturbances.append(key)
            return Outcome(self._screen())
        return await self._done(key)

    async def perform(self, timeline, hurried=False):
        assert self.stack, "the app is not running"
        assert_possible(timeline, TOUCH.screen)
        finger = timeline.frames[0].pointers[0]
        buttons = self._screen().windows[0].views[1:]
        (label,) = [b.text for b in buttons if b.bounds.contains(finger.point)]
        if len(timeline.frames) > 2 or timeline.frames[-1].time_ms > TOUCH.long_press_ms:
            return await self._done(f"other {label}")
        target = self.pages(self.stack[-1])[label]
        if target in ("crash", "fault"):
            self.stack = []
            await self._done(label)
            if target == "fault":
                raise DeviceError("injected")
            return Outcome(failure=CRASH)
        if target.startswith("="):
            self.stack[-1] = target[1:]
        elif target:
            self.stack.append(target)
        return await self._done(label)

    async def screenshot(self, small=False):
        return b""

    async def _done(self, event):
        await trio.lowlevel.checkpoint()
        self.log.append(event)
        return Outcome(self._screen())

    def _screen(self):
        if not self.stack:
            return Screen()
        views = [View(-1, "android.widget.LinearLayout", TOUCH.screen, enabled=True)]
        for row, label in enumerate(self.pages(self.stack[-1])):
            bounds = Rect(0, row * ROW_PX, TOUCH.screen_width_px, (row + 1) * ROW_PX)
            views.append(View(0, "a.Button", bounds, text=label, enabled=True, clickable=True))
        window = Window("activity", tuple(views), id=len(self.stack))
        return Screen(self.stack[-1].partition(":")[0], (window,))


@dataclass
class Notes:
    """An observer that keeps everything."""

    steps: list = field(default_factory=list)
    failures: list = field(default_factory=list)
    faults: list = field(default_factory=list)
    ran_new_code: Callable[[], bool] = lambda: False

    async def see(self, moment):
        if failure := moment.history.scene.outcome.failure:
            self.failures.append((failure, copy(moment.history)))
        if moment.kind != "step":
            return False
        self.steps.append(moment.history[-1])
        return self.ran_new_code()

    def device_failed(self, error):
        self.faults.append(error)


def driver_for(device, observers, strategy, max_steps=None, directions=None, hard=False):
    traits = STRATEGIES[strategy]
    bare_map, library = GestureMap(package="a", components=()), Library(paper=not hard)
    relevance = Relevance(bare_map, traits.offered, refine=True, library=library)
    offers = Offers(relevance, directions or Directions(lifecycle=False))
    return Driver(
        *(device, Start("home"), offers, observers),
        seed=1,
        allowance=Allowance(Budget(max_steps=max_steps)),
        waits=traits.is_ours,
    )


async def explore(
    device, strategy="dfs-rg", max_steps=None, directions=None, hard=False, notes=None
):
    walk = Campaign().walk if strategy == "guided" else explore_depth_first
    notes = notes or Notes()
    driver = driver_for(device, [notes], strategy, max_steps, directions, hard)
    try:
        await walk(driver)
    except StepsSpent:
        assert len(notes.steps) == max_steps
    return notes
