"""The generator against Monkey's source (MonkeySourceRandom)."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from scipy import stats

from pinchpoint.errors import InputError
from pinchpoint.gestures import Rect
from pinchpoint.monkey import Events, Targets
from pinchpoint.options import Options
from pinchpoint.options.monkey_mix import shares_from

SCREEN = Rect(0, 0, 800, 1600)
TARGETS = Targets(("a.One", "a.Two"), ("CAMERA",))
SIGNIFICANCE = 0.001


def draw(count, screen=SCREEN, **shares):
    events = Events(shares_from(shares), TARGETS, Random(7))
    return [events.draw(screen) for _ in range(count)]


def timelines(category):
    return [event.steps[0].timeline.frames for event in draw(2000, **{category: 100})]


def inputs(category, count=2000):
    return [event.steps[0].action.input for event in draw(count, **{category: 100})]


def fit(observed, expected):
    counts = Counter(observed)
    assert set(counts) == set(expected)
    scale = counts.total() / sum(expected.values())
    return stats.chisquare(
        [counts[key] for key in expected], [share * scale for share in expected.values()]
    ).pvalue


DEFAULT = {"touch": 15, "motion": 10, "pinchzoom": 2, "trackball": 15, "nav": 25, "majornav": 15}
DEFAULT |= {"syskeys": 2, "appswitch": 2, "flip": 1, "anyevent": 13}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, DEFAULT),
        ({"nav": 50}, {name: share * 50 / 75 for name, share in DEFAULT.items()} | {"nav": 50}),
        (
            {"rotation": 20, "permission": 5, "nav": 0},
            {name: share for name, share in DEFAULT.items() if name != "nav"}
            | {"rotation": 20, "permission": 5},
        ),
    ],
)
def test_the_shares_drawn_fit_those_requested_and_no_others(given, expected):
    drawn = [event.category for event in draw(20_000, **given)]
    assert fit(drawn, expected) > SIGNIFICANCE
    assert fit(drawn, expected | {"touch": expected["touch"] + 2}) < SIGNIFICANCE


def test_rescaling_gives_what_the_real_monkey_prints_for_20_percent_touch():
    printed = [20, 9.411765, 1.882353, 14.117647, 0, 0, 23.529411, 14.117647, 1.882353, 1.882353]
    assert list(shares_from({"touch": 20}).values()) == pytest.approx(
        [*printed, 0.9411765, 12.235294]
    )


@pytest.mark.parametrize(
    "given", [{"pct_touch": 60, "pct_nav": 41}, {f"pct_{name}": 1 for name in DEFAULT}]
)
def test_shares_that_cannot_make_100_are_refused(given):
    with pytest.raises(InputError, match=r"`pct_touch`.* add up to"):
        Options().overridden(given)


def test_a_tap_lands_anywhere_and_drifts_as_it_lifts():
    taps = timelines("touch")
    assert {tuple(frame.action for frame in tap) for tap in taps} == {("down", "up")}
    landings = [tap[0].pointers[0] for tap in taps]
    assert stats.kstest([each.x_px for each in landings], "uniform", (0, 800)).pvalue > SIGNIFICANCE
    assert stats.kstest([p.y_px for p in landings], "uniform", (0, 1600)).pvalue > SIGNIFICANCE
    drifts = [abs(up.pointers[0].y_px - down.pointers[0].y_px) for down, up in taps]
    # A uniform share of a uniform stride of under 25 px.
    assert sum(drifts) / len(drifts) == pytest.approx(25 / 4, rel=0.06)


@pytest.mark.parametrize(("category", "fingers"), [("motion", 1), ("pinchzoom", 2)])
def test_a_stroke_has_0_to_9_short_moves_in_one_direction(category, fingers):
    strokes = timelines(category)
    moves = [len(frames) - 2 * fingers for frames in strokes]
    assert fit(moves, dict.fromkeys(range(10), 1)) > SIGNIFICANCE
    for frames, count in zip(strokes, moves, strict=True):
        assert [(frame.action, frame.pointer_id) for frame in frames] == [
            *(("down", finger) for finger in range(fingers)),
            *[("move", 0)] * count,
            *(("up", finger) for finger in reversed(range(fingers))),
        ]
        assert frames[-1].time_ms < 100, "Monkey makes no long press"
        for finger in range(fingers):
            path = [frame.pointers[finger] for frame in frames if len(frame.pointers) > finger]
            assert all(0 <= each.x_px < 800 and 0 <= each.y_px < 1600 for each in path)
            for axis in ("x_px", "y_px"):
                steps = [getattr(b, axis) - getattr(a, axis) for a, b in pairwise(path)]
                assert 0 <= min(steps) <= max(steps) <= 25 or -25 <= min(steps) <= max(steps) <= 0


def test_the_fingers_of_a_pinch_land_independently():
    first, second = zip(*(frames[1].pointers for frames in timelines("pinchzoom")), strict=True)
    assert abs(stats.pearsonr([p.x_px for p in first], [p.x_px for p in second]).statistic) < 0.1


def test_the_trackball_rolls_ten_times_and_clicks_one_time_in_ten():
    sent = inputs("trackball")
    assert {len(each.rolls) for each in sent} == {10}
    rolls = [amount for each in sent for roll in each.rolls for amount in (roll.dx, roll.dy)]
    assert fit(rolls, dict.fromkeys(range(-5, 5), 1)) > SIGNIFICANCE
    assert fit([each.click for each in sent], {True: 1, False: 9}) > SIGNIFICANCE


@pytest.mark.parametrize(
    ("category", "codes"),
    [
        ("nav", {19, 20, 21, 22}),
        ("majornav", {82, 23}),
        ("syskeys", {3, 4, 5, 24, 25, 164, 91}),
        ("anyevent", set(range(1, 318)) - {6, 26, 223, 276}),
    ],
)
def test_each_key_of_a_set_is_as_likely(category, codes):
    sent = [each.key_code for each in inputs(category, 6000)]
    assert fit(sent, dict.fromkeys(codes, 1)) > SIGNIFICANCE


def test_launches_and_permissions_come_from_the_app():
    assert {each.name for each in inputs("appswitch")} == {"a.One", "a.Two"}
    assert [each.kind for each in inputs("permission", 3)] == ["revoke", "grant", "revoke"]


def test_count_is_charged_for_each_low_level_event():
    costs = {(event.category, event.cost) for event in draw(3000) if event.category != "pinchzoom"}
    assert costs == {
        *((name, 2) for name in ("touch", "nav", "majornav", "syskeys", "anyevent")),
        *(("motion", cost) for cost in range(2, 12)),
        *(("trackball", 10), ("trackball", 12), ("appswitch", 1), ("flip", 1)),
    }
