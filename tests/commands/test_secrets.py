"""An app that is careless with a secret, on the real desktop device."""

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.scripting import open_device
from tests.support.cli import pinchpoint
from tests.support.live import live_device

SECRET = "Kx7/plum&Tree"
CONFIG = """
hooks = "woven"

[[setup]]
type = "password"
env = "APP_KEY"

[[setup]]
tap = "Forgot password?"

[[setup]]
tap = "Account"
"""


@pytest.fixture(scope="module")
def careless():
    with live_device(fixture_apk("careless"), [SECRET], hooks="off", probes=False) as live:
        yield live


def after_typing(live, button):
    live.launch()
    live.touch("EditText")
    live.outcome = live.run(live.device.enter_text, SECRET, False)
    return live.touch(button)


@pytest.mark.parametrize(
    "button", ["Toggle", "Shout", "Hint", "Cut", "Long", "Bubble", "Dialog", "Paint", "Late"]
)
def test_a_screen_that_shows_it_is_neither_pictured_nor_quoted(careless, button):
    outcome = after_typing(careless, button)
    assert "kx7" not in repr(outcome).lower()
    assert careless.run(careless.device.screenshot) == b""


def test_a_screen_with_the_password_as_dots_is_pictured(careless):
    after_typing(careless, "Forgot password?")
    assert careless.run(careless.device.screenshot).startswith(b"\x89PNG")


def test_the_log_has_what_the_app_printed_without_it(careless):
    text = repr(after_typing(careless, "Log").log)
    assert "token ***" in text
    assert "Kx7" not in text


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config.toml").write_text(CONFIG)
    return tmp_path / "config.toml"


def test_a_button_that_shows_it_is_found_again_and_no_file_has_it(config, tmp_path, monkeypatch):
    monkeypatch.setenv("APP_KEY", SECRET)
    out = tmp_path / "run"
    with open_device(fixture_apk("careless"), out, config=config) as app:
        app.launch()
        assert "refused ***" in app.perform(f"Continue as {SECRET}").failure
    for file in filter(lambda each: each.is_file(), out.rglob("*")):
        assert b"kx7/p" not in file.read_bytes().lower() and b"plum%" not in file.read_bytes(), file
    monkeypatch.setenv("APP_KEY", "Another-1")
    replayed = pinchpoint("replay", next(out.rglob("replay.json")))
    assert replayed.code == 1, replayed.stdout
    assert "another-1" not in (replayed.stdout + replayed.stderr).lower()


def test_the_apps_own_wording_does_not_betray_a_secret_that_is_a_word(config, monkeypatch):
    monkeypatch.setenv("APP_KEY", "password")
    with open_device(fixture_apk("careless"), config=config) as app:
        app.launch()
        app.perform("Shout")
        texts = [view.text for view in app.views()]
    assert {"Forgot password?", "Continue as ***"} <= set(texts)
    assert texts.count("***") == 2, "the field, and the label that repeats it"
