import trio
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.explore import Performed, Touch, ViewRef, Wait
from pinchpoint.findings import Replay, steps_in_words
from pinchpoint.findings.shrinking import Shrinker
from pinchpoint.findings.signatures import Signature
from pinchpoint.gestures import Gesture, timeline_for
from pinchpoint.gestures.editing import finger_count
from pinchpoint.kinds import Kind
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
