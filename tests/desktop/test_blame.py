"""Whose fault a failure is, and that none goes unseen."""

import os
import subprocess
import sys

import pytest

from devtools.fixtures import fixture_apk
from tests.support.live import live_app


@pytest.fixture(scope="module")
def app():
    with live_app(fixture_apk("verdicts")) as live:
        yield live


def after(app, activity, button):
    assert app.launch(activity).failure is None
    return app.touch(button)


@pytest.mark.parametrize("button", ["Scanner", "Scan", "Dates", "Preview", "Primitive", "Handled"])
def test_what_works_on_a_phone_works(app, button):
    outcome = after(app, ".Healthy", button)
    assert (outcome.failure, outcome.exit) == (None, None)


def test_a_theme_outlasts_a_turn_that_the_activity_handles_itself(app):
    app.launch(".Healthy")
    for _ in range(2):
        app.press("rotate")
        app.touch("Dialog")
        assert app.view("DialogTitle").text == "ff123456"
        app.press("back")


@pytest.mark.parametrize(
    "button",
    [
        *("Asset", "Resource", "Lock", "Package", "Class", "Method", "Field", "Activity"),
        *("Property", "Setting", "Page", "Bitmap", "Same line", "Same kind", "Checked"),
        *("After Play", "After native", "Scheme", "Null path", "Unset"),
    ],
)
def test_the_apps_own_fault_is_not_excused(app, button):
    failure = after(app, ".Own", button).failure
    assert failure.gap is None, failure


@pytest.mark.parametrize(
    ("button", "rule"),
    {
        **dict.fromkeys(("Stored", "Held", "Returned", "Passed"), "missing-service"),
        **dict.fromkeys(("Required", "Tested", "Thread", "Name"), "missing-service"),
        **dict.fromkeys(("Second try", "Rethrown", "Unloaded", "Runtime"), "native-library"),
        **dict.fromkeys(("Play", "No Play", "Map"), "play-services"),
        "Private": "core-library",
        "Sensor": "hardware",
    }.items(),
)
def test_a_failure_that_a_gap_caused_is_the_devices(app, button, rule):
    failure = after(app, ".Absent", button).failure
    assert failure.gap and failure.gap.rule == rule, failure


@pytest.mark.parametrize(
    "button", ["Main", "Handed", "Own handler", "Pool", "Timer", "Scheduled", "Looper"]
)
def test_a_crash_reporter_hides_no_crash(app, button):
    assert after(app, ".Reported", button).failure.causes[-1].message == button.lower()


@pytest.mark.parametrize(
    ("activity", "button", "status", "orderly"),
    [
        (".Quitting", "Done", 0, True),
        (".Quitting", "Finish", None, True),
        (".Vanishing", "Sync", None, False),
        (".Vanishing", "Save", 2, False),
    ],
)
def test_a_process_that_ends_itself_says_so(app, activity, button, status, orderly):
    outcome = after(app, activity, button)
    assert (outcome.failure, outcome.exit.status, outcome.exit.orderly) == (None, status, orderly)


@pytest.mark.parametrize(("button", "seconds"), [("Post", 7), ("Timer", 90)])
def test_the_device_tells_when_work_falls_due(app, button, seconds):
    assert not app.launch(".Late").pending
    (work,) = app.touch(button).pending
    assert seconds - 2 < work.due_ms / 1000 < seconds
    assert app.run(app.device.observe, work.due_ms - 1000).failure is None
    assert app.run(app.device.observe, 2000).failure is not None


@pytest.mark.parametrize("button", ["Nap", "Give up", "Spin"])
def test_a_short_wait_of_the_main_thread_is_no_anr(app, button):
    assert after(app, ".Blocking", button).failure is None


def test_a_busy_machine_makes_no_anr(app):
    app.launch(".Blocking")
    spin = [sys.executable, "-c", "while True: pass"]
    rivals = [subprocess.Popen(spin) for _ in range(2 * len(os.sched_getaffinity(0)))]
    try:
        assert app.touch("Work").failure is None
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


@pytest.mark.parametrize("button", ["Long nap", "Naps"])
def test_a_long_wait_of_the_main_thread_is_an_anr(app, button):
    failure = after(app, ".Blocking", button).failure
    assert (failure.kind, failure.gap) == ("anr", None)


def test_a_hang_in_a_sleep_costs_no_new_jvm(app):
    assert after(app, ".Blocking", "Naps").failure.kind == "anr"
    jvm = app.device.jvm
    assert app.launch().failure is None
    assert app.device.jvm is jvm
