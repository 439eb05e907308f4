import pytest

from devtools.samples import SAMPLES, sample_apk
from pinchpoint.commands.analyze import analyze
from tests.support.breadth import usually

APIS = "io.appium.android.apis."


def own_gestures(gesture_map):
    return {each.name: set(each.gestures) for each in gesture_map.components if not each.library}


@pytest.mark.parametrize("name", usually(SAMPLES, *(SAMPLES.keys() - {"yosemite"})))
def test_analysis_skips_nothing(name):
    gesture_map = analyze(sample_apk(name))
    assert (gesture_map.skipped, gesture_map.warnings) == ((), ())


def test_the_refined_rules_are_narrower_than_the_papers_on_apidemos():
    refined = own_gestures(analyze(sample_apk("apidemos")))
    paper = own_gestures(analyze(sample_apk("apidemos"), rules="paper"))
    paint, filters = (
        APIS + "graphics.TouchPaint$PaintView",
        APIS + "graphics.ColorFilters$SampleView",
    )
    assert paper[paint] == {"scroll", "scale", "multi_touch"}
    assert refined[paint] == {"click", "scroll", "multi_touch"}
    assert paper[filters] == {"scroll", "scale"}
    assert refined[filters] == {"click"}
    assert refined[APIS + "view.DraggableDot"] == {"long_click", "drag"}
    assert not any("scale" in gestures for gestures in refined.values())


def test_finds_jamendos_gesture_overlay():
    assert (
        "shape"
        in own_gestures(analyze(sample_apk("jamendo")))["com.teleca.jamendo.activity.HomeActivity"]
    )
