"""Calls from all over the platform that work on a phone. Most name the source that says so."""

import pytest

from devtools.fixtures import fixture_apk
from tests.support.live import live_app

SUBJECTS = (
    *("Managers", "Devices", "Work", "Packages", "Resolving", "Stores", "Media", "Web"),
    *("TextAndGraphics", "Library", "LivedIn", "Refusals", "RoundTrips"),
)
# The calls that do not work here, by subject.
KNOWN = {
    "Devices": {"android/hardware/camera2/CameraManager.java getCameraIdList"},
    "Media": {
        "android/media/CamcorderProfile.java get",
        "android/media/MediaCodecList.java getCodecInfos",
    },
    "TextAndGraphics": {"android/graphics/pdf/PdfDocument.java startPage"},
}
_PATIENCE = 12
_WAIT_MS = 10_000


@pytest.fixture(scope="module")
def app():
    with live_app(fixture_apk("everyday")) as live:
        yield live


def rows(app, word):
    assert app.outcome.failure is None, app.outcome.failure
    texts = [view.text or "" for window in app.outcome.screen.windows for view in window.views]
    return [text.removeprefix(f"{word} ") for text in texts if text.startswith(f"{word} ")]


def make_calls(app, subject):
    """The number of calls, and why each of the wrong ones is."""
    app.launch()
    app.touch(subject)
    for _ in range(_PATIENCE):
        if rows(app, "made"):
            break
        app.outcome = app.run(app.device.observe, _WAIT_MS)
    (made,) = rows(app, "made")
    return int(made), dict(zip(rows(app, "wrong"), rows(app, "because"), strict=True))


@pytest.mark.parametrize("subject", SUBJECTS)
def test_what_works_on_a_phone_works_or_is_not_blamed_on_the_app(app, subject):
    made, wrong = make_calls(app, subject)
    assert made > 0
    assert set(wrong) == KNOWN.get(subject, set()), wrong
    for call in wrong:
        make_calls(app, subject)
        failure = app.touch(f"wrong {call}").failure
        assert failure.gap is not None, failure
