import math
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.gestures import Gesture, Point, Rect, TouchProfile, refit, timeline_for
from pinchpoint.gestures.editing import check_possible, numbered
from pinchpoint.gestures.kinds import Kind
from tests.support.gestures import ALL, PHONE, SHORT
from tests.support.streams import assert_possible

quick = settings(max_examples=200, derandomize=True, deadline=None)


@st.composite
def devices(draw):
    density = draw(st.sampled_from([1, 1.5, 2, 2.625, 3.5]))
    width, height = draw(st.sampled_from([(320, 480), (412, 892), (892, 412), (800, 1280)]))
    pixels = [round(dp * density) for dp in (width, height, 8, 170, 50, 8000)]
    return TouchProfile(*pixels, draw(st.sampled_from([400, 500, 1500])), 300)


@st.composite
def views(draw, touch):
    left = draw(st.integers(0, touch.screen_width_px - 1))
    top = draw(st.integers(0, touch.screen_height_px - 1))
    right = draw(st.integers(left + 1, touch.screen_width_px))
    return Rect(left, top, right, draw(st.integers(top + 1, touch.screen_height_px)))


targets = devices().flatmap(lambda touch: st.tuples(views(touch), st.just(touch)))


def point(pointer):
    return Point(pointer.x_px, pointer.y_px)


def test_every_kind_is_in_the_library():
    assert {gesture.kind for gesture in ALL} == set(Kind)


@pytest.mark.parametrize("gesture", ALL, ids=str)
@settings(max_examples=8, derandomize=True, deadline=None)
@given(targets, st.integers())
def test_every_gesture_is_possible_and_lands_on_its_view(gesture, target, seed):
    bounds, touch = target
    timeline = timeline_for(gesture, bounds, touch, seed)
    assert_possible(timeline, touch.screen)
    check_possible(timeline)
    for frame in timeline.frames:
        landed = [p for p in frame.pointers if frame.action == "down" and p.id == frame.pointer_id]
        assert all(bounds.contains(point(pointer)) for pointer in landed)
    assert timeline == timeline_for(gesture, bounds, touch, seed)


@quick
@given(st.sampled_from(["in", "out"]), targets)
def test_a_pinch_changes_its_span_enough_above_the_minimum_on_any_view(variant, target):
    bounds, touch = target
    frames = timeline_for(Gesture(Kind.SCALE, variant), bounds, touch, 1).frames
    spans = [math.dist(*map(point, each.pointers)) for each in frames if len(each.pointers) == 2]
    felt = [span for span in spans if span >= touch.min_scaling_span_px]
    change = felt[-1] - min(felt) if variant == "out" else max(felt) - felt[-1]
    assert change > 2 * touch.touch_slop_px


@quick
@given(targets)
def test_presses_follow_the_devices_timings(target):
    bounds, touch = target

    def times(kind):
        return [frame.time_ms for frame in timeline_for(Gesture(kind), bounds, touch, 1).frames]

    assert times(Kind.CLICK)[-1] < 100
    assert times(Kind.LONG_CLICK)[-1] > touch.long_press_ms
    _, first_up, second_down, _ = times(Kind.DOUBLE_TAP)
    assert second_down - first_up >= 40
    assert second_down < touch.double_tap_ms


@pytest.mark.parametrize("direction", ["up", "down", "left", "right"])
def test_a_fling_lifts_in_motion_and_a_scroll_at_rest(direction):
    touch = TouchProfile(824, 1784, 16, 340, 100, 16000, 400, 300)

    def final_speed(kind):
        frames = timeline_for(Gesture(kind, direction), touch.screen, touch, 1).frames
        recent = [frame for frame in frames if frame.time_ms >= frames[-1].time_ms - 100]
        travelled = math.dist(point(recent[0].pointers[0]), point(recent[-1].pointers[0]))
        return 1000 * travelled / (recent[-1].time_ms - recent[0].time_ms)

    assert final_speed(Kind.SCROLL) == 0
    assert touch.min_fling_px_per_s < final_speed(Kind.FLING) <= touch.max_fling_px_per_s


@quick
@given(st.sampled_from(SHORT), targets, st.data())
def test_a_refitted_gesture_is_still_possible_and_keeps_its_timing(gesture, target, data):
    bounds, touch = target
    original = timeline_for(gesture, bounds, touch, 1)
    refitted = refit(original, [(bounds, data.draw(views(touch)))], touch.screen)
    assert_possible(refitted, touch.screen)
    assert [f.time_ms for f in refitted.frames] == [f.time_ms for f in original.frames]
    assert refit(original, [(bounds, bounds)], touch.screen) == original


@pytest.mark.parametrize("fingers", [2, 3, 4, 5])
def test_the_fingers_lift_in_every_order_and_move_after_each_lift(fingers):
    orders = set()
    for gesture in ALL:
        if gesture.variant.startswith(("lift_", "every_order")):
            frames = timeline_for(gesture, PHONE.screen, PHONE, 1).frames
            lifted = []
            for index, (frame, numbers) in enumerate(numbered(frames)):
                if frame.action == "up":
                    lifted.append(numbers[frame.pointer_id])
                    if len(frame.pointers) > 1:
                        assert frames[index + 1].action == "move"
                    else:
                        orders.add(tuple(each - min(lifted) for each in lifted))
                        lifted = []
    assert set(permutations(range(fingers))) <= orders
