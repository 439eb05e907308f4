"""Real runs of an app with hostile labels, and their reports in a real browser."""

import json
import os
import pty
import re
import select
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from lxml import etree
from playwright.sync_api import expect

from devtools.fixtures import fixture_apk
from pinchpoint.commands.report import report
from pinchpoint.runs import read_replay
from tests.report.pages import opened
from tests.support.cli import COMMAND, pinchpoint
from tests.support.run_folders import screen, step, touch, widget, write_run

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """At a terminal. `killed` is its folder as it stood before triage: what a kill leaves."""
    folder = tmp_path_factory.mktemp("run") / "it's an été"
    folder.mkdir()
    apk = shutil.copy(fixture_apk("postcards"), folder / "my äpp.apk")
    out, killed = folder / "out", folder / "killed"
    ours, theirs = pty.openpty()
    command = [*COMMAND, "explore", apk, "--no-lifecycle", "--out", out]
    env = os.environ | {"TERM": "xterm", "COLUMNS": "100", "LC_ALL": "C"}
    shown = b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        with suppress(OSError):  # Linux says so when the last writer has gone.
            while select.select([ours], [], [], 300)[0]:
                shown += os.read(ours, 1 << 16)
                if b"Replaying" in shown and not killed.exists():
                    shutil.copytree(out, killed)
            process.kill()
    os.close(ours)
    assert process.returncode == 1, shown
    return SimpleNamespace(out=out, killed=killed, terminal=shown.decode())


def test_a_finding_has_its_steps_film_stack_and_a_command_that_names_its_replay(run, browser):
    with opened(browser, run.out / "report.html") as page:
        expect(page.locator(".headline")).to_have_text("Failed 2 findings to fix")
        finding = page.locator(".finding", has_text="Postcard$1.onScale")
        assert finding.locator("li").all_inner_texts() == [
            'In Home, tap Button "Open postcard"',
            "In Viewer, spread two fingers on Postcard",
        ]
        assert finding.locator("figcaption").all_inner_texts() == ["Step 1", "Step 2", "Last frame"]
        expect(finding.locator("img").first).not_to_have_js_property("naturalWidth", 0)
        expect(finding.locator(".stack .own").first).to_contain_text("(Postcard.java:")
        finding.get_by_role("button", name="Copy").click()
        expect(finding.locator(".command button")).to_have_text("Copied")
        expect(finding.locator(".where")).to_be_hidden()
        *command, file = shlex.split(page.evaluate("getSelection().toString()"))
    assert command == ["pinchpoint", "replay"]
    assert read_replay(run.out / file).signature.exception == "java.lang.IllegalStateException"
    assert file.startswith(str(run.out))


def test_the_page_alone_shows_screens_gestures_coverage_and_gaps(run, browser, tmp_path):
    shutil.copy(run.out / "report.html", tmp_path)
    with opened(browser, tmp_path / "report.html") as page:
        assert page.locator("#map .node b").all_inner_texts() == ["Home", "Viewer", "Inbox"]
        page.get_by_label("Which screens").select_option("gestures")
        page.locator("#grid .node").click()
        viewer = page.get_by_role("dialog")
        expect(viewer.locator("img")).not_to_have_js_property("naturalWidth", 0)
        expect(viewer.locator(".outline .mark.confirmed")).to_have_text("scale")
        expect(viewer.locator("tr")).to_contain_text("Postcard$1.onScale ran")
        viewer.get_by_role("link").click()
        expect(page.locator(".finding:target")).to_contain_text("zoomed before")

        assert page.locator(".chart path").count() == 5
        page.get_by_label("Find a class").fill("checkout")
        assert page.locator("#classes tbody tr").inner_text().split()[:2] == [".Checkout", "0%"]
        expect(page.locator("#not-reached li")).to_have_text(".Checkout")


