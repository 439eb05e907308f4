"""Whatever a script asks for, a touchscreen could report it."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from pinchpoint.errors import InputError
from pinchpoint.gestures import Gesture, Point, Rect, Timeline, TouchProfile, timeline_for
from pinchpoint.gestures.editing import check_possible, in_turn, paths_of, thinned, touches_of
from pinchpoint.gestures.holding import beside, ending, landing, left_down, moving
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import Stroke
from pinchpoint.scripting.fingers import Measures, gesture_named, measured
from tests.support.streams import assert_possible

TOUCH = TouchProfile(824, 1784, 16, 340, 100, 16000, 400, 300)
seeded = settings(derandomize=True, max_examples=60, deadline=None)
places = some.tuples(some.floats(0, 1), some.floats(0, 1))
angles = some.none() | some.floats(-400, 400)
views = some.builds(
    lambda x, y, width, height: Rect(x, y, min(x + width, 824), min(y + height, 1784)),
    *(some.integers(0, 800), some.integers(0, 1700), some.integers(1, 824), some.integers(1, 1784)),
)


@seeded
@given(views, places, some.floats(0.05, 20), angles)
def test_two_fingers_land_on_the_view_and_stay_on_the_screen(view, at, factor, angle):
    timeline = measured(Gesture(Kind.SCALE), view, TOUCH, Measures(at, factor=factor, angle=angle))
    check_possible(timeline)
    for path in paths_of(timeline):
        assert view.distance(path[0]) < 0.1 and all(map(TOUCH.screen.contains, path))


@seeded
@given(views, places, some.floats(0.1, 30), some.floats(-400, 400))
def test_a_line_that_would_leave_the_screen_keeps_its_angle(view, at, distance, angle):
    line = Measures(at, distance=distance, angle=angle)
    (path,) = paths_of(measured(gesture_named("fling"), view, TOUCH, line))
    length, turn = math.dist(path[0], path[-1]), math.radians(angle)
    assert math.dist(path[0].moved(length * math.cos(turn), length * math.sin(turn)), path[-1]) < 1


@seeded
@given(some.lists(some.tuples(some.sampled_from("lmug"), some.integers(0, 3)), max_size=12))
def test_the_parts_of_a_held_touch_make_one_possible_stream(choices):
    parts, held = [], ()
    for choice, number in [("l", 0), *choices, *[("u", 0)] * 13]:
        finger = held[number % len(held)] if held else None
        if choice == "l":
            part = landing(Point(100 * number, 500), held)
        elif choice == "g":
            part = beside(timeline_for(gesture_named("scale"), TOUCH.screen, TOUCH, 0), held)
        elif finger is None:
            continue
        elif choice == "m":
            stroke = Stroke.land(finger.point).move(Point(400, 100 * number), 64)
            part = moving(finger.id, stroke, held, TOUCH.screen)
        else:
            part = ending(finger.id, "up", held)
        check_possible(part)
        # Reports and the shrinker meet each part alone.
        assert thinned(part, 2) == part and sum(map(len, touches_of(part))) == len(paths_of(part))
        parts.append(part)
        held = left_down(part)
    assert_possible(in_turn(parts, 16), TOUCH.screen)


def test_only_a_held_timeline_may_leave_a_finger_down():
    with pytest.raises(ValueError, match="every finger lifted"):
        check_possible(Timeline(landing(Point(1, 1), ()).frames))


@pytest.mark.parametrize(
    ("words", "measures", "complaint"),
    [
        ("click", Measures(speed=5), "has no `speed`; it takes at"),
        ("scale to_zero", Measures(factor=2), "has no `factor`"),
        ("scale", Measures(factor=0), "above 0"),
        ("fling", Measures(distance=math.nan), "above 0"),
        ("drag", Measures(to=(1, 1), distance=1), "leave out `distance`"),
        ("scroll", Measures(speed=0.001), "over 60 s"),
        ("scale", Measures(speed=0.001), "over 60 s"),
        ("long_click", Measures(seconds=-1), "0 to 60"),
    ],
)
def test_measures_that_make_no_sense_are_refused(words, measures, complaint):
    with pytest.raises(InputError, match=complaint):
        measured(gesture_named(words), TOUCH.screen, TOUCH, measures)
