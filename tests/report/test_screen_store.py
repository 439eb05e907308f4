"""Which screens are pictured as a run goes, and what is recorded of them."""

import logging
from types import SimpleNamespace

from pinchpoint.analysis import GestureMap
from pinchpoint.devices import FedDetector, Handler
from pinchpoint.engine import status
from pinchpoint.explore import Tally, Touch, ViewRef
from pinchpoint.explore.actions import Hurry
from pinchpoint.gestures import Gesture
from pinchpoint.gestures.kinds import Kind
from pinchpoint.runs import RunFolder, screen_store
from pinchpoint.runs.layouts import Layouts
from pinchpoint.runs.reading import StoredRun
from tests.support.fake_device import FakeDevice, driver_for

MAP = GestureMap(package="a", components=())


class Camera(FakeDevice):
    now = 0.0

    async def screenshot(self, small=False):
        self.log.append(f"picture of {self.stack[-1]}")
        self.now += 1
        return b"not a PNG"


def tap(label):
    return Touch(ViewRef("a.Button", label=label), Gesture(Kind.CLICK))


def driving(device, folder):
    layouts = Layouts(MAP, Tally(MAP), refine=True)
    store = screen_store.ScreenStore(RunFolder(folder), layouts, {0: device})
    return driver_for(device, [store], "dfs"), store, layouts


async def test_a_state_is_pictured_once_and_never_while_it_loads(tmp_path):
    device = Camera({"home": {"go": "next", "stay": ""}, "next": {"early": ""}})
    driver, store, _ = driving(device, tmp_path)
    await driver.restart()
    await driver.act(tap("stay"), "explore")
    await driver.act(Hurry(tap("go"), tap("early")), "explore")
    store.close()
    assert device.log == ["launch", "picture of home", "stay", "go", "early", "picture of next"]
    assert not (tmp_path / "screens").exists()


async def test_slow_screenshots_take_a_small_share_and_every_layout_is_kept(tmp_path, monkeypatch):
    device = Camera(lambda page: {"on": f"{page}+"})
    monkeypatch.setattr(screen_store, "time", SimpleNamespace(monotonic=lambda: device.now))
    driver, store, _ = driving(device, tmp_path)
    await driver.restart()
    for _ in range(100):
        device.now += 1
        await driver.act(tap("on"), "explore")
    store.close()
    assert sum(each.startswith("picture") for each in device.log) == 6
    assert len(StoredRun(tmp_path).screens) == 101


async def test_a_detector_that_is_seen_later_is_added_to_its_widget(tmp_path):
    driver, store, layouts = driving(Camera({"home": {"stay": ""}}), tmp_path)
    await driver.restart()
    layouts.learn((FedDetector("a.Button", Handler("a.Late", "detector", (Kind.FLING,))),))
    await driver.act(tap("stay"), "explore")
    store.close()
    ((button,),) = (each.widgets for each in StoredRun(tmp_path).screens.values())
    assert (button.inferred, button.found) == ([Kind.CLICK], [Kind.FLING])


def test_without_a_terminal_there_is_one_line_a_minute(caplog, monkeypatch):
    monkeypatch.setattr(status, "time", SimpleNamespace(monotonic=lambda: now))
    caplog.set_level(logging.INFO, "pinchpoint.status")
    now = 0
    pulse = status.Pulse()
    for now in range(150):
        pulse.beat(status.Status(now, 40 * now, 9, 3, 4, 0.5, 0, "tap"))
    assert caplog.messages == [
        "  60 s: 2400 steps, 9 states, 3 activities, 50% covered, 0 findings",
        " 120 s: 4800 steps, 9 states, 3 activities, 50% covered, 0 findings",
    ]
