from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.gestures import timeline_for, variants_of
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation.controls import code_controls_for, controls_for, undoing
from tests.gestures.test_library import targets
from tests.support.streams import assert_possible

ORDINARY = [gesture for kind in Kind for gesture in variants_of(kind)]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(ORDINARY), targets)
def test_every_control_is_a_possible_stream(gesture, target):
    bounds, touch = target
    timeline = timeline_for(gesture, bounds, touch, 1)
    controls = [*controls_for(gesture.kind, timeline, touch), undoing(timeline, touch)]
    controls += code_controls_for(gesture.kind, timeline, bounds, touch)
    for control in filter(None, controls):
        assert_possible(control, touch.screen)
