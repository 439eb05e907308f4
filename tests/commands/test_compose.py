"""A minified Compose app: a login, a lazy list with swipe-to-dismiss, and a zoomable image."""

import pytest

from devtools.compose_fixture import compose_apk
from tests.support.cli import pinchpoint
from tests.support.live import live_app

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    # The search is depth first, so the list is swiped only once the photo has had every gesture.
    flags = ("--max-steps", 150, "--hooks", "woven", "--no-lifecycle")
    out = tmp_path_factory.mktemp("compose") / "run"
    return pinchpoint("explore", compose_apk("compose_album"), *flags, out=out)


def test_the_crash_behind_the_pinch_is_found(run):
    (finding,) = run.summary["findings"]
    assert (finding["status"], finding["message"]) == ("confirmed", "no tiles for this zoom level")
    assert finding["last_step"].startswith("spread two fingers")
    steps = (run.out / finding["replay"]).with_name("steps.txt").read_text()
    assert 'type "tester@example.com"' in steps
    assert '"Log in"' in steps


def test_the_view_that_compose_adds_on_a_first_touch_is_no_change_of_screen():
    with live_app(compose_apk("compose_album")) as album:
        screens = [album.launch().screen, album.touch("Log in").screen]
    before, after = ([view.class_name for view in each.windows[0].views] for each in screens)
    assert after == before


def test_a_row_is_swiped_away(run):
    assert "Undo" in {step["action"].get("view", {}).get("label") for step in run.steps}
