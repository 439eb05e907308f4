"""What `compare` makes of two folders, when it can replay nothing."""

import json
import re
import shutil

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from devtools import ROOT
from pinchpoint.commands.compare import compare
from pinchpoint.comparison import Comparison
from pinchpoint.comparison.layouts import as_markdown
from pinchpoint.errors import InputError
from tests.support.cli import pinchpoint
from tests.support.run_folders import screen, step, touch, widget, write_run

RELEASED = ROOT / "tests/released"
OPEN, SAVE = step(0, 1, touch("Open")), step(1, 1, touch("Save"))
CRASH = SAVE | {"next_state": None, "failure": "crash", "finding": "ab"}


def crash(place="a.Main.save", **more):
    thrown = {"kind": "crash", "exception": "java.lang.IllegalStateException", "message": "no note"}
    where = {"frames": [place], "place": place, "last_step": 'tap View "Save"'}
    return {"id": "ab", "status": "confirmed"} | thrown | where | more


@pytest.fixture
def run(tmp_path):
    def write(build, steps=(OPEN,), screens=(), **summary):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        folder.mkdir()
        usual = {"touches": len(steps), "strategy": "guided", "seed": 1}
        usual |= {"hooks": "woven", "activities": {"visited": ["a.Main"]}}
        write_run(folder, steps, screens, app_sha256=build, **usual | summary)
        return folder

    return write


def changes(old, new, **options):
    result = compare(old, new, **options)
    return result["verdict"], [each["change"] for each in result["findings"] + result["glitches"]]


def test_a_crash_where_the_old_run_went_unharmed_is_new_and_the_other_way_mended(run):
    sound, broken = run("1", [OPEN, SAVE]), run("2", [OPEN, CRASH], findings=[crash()])
    assert changes(sound, broken) == ("worse", ["new"])
    assert changes(broken, sound) == ("not_worse", ["mended"])


def test_a_crash_behind_a_new_one_is_not_mended(run):
    other = crash(id="cd", exception="a.Oops")
    old, new = (
        run("1", [OPEN, CRASH], findings=[crash()]),
        run("2", [OPEN, CRASH | {"finding": "cd"}], findings=[other]),
    )
    assert changes(old, new) == ("worse", ["new", "not_retested"])


def test_a_run_that_never_got_there_proves_nothing(run):
    short, broken = run("1"), run("2", [OPEN, CRASH], findings=[crash()])
    assert changes(short, broken) == ("not_worse", ["first_seen"])
    assert changes(broken, short) == ("not_worse", ["not_retested"])
    assert changes(run("1", stop_reason="exhausted"), broken) == ("worse", ["new"])
    taps_only = run("1", stop_reason="exhausted", strategy="dfs")
    assert changes(taps_only, broken) == ("not_worse", ["first_seen"])


def test_one_build_has_its_crash_whichever_run_met_it(run):
    lucky, unlucky = run("1", [OPEN, SAVE]), run("1", [OPEN, CRASH], findings=[crash()])
    assert changes(lucky, unlucky) == changes(unlucky, lucky) == ("not_worse", ["still_there"])
    at_night = run("1", [OPEN, CRASH], findings=[crash()], options={"dark": True})
    assert changes(lucky, at_night) == ("worse", ["new"])


@pytest.mark.parametrize(
    ("before", "after", "is_same"),
    [
        (crash("a.Main$1.onClick"), crash("a.Main$2.onClick", message="none"), True),
        (crash("a.Main.lambda$onCreate$0"), crash("a.Main.lambda$onCreate$3", last_step="x"), True),
        (crash("o.ab.c", message="o.x is null"), crash("o.Zq.f", message="o.b1 is null"), True),
        (crash("o.ab.c", exception="o.e"), crash("o.b.d", exception="o.f", message=""), True),
        (crash(), crash("a.Notes.keep"), True),
        (crash(), crash("a.Notes.keep", message="disk full"), False),
        (crash(), crash(exception="java.lang.NullPointerException"), False),
        (crash("o.ab.c"), crash("o.Zq.f", last_step='tap View "Send"'), False),
        (crash("o.a.c", last_step='tap o "OK"'), crash("o.b.f", last_step='tap o "No"'), False),
        (crash("a.Main$1.run"), crash("a.Main$2.run", message="full", last_step="x"), False),
    ],
)
def test_a_crash_is_known_again_under_other_names(run, before, after, is_same):
    old = run("1", [OPEN, SAVE], findings=[before | {"id": "cd"}])
    result = changes(old, run("2", [OPEN, CRASH], findings=[after]))
    assert result[0] == ("not_worse" if is_same else "worse")
    assert (result[1] == ["still_there"]) == is_same


@pytest.mark.parametrize(
    ("summary", "verdict"),
    [
        ({"findings": [crash(known=True)]}, "not_worse"),
        ({"findings": [crash(status="unconfirmed")]}, "incomplete"),
        ({"findings": [crash()], "stop_reason": "interrupted"}, "worse"),
        ({"stop_reason": "interrupted"}, "incomplete"),
        ({"touches": 0}, "incomplete"),
        ({"limitations": [{"id": "ab", "explanation": "no OpenGL"}]}, "incomplete"),
        ({"limitations": [{"id": "ef", "explanation": "never met by the old run"}]}, "not_worse"),
    ],
)
def test_what_is_accepted_or_in_doubt_is_not_worse(run, summary, verdict):
    assert changes(run("1", [OPEN, SAVE]), run("2", [OPEN, CRASH], **summary))[0] == verdict


