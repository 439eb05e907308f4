"""Calls that crash an app on a phone crash it here, and are blamed on it."""

import re

import pytest

from devtools.fixtures import APPS, fixture_apk
from tests.support.live import live_app

CALL = re.compile(r'crash\(\s*"([^"]+)",\s*"(\w+)(?:: ([^"]+))?",\s*"\w+\.(?:java|cpp) \w')
SOURCE = "".join(file.read_text() for file in sorted(APPS.glob("crashes/src/**/*.java")))
CRASHES = {name: (exception, words) for name, exception, words in CALL.findall(SOURCE)}
# The system waits this long for a service to come to the foreground.
WAITS_MS = {"Never foreground": 31_000}


@pytest.fixture(scope="module")
def app():
    with live_app(fixture_apk("crashes")) as live:
        yield live


@pytest.mark.parametrize("name", CRASHES)
def test_the_call_crashes_as_on_a_phone(app, name):
    exception, words = CRASHES[name]
    app.launch()
    failure = app.touch(name).failure
    if name in WAITS_MS:
        assert failure is None
        failure = app.run(app.device.observe, WAITS_MS[name]).failure
    assert failure, "no crash"
    thrown = [(re.split(r"[.$]", each.exception)[-1], each.message) for each in failure.causes]
    assert any(kind == exception and words in message for kind, message in thrown), thrown
    assert failure.gap is None, (failure.gap, thrown)


def test_every_call_is_tried():
    assert len(CRASHES) == len(re.findall(r'\bcrash\(\s*"', SOURCE))