def test_hostile_labels_are_text_and_fit_a_phone(run, browser):
    phone = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
    with opened(browser, run.out / "report.html", **phone) as page:
        message = page.locator(".finding", has_text="IllegalArgument").locator(".message")
        assert message.inner_text().startswith(
            f'{MARKUP} =HYPERLINK("x") {{{{7*7}}}} [red] \\x1b[2J'
        )
        page.locator("#map .node", has_text="Inbox").click()
        labels = page.get_by_role("dialog").locator("th").all_inner_texts()
        assert f'Button "{MARKUP}"' in labels
        assert any("\\x00\\u202ebell" in each for each in labels)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_pages_policy_would_stop_a_script_that_got_in(run, browser, tmp_path):
    planted = "<main><script>document.title = 'taken'</script>"
    page_file = tmp_path / "report.html"
    page_file.write_text((run.out / "report.html").read_text().replace("<main>", planted))
    with browser.new_page() as page:
        page.goto(page_file.as_uri())
        assert page.title() == "example.postcards · Pinchpoint"


def test_hostile_labels_reach_no_file_name_and_leave_junit_sound(run):
    names = [each.name for each in run.out.rglob("*")]
    assert [name for name in names if not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", name)] == []
    failures = etree.parse(run.out / "junit.xml").findall(".//failure")
    assert len(failures) == 2
    assert any(MARKUP in each.get("message") and "]]>" in each.text for each in failures)


def test_the_terminal_shows_a_live_view_that_the_app_cannot_steer(run):
    plain = re.sub(r"\x1b\[[?\d;]*[a-zA-Z]", "", run.terminal)
    assert re.search(r"Screens +3\b.*Coverage .*%.*Findings +2", plain, re.DOTALL)
    assert not re.search("\x1b\\[2J|[\0\a\u202e]", run.terminal)
    assert run.terminal.rindex("\x1b[?25h") > run.terminal.rindex("\x1b[?25l"), "no cursor"
    assert plain.rstrip().endswith(f"Open {run.out / 'report.html'}")


def test_a_killed_run_is_reported_from_what_it_wrote(run, browser):
    summary = json.loads((run.out / "summary.json").read_text())
    assert not (run.killed / "summary.json").exists()
    with (run.killed / "steps.jsonl").open("a") as steps:
        steps.write('{"format":1,"step":')
    assert pinchpoint("report", run.killed).code == 0
    suite = etree.parse(run.killed / "junit.xml").getroot()
    assert (suite.get("errors"), suite.get("tests")) == ("1", "3")
    with opened(browser, run.out / "report.html") as page:
        tiles = page.locator(".tile").all_inner_texts()
    with opened(browser, run.killed / "report.html") as page:
        expect(page.locator(".verdict")).to_have_text("Incomplete")
        assert page.locator(".tile").all_inner_texts()[1:] == tiles[1:]
        expect(page.locator(".tile b").first).to_have_text(str(summary["steps"]))
        expect(page.locator("#findings")).to_contain_text("zoomed before the full picture")
        expect(page.locator("#limitations")).to_contain_text("1 line")


@pytest.mark.parametrize("finished", [True, False])
def test_a_folder_of_the_first_release_is_reported(browser, tmp_path, finished):
    old = shutil.copytree(Path(__file__).parents[1] / "released/format-1", tmp_path / "old")
    if not finished:
        (old / "summary.json").unlink()
    with opened(browser, report(old)) as page:
        expect(page.locator("h1")).to_have_text("example.pinch")
        assert page.locator(".finding").count() == 1
        page.locator("#map .node", has_text="Viewer").click()
        expect(page.get_by_role("dialog")).to_contain_text("Open photo")


def test_of_a_thousand_screens_only_those_in_sight_are_drawn(run, browser, tmp_path):
    steps = [step(number // 8, number, touch(f"to {number}")) for number in range(1, 1000)]
    rows = [widget(f"row {number}", ["click", "drag"]) for number in range(20)]
    write_run(tmp_path, steps, [screen(number, rows) for number in range(1000)])
    (tmp_path / "screens").mkdir()
    for number in range(1000):
        shutil.copy(next(run.out.glob("screens/*")), tmp_path / f"screens/{number:x}.webp")
    with opened(browser, report(tmp_path)) as page:
        assert page.locator("#map .node").count() == 1000
        last = page.locator("#map .node").last
        last.scroll_into_view_if_needed()
        expect(last.locator("img")).to_be_visible()
        assert page.locator("#map img").count() < 150
        page.get_by_label("Find a screen").fill("to 777")
        expect(page.locator("#grid .node")).to_have_count(1)
