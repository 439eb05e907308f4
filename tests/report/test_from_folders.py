"""What the reports make of a folder's records."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from pinchpoint.apk import Libraries
from pinchpoint.cli.summary import exit_code
from pinchpoint.commands.report import report
from pinchpoint.errors import InputError
from pinchpoint.runs.ownership import ownership_json
from pinchpoint.runs.reading import StoredRun
from tests.support.run_folders import screen, step, touch, widget, write_run


def screens_in(folder):
    page = html.parse(report(folder), html.HTMLParser(encoding="utf-8"))
    return json.loads(page.getroot().get_element_by_id("data").text)["screens"]


def finding(status="confirmed", **more):
    return {"id": "ab", "kind": "crash", "exception": "a.Oops", "status": status} | more


@pytest.mark.parametrize(
    ("summary", "code", "counts"),
    [
        ({}, 0, "000"),
        ({"findings": [finding()]}, 1, "100"),
        ({"findings": [finding("flaky")]}, 3, "011"),
        ({"findings": [finding("unconfirmed")], "options": {"fail_on": "any"}}, 1, "100"),
        ({"findings": [finding(known=True)]}, 0, "001"),
        ({"findings": [finding(known=True)], "options": {"fail_on": "any"}}, 0, "001"),
        ({"limitations": [{"explanation": "no OpenGL"}]}, 3, "010"),
        ({"limitations": [{"explanation": "no OpenGL", "known": True}]}, 0, "000"),
        ({"gestures": {}}, 3, "010"),
        ({"stop_reason": "interrupted"}, 3, "010"),
        ({"stop_reason": "error", "error": "lost", "findings": [finding()]}, 1, "100"),
    ],
)
def test_junit_agrees_with_the_exit_code(summary, code, counts, tmp_path):
    write_run(tmp_path, **{"gestures": {"click": 1}} | summary)
    assert exit_code(StoredRun(tmp_path).summary) == code
    report(tmp_path)
    suite = etree.parse(tmp_path / "junit.xml").find("testsuite")
    assert "".join(suite.get(name) for name in ("failures", "errors", "skipped")) == counts


def hit(kind, view_class="a.View"):
    return {"method": "a.L.on()V", "handler_class": "a.L", "view_class": view_class, "kind": kind}


def test_each_gesture_is_marked_by_its_evidence(tmp_path):
    kinds = ["click", "long_click", "scroll", "fling", "drag", "scale"]
    pad = widget("pad", kinds, found=["shape"], components=["a.Pad"], handled_at=[["a.List", ""]])
    steps = [
        step(0, 1, touch("pad")),
        step(0, 0, touch("pad", "long_click"), hits=[hit("long_click", "a.List")]),
        step(0, 0, touch("pad", "double_tap"), hits=[hit("double_tap")]),
        step(0, 1, touch("pad", "scroll"), hits=[hit("scroll", "a.Child"), hit("click")]),
        step(0, 0, touch("pad", "fling")),
        step(0, 0, touch("pad", "scale"), hits=[hit("scale")]),
    ]
    write_run(tmp_path, steps, [screen(0, [pad])])
    verdicts = {
        "drag": "refuted",
        "scale": "not_reached",
        "fling": "not_reached",
        "multi_touch": "missed",
    }
    results = [{"class": "a.Pad", "gesture": k, "status": status} for k, status in verdicts.items()]
    (tmp_path / "validation.json").write_text(json.dumps({"results": results}))
    marks = screens_in(tmp_path)[0]["widgets"][0]["marks"]
    assert {kind: standing for kind, standing, _ in marks} == {
        "click": "confirmed",
        "long_click": "confirmed",
        "scroll": "inferred",
        "fling": "inferred",
        "drag": "refuted",
        "scale": "confirmed",
        "multi_touch": "found",
        "shape": "found",
    }


def test_a_screen_hangs_from_its_shortest_way_and_from_back_only_if_it_must(tmp_path):
    back = {"type": "key", "key": "back"}
    ways = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 3), (1, 5), (6, 0)]
    steps = [step(*way, touch("on")) for way in ways]
    steps[3:3] = [step(3, 4, back), step(4, 0, back), step(0, 2, back)]
    write_run(tmp_path, steps)
    assert [each["parent"] for each in screens_in(tmp_path)] == [None, 0, 1, 0, 3, 1, None]


def test_what_is_no_run_folder_or_is_damaged_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a run folder"):
        report(tmp_path)
    write_run(tmp_path, findings=[finding(id="../../elsewhere")])
    with pytest.raises(InputError, match=r"summary\.json is not a summary"):
        report(tmp_path)
    write_run(tmp_path, format=2)
    with pytest.raises(InputError, match="upgrade"):
        report(tmp_path)


def test_records_saved_with_a_bom_and_crlf_give_the_same_page(tmp_path):
    write_run(
        tmp_path, [step(0, 1, touch("a")), step(1, 2, touch("b"))], [screen(0, [widget("a")])]
    )
    clean = report(tmp_path).read_bytes()
    for file in tmp_path.glob("*.json*"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert report(tmp_path).read_bytes() == clean


@settings(max_examples=15, derandomize=True, deadline=None)
@given(text=st.text(), junk=st.binary(), cut=st.integers(0, 400))
def test_any_text_and_any_damage_to_the_steps_give_sound_reports(tmp_path_factory, text, junk, cut):
    folder = tmp_path_factory.mktemp("run")
    steps = [step(0, 1, touch(text)), step(1, 2, touch(text))]
    write_run(folder, steps, findings=[finding(message=text, frames=[text])], package=text)
    first, second = (folder / "steps.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "steps.jsonl").write_bytes(first + second[:cut] + junk)
    assert len(screens_in(folder)) >= 2
    assert etree.parse(folder / "junit.xml").getroot().get("failures") == "1"


def link(url):
    intent = {"action": "android.intent.action.VIEW", "data": url, "clears_task": True}
    return {"type": "input", "input": {"kind": "intent", "name": "a.Main", "intent": intent}}


def test_a_route_takes_an_intent_from_the_start_and_only_where_the_screens_show_no_way(tmp_path):
    steps = [step(0, 2, link("a://two")), step(0, 1, touch("A")), step(1, 2, touch("B"))]
    steps += [step(2, 3, link("a://three")), step(4, 4, touch("C"), started_by="open a://four")]
    write_run(tmp_path, steps)
    assert [(each["parent"], each["steps"]) for each in screens_in(tmp_path)] == [
        (None, ["start the app"]),
        (2, ['tap View "B"']),
        (0, ['tap View "A"']),
        (0, ["close the app's screens and open a://three with Main"]),
        (None, ["open a://four"]),
    ]


def test_a_suspicion_that_no_control_has_tried_is_only_counted(tmp_path):
    glitch = {"kind": "glitch", "exception": "jump", "check": "jump", "frames": ["a.Main", "Map"]}
    glitches = [finding("confirmed", **glitch), finding("unconfirmed", **glitch, id="cd")]
    write_run(tmp_path, gestures={"click": 1}, glitches=glitches)
    page = html.parse(report(tmp_path)).getroot()
    assert [each.get("id") for each in page.find_class("finding")] == ["finding-ab"]
    assert "1 suspected glitch untried" in page.text_content()
    cases = etree.parse(tmp_path / "junit.xml").iter("testcase")
    assert [each.get("name") for each in cases] == ["explore", "Content jumps in Main [ab]"]


def test_a_stack_is_marked_by_what_the_run_took_for_library_code(tmp_path):
    frames = {"o.a.run": "library", "o.b.run": "own", "o.b.moved": "library", "x.Y.z": "library"}
    write_run(tmp_path, findings=[finding()], options={"library": ["x"]})
    libraries = Libraries(renamed=frozenset({"o.a"}), moved=frozenset({"o.b.moved"}))
    (tmp_path / "ownership.json").write_bytes(ownership_json(libraries))
    (folder := tmp_path / "findings/ab").mkdir(parents=True)
    (folder / "stack.txt").write_text("".join(f"\tat {each}(A.java:1)\n" for each in frames))
    page = html.parse(report(tmp_path), html.HTMLParser(encoding="utf-8"))
    for frame, owner in frames.items():
        assert page.xpath(f"//pre//*[contains(text(), '{frame}(')]/@class") == [owner]
