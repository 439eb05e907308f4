"""`--font-scale`, as the app sees it."""

import pytest

from devtools.fixtures import fixture_apk
from tests.support.live import live_device

# The activity's scale, the application's, and 10 sp at 320 dpi.
SCALED = ["1.5", "1.5", "30.0px"]


def text_size(phone):
    phone.touch("Text")
    return phone.notes[-3:]


def test_text_has_its_usual_size_by_default(phone):
    phone.launch()
    assert text_size(phone) == ["1.0", "1.0", "20.0px"]


@pytest.mark.parametrize("api_level", [35, 26])
def test_text_stays_scaled_through_rotation_and_restarts(api_level):
    options = {"font_scale": 1.5, "api_level": api_level, "hooks": "off", "probes": False}
    with live_device(fixture_apk("phone"), **options) as phone:
        for activity in (".Turning", ".Turning$ByItself"):
            phone.launch(activity)
            assert text_size(phone) == SCALED
            for _ in range(2):
                phone.press("rotate")
                assert text_size(phone) == SCALED
