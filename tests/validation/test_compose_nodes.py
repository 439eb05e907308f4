"""Optimised and renamed Compose, whose source says what each named tile takes."""

import pytest

from devtools.compose_fixture import compose_apk, mapping_of
from pinchpoint.apk import open_app
from pinchpoint.apk.mapping import read_mapping
from pinchpoint.apk.program import Program
from pinchpoint.commands.analyze import analyze
from pinchpoint.commands.validate import validate
from pinchpoint.explore import Relevance, state_of
from pinchpoint.inspector.details import Details
from tests.analysis.test_compose import EXPECTED, name_shown_by, own_evidence
from tests.support.live import live_device

# Their names are not within their nodes.
LISTS = {"Rows", "Pages"}
SHORT_LISTS = {"ShortRows", "ShortColumns", "DrawnRows"}
ELSEWHERE = SHORT_LISTS | {"LockedRows", "DrawnLocked", "Drawer", "Sheet"}


@pytest.fixture(scope="module")
def apk():
    return compose_apk("compose_gestures", "optimised")


@pytest.fixture(scope="module")
def app(apk):
    with live_device(apk) as live:
        live.launch()
        yield live


@pytest.fixture(scope="module")
def relevance(apk):
    return Relevance(analyze(apk), refine=True)


def test_each_node_is_offered_its_own_gestures_and_the_whole_view_none(app, relevance):
    state = state_of(app.outcome.screen)

    def offered(widget):
        return {each.kind for each in relevance.gestures_for(widget, state.screen)}

    tiles = {w.view.text: w.parent for w in state.widgets if w.view.text in EXPECTED.keys() - LISTS}
    # What a scrolling modifier can do shows in its semantics, and this one has nothing to scroll.
    wanted = EXPECTED | {"Plain": {"click"}, "Scrolls": set()}
    assert {name: offered(node) for name, node in tiles.items()} == {
        name: kinds for name, kinds in wanted.items() if name not in LISTS | ELSEWHERE
    }
    (host,) = (each for each in state.widgets if each.view.opaque)
    assert offered(host) == set()


def test_the_inspector_gives_a_node_the_evidence_of_its_own_call(app, apk, relevance):
    state, program = state_of(app.outcome.screen), Program(open_app(apk))
    (node,) = (each.parent for each in state.widgets if each.view.text == "RawPinch")
    shown = Details(analyze(apk), relevance).of(node, state)
    (gesture,) = shown["gestures"]
    assert gesture["kind"] == "scale"
    evidence = {(e["basis"], name_shown_by(program, e["code"])) for e in gesture["evidence"]}
    assert evidence == {("traced", "RawPinch")}
    assert [each["source"] for each in shown["handlers"]] == ["lambda"]


def test_a_list_is_tied_to_the_call_that_made_it(app, relevance):
    state = state_of(app.touch("Plain").screen)
    rules = [
        {tie.evidence.rule for tie in relevance.ties_of(w)} for w in state.widgets if w.is_list
    ]
    assert rules == [{"it calls LazyColumn"}, {"it calls HorizontalPager"}]


def test_a_hit_names_the_block_that_was_given_the_touch(app, apk):
    names = read_mapping(mapping_of(apk), Program(open_app(apk)).classes).classes
    hit_classes = {names.get(each.handler_class, "") for each in app.touch("RawPaint").hits}
    (own,) = (each for each in hit_classes if each.startswith("example."))
    assert own.startswith("example.gestures.MainKt$RawPaint$")


def test_lists_whose_rows_fit_and_a_moved_sheet_are_confirmed_but_no_locked_list(apk, tmp_path):
    program = Program(open_app(apk))
    names = {e.place: name_shown_by(program, e.method) for e in own_evidence(analyze(apk))}
    report, _ = validate(
        apk, tmp_path, activity="example.gestures.Still", max_steps=1, screen="400x1100@160"
    )
    confirmed = {
        (names[row["place"]], row["gesture"])
        for row in report["results"]
        if row["status"] == "confirmed"
    }
    assert confirmed - {("Sheet", "drag"), ("Drawer", "drag")} == {
        *((name, kind) for name in SHORT_LISTS for kind in ("scroll", "fling")),
        ("Sheet", "scroll"),
        ("Drawer", "scroll"),
    }
