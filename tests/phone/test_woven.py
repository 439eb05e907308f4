"""A phone without root, whose app targets 34: the core is refused every closed member."""

import threading
import time
from unittest import mock

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.cli.summary import exit_code, summary_from
from pinchpoint.commands.coverage import pull_coverage, reset_coverage
from pinchpoint.commands.explore import explore
from pinchpoint.commands.watch import watch
from pinchpoint.coverage import Meter
from pinchpoint.devices import Input, Roll
from pinchpoint.devices.adb import device
from pinchpoint.devices.adb import phone as adb_phone
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.gestures import Gesture, timeline_for
from pinchpoint.gestures.interfering import held_by, with_key
from pinchpoint.gestures.kinds import Kind
from tests.devices.contract import DeviceContract
from tests.phone.adb_server import SERIAL
from tests.phone.simulated import simulated_phone
from tests.support.live import live_device

LAB = "example.lab"


@pytest.fixture(scope="module")
def phone():
    with simulated_phone() as simulated:
        yield simulated


class TestContract(DeviceContract):
    @pytest.fixture(scope="class")
    @classmethod
    def lab(cls, phone):
        found = phone.state
        with live_device(fixture_apk("lab"), device=SERIAL) as live:
            yield live
        assert phone.state == found

    def test_the_probes_come_through_the_agent_a_crash_included(self, lab):
        meter = Meter(lab.probes.woven, lab.probes.folder)
        lab.launch(".Faults")
        before = meter.poll()["method"]
        assert lab.touch("Throw elsewhere").failure.thread == "worker"
        assert meter.poll()["method"] > before

    def test_coverage_is_pulled_and_reset_without_root(self, lab, phone, tmp_path):
        probe_map = lab.probes.woven.probe_map

        def pulled(name):
            coverage = pull_coverage(LAB, probe_map, tmp_path / name, device=SERIAL)
            return coverage.summary()["method"]["covered"]

        lab.launch()
        assert pulled("before") > 0
        assert reset_coverage(LAB, device=SERIAL) == 1
        assert pulled("after") == 0
        lab.launch()
        phone.stop(LAB)
        with pytest.raises(InputError, match="open it first"):
            pulled("stopped")
        with mock.patch.object(phone, "rooted", True):
            assert pulled("as root") > 0

    def test_keys_turning_and_leaving_reach_the_app(self, lab):
        lab.launch()
        assert lab.press("menu").screen.windows[-1].kind == "popup"
        lab.run(lab.device.send, Input("key", key_code=4))
        lab.press("leave")
        lab.touch("Lifecycle")
        assert "Home.stop,Home.restart" in lab.notes[-1]
        lab.press("rotate")
        touch = lab.run(lab.device.describe).touch
        assert (touch.screen_width_px, touch.screen_height_px) == (1784, 824)
        lab.press("rotate")
        assert lab.run(lab.device.send, Input("trackball", rolls=(Roll(0, 3),))).screen.windows
        assert not lab.press("back").screen.windows

    def test_an_app_that_ends_itself_has_not_failed(self, lab):
        lab.launch(".Faults")
        outcome = lab.touch("Exit")
        assert (outcome.failure, outcome.screen.windows) == (None, ())
        assert (outcome.exit.status, outcome.exit.orderly) == (0, True)

    def test_each_line_of_the_apps_log_comes_once(self, lab, phone):
        lab.launch()
        phone.write_log("Lab", ["one", "two: three"])
        entries = lab.run(lab.device.observe).log
        assert [(each.tag, each.message) for each in entries] == [
            ("Lab", "one"),
            ("Lab", "two: three"),
        ]
        assert lab.run(lab.device.observe).log == ()

    def test_a_dropped_cable_is_waited_for(self, lab, phone):
        lab.launch()
        phone.server.cut("offline")
        with pytest.raises(DeviceError):
            lab.touch("Count")
        threading.Timer(1, phone.server.cut, ["device"]).start()
        lab.launch()
        assert lab.touch("Count").hits


def test_watching_prints_what_a_finger_sets_off(phone):
    def tap_once_watched():
        # Its third poll of the log shows that the launch is over.
        while sum(line.startswith("logcat") for line in phone.server.commands) < 3:
            time.sleep(0.1)
        views = phone.runtime.ask("look").screen.windows[0].views
        (count,) = (view for view in views if view.text == "Count")
        phone.tap(*count.bounds.centre)

    phone.server.commands.clear()
    hits = []

    def on_hit(hit):
        hits.append(hit)
        raise KeyboardInterrupt

    person = threading.Thread(target=tap_once_watched, daemon=True)
    person.start()
    assert watch(fixture_apk("lab"), on_hit, time="2m", probes=True) is None
    assert [(hit.kind, hit.view_class) for hit in hits] == [("click", "android.widget.Button")]
    assert not phone.packages.installed


def test_a_phone_restores_changes_its_look_and_takes_a_key_in_a_gesture_and_a_wheel(phone):
    found = phone.state
    with live_device(fixture_apk("upsets"), device=SERIAL) as live:
        live.launch()
        live.touch("Deeper")
        live.press("restore")
        assert live.view("TextView").text.startswith("depth=1 created=1 saved=true")
        live.press("dark")
        live.press("font")
        assert "dark=true font=1.3" in live.view("TextView").text
        with pytest.raises(InputError, match="use the desktop device"):
            live.press("resize")
        touch = live.run(live.device.describe).touch
        for screen, shape, exception in (
            (".BackInDrag", lambda swipe: with_key(swipe, "back"), "NullPointerException"),
            (".WheelZoom", lambda swipe: held_by(swipe, "wheel_down"), "ArithmeticException"),
        ):
            live.launch(screen)
            swipe = timeline_for(
                Gesture(Kind.SCROLL, "right"), live.view("TextView").bounds, touch, 1
            )
            assert live.perform(shape(swipe)).failure.causes[0].exception.endswith(exception)
    assert phone.state == found


def test_every_start_has_the_dark_mode_and_font_scale_of_the_run(phone):
    found = phone.state
    with live_device(fixture_apk("upsets"), device=SERIAL, dark=True, font_scale=1.3) as live:
        live.launch()
        live.press("dark")
        assert "dark=false font=1.3" in live.view("TextView").text
        live.launch()
        assert "dark=true font=1.3" in live.view("TextView").text
    assert phone.state == found


def test_a_killed_adb_server_ends_the_run_with_a_readable_folder(phone, tmp_path, caplog):
    def die_at_the_third_poll(since):
        polls.append(since)
        if len(polls) == 3:
            phone.server.kill()

    polls = []
    phone.server.on(r"logcat -d -T (\S+) .*", die_at_the_third_poll)
    with (
        mock.patch.object(device, "RECONNECT_S", 0),
        mock.patch.object(adb_phone, "_UNDO_RECONNECT_S", 0),
    ):
        summary = explore(fixture_apk("lab"), tmp_path / "run", device=SERIAL)
    assert (summary["stop_reason"], summary["hooks"]) == ("error", "woven")
    assert "adb server" in summary["error"]
    assert exit_code(summary_from(summary)) == 3
    assert len((tmp_path / "run/steps.jsonl").read_text().splitlines()) == summary["steps"] > 0
    assert "uninstall example.lab" in caplog.text
