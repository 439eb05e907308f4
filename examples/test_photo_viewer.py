"""A scripted test of a small app whose photo crashes when pinched: `pytest examples`."""

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.scripting import open_device


@pytest.fixture(scope="module")
def device():
    apk = fixture_apk("pinch_crash")  # Put the path of your own APK here.
    with open_device(apk, hooks="woven") as session:
        yield session


@pytest.fixture
def app(device):
    device.launch()
    return device


def test_the_button_opens_the_viewer(app):
    before = app.coverage()["instruction"]["covered"]
    result = app.perform("Open photo", "click")
    assert [hit.kind for hit in result.hits] == ["click"]
    assert app.activity == "example.pinch.Viewer"
    assert app.coverage()["instruction"]["covered"] > before


def test_back_leaves_the_viewer(app):
    app.perform("Open photo")
    app.press("back")
    assert app.find("Open photo").enabled


def test_a_pinch_crashes_the_viewer_and_a_swipe_does_not(app):
    app.perform("Open photo")
    photo = app.find("PhotoView")
    assert "scale out" in photo.gestures
    assert app.perform(photo, "scroll left").failure is None
    assert "NullPointerException" in app.perform(photo, "scale out").failure
