import pytest

from pinchpoint.analysis import Component, GestureMap
from pinchpoint.config import Override
from pinchpoint.devices import FedDetector, Handler, Screen, View, Window
from pinchpoint.explore import Relevance
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.gestures import Rect
from pinchpoint.gestures.kinds import Kind

ZOOM = Component(name="a.Zoom", category=1, gestures=(Kind.SCALE,))
OWN_HANDLER = Handler("a.Zoom", "override", raw_events=True)
DOUBLE_TAPS = Handler("a.Hidden", "detector", (Kind.DOUBLE_TAP,))


def relevance(*components, refine=True, overrides=()):
    gesture_map = GestureMap(package="a", components=components, overrides=overrides)
    return Relevance(gesture_map, refine=refine)


def offered(chooser, class_name, superclass="android.view.View", **facts):
    view = View(-1, class_name, Rect(0, 0, 100, 100), **{"enabled": True} | facts)
    screen = Screen("a.Main", (Window("activity", (view,)),), {class_name: superclass})
    return [str(gesture) for gesture in chooser.gestures_for(widgets_of(screen)[0], screen)]


def test_the_map_chooses_the_gestures():
    assert offered(relevance(ZOOM), "a.Zoom", handlers=(OWN_HANDLER,)) == ["scale out", "scale in"]


def test_a_disabled_or_inert_view_gets_none():
    assert offered(relevance(ZOOM), "a.Zoom", enabled=False) == []
    assert offered(relevance(), "android.widget.TextView") == []


@pytest.mark.parametrize("refine", [True, False])
def test_a_detector_seen_only_at_run_time_adds_its_gestures(refine):
    chooser = relevance(ZOOM, refine=refine)
    assert "double_tap" not in offered(chooser, "a.Zoom", handlers=(OWN_HANDLER,))
    chooser.learn((FedDetector("a.Zoom", DOUBLE_TAPS),))
    assert ("double_tap" in offered(chooser, "a.Zoom", handlers=(OWN_HANDLER,))) is refine
    assert chooser.added == ({"a.Zoom": {Kind.DOUBLE_TAP}} if refine else {})


def test_a_touch_listener_that_analysis_never_saw_gets_the_papers_guess():
    listener = Handler("a.Loaded", "listener", raw_events=True)
    kinds = {each.split()[0] for each in offered(relevance(), "a.Plain", handlers=(listener,))}
    assert kinds == {"click", "scroll", "scale"}


def test_what_the_user_removed_stays_removed():
    chooser = relevance(ZOOM, overrides=(Override("a.Zoom", remove=(Kind.DOUBLE_TAP,)),))
    assert "double_tap" not in offered(chooser, "a.Zoom", handlers=(OWN_HANDLER, DOUBLE_TAPS))


def test_a_stock_list_is_moved_only_where_it_has_more_to_show():
    names = ("android.widget.ListView", "android.widget.AbsListView")
    assert offered(relevance(), *names) == []
    assert offered(relevance(), *names, scrolls_vertically=True) == [
        *("scroll up", "scroll down", "fling up", "fling down")
    ]


def test_an_opaque_surface_gets_every_kind_unless_refining_is_off():
    surface = "android.view.SurfaceView"
    assert {each.split()[0] for each in offered(relevance(), surface, opaque=True)} == set(Kind)
    assert offered(relevance(refine=False), surface, opaque=True) == []
