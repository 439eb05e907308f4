"""What every device must do, with every hook engine.

A test file subclasses `DeviceContract` and supplies `lab`: a `LiveApp` of the lab fixture app.
"""

import pytest

from pinchpoint.gestures import DIRECTIONS

PAD = ("android.view.View", "custom")


def ran(outcome):
    """Each hooked method without its package and descriptor, with the view that it ran for."""
    return {
        hit.method.partition("(")[0].removeprefix("example.lab."): (hit.view_class, hit.resource_id)
        for hit in outcome.hits
    }


def proved(outcome):
    return {hit.kind for hit in outcome.hits} - {None}


class DeviceContract:
    def test_thresholds_are_those_of_a_phone(self, lab):
        touch = lab.run(lab.device.describe).touch
        pixels_per_dp = touch.screen_width_px / 412
        assert touch.touch_slop_px == 8 * pixels_per_dp
        assert touch.min_scaling_span_px == pytest.approx(170 * pixels_per_dp, abs=2)
        assert (touch.long_press_ms, touch.double_tap_ms) == (400, 300)

    @pytest.mark.parametrize(
        ("kind", "variant", "seen"),
        [
            ("click", "", ["click"]),
            ("long_click", "", ["long_click"]),
            ("double_tap", "", ["double_tap"]),
            *(("scroll", way, [f"scroll:{way}"]) for way in DIRECTIONS),
            *(("fling", way, [f"scroll:{way}", f"fling:{way}"]) for way in DIRECTIONS),
            ("scale", "out", ["scale:out"]),
            ("scale", "in", ["scale:in"]),
        ],
    )
    def test_the_frameworks_detectors_recognise_each_gesture_as_meant(
        self, lab, kind, variant, seen
    ):
        lab.launch(".Detectors")
        outcome = lab.touch("custom", kind, variant)
        assert lab.notes == seen
        assert kind in proved(outcome)
        assert set(ran(outcome).values()) == {PAD}

    def test_a_detector_is_reported_with_the_view_that_feeds_it(self, lab):
        lab.launch(".Detectors")
        fed = lab.touch("custom").detectors
        assert {(each.view_class, each.resource_id) for each in fed} == {PAD}
        kinds = {kind for each in fed for kind in each.listener.kinds}
        assert kinds == {"click", "long_click", "double_tap", "scroll", "fling", "scale"}
        # ScaleGestureDetector's private GestureDetector is not the app's.
        assert all(each.listener.class_name.startswith("example.lab.") for each in fed)

    def test_observing_shows_listeners_and_their_detectors_before_any_touch(self, lab):
        lab.launch(".Detectors")
        handlers = lab.view("custom").handlers
        assert [each.raw_events for each in handlers if each.source == "listener"] == [True]
        assert "scale" in {kind for each in handlers for kind in each.kinds}

    def test_overrides_of_the_activity_the_parent_and_the_view_are_each_hit(self, lab):
        lab.launch(".Fingers")
        outcome = lab.touch("$Pad")
        assert ran(outcome) == {
            "Fingers.dispatchTouchEvent": ("example.lab.Fingers", ""),
            "Fingers$Thief.onInterceptTouchEvent": ("example.lab.Fingers$Thief", ""),
            "Fingers$Pad.onTouchEvent": ("example.lab.Fingers$Pad", ""),
        }
        assert {hit.calls for hit in outcome.hits} == {2}
        assert proved(outcome) == set()

    def test_two_fingers_arrive_as_android_would_send_them(self, lab):
        lab.launch(".Fingers")
        lab.touch("$Pad", "multi_touch", "twist")
        assert lab.notes == ["DOWN", "POINTER_DOWN(1)", "POINTER_UP(1)", "UP", "caught"]

    def test_a_parent_can_intercept(self, lab):
        lab.launch(".Fingers")
        lab.touch("$Pad", "multi_touch", "random")
        assert lab.notes == ["DOWN", "POINTER_DOWN(1)", "CANCEL"]

    def test_a_click_listener_is_tied_to_its_button(self, lab):
        lab.launch()
        (hit,) = lab.touch("Count").hits
        assert (hit.kind, hit.view_class, hit.calls) == ("click", "android.widget.Button", 1)

    def test_a_drag_is_picked_up_and_dropped(self, lab):
        lab.launch(".Dropping")
        outcome = lab.touch("Card", "drag", "down")
        assert lab.notes == ["dropped:ace"]
        assert {(hit.kind, hit.resource_id) for hit in outcome.hits} == {
            ("long_click", ""),
            ("drag", "custom"),
        }

    @pytest.mark.parametrize("variant", ["circle", "zigzag"])
    def test_a_gesture_overlay_recognises_a_shape(self, lab, variant):
        lab.launch(".Shapes")
        assert proved(lab.touch("GestureOverlayView", "shape", variant)) == {"shape"}
        assert lab.notes == ["shape"]

    def test_an_exception_passes_through_a_hook_and_hooks_work_after_the_restart(self, lab):
        lab.launch(".Faults")
        outcome = lab.touch("Throw")
        assert outcome.failure.causes[-1].exception == "java.lang.ArithmeticException"
        assert proved(outcome) == {"click"}
        lab.launch()
        assert proved(lab.touch("Count")) == {"click"}
