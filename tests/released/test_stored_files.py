"""A run of the pinch fixture from before runs had screens. Only the app's path was changed."""

import shutil
from pathlib import Path

from lxml import etree

from devtools.fixtures import fixture_apk
from pinchpoint.commands.replay import replay
from pinchpoint.commands.report import report

RUN = Path(__file__).with_name("format-1")
(FINDING,) = (RUN / "findings").iterdir()


def test_its_finding_recurs():
    assert replay(FINDING / "replay.json", app=fixture_apk("pinch_crash"))["recurred"]


def test_it_is_reported(tmp_path):
    page = report(shutil.copytree(RUN, tmp_path / "run"))
    assert "Open photo" in page.read_text()
    failure = etree.parse(page.with_name("junit.xml")).find(".//failure")
    assert "PhotoView$1.onScale" in failure.text
    assert FINDING.name in failure.getparent().get("name")


def test_a_damaged_count_does_not_blow_up_its_chart(tmp_path):
    steps = shutil.copytree(RUN, tmp_path / "run") / "steps.jsonl"
    steps.write_text(steps.read_text().replace('"instruction":18,', '"instruction":18000000,', 1))
    assert report(steps.parent).stat().st_size < 200_000
