"""The desktop device as the app's activity manager."""

import struct

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.errors import InputError
from pinchpoint.oracles import signature_of
from tests.support.live import live_app


@pytest.fixture(scope="module")
def booted():
    with live_app(fixture_apk("lab")) as live:
        yield live


@pytest.fixture
def lab(booted):
    booted.launch()
    return booted


def window_kinds(lab):
    return [window.kind for window in lab.outcome.screen.windows]


def test_a_result_comes_back(lab):
    lab.touch("Pick")
    assert lab.activity == ".Picker"
    lab.touch("Red")
    assert (lab.activity, lab.notes) == (".Home", ["7:-1:red"])


def test_back_cancels_an_activity_in_androids_order(lab):
    lab.touch("Pick")
    lab.press("back")
    lab.touch("Lifecycle")
    assert lab.notes == [
        "7:0:none",
        "Home.pause,Picker.create,Home.stop,Home.restart,Picker.destroy,",
    ]


def test_back_on_the_last_activity_leaves_the_app(lab):
    outcome = lab.press("back")
    assert (outcome.screen.windows, outcome.failure) == ((), None)


def test_an_alias_opens_its_target_and_single_task_clears_what_is_above(lab):
    lab.touch("Single")
    lab.touch("Pick")
    assert lab.activity == ".Picker"
    lab.touch("Single")
    assert (lab.activity, lab.notes) == (".Single", ["again"])
    lab.press("back")
    assert lab.activity == ".Home"


def test_a_dialog_hides_the_activity_until_it_is_answered(lab):
    lab.touch("Dialog")
    assert window_kinds(lab) == ["dialog"]
    lab.touch("Yes")
    assert (window_kinds(lab), lab.notes) == (["activity"], ["yes"])


def test_back_cancels_a_dialog(lab):
    lab.touch("Dialog")
    lab.press("back")
    assert lab.notes == ["cancelled"]


def test_a_popup_opens_at_its_anchor(lab):
    anchor = lab.view("Popup").bounds
    lab.touch("Popup")
    assert window_kinds(lab) == ["popup"]
    assert abs(lab.view("Rename").bounds.top_px - anchor.bottom_px) < anchor.height
    lab.touch("Rename")
    assert lab.notes == ["renamed"]


def test_the_options_menu_opens_by_its_button_and_by_its_key(lab):
    assert lab.outcome.screen.windows[0].has_menu
    lab.touch("OverflowMenuButton")
    lab.touch("Settings")
    assert lab.notes == ["menu"]
    lab.press("menu")
    assert lab.view("Settings")


@pytest.mark.parametrize(
    ("button", "note"),
    [("Later", "later"), ("Spin", "spun"), ("Work", "worked"), ("Bind", "starts=1")],
)
def test_the_screen_is_read_once_the_app_has_settled(lab, button, note):
    lab.touch(button)
    assert lab.notes == [note]


def test_a_restart_has_fresh_statics_and_data_in_the_same_jvm(lab):
    jvm = lab.device.jvm
    lab.touch("Count")
    lab.touch("Count")
    assert lab.notes == ["1/1", "2/1"]
    lab.launch()
    lab.touch("Count")
    assert lab.notes == ["1/1"]
    assert lab.device.jvm is jvm


def test_a_screenshot_shows_the_screen_even_after_a_crash(lab):
    touch = lab.run(lab.device.describe).touch
    home = lab.run(lab.device.screenshot)
    assert struct.unpack(">II", home[16:24]) == (
        touch.screen_width_px,
        touch.screen_height_px,
    )
    lab.launch(".Faults")
    lab.touch("Throw")
    assert lab.run(lab.device.screenshot) not in (home, b"")


@pytest.mark.parametrize(("button", "thread"), [("Throw", "main"), ("Throw elsewhere", "worker")])
def test_an_uncaught_exception_on_any_thread_is_a_crash(lab, button, thread):
    lab.launch(".Faults")
    failure = lab.touch(button).failure
    assert (failure.kind, failure.thread) == ("crash", thread)
    assert [cause.message for cause in failure.causes] == ["outer", "inner"]
    assert signature_of(failure).frames[0] == "example.lab.Faults.fail"
    assert failure.gap is None
    assert lab.launch().failure is None


def test_a_native_library_is_our_limitation(lab):
    lab.launch(".Faults")
    assert lab.touch("Native").failure.gap.rule == "native-library"


def test_an_app_that_ends_itself_has_left_without_a_crash(lab):
    lab.launch(".Faults")
    outcome = lab.touch("Exit")
    assert (outcome.screen.windows, outcome.failure) == ((), None)
    assert lab.launch().screen.windows


def test_an_unknown_activity_is_refused(lab):
    with pytest.raises(InputError, match="not an enabled activity"):
        lab.launch(".Nowhere")


def test_a_main_thread_that_never_answers_is_an_anr_and_the_app_starts_again(lab):
    lab.launch(".Faults")
    failure = lab.touch("Hang").failure
    assert failure.kind == "anr"
    assert "hang" in [frame.method for frame in failure.causes[0].frames]
    lab.launch()
    assert lab.activity == ".Home"
