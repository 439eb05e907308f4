"""Gestures, finding and asserting, through the plugin's fixture on the real desktop device."""

import re
from functools import partial
from pathlib import Path

import msgspec
import pytest
from PIL import Image
from pytest import approx

from devtools.fixtures import fixture_apk
from pinchpoint.errors import InputError
from pinchpoint.scripting import AppCrashed
from pinchpoint.scripting.expecting import Pictures

pytestmark = pytest.mark.pinchpoint(app=partial(fixture_apk, "workbench"), hooks="woven")
on_the_pad = pytest.mark.pinchpoint(activity=".Touches")


def numbers_in_status(app):
    return [int(each) for each in app.find("message").text.split()[1:]]


def test_views_are_found_by_what_they_are_and_where(app):
    assert app.texts(class_name="Button", inside="Cruel buttons") == ["Go", "Fuse"]
    assert app.find(pattern=r"^Row \d$", index=2).text == "Row 3"
    assert app.find(class_name="LinearLayout", holding="Fuse", index=-1).text == "Cruel buttons"
    assert app.find("Go", index=1) == app.find("Go", inside="Cruel buttons") != app.find("Go")
    assert not app.exists("Go", index=2) and not app.exists("Go", index=-3)
    with pytest.raises(InputError, match="try checked"):
        app.find(cheked=True)


@pytest.mark.pinchpoint(launch=False)
def test_a_test_that_launches_by_itself_sees_nothing_of_the_last(app):
    assert (app.activity, app.views()) == (None, [])
    app.launch()


def test_the_state_of_controls_is_read(app):
    app.expect("Loud", checked=False)
    app.expect("Name", focused=False, checked=None)
    app.tap("Loud")
    app.tap("Row 2")
    app.drag("SeekBar", at=(0.1, 0.5), to=(0.75, 0.5), seconds=0)
    app.enter_text("Name", "Ada")
    app.expect("Loud", checked=True)
    app.expect("Name", focused=True, text="Ada")
    app.expect("SeekBar", value=approx(75, abs=4))
    assert app.texts(selected=True) == ["Row 2"]


def test_a_view_is_scrolled_to_either_way(app):
    app.expect("list", scroll=(0, 0), has_more=("below",))
    assert app.scroll_to("Row 60").text == "Row 60"
    app.expect("list", scroll=lambda offset: offset[1] > 0)
    app.tap(app.scroll_to("Row 4"))
    app.expect("Row 4", selected=True)
    with pytest.raises(LookupError, match="Row 61"):
        app.scroll_to("Row 61")


def test_a_wait_lasts_until_the_view_comes_or_the_time_is_up(app):
    app.tap("Load")
    with pytest.raises(LookupError, match="Loaded"):
        app.wait_for("Loaded", timeout=2)
    app.wait_for("Loaded")


def test_each_toast_and_intent_meets_one_assertion(app):
    app.enter_text("Name", "Ada")
    assert app.tap("Greet").toasts == ("Hello Ada",)
    app.tap("Share")
    app.tap("Go")
    with pytest.raises(AssertionError, match="A note"):
        app.expect_intent("SEND", extras={"TEXT": "Another"})
    for expect in (
        partial(app.expect_toast, re.compile("^Hello")),
        partial(app.expect_intent, "SEND", type="text/plain", extras={"TEXT": "A note"}),
        partial(app.expect_intent, activity=".Touches"),
    ):
        expect()
        with pytest.raises(AssertionError, match="the new"):
            expect()


def test_a_failed_assertion_tells_and_pictures_the_screen(app):
    with pytest.raises(AssertionError) as failed:
        app.expect("Loud", checked=True)
    words = str(failed.value)
    assert "but <CheckBox 'Loud'> has checked=False" in words and "<Button 'Fuse'>" in words
    assert Image.open(words.rpartition("A picture: ")[2]).size == (824, 1784)
    with pytest.raises(AssertionError, match="is shown"):
        app.expect_gone("Loud")
    app.press("back")
    with pytest.raises(AssertionError, match="the app has left"):
        app.expect_gone("Loud")


