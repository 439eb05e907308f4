"""Keys, tools and pauses in timelines."""

import pytest
from msgspec.structs import replace

from pinchpoint.devices.grpc import wire
from pinchpoint.gestures import Rect, Timeline, refit, timeline_for, variants_of
from pinchpoint.gestures.editing import check_possible
from pinchpoint.gestures.interfering import held_by, with_key
from pinchpoint.gestures.kinds import Kind
from tests.support.fake_device import TOUCH

VIEW = Rect(100, 100, 700, 900)
TIMELINE = wire.POOL.FindMessageTypeByName("pinchpoint.v1.Timeline")


def timelines(*kinds):
    for gesture in (each for kind in kinds for each in variants_of(kind)):
        yield from (timeline_for(gesture, VIEW, TOUCH, seed) for seed in range(10))


def test_a_key_comes_once_the_fingers_have_moved_and_before_they_lift():
    for plain in timelines(Kind.SCROLL, Kind.DRAG, Kind.SCALE):
        timeline = with_key(plain, "back")
        check_possible(timeline)
        before = [each for each in timeline.frames if each.time_ms < timeline.key_ms]
        assert before[-1].pointers != before[0].pointers
        assert all(each.action != "up" for each in before)


def test_a_key_a_tool_and_a_pause_outlast_a_moved_view_and_the_wire():
    plain = next(timelines(Kind.SCROLL))
    for timeline in (plain, with_key(plain, "rotate"), held_by(plain, "wheel_up")):
        timeline = replace(timeline, pause_ms=250)
        moved = refit(timeline, [(VIEW, Rect(0, 0, 300, 300))], TOUCH.screen)
        sent = wire.decode(wire.encode(moved, TIMELINE), TIMELINE, Timeline)
        check_possible(sent)
        assert replace(sent, frames=()) == replace(timeline, frames=())


def test_a_key_after_the_gesture_and_a_stylus_with_two_tips_are_impossible():
    pinch = next(timelines(Kind.SCALE))
    with pytest.raises(ValueError, match="impossible time"):
        check_possible(replace(pinch, key="back", key_ms=pinch.frames[-1].time_ms + 1))
    with pytest.raises(ValueError, match="one pointer"):
        check_possible(held_by(pinch, "stylus"))
