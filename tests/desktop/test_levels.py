"""Where older API levels differ. `scripts/bench levels` runs real apps on all of them."""

import pytest

from devtools.fixtures import fixture_apk
from tests.support.live import live_device


@pytest.fixture(scope="module")
def oreo():
    with live_device(str(fixture_apk("phone")), api_level=26, hooks="woven", probes=False) as live:
        yield live


def test_the_app_sees_its_level_and_no_class_of_a_later_one(oreo, phone):
    for device, notes in ((oreo, "26:false"), (phone, "35:true")):
        device.launch()
        device.touch("Level")
        assert device.notes[-1] == notes
    assert oreo.run(oreo.device.describe).api_level == 26


def test_activities_go_through_their_lives(oreo):
    oreo.launch()
    oreo.press("rotate")
    oreo.press("leave")
    assert oreo.notes == ["new:upright", "saved", "restored:sideways", "saved", "restarted"]
    oreo.touch("Wide")
    assert oreo.activity == ".Turning$Wide"
    oreo.press("back")
    assert oreo.activity == ".Turning"


def test_the_screen_turns_for_an_activity_that_is_not_yet_created(oreo):
    oreo.launch()
    oreo.touch("Wide")
    assert oreo.notes == ["new:upright", "new:sideways", "saved"]


def test_a_call_that_the_target_sdk_forbids_fails_only_where_android_knows_that(oreo, phone):
    oreo.launch()
    assert oreo.touch("Clip").failure is None
    phone.launch()
    assert "Invalid Region.Op" in phone.touch("Clip").failure.causes[-1].message


@pytest.mark.full  # No other test prepares this level.
def test_a_filled_field_can_come_into_view_without_an_autofill_service():
    with live_device(str(fixture_apk("phone")), api_level=30, hooks="off", probes=False) as live:
        live.launch()
        live.touch("Reveal")
        assert live.notes[-1] == "revealed"


def test_an_activity_that_handles_turning_is_told(oreo):
    oreo.launch(".Turning$ByItself")
    oreo.press("rotate")
    assert oreo.notes == ["new:upright", "changed:sideways"]


def test_broadcasts_and_results_arrive(oreo):
    oreo.launch(".Messages")
    oreo.touch("Ordered")
    assert oreo.notes == ["declared:start", "registered:declared", "result:registered"]
    oreo.launch(".Content")
    oreo.touch("Pick")
    assert oreo.notes == ["1280x960"]


@pytest.mark.full
def test_an_app_that_targets_level_36_runs_on_it_from_edge_to_edge():
    with live_device(str(fixture_apk("latest")), hooks="frida", probes=False) as live:
        live.launch()
        assert live.view("36 new").bounds == live.run(live.device.describe).touch.screen
        live.touch("36 new")
        assert live.activity == ".Main$Inner"
        live.press("rotate")
        live.press("leave")
        live.press("back")
        assert (live.activity, live.view("TextView").text) == (".Main", "36 restored")
        assert live.run(live.device.screenshot).startswith(b"\x89PNG")
