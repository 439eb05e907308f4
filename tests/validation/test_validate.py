import json

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.analysis import GestureMap
from tests.support.cli import pinchpoint

CURSOR, PAGER = "example.claims.Cursor", "example.claims.Pager"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Validates the app's true map, with one false claim and one miss planted in it."""
    folder, apk = tmp_path_factory.mktemp("validate"), fixture_apk("claims")
    planted = json.loads(pinchpoint("analyze", apk, "--json").stdout)
    gestures = {each["class"]: each["gestures"] for each in planted["components"]}
    gestures[CURSOR].append("scale")
    gestures[PAGER].remove("double_tap")
    (folder / "map.json").write_text(json.dumps(planted))
    return pinchpoint("validate", apk, "--gesture-map", folder / "map.json", out=folder / "run")


def test_exactly_the_planted_claim_and_the_planted_miss_are_reported(run):
    results = json.loads((run.out / "validation.json").read_text())["results"]
    assert {(row["class"], row["gesture"]): row["status"] for row in results} == {
        (CURSOR, "click"): "confirmed",
        (CURSOR, "scroll"): "confirmed",
        (CURSOR, "scale"): "refuted",
        (PAGER, "double_tap"): "missed",
        (PAGER, "fling"): "confirmed",
    }
    assert run.code == 0
    assert "refuted  scale" in run.stdout
    assert "missed   double_tap" in run.stdout


def test_both_rule_sets_are_scored(run):
    scores = json.loads((run.out / "validation.json").read_text())["scores"]
    assert (scores["given"]["precision"], scores["given"]["recall"]) == (0.75, 0.75)
    assert (scores["refined"]["precision"], scores["refined"]["recall"]) == (1, 1)
    assert scores["paper"]["precision"] < 1


def test_the_corrected_map_is_one_that_explore_reads(run):
    corrected = GestureMap.load(run.out / "gesture-map.json")
    assert corrected.for_view([CURSOR], [], "") == {"click", "scroll"}
    assert corrected.for_view([PAGER], [], "") == {"double_tap", "fling"}
