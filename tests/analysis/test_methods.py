"""The method sets that the hooks and the coverage report are built on."""

import re

from devtools import ROOT
from devtools.fixtures import fixture_apk
from pinchpoint.analysis import gesture_methods
from pinchpoint.analysis.callbacks import HOOKED
from pinchpoint.apk import open_app

EVENT = "(Landroid/view/MotionEvent;)"
PLAIN_CLICKS = {"onClick", "onLongClick", "onItemClick", "onItemLongClick"}


def test_the_callbacks_are_those_that_the_agent_hooks():
    source = (ROOT / "agent/core/src/pinchpoint/core/Callback.java").read_text()
    hooked = re.findall(r'Role\.\w+,\s*[^,]+,\s*"(\w+)"', source)
    assert sorted(each.name for each in HOOKED) == sorted(
        n for n in hooked if n not in PLAIN_CLICKS
    )


def test_handler_methods_are_the_apps_implementations(map_of):
    methods = map_of("shapes").handler_methods
    assert f"example.shapes.detectors.InField.onTouchEvent{EVENT}Z" in methods
    assert f"example.shapes.detectors.InField$1.onDoubleTap{EVENT}Z" in methods
    assert "example.shapes.builtin.DropTarget.onDragEvent(Landroid/view/DragEvent;)Z" in methods
    assert not any(
        "InheritsForTap.onTouchEvent" in each or "onLongClick" in each for each in methods
    )


def test_gesture_methods_are_reachable_from_handlers_and_listeners():
    methods = gesture_methods(open_app(fixture_apk("shapes")))
    assert f"example.shapes.handwritten.Pinches.spacing{EVENT}F" in methods
    assert f"example.shapes.detectors.EmptyOverrides.onShowPress{EVENT}V" in methods
    assert "example.shapes.detectors.FillsSwipeHook$1.onSwipeRight()V" in methods
    assert not any(re.search(r"\.(onDraw|onCreate|handle)\(", each) for each in methods)
