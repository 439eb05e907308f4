"""What is left of a shrunk gesture is called by its plain name, and only if that is true."""

import pytest

from pinchpoint.devices import Input, Intent
from pinchpoint.explore import BlindTouch, Performed, Press, Send, Touch, ViewRef
from pinchpoint.findings import Replay, steps_in_words
from pinchpoint.findings.words import step_in_words
from pinchpoint.gestures import Gesture, Rect, timeline_for
from pinchpoint.gestures.editing import with_fingers, without_movement
from pinchpoint.gestures.kinds import Kind
from pinchpoint.oracles import Signature
from tests.support.gestures import PHONE

A, B = Rect(0, 0, 800, 800), Rect(0, 800, 800, 1600)


def left_of(name, fingers, still):
    kind, _, variant = name.partition(" ")
    gesture = Gesture(Kind(kind), variant)
    timeline = with_fingers(timeline_for(gesture, A, PHONE, 1, B), fingers)
    for _ in fingers if still else ():
        timeline = without_movement(timeline, 0)
    return Performed(Touch(ViewRef("A"), gesture, ViewRef("B")), "a.M", A, timeline, B, shrunk=True)


@pytest.mark.parametrize(
    ("gesture", "fingers", "still", "words"),
    [
        ("click together", [0], False, "tap A"),
        ("click together", [1], False, "tap B"),
        ("multi_touch tap_3", [1], False, "tap A"),
        ("fling left", [0], True, "tap A near its right"),
        ("click burst", [0, 1], False, "double-tap A"),
        ("double_tap burst", [0, 1, 2], False, "tap A 3 times without a pause"),
        ("drag down", [0], True, "hold A"),
        ("drag down_past_end", [0], True, "hold A for 1.7 s"),
        ("drag second_finger", [0], False, "hold A and drag it down"),
        ("scroll up_second_finger", [0], False, "swipe up on A"),
        ("scale out", [1], False, "swipe right on A"),
        ("fling left_then_other", [1], False, "fling B left"),
        ("fling up_to_end", [0, 1], False, "fling A up 2 times without a pause"),
    ],
)
def test_plain_remains_have_plain_names(gesture, fingers, still, words):
    assert step_in_words(left_of(gesture, fingers, still)) == words


@pytest.mark.parametrize(
    ("gesture", "fingers"),
    [
        ("click together", [0, 1]),
        ("scroll up_cancelled", [0]),
        ("shape zigzag", [0]),
        ("fling left_then_other_slowly", [1]),
    ],
)
def test_other_remains_are_told_finger_by_finger(gesture, fingers):
    assert "This much is enough: finger 1 lands" in step_in_words(left_of(gesture, fingers, False))


def test_a_monkeys_tap_and_a_key_are_plain_too():
    tap = Gesture(Kind.CLICK)
    blind = Performed(BlindTouch(tap), "a.M", PHONE.screen, timeline_for(tap, A, PHONE, 1))
    assert step_in_words(blind) == "tap the screen at 400, 400"
    assert step_in_words(Performed(Press("back"), "a.M")) == "press Back"


def test_a_step_that_works_from_any_screen_names_none():
    link = Intent("android.intent.action.VIEW", data="a://b", clears_task=True)
    actions = (Send(Input("reopen")), Send(Input("intent", name="a.M", intent=link)), Press("back"))
    about = dict.fromkeys(("package", "app", "app_sha256", "activity"), "a.M")
    steps = tuple(Performed(each, "a.M") for each in actions)
    assert steps_in_words(
        Replay(**about, signature=Signature("crash", "a.E", ()), steps=steps)
    ) == [
        "Leave the app, stop it by force, and open it again",
        "Close the app's screens and open a://b with M",
        "In M, press Back",
    ]