def test_a_crash_is_raised_by_the_step_that_met_it(app):
    with pytest.raises(AppCrashed, match=r"(?s)click on Button.*boom.*Controls.explode"):
        app.tap(app.find("Go", index=1))


@on_the_pad
def test_two_fingers_keep_to_their_place_factor_and_angle(app):
    app.pinch("Pad", 2, at=(0.25, 0.4))
    app.expect("Photo", scale=approx(2, rel=0.01), rotation=0)
    assert numbers_in_status(app) == approx([200, 560], abs=1)
    app.twist("Pad", -40)
    app.expect("Photo", scale=approx(1, rel=0.01), rotation=approx(-40, abs=0.5))
    app.pinch("Pad", 0.6, angle=25)
    app.expect("Photo", scale=approx(0.6, rel=0.01), rotation=approx(25, abs=0.5))


@on_the_pad
def test_one_finger_keeps_to_its_distance_speed_and_angle(app):
    app.swipe("Pad", "left", distance=0.25, speed=1500)
    app.expect("Photo", translation=(-200, 0))
    assert numbers_in_status(app) == approx([1500], rel=0.05)
    app.perform("Pad", "scroll", angle=45, distance=0.3, at=(0.1, 0.1))
    app.expect("Photo", translation=approx((240, 240), abs=1))
    assert numbers_in_status(app) == [0]
    app.drag("Pad", "up", distance=0.1)
    app.expect("Photo", translation=(0, -140))
    app.drag("Pad", at=(0.5, 0.9), onto="Photo", to=(0.5, 0.5))
    app.expect("Photo", translation=(0, -700))


@on_the_pad
def test_a_finger_stays_down_while_others_come_and_go(app):
    left, _, right, _ = app.find("Photo").image_bounds
    with app.finger_down("Pad") as finger:
        finger.move(by=(0.1, 0))
        app.tap("Fill")
        finger.move(by=(0.1, 0.1))
        app.expect("Photo", translation=(160, 140))
        app.expect("Photo", image_bounds=lambda box: box[2] - box[0] == 2 * (right - left))
        app.expect("message", text="")
    app.expect("message", text="speed 0")
    finger = app.finger_down("Pad")
    finger.cancel()
    app.expect("message", text="cancelled")
    with app.finger_down("Fill"):
        app.expect("Fill", pressed=True)
        with pytest.raises(InputError, match="no longer down"):
            finger.lift()


@on_the_pad
def test_stored_steps_play_again_even_with_some_left_out(app):
    with app.finger_down("Pad") as finger:
        finger.move(by=(0.1, 0))
    down, move, lift = (msgspec.to_builtins(each.performed) for each in app.history)
    app.launch(activity="Touches", extra={"greeting": "hello"})
    app.play(move, lift)
    app.expect("Photo", translation=(0, 0))
    app.expect("message", text="hello")
    app.play(down, move, lift)
    app.expect("Photo", translation=(80, 0))


@on_the_pad
def test_a_key_cuts_into_a_gesture(app):
    app.perform("Pad", "scroll right", during="leave")
    app.expect("message", text="cancelled")


@on_the_pad
def test_a_screenshot_is_stored_and_then_compared(app, tmp_path):
    app.pictures = Pictures(tmp_path, tmp_path / "failed")
    with pytest.raises(AssertionError, match="there was none"):
        app.expect_screenshot("pad.png", "Pad")
    app.expect_screenshot("pad.png", "Pad")
    app.tap("Fill")
    with pytest.raises(AssertionError, match=r"30000 pixels") as failed:
        app.expect_screenshot("pad.png", "Pad")
    sheet = Image.open(Path(re.search("The difference: (.*)", str(failed.value))[1]))
    assert sheet.getpixel((1600 + 450, 750)) == (255, 0, 80) != sheet.getpixel((1600 + 350, 650))
    app.expect_screenshot("pad.png", "Pad", tolerance=0.03)
    app.expect_screenshot("pad.png", "Pad", ignore=["Photo"])
