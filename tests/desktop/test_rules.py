"""Where the system's rules begin. What breaks them outright is in `test_crashes.py`."""

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.devices.messages import Input
from tests.support.live import live_app, live_device

REVOKE_CAMERA = Input("revoke", name="android.permission.CAMERA")


@pytest.fixture(scope="module")
def app():
    with live_app(fixture_apk("lawful")) as live:
        yield live


@pytest.mark.parametrize(
    ("button", "notes"),
    {
        "Parcel": "5 é:RED:7 600",
        "Bytes": "[2,0,0,0,97,0,98,0,0,0,0,0,3,0,0,0,0,0,0,0] 3:0:0:null",
        "Stock apps": "started",
        "Visible": "true true false false Browser:true",
        "Receivers": "addressed",
        "Foreground": "type:1",
        "Permitted": "0 -1",
        "Windows": "true",
        "Sockets": "NetworkOnMainThreadException done",
        "Player": "-38",
        "Recorder": "true true",
        "Storage": "done true done true FileNotFoundException false FileNotFoundException",
    }.items(),
)
def test_what_a_phone_allows_is_allowed(app, button, notes):
    app.launch()
    app.touch(button)
    assert app.notes == notes.split()


def test_large_state_outlasts_a_turn_but_not_leaving(app):
    app.launch()
    app.touch("Hoard")
    app.press("rotate")
    assert app.notes == ["same:true"]
    failure = app.press("leave").failure
    assert failure.causes[-1].exception == "android.os.TransactionTooLargeException"
    assert failure.gap is None


def test_an_app_in_the_background_soon_loses_the_right_to_start_services(app):
    app.launch()
    app.touch("Away")
    app.outcome = app.run(app.device.observe, 70_000)
    assert app.notes == [
        *("done", "type:1"),
        "ForegroundServiceStartNotAllowedException",
        "BackgroundServiceStartNotAllowedException",
    ]


def test_a_revoked_permission_is_refused(app):
    app.launch()
    app.run(app.device.send, REVOKE_CAMERA)
    app.touch("Camera")
    assert app.notes == ["RuntimeException"]


def test_an_app_may_rely_on_its_last_check_since_a_phone_would_have_ended_it(app):
    app.launch()
    app.touch("Check")
    app.run(app.device.send, REVOKE_CAMERA)
    for button in ("Camera", "Check", "Camera"):
        app.touch(button)
    assert app.notes == ["0", "done", "-1", "RuntimeException"]


def test_an_app_is_spared_the_rules_that_came_after_its_target():
    with live_app(fixture_apk("veteran")) as old:
        old.launch()
        assert old.notes == ["sees:true", "writes:true"]


def test_an_old_level_has_only_its_own_rules():
    with live_device(str(fixture_apk("crashes")), api_level=26, hooks="off", probes=False) as oreo:
        oreo.launch()
        for button in ("No export flag", "Exact alarm", "Not exported"):
            assert oreo.touch(button).failure is None
        for button, words in (
            ("Bad member", "java.lang.Object"),
            ("Large state", "data parcel size"),
            ("App dialog", "token null"),
            ("Stopped early", "did not then call"),
        ):
            oreo.launch()
            assert words in oreo.touch(button).failure.causes[-1].message
