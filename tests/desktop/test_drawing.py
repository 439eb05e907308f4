"""Accelerated drawing: what an app can tell, what screenshots show, and what a canvas refuses."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat

GREEN = (0, 255, 0)


def screenshot(phone):
    return Image.open(io.BytesIO(phone.run(phone.device.screenshot))).convert("RGB")


def colours(phone, *points):
    """At these offsets from the corner of the fixture's sheet."""
    box, picture = phone.view("Sheet").bounds, screenshot(phone)
    return [picture.getpixel((box.left_px + x, box.top_px + y)) for x, y in points]


@pytest.mark.parametrize(
    ("activity", "answer"), [(".Drawing", "true:true"), (".Drawing$InSoftware", "false:false")]
)
def test_a_window_is_accelerated_unless_the_manifest_says_not(phone, activity, answer):
    phone.launch(activity)
    phone.touch("Ask")
    assert phone.notes[:2] == [answer, "true"]


@pytest.mark.parametrize("activity", [".Drawing", ".Drawing$InSoftware"])
def test_a_small_screenshot_shows_what_a_whole_one_does(phone, activity):
    phone.launch(activity)
    small = Image.open(io.BytesIO(phone.run(phone.device.screenshot, True))).convert("RGB")
    whole = screenshot(phone)
    assert small.width == 360 < whole.width
    assert small.height == pytest.approx(whole.height * 360 / whole.width, abs=1)
    difference = ImageChops.difference(small, whole.resize(small.size))
    assert max(ImageStat.Stat(difference).mean) < 2


def test_what_needs_acceleration_shows_in_a_screenshot(phone):
    phone.launch(".Drawing")
    bitmaps = ("Copied", "Decoded", "Scaled", "Pictured", "Rendered", "Buffered", "Parcelled")
    shown = {}
    for button in ("Node", "Effect", "Shader", "Layer", "Surface", "Texture", *bitmaps):
        phone.touch(button)
        (shown[button],) = colours(phone, (80, 80))
    assert shown == dict.fromkeys(shown, GREEN)
    assert phone.notes == ["HARDWARE"] * 6 + ["ARGB_8888"]


def test_an_outline_clips_its_view_and_casts_a_shadow(phone):
    phone.launch(".Drawing")
    phone.touch("Disc")
    middle, corner, below, far = colours(phone, (80, 80), (158, 2), (80, 163), (400, 80))
    assert (middle, far) == (GREEN, (255, 255, 255))
    assert corner[0] > 200
    assert below[0] == below[1] < 245


def test_an_app_can_copy_its_windows_pixels(phone):
    phone.launch(".Drawing")
    phone.touch("Node")
    phone.touch("Copy")
    assert phone.notes == ["0:ff00ff00", "40"]
    assert colours(phone, (80, 80)) == [GREEN]


def test_listeners_hear_of_frames_and_of_the_render_threads_animations(phone):
    phone.launch(".Drawing")
    phone.touch("Reveal")
    phone.touch("GIF")
    phone.touch("Ask")
    phone.touch("Scroll")
    assert {"revealed:true", "played", "scrolled", "committed"} <= set(phone.notes)


def test_a_window_is_whole_again_after_a_dialog_and_after_leaving(phone):
    phone.launch(".Drawing")
    phone.touch("Node")
    before = screenshot(phone)
    phone.touch("Dialog")
    assert screenshot(phone) != before
    phone.press("back")
    phone.press("leave")
    assert screenshot(phone) == before


@pytest.mark.parametrize("key", ["leave", "rotate"])
def test_a_crash_with_no_window_keeps_the_last_picture(phone, key):
    phone.launch(".Drawing$Fragile")
    phone.touch("Node")
    box = phone.view("Sheet").bounds
    assert phone.press(key).failure
    assert screenshot(phone).getpixel((box.left_px + 80, box.top_px + 80)) == GREEN


@pytest.mark.parametrize(
    ("activity", "button", "message"),
    [
        (".Drawing", "Huge", "trying to draw too large"),
        (".Drawing", "Recycled", "trying to use a recycled bitmap"),
        (".Drawing", "Read", "pixel access is not supported"),
        (".Drawing", "Soft", "doesn't support hardware bitmaps"),
        (".Drawing$InSoftware", "Decoded", "doesn't support hardware bitmaps"),
        (".Drawing$InSoftware", "Node", "doesn't support drawRenderNode"),
    ],
)
def test_what_a_phones_canvas_refuses_is_the_apps_crash(phone, activity, button, message):
    phone.launch(activity)
    failure = phone.touch(button).failure
    assert message in failure.causes[-1].message
    assert failure.gap is None
