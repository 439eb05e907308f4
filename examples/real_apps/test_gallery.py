"""Gestures in Gallery, a minified Compose app. The photos are the desktop device's own."""

import pytest
from pytest import approx

pytestmark = pytest.mark.pinchpoint("gallery.apk")

PHOTO = "IMG_0004.jpg"


@pytest.fixture(autouse=True)
def viewer(app):
    app.tap(PHOTO)


def test_a_pinch_at_a_point_zooms_the_photo(app):
    app.pinch(PHOTO, 2, at=(0.3, 0.4))
    app.expect(PHOTO, scale=approx(2, rel=0.05))


def test_a_second_double_tap_zooms_back_out(app):
    app.double_tap(PHOTO)
    app.expect(PHOTO, scale=3)
    app.double_tap(PHOTO)
    app.expect(PHOTO, scale=1)


def test_a_swipe_pans_a_zoomed_photo(app):
    app.double_tap(PHOTO)
    app.swipe(PHOTO, "left", distance=0.25)
    app.expect(PHOTO, translation=approx((-206, 0), abs=5))


def test_a_swipe_turns_to_the_next_photo_and_that_one_is_shared(app):
    app.swipe(PHOTO, "left")
    app.tap("Share")
    app.expect_intent("SEND", extras={"STREAM": lambda uri: uri.endswith("/IMG_0003.jpg")})