def test_a_glitch_is_worse_only_if_the_old_run_looked_for_it(run):
    glitch = crash(kind="glitch", exception="jump", check="jump", frames=["a.Main", "View"])
    new = run("2", [OPEN, CRASH], glitches=[glitch])
    assert changes(run("1", [OPEN, SAVE]), new) == ("worse", ["new"])
    assert changes(run("1", [OPEN, SAVE]), new, fail_on="confirmed") == ("not_worse", ["new"])
    untried = [glitch | {"status": "unconfirmed"}]
    for blind in ({"glitches": untried}, {"touches": None, "gestures": {"click": 2}}):
        assert changes(run("1", [OPEN, SAVE], **blind), new) == ("not_worse", ["first_seen"])


def test_a_lost_screen_is_worse_if_its_button_is_dead(run):
    old = run(
        "1", [OPEN | {"next_activity": "a.Note"}], activities={"visited": ["a.Main", "a.Note"]}
    )
    declared = {"activities": {"visited": ["a.Main"], "not_reached": ["a.Note"]}}
    dead, elsewhere = [step(0, 0, touch("Open"))], [step(0, 0, touch("Help"))]
    for new, is_worse in (
        (run("2", dead, **declared), True),
        (run("2", elsewhere, **declared), False),
        (run("2", dead), False),
        (run("1", dead, **declared), False),
    ):
        (lost,) = (result := compare(old, new))["screens"]["lost"]
        assert (lost["title"], lost["worse"]) == ("Note", is_worse)
        assert (result["verdict"] == "worse") == is_worse
        assert [each["title"] for each in compare(new, old)["screens"]["gained"]] == ["Note"]


def test_a_lost_gesture_is_worse_if_its_view_was_met_without_it(run):
    pinch = step(1, 1, touch("Photo", "scale"))
    heard = pinch | {
        "hits": [{"method": "a.L.onScale()Z", "handler_class": "a.L", "kind": "scale"}]
    }
    old = run("1", [OPEN, heard], [screen(1, [widget("Photo", ["click", "scale"])])])
    for new, is_worse in (
        (run("2", [OPEN, pinch]), True),
        (run("2", [OPEN], [screen(1, [widget("Photo")])]), True),
        (run("2", [OPEN, pinch], hooks="off"), False),
        (run("2", [OPEN], [screen(0, [])]), False),
    ):
        (lost,) = compare(old, new)["gestures"]["lost"]
        assert (lost["gesture"], lost["worse"]) == ("scale", is_worse)
        assert compare(new, old)["verdict"] == "not_worse"


def test_coverage_is_told_by_class_and_at_equal_steps(run):
    def covering(build, covered, steps):
        logged = [OPEN | {"coverage": {"instruction": each}} for each in steps]
        folder = run(build, logged, coverage={"instruction": {"covered": steps[-1], "total": 20}})
        classes = "".join(
            f'<class name="{name}"><counter type="INSTRUCTION" covered="{n}" '
            f'missed="{10 - n}"/></class>'
            for name, n in covered.items()
        )
        (folder / "coverage.xml").write_text(f"<report>{classes}</report>")
        return folder

    old = covering("1", {"a/Main": 9, "a/Main$1": 3, "a/Same": 1, "o/a": 4}, [2, 5, 13])
    result = compare(old, covering("2", {"a/Main": 5, "a/Same": 1, "o/a": 1}, [3, 6]))
    (changed,) = result["coverage"]["classes"]
    assert (changed["class"], changed["old"]["covered"], changed["new"]["covered"]) == (
        "a.Main",
        12,
        5,
    )
    equal = result["coverage"]["at_equal_steps"]
    assert (equal["old"]["covered"], equal["new"]["covered"]) == (5, 6)
    assert result["verdict"] == "not_worse"


def test_released_folders_compare(tmp_path):
    first, later = RELEASED / "format-1", RELEASED / "0.1.0/explored"
    assert changes(first, later, triage_time=0) == ("not_worse", ["still_there"])
    killed = shutil.copytree(later, tmp_path / "killed", ignore=shutil.ignore_patterns("summary.*"))
    assert changes(first, killed, triage_time=0) == ("incomplete", ["still_there"])
    with pytest.raises(InputError, match="two runs of one app"):
        compare(first, RELEASED / "0.1.0/faults")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(st.sampled_from("`*_[]()<>&|#@:\\\n\r\x1b\u202e -!a1"), min_size=1))
def test_the_apps_text_is_only_ever_code_in_markdown(tmp_path_factory, text):
    old, new = (tmp_path_factory.mktemp("run") for _ in range(2))
    hostile = f"X{text}X"
    write_run(old, [OPEN], package=hostile, touches=1)
    fault = crash(hostile, exception=hostile, message=hostile, last_step=hostile)
    visited = {"visited": [hostile]}
    write_run(new, [OPEN], package=hostile, touches=1, findings=[fault], activities=visited)
    markdown = "\n".join(as_markdown(msgspec.convert(compare(old, new), Comparison)))
    page = MarkdownIt().render(markdown)
    assert page.count("<code>") >= 6
    assert "X" not in re.sub("<code>[^<]*</code>", "", page)
    assert not re.search("[\r\x1b\u202e]", markdown)


def test_the_command_prints_each_form_and_exits_by_the_verdict(run):
    old, new = run("1", [OPEN, SAVE]), run("2", [OPEN, CRASH], findings=[crash(message="\x1b[2J")])
    text = pinchpoint("compare", old, new)
    assert (text.code, "\x1b" in text.stdout) == (1, False)
    assert "worse: confirmed crash: IllegalStateException in Main.save" in text.stdout
    as_json = pinchpoint("compare", new, old, "--json")
    assert (as_json.code, json.loads(as_json.stdout)["verdict"]) == (0, "not_worse")
    assert pinchpoint("compare", old, old.parent).code == 2
