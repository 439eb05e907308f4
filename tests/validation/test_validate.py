import csv
import json

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.analysis import GestureMap
from tests.support.cli import pinchpoint

CURSOR, PAGER, BOARD, CORNER, SEALED = (
    f"example.claims.{name}" for name in ("Cursor", "Pager", "Board", "Corner", "Sealed")
)
# Another tool's map, in the least that the format asks for. It has one false claim and one miss.
CLAIMS = {
    CURSOR: ["click", "scroll", "scale"],
    PAGER: ["fling"],
    BOARD: ["click", "scroll"],
    CORNER: ["click"],
    SEALED: ["click"],
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("validate")
    components = [{"class": name, "gestures": kinds} for name, kinds in CLAIMS.items()]
    given = {"package": "example.claims", "components": components}
    (folder / "map.json").write_text(json.dumps(given))
    flags = ("--gesture-map", folder / "map.json", "--max-steps", 1, "--screen", "400x700@160")
    return pinchpoint("validate", fixture_apk("claims"), *flags, out=folder / "run")


@pytest.fixture(scope="module")
def rows(run):
    results = json.loads((run.out / "validation.json").read_text())["results"]
    return {(row["class"], row["gesture"]): row for row in results}


def test_exactly_the_planted_claim_and_the_planted_miss_are_reported(run, rows):
    assert {key: row["status"] for key, row in rows.items() if row["status"] != "confirmed"} == {
        (CURSOR, "scale"): "refuted",
        (PAGER, "double_tap"): "missed",
        (SEALED, "click"): "not_reached",
    }
    assert run.code == 0
    assert "refuted  scale" in run.stdout
    assert "missed   double_tap" in run.stdout


def test_a_tap_is_tried_where_something_is_drawn(rows):
    assert rows[BOARD, "click"]["reason"].startswith("click at (34")


def test_a_tap_is_tried_in_the_state_and_the_place_that_the_branches_ask_for(rows):
    assert 'after click on Button "Arm"' in rows[CORNER, "click"]["reason"]


def test_a_claim_is_not_refuted_while_a_condition_keeps_its_code_from_running(rows):
    assert "a condition in Sealed.onTouchEvent" in rows[SEALED, "click"]["reason"]


def test_the_given_map_is_scored_beside_both_rule_sets(run):
    scores = json.loads((run.out / "validation.json").read_text())["scores"]
    assert (scores["given"]["precision"], scores["given"]["recall"]) == (0.857, 0.857)
    assert scores["refined"]["precision"] == 1
    assert scores["paper"]["precision"] < 1


def test_the_table_has_every_row_with_its_evidence(run, rows):
    with (run.out / "validation.csv").open(newline="") as file:
        assert list(csv.DictReader(file)) == list(rows.values())
    assert rows[PAGER, "fling"]["reason"].endswith("callback Pager$Turns.onFling")
    assert rows[PAGER, "fling"]["activity"] == "example.claims.Main"


def test_the_corrected_map_is_one_that_explore_reads(run):
    corrected = GestureMap.load(run.out / "gesture-map.json")
    assert corrected.for_view([CURSOR], [], "") == {"click", "scroll"}
    assert corrected.for_view([PAGER], [], "") == {"double_tap", "fling"}


def test_what_a_parent_or_a_stock_list_does_with_a_touch_is_no_miss(tmp_path):
    given = {"package": "example.handle", "components": []}
    (tmp_path / "map.json").write_text(json.dumps(given))
    flags = ("--gesture-map", tmp_path / "map.json", "--max-steps", 1, "--screen", "200x300@160")
    run = pinchpoint("validate", fixture_apk("handle"), *flags, out=tmp_path / "run")
    results = json.loads((run.out / "validation.json").read_text())["results"]
    assert "Testing example.handle.Main" in run.stderr
    assert "Testing example.handle.Rows$Onlooker" in run.stderr
    assert [each for each in results if each["status"] == "missed"] == []


@pytest.fixture(scope="module")
def lookalikes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lookalikes")
    flags = ("--max-steps", 1, "--screen", "400x980@160")
    run = pinchpoint("validate", fixture_apk("lookalikes"), *flags, out=folder / "run")
    results = json.loads((run.out / "validation.json").read_text())["results"]
    return {(row["class"].rpartition(".")[2], row["gesture"]): row["status"] for row in results}


def test_a_claim_on_a_base_class_is_tested_on_its_subclass(lookalikes):
    assert lookalikes["Tray", "scroll"] == lookalikes["Tray$Wide", "scroll"] == "confirmed"


def test_a_pull_that_turns_back_is_no_shape_and_a_zoom_is_no_twist(lookalikes):
    assert lookalikes["Zoom", "scale"] == "confirmed"
    assert [key for key, status in lookalikes.items() if status == "missed"] == []


def test_a_childs_long_press_is_not_its_parents_though_it_runs_the_parents_code(lookalikes):
    assert lookalikes["Book", "long_click"] == "confirmed"
    assert ("Shelf", "long_click") not in lookalikes


def test_a_list_that_runs_none_of_a_components_code_confirms_nothing(lookalikes):
    assert lookalikes["Pager", "scroll"] == "not_reached"
