"""`--dark`, as the app sees it."""

from devtools.fixtures import fixture_apk
from tests.support.live import live_device


def test_dark_mode_outlasts_turns_and_every_start_is_dark_again():
    with live_device(fixture_apk("upsets"), dark=True, hooks="off", probes=False) as phone:
        phone.launch()
        assert "dark=true" in phone.view("TextView").text
        for key, is_dark in (("rotate", "true"), ("restore", "true"), ("dark", "false")):
            phone.press(key)
            assert f"dark={is_dark}" in phone.view("TextView").text
        phone.launch()
        assert "dark=true" in phone.view("TextView").text
