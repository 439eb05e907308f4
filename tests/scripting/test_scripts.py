"""Sessions and strategies, on a fake device."""

import json
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.devices import Hooks
from pinchpoint.engine import jobs
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.provisioning import Booted
from pinchpoint.scripting import open_device, run_strategy
from tests.support.fake_device import FakeDevice

HOME = "example.pinch.Home"
PAGES = {HOME: {"Next": "second", "Break": "fault"}, "second": {"Crash": "crash"}}


class FakeProvider:
    hooks = Hooks.OFF
    clean_start = "on a fake"

    def __init__(self):
        self.device = FakeDevice(PAGES)
        self.is_open = False
        self.boots = True

    def prepare(self):
        pass

    @asynccontextmanager
    async def with_hooks(self):
        if not self.boots:
            raise DeviceError("no boot")
        self.is_open = True
        try:
            yield Booted(self.device)
        finally:
            self.is_open = False

    @asynccontextmanager
    async def without_hooks(self):
        yield FakeDevice(PAGES)


@pytest.fixture(scope="module")
def apk():
    return fixture_apk("pinch_crash")


@pytest.fixture
def devices(monkeypatch):
    fake = FakeProvider()
    monkeypatch.setattr(jobs, "provider_for", lambda *_: fake)
    return fake


def first_button(session):
    while True:
        if session.activity is None:
            session.launch()
        view = next(view for view in session.views() if view.gestures)
        session.perform(view, view.gestures[0])


def test_a_strategy_gets_a_budget_a_folder_and_confirmed_findings(apk, devices, tmp_path):
    summary = run_strategy(first_button, apk, tmp_path, max_steps=3)
    assert devices.device.log == ["launch", "Next", "Crash", "launch", "Next", "wait"]
    assert (summary["strategy"], summary["stop_reason"]) == ("script", "steps")
    assert [finding["status"] for finding in summary["findings"]] == ["confirmed"]


def test_the_time_stops_a_strategy(apk, devices, tmp_path):
    summary = run_strategy(first_button, apk, tmp_path, time=0.2, triage_time=0)
    assert summary["stop_reason"] == "time"


def test_a_strategy_outlives_a_fault_and_its_own_error_leaves_a_folder(apk, devices, tmp_path):
    def strategy(session):
        session.launch()
        session.perform("Break")
        session.find("Next")

    with pytest.raises(LookupError, match="not in front"):
        run_strategy(strategy, apk, tmp_path)
    assert json.loads((tmp_path / "summary.json").read_text())["steps"] == 1


def test_a_script_with_a_folder_has_its_finding_confirmed(apk, devices, tmp_path):
    with open_device(apk, tmp_path) as session:
        session.launch()
        session.perform("Next")
        assert "a.Page.onClick" in session.perform("Crash").failure
    (finding,) = json.loads((tmp_path / "summary.json").read_text())["findings"]
    assert finding["status"] == "confirmed"


def test_mistakes_and_faults_are_raised_and_the_device_is_closed(apk, devices):
    with pytest.raises(ZeroDivisionError), open_device(apk) as session:
        session.launch()
        with pytest.raises(LookupError, match=r"has \['Next', 'Break'\]"):
            session.find("Missing")
        with pytest.raises(InputError, match="scale out, scale in"):
            session.perform("Next", "scale sideways")
        with pytest.raises(InputError, match="long_click"):
            session.perform("Next", "wiggle")
        with pytest.raises(InputError, match="rotate"):
            session.press("home")
        with pytest.raises(DeviceError, match="injected"):
            session.perform("Break")
        session.launch()
        session.perform(stale := session.find("Next"))
        with pytest.raises(LookupError, match="no longer shown"):
            session.perform(stale)
        raise ZeroDivisionError
    assert not devices.is_open
    with pytest.raises(DeviceError, match="closed"):
        session.wait(1)


def test_what_prevents_a_session_is_raised_on_entry(apk, devices):
    with pytest.raises(InputError, match="max_steps"), open_device(apk, max_steps=5):
        pytest.fail("opened")
    devices.boots = False
    with pytest.raises(DeviceError, match="no boot"), open_device(apk):
        pytest.fail("opened")


def test_importing_the_package_loads_nothing_else():
    code = "import sys; old = set(sys.modules); import pinchpoint; print(*set(sys.modules) - old)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "pinchpoint"
    ]
