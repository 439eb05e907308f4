"""The release's probe maps, hit files and coverage folders."""

import json
from pathlib import Path

import pytest

from pinchpoint.commands.coverage import (
    merge_coverage,
    pull_coverage,
    report_coverage,
    reset_coverage,
)


def instructions_in(totals):
    return totals["instruction"]["covered"], totals["instruction"]["total"]


@pytest.mark.parametrize("run", ["explored", "monkey", "validated", "login"])
def test_a_run_gives_the_same_totals_and_xml(project, run):
    stored = json.loads(Path(run, "summary.json").read_text())["coverage"]
    totals = report_coverage(run, "again.xml")
    for counter in ("instruction", "branch", "method", "class", "gesture_method"):
        assert totals[counter] == stored[counter]
    assert Path("again.xml").read_bytes() == Path(run, "coverage.xml").read_bytes()


@pytest.mark.parametrize("folder", ["pulled", "merged"])
def test_a_coverage_folder_is_listed_down_to_its_instructions(project, folder):
    totals = report_coverage(folder, "html", format="html", app="pinch.apk")
    assert instructions_in(totals) == (57, 59)
    assert totals["gesture_method"] == {"covered": 3, "total": 3}
    assert any("postScale" in page.read_text() for page in Path("html").rglob("*.html"))


def test_folders_and_runs_merge(project):
    quiet = "study/runs/pinch/mostly-taps-dc11a2/seed-2"
    assert instructions_in(report_coverage(quiet))[0] < 57
    assert instructions_in(merge_coverage([quiet, "pulled"], "both").summary()) == (57, 59)


def test_an_apps_hit_file_is_pulled_and_reset(project):
    assert instructions_in(pull_coverage("probes", "woven.probemap", "one").summary()) == (57, 59)
    assert reset_coverage("probes") == 1
    assert instructions_in(pull_coverage("probes", "woven.probemap", "two").summary()) == (0, 59)
