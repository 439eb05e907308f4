from functools import partial

import pytest
import trio
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.explore import Performed, Touch, ViewRef, Wait
from pinchpoint.findings import Replay, run_replay, steps_in_words
from pinchpoint.findings.aiming import aimed
from pinchpoint.findings.shrinking import Shrinker
from pinchpoint.findings.words import step_in_words
from pinchpoint.gestures import Gesture, Rect, timeline_for
from pinchpoint.gestures.editing import finger_count
from pinchpoint.gestures.kinds import Kind
from pinchpoint.oracles import Signature, signature_of
from tests.support.fake_device import CRASH, ROW_PX, TOUCH, FakeDevice
from tests.support.gestures import PHONE
from tests.support.streams import assert_possible


def shrunk(steps, fails):
    async def trial(replay):
        for step in replay.steps:
            if step.timeline:
                assert_possible(step.timeline, PHONE.screen)
        return len(replay.steps) if fails(replay.steps) else None

    signature = Signature("crash", "E", ())
    whole = Replay(
        package="a", app="", app_sha256="", activity="a.A", signature=signature, steps=tuple(steps)
    )
    shrinker = Shrinker(whole, trial)
    trio.run(shrinker.shrink)
    return shrinker.best


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sets(st.integers(0, 58), max_size=4))
def test_only_the_steps_that_the_failure_needs_are_left(needed):
    def numbers(steps):
        return [step.action.duration_ms for step in steps]

    steps = [Performed(Wait(number), "a.A") for number in range(60)]
    best = shrunk(steps, lambda steps: needed <= set(numbers(steps)))
    assert numbers(best.steps) == [*sorted(needed), 59]


def test_a_way_there_and_back_goes_although_neither_half_can_go_alone():
    enter, leave, boom = (Performed(Wait(number), "a.A") for number in range(3))

    def fails(steps):
        return steps.count(enter) == steps.count(leave) and steps[:1] == (boom,)

    assert shrunk([boom, enter, leave, boom], fails).steps == (boom,)


def test_a_gesture_keeps_only_the_fingers_and_frames_that_matter_and_says_so():
    def moves_without_first_finger(steps):
        return any(f.action == "move" and f.pointers[0].id > 0 for f in steps[-1].timeline.frames)

    gesture = Gesture(Kind.MULTI_TOUCH, "every_order_4")
    timeline = timeline_for(gesture, PHONE.screen, PHONE, 1)
    step = Performed(Touch(ViewRef("a.Map"), gesture), "a.A", PHONE.screen, timeline)
    best = shrunk([step], moves_without_first_finger)
    left = best.steps[0].timeline
    assert (finger_count(left), len(left.frames)) == (2, 5)
    (words,) = steps_in_words(best)
    assert "finger 1 lands; 2 lands; 1 lifts; 2 moves" in words


SAVE, SEND = Rect(0, 0, 400, 100), Rect(400, 0, 800, 100)


def on_buttons(kind, variant=""):
    gesture = Gesture(kind, variant)
    action = Touch(ViewRef("a.Button", label="Save"), gesture, ViewRef("a.Button", label="Send"))
    return Performed(action, "a.A", SAVE, timeline_for(gesture, SAVE, PHONE, 1, SEND), SEND)


def lands_on(bounds, step):
    downs = (frame for frame in step.timeline.frames if frame.action == "down")
    return any(bounds.contains(each.point) for frame in downs for each in frame.pointers)


@pytest.mark.parametrize(
    ("kind", "variant", "button", "words"),
    [
        (Kind.CLICK, "together", SAVE, 'tap Button "Save"'),
        (Kind.CLICK, "together", SEND, 'tap Button "Send"'),
        (Kind.FLING, "left", SAVE, 'tap Button "Save"'),
        (Kind.MULTI_TOUCH, "tap_3", SAVE, 'tap Button "Save"'),
    ],
)
def test_a_gesture_that_only_presses_a_button_becomes_a_tap(kind, variant, button, words):
    (step,) = shrunk([on_buttons(kind, variant)], lambda steps: lands_on(button, steps[0])).steps
    assert step_in_words(step) == words
    assert [frame.pointers[0].point for frame in step.timeline.frames] == [button.centre] * 2


def test_steps_on_the_way_become_taps_too_unless_they_need_their_gesture():
    def fails(steps):
        return len(steps) == 4 and len(steps[1].timeline.frames) > 2

    best = shrunk([on_buttons(Kind.FLING, "up")] * 4, fails)
    verbs = [step_in_words(step).split()[0] for step in best.steps]
    assert verbs == ["tap", "fling", "tap", "tap"]


@pytest.mark.parametrize("row", [16, 20])
async def test_a_finger_on_a_child_is_a_tap_on_that_child(row):
    """Of three fingers on a column of buttons, the first lands on row 16 and the second on 20."""
    device = FakeDevice({"home": {f"B{n}": "crash" * (n == row) for n in range(4000 // ROW_PX)}})

    async def trial(replay):
        # The fake device takes only quick taps, so the finger that matters is sent as one.
        step = replay.steps[0]
        if step.action.gesture == gesture:
            return 1 if lands_on(Rect(0, row * ROW_PX, 800, (row + 1) * ROW_PX), step) else None
        return 1 if (await run_replay(replay, device)).recurred else None

    gesture = Gesture(Kind.MULTI_TOUCH, "tap_3")
    action = Touch(ViewRef("android.widget.LinearLayout"), gesture)
    step = Performed(action, "home", TOUCH.screen, timeline_for(gesture, TOUCH.screen, TOUCH, 1))
    about = {"package": "a", "app": "", "app_sha256": "", "activity": "home"}
    whole = Replay(**about, signature=signature_of(CRASH), steps=(step,))
    shrinker = Shrinker(whole, trial, partial(aimed, device))
    await shrinker.shrink()
    assert steps_in_words(shrinker.best) == [f'In home, tap Button "B{row}"']
