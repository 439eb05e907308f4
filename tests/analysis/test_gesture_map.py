import json

import msgspec
import pytest

from pinchpoint.analysis import GestureMap
from pinchpoint.config import Override
from pinchpoint.errors import InputError

VIEW = "android.view.View"
LIST = ["android.widget.ListView", "android.widget.AbsListView", VIEW]
SCROLLER = ["android.widget.ScrollView", VIEW]
FINDS_VIEWS = "example.shapes.detectors.FindsViews"


def component(gesture_map, name):
    return next(each for each in gesture_map.components if each.name == name)


def load(tmp_path, document):
    path = tmp_path / "map.json"
    path.write_text(json.dumps(document))
    return GestureMap.load(path)


@pytest.mark.parametrize("minified", [False, True])
def test_views_that_share_a_listener_class_keep_their_own_gestures(minified, map_of):
    gesture_map = map_of("shapes", "refined", minified)
    listeners = component(gesture_map, FINDS_VIEWS).listeners
    assert gesture_map.for_view([VIEW], listeners, "left") == {"fling"}
    assert gesture_map.for_view([VIEW], listeners, "right") == {"long_click"}
    assert gesture_map.for_view([VIEW], listeners, "") >= {"fling", "long_click"}


def test_a_registering_class_is_not_itself_a_view_or_window(map_of):
    gesture_map = map_of("shapes")
    assert gesture_map.for_view([FINDS_VIEWS, VIEW], [], "") == set()
    assert gesture_map.for_window([FINDS_VIEWS, "android.app.Activity"]) == set()


def test_an_activity_handler_belongs_to_the_window(map_of):
    activity = "example.shapes.detectors.ThroughDispatch"
    assert map_of("shapes").for_window([activity, "android.app.Activity"]) == {"fling"}
    assert map_of("shapes").for_view([VIEW], [activity], "") == set()


def test_stock_widgets_have_their_built_in_gestures(map_of):
    overlay = ["android.gesture.GestureOverlayView", "android.widget.FrameLayout", VIEW]
    assert map_of("shapes").for_view(LIST, [], "") == {"scroll", "fling"}
    assert map_of("shapes").for_view(LIST, [], "rows") == {"scroll", "fling", "long_click"}
    assert map_of("shapes").hazards_for_view(LIST, [], "") == {"intercepts"}
    assert map_of("shapes").for_view(overlay, [], "") == {"shape"}
    assert map_of("shapes", "paper").for_view(overlay, [], "") == {"multi_touch"}


def test_the_nearest_examined_class_answers(map_of):
    gesture_map = map_of("shapes")
    package = "example.shapes.detectors."
    chain = [package + "InheritsForTap", package + "FeedingBase", VIEW]
    assert gesture_map.for_view(chain, [], "") == {"click"}
    locked = "example.shapes.builtin.LockedScroller"
    assert gesture_map.for_view([locked, *SCROLLER], [], "") == set()
    assert gesture_map.for_view(["loaded.At.RunTime", *SCROLLER], [], "") == {"scroll", "fling"}


def test_knows_what_it_examined_even_when_it_found_nothing(map_of):
    assert map_of("shapes").knows("example.shapes.handwritten.Swallows")
    assert map_of("shapes").knows("example.shapes.detectors.InField$1")
    assert not map_of("shapes").knows("loaded.At.RunTime")
    # It only registers listeners, so a handler of its own would be news.
    assert not map_of("shapes").knows(FINDS_VIEWS)


def test_overrides_have_the_last_word(map_of):
    overrides = (
        Override(class_name="android.widget.AbsListView", add=("scale",), remove=("fling",)),
        Override(view_id="@+id/rows", remove=("scale", "long_click")),
    )
    gesture_map = msgspec.structs.replace(map_of("shapes"), overrides=overrides)
    assert gesture_map.for_view(LIST, [], "") == {"scroll", "scale"}
    assert gesture_map.for_view(LIST, [], "rows") == {"scroll"}
    assert gesture_map.removed(LIST, "rows") == {"fling", "scale", "long_click"}
    assert gesture_map.removed(SCROLLER, "") == set()


def test_survives_a_round_trip(map_of, tmp_path):
    assert load(tmp_path, map_of("shapes").to_json()) == map_of("shapes")


def test_an_edited_gesture_list_wins_over_the_bindings(map_of, tmp_path):
    document = map_of("shapes").to_json()
    edited = next(each for each in document["components"] if each["class"] == FINDS_VIEWS)
    edited["gestures"] = ["long_click", "scale"]
    assert load(tmp_path, document).for_view([VIEW], [], "left") == {"scale"}


def test_loads_a_map_with_only_the_contracts_keys(tmp_path):
    zoom = {"class": "a.Zoom", "category": 1, "gestures": ["scale"], "listeners": ["a.Zoom$1"]}
    zoom |= {"hazards": [], "library": False, "evidence": []}
    gesture_map = load(tmp_path, {"format": 1, "package": "a", "components": [zoom]})
    assert gesture_map.for_view(["a.Zoom", *SCROLLER], [], "") == {"scale", "scroll", "fling"}
    assert gesture_map.for_view([VIEW], ["a.Zoom$1"], "") == {"scale"}
    assert gesture_map.for_window(["a.Zoom"]) == {"scale"}
    assert gesture_map.knows("a.Zoom")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "is not a gesture map"),
        ("[]", "Expected `object`"),
        ('{"format": 2}', "has format 2"),
        (
            '{"package": "a", "components": [{"class": "b", "category": 1, "gestures": ["poke"]}]}',
            "poke",
        ),
        (None, "cannot read"),
    ],
)
def test_a_bad_map_gets_a_clear_error(text, cause, tmp_path):
    path = tmp_path / "map.json"
    if text is not None:
        path.write_text(text)
    with pytest.raises(InputError, match=cause):
        GestureMap.load(path)
