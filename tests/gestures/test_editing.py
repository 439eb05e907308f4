import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pinchpoint.gestures import Gesture, Rect, Timeline, Trait, refit, timeline_for
from pinchpoint.gestures.editing import (
    check_possible,
    finger_count,
    lifted,
    paths_of,
    thinned,
    with_fingers,
    without_movement,
)
from pinchpoint.gestures.kinds import Kind
from tests.support.gestures import ALL, PHONE, SHORT
from tests.support.streams import assert_possible

quick = settings(max_examples=150, derandomize=True, deadline=None)
timelines = st.sampled_from(SHORT).map(lambda each: timeline_for(each, PHONE.screen, PHONE, 1))


@quick
@given(timelines, st.data())
def test_any_fingers_can_go_and_the_others_keep_their_ways(timeline, data):
    kept = data.draw(st.sets(st.integers(0, finger_count(timeline) - 1), min_size=1))
    fewer = with_fingers(timeline, kept)
    assert_possible(fewer, PHONE.screen)
    ends = [(path[0], path[-1]) for path in paths_of(timeline)]
    assert [(path[0], path[-1]) for path in paths_of(fewer)] == [ends[i] for i in sorted(kept)]


@quick
@given(timelines, st.integers(1, 40))
def test_with_fewer_frames_each_finger_still_lifts_where_it_did(timeline, every):
    thin = thinned(timeline, every)
    assert_possible(thin, PHONE.screen)
    assert [path[-1] for path in paths_of(thin)] == [path[-1] for path in paths_of(timeline)]


@quick
@given(timelines, st.integers(0, 5))
def test_a_gesture_without_one_of_its_movements_is_possible(timeline, number):
    assert_possible(without_movement(timeline, number), PHONE.screen)


@quick
@given(timelines, st.data())
def test_a_stream_that_has_lost_a_landing_or_a_lift_is_refused(timeline, data):
    check_possible(timeline)
    frames = timeline.frames
    lost = data.draw(st.sampled_from([i for i, f in enumerate(frames) if f.action != "move"]))
    with pytest.raises(ValueError, match="finger"):
        check_possible(Timeline(frames[:lost] + frames[lost + 1 :]))


def test_time_must_not_run_backwards():
    down, up = timeline_for(Gesture(Kind.CLICK), PHONE.screen, PHONE, 1).frames
    with pytest.raises(ValueError, match="time"):
        check_possible(Timeline((replace(down, time_ms=99), up)))


def test_each_finger_of_a_press_on_two_views_follows_its_own_view():
    old, new = (
        [Rect(0, 0, 99, 50), Rect(0, 50, 99, 99)],
        [Rect(0, 0, 9, 9), Rect(500, 900, 600, 950)],
    )
    press = timeline_for(Gesture(Kind.CLICK, "together"), old[0], PHONE, 1, old[1])
    moved = refit(press, list(zip(old, new, strict=True)), PHONE.screen)
    assert [path[0] for path in paths_of(moved)] == [each.centre for each in new]


@pytest.mark.parametrize("gesture", [each for each in ALL if each.has(Trait.CANCELLED)], ids=str)
def test_the_control_of_a_cancelled_gesture_differs_only_in_how_it_ends(gesture):
    whole = timeline_for(gesture, PHONE.screen, PHONE, 1)
    control = lifted(refit(whole, [(PHONE.screen, PHONE.screen)], PHONE.screen))
    assert_possible(control, PHONE.screen)
    assert control.frames[: len(whole.frames) - 1] == whole.frames[:-1]
    assert control.frames[-1].action == "up"
    assert control.glimpses_ms == (whole.frames[-1].time_ms,)
