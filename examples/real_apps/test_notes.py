"""Gestures in Another Notes, an app made of Views."""

import pytest

pytestmark = pytest.mark.pinchpoint("anothernotes.apk")


@pytest.fixture
def draft(app):
    app.tap("Create note")
    app.enter_text("Title", "Shopping")


@pytest.fixture
def note(app, draft):
    app.press("back")


@pytest.fixture
def handles(app):
    app.tap("Create note")
    app.tap("Convert to list")
    app.enter_text("content_edt", "Eggs\nMilk\nRice")
    return app.find_all("drag_imv")


def test_a_swipe_dismisses_a_note(app, note):
    app.swipe("Shopping", "left")
    app.expect("Note archived.")
    app.expect_gone("Shopping")


def test_undo_brings_a_dismissed_note_back(app, note):
    app.swipe("Shopping", "right")
    app.tap("Undo")
    app.expect("Shopping", translation=(0, 0))


def test_a_short_slow_swipe_leaves_the_note(app, note):
    app.swipe("Shopping", "left", distance=0.25, speed=200)
    app.expect("Shopping", translation=(0, 0))


def test_a_drag_reorders_a_checklist(app, handles):
    app.drag(handles[0], onto=handles[2], seconds=0)
    assert app.texts("content_edt") == ["Milk", "Rice", "Eggs"]


def test_a_row_follows_the_finger_that_holds_it(app, handles):
    with app.finger_down(handles[0]) as finger:
        finger.move(by=(0, 0.5))
        app.expect(text="Eggs", translation=(0, 24))


def test_a_rotation_keeps_the_draft(app, draft):
    app.press("rotate")
    app.expect("Title", text="Shopping")
