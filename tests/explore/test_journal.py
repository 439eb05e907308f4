"""The default strategy on an app that has an introduction, an empty list and other ways in."""

import json

import pytest

from devtools.fixtures import fixture_apk
from tests.support.breadth import usually
from tests.support.cli import pinchpoint


def explore(out, *flags):
    return pinchpoint("explore", fixture_apk("journal"), "--hooks", "woven", *flags, out=out)


@pytest.fixture(scope="module", params=usually([1, 2]), ids=["one job", "two jobs"])
def run(request, tmp_path_factory):
    flags = ("--max-steps", 450, "--jobs", request.param, "--triage-time", "25s")
    return explore(tmp_path_factory.mktemp("journal") / "run", *flags)


def test_it_gets_past_every_hurdle_and_in_by_every_open_door(run):
    not_reached = {each.rpartition(".")[2] for each in run.summary["activities"]["not_reached"]}
    assert not_reached == {"Doors$Inner", "Doors$Guarded", "Keeper"}
    assert run.summary["strategy"] == "guided"


def test_each_job_takes_steps(run):
    assert {step["job"] for step in run.steps} == {*range(1, run.summary["options"]["jobs"] + 1)}


def test_the_findings_are_those_that_a_person_or_another_app_could_cause(run):
    found = {each["message"]: each["status"] for each in run.summary["findings"]}
    assert found == {"a long list": "confirmed", "a link with a mode": "confirmed"}


def test_a_finding_that_needs_content_replays_from_a_clean_start(run):
    (finding,) = [each for each in run.summary["findings"] if each["message"] == "a long list"]
    assert pinchpoint("replay", run.out / finding["replay"]).code == 1


def test_a_link_and_an_extra_start_the_run_and_its_replays(tmp_path):
    link = "https://journal.example.com/entry/7?mode=edit"
    run = explore(tmp_path / "run", "--link", link, "--extra", "from=mail", "--max-steps", 5)
    (finding,) = run.summary["findings"]
    assert (finding["status"], finding["steps"], run.code) == ("confirmed", 0, 1)
    intent = json.loads((run.out / finding["replay"]).read_text())["intent"]
    assert (intent["data"], intent["extras"][0]["value"]) == (link, "mail")
    assert link in (run.out / finding["replay"]).with_name("steps.txt").read_text()
