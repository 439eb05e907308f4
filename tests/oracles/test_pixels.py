"""Telling content that has moved from content that has changed in other ways."""

import io
import math
from random import Random

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from pinchpoint.gestures import Rect
from pinchpoint.oracles.pixels import SHRINK, Change, pictures_of

SIZE = (200, 400)
shifts = st.tuples(st.integers(-50, 50), st.integers(-50, 50))
seeded = settings(max_examples=15, derandomize=True, deadline=None, phases=[Phase.generate])


def scene(seed, dx=0, dy=0, discs=150):
    random, picture = Random(seed), Image.new("RGB", SIZE, "white")
    for _ in range(discs):
        at = (random.randint(-60, 260) + dx, random.randint(-60, 460) + dy)
        colour = tuple(random.randrange(200) for _ in range(3))
        ImageDraw.Draw(picture).circle(at, random.randint(3, 14), colour)
    return picture


def tile(*corners):
    picture = Image.new("RGB", SIZE, "white")
    for x, y in corners:
        ImageDraw.Draw(picture).rectangle((x, y, x + 30, y + 30), "blue")
    return picture


@seeded
@given(st.integers(0, 99), shifts)
def test_a_pan_is_measured_in_the_screens_pixels(seed, by):
    assume(math.hypot(*by) >= 7)
    assert Change(scene(seed), scene(seed, *by)).shift() == (SHRINK * by[0], SHRINK * by[1])


@seeded
@given(shifts)
def test_one_thing_that_moves_on_a_plain_ground_is_a_shift(by):
    assume(math.hypot(*by) >= 9)
    shift = Change(tile((80, 200)), tile((80 + by[0], 200 + by[1]))).shift()
    assert math.hypot(*shift) == pytest.approx(SHRINK * math.hypot(*by), rel=0.15)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(scene(1), scene(1, 1, 1), id="a tremble"),
        pytest.param(scene(1), scene(2), id="other content"),
        pytest.param(tile(), tile((80, 200)), id="it appears"),
        pytest.param(tile((80, 200)), tile(), id="it vanishes"),
        pytest.param(tile((20, 20)), tile((20, 20), (120, 120)), id="a second one"),
        pytest.param(
            tile((20, 20)),
            tile((120, 120)).point(lambda value: value or 128),
            id="one goes and another comes",
        ),
        pytest.param(scene(1), scene(1).point(lambda value: value * 0.8), id="a tint"),
    ],
)
def test_other_changes_are_no_shift(old, new):
    assert Change(old, new)
    assert Change(old, new).shift() is None


def png(size):
    encoded = io.BytesIO()
    Image.new("RGB", size).save(encoded, "PNG")
    return encoded.getvalue()


@pytest.mark.parametrize("bad", [b"", b"text", png(SIZE)[:60], png((9, 9)), png((3000, 1))])
def test_one_unsound_glimpse_leaves_nothing_to_compare(bad):
    assert len(pictures_of([png(SIZE), png(SIZE)])) == 2
    assert pictures_of([png(SIZE), bad]) == []


def test_a_change_is_placed_by_bounds_on_the_screen():
    change = Change(tile(), tile((20, 20), (120, 300)))
    around_first = Rect(*(SHRINK * side for side in (20, 20, 51, 51)))
    shares = [change.share_within(each) for each in (around_first, Rect(-9, 10**9, -99, 10**9))]
    assert shares == [0.5, 0]
