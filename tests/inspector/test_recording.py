"""What the inspector saves, and the fingers that a saved test makes. No device is needed."""

import ast
import math
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from pinchpoint.devices import Screen, View, Window
from pinchpoint.errors import InputError
from pinchpoint.explore import state_of
from pinchpoint.gestures import Gesture, Rect, TouchProfile
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import Stroke
from pinchpoint.inspector.paths import finger_of
from pinchpoint.inspector.recording import Recording
from pinchpoint.scripting.fingers import Measures, drawn, measured

TOUCH = TouchProfile(824, 1784, 16, 340, 100, 16000, 400, 300)
VIEW = Rect(0, 200, 824, 1600)
seeded = settings(derandomize=True, max_examples=100, deadline=None)


def state_with(*texts):
    buttons = [View(0, "android.widget.Button", VIEW, text=t, clickable=True) for t in texts]
    return state_of(Screen("a.Main", (Window("activity", (View(-1, "a.Root", VIEW), *buttons)),)))


def calls_in(recording):
    tree = ast.parse(recording.python("app.apk", {}, None))
    calls = (each for each in ast.walk(tree) if isinstance(each, ast.Call))
    return [each for each in calls if ast.unparse(each.func) in ("app.perform", "app.enter_text")]


@seeded
@given(some.text(min_size=1).filter(str.strip), some.text())
def test_any_label_and_any_text_are_saved_as_data(label, text):
    state, recording = state_with(label), Recording()
    recording.typing(state, state.widgets[1], text, submit=False)
    recording.gesture(state, state.widgets[1], "long_click")
    typing, _ = calls_in(recording)
    assert [ast.literal_eval(each) for each in typing.args] == [label, text]
    assert tomllib.loads(recording.setup()) == {"setup": [{"type": label, "text": text}]}


def test_a_password_is_left_out_wherever_it_was_typed():
    state, recording = state_with("Name"), Recording()
    recording.typing(state, state.widgets[1], "hunter2", submit=False)
    recording.keep_secret("hunter2")
    assert "hunter2" not in recording.python("a", {}, None) + recording.setup() + recording.words[0]


def test_a_view_that_shares_its_name_is_saved_by_its_place():
    state, recording = state_with("Buy", "Buy"), Recording()
    recording.gesture(state, state.widgets[2], "click")
    assert ast.unparse(calls_in(recording)[0]) == "app.perform(app.views()[2])"
    assert tomllib.loads(recording.setup()) == {}


@seeded
@given(some.lists(some.tuples(some.integers(0, 823), some.integers(0, 1783)), min_size=2))
def test_a_thinned_path_stays_close_to_the_mouse(points):
    path = [(8 * index, *point) for index, point in enumerate(points)]
    finger = finger_of(path, VIEW)
    stroke = Stroke(tuple(ms for ms, _, _ in finger), tuple(VIEW.at(x, y) for _, x, y in finger))
    assert all(math.dist(stroke.position(ms), (x, y)) < 4.5 for ms, x, y in path)


@pytest.mark.parametrize("factor", [0.4, 0.8, 1.5, 3])
@pytest.mark.parametrize("at", [(0.5, 0.5), (0, 0), (1, 0.9)])
def test_a_placed_pinch_lands_in_its_view_and_has_its_factor(at, factor):
    frames = measured(Gesture(Kind.SCALE), VIEW, TOUCH, Measures(at, factor=factor)).frames
    pairs = [[each.point for each in frame.pointers] for frame in frames if frame.pointers[1:]]
    assert all(map(VIEW.contains, pairs[0]))
    assert math.dist(*pairs[-1]) / math.dist(*pairs[0]) == pytest.approx(factor, rel=0.02)


def test_fingers_that_cannot_be_are_refused():
    with pytest.raises(InputError, match="rise from 0"):
        drawn([[(5, 0, 0), (5, 1, 1)]], VIEW, TOUCH)
    with pytest.raises(InputError, match="not in the view"):
        measured(Gesture(Kind.CLICK), VIEW, TOUCH, Measures((300, 400)))
    with pytest.raises(InputError, match="has no `factor`"):
        measured(Gesture(Kind.FLING, "up"), VIEW, TOUCH, Measures(factor=2))
