"""A small app and its mended twin: a team's rule, the tests of findings, and `compare`."""

import json

import pytest

from devtools.corpus import corpus_apk
from devtools.corpus_tests import run_tests
from pinchpoint.commands.compare import compare
from pinchpoint.commands.replay import replay
from tests.support.cli import pinchpoint

RULES = """
from pinchpoint.scripting import rule

@rule(when="Photo")
def a_second_double_tap_goes_back(app):
    before = app.find("Photo").scale
    app.double_tap("Photo")
    app.double_tap("Photo")
    after = app.find("Photo").scale
    assert after == before

@rule(when=lambda app: app.find("Basket").enabled)
def a_basket_can_be_emptied(app):
    app.tap("Empty")
"""


def album(*, fixed):
    return corpus_apk(fixed=fixed, app="album")


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    (file := tmp_path_factory.mktemp("plugin") / "rules.py").write_text(RULES)
    return str(file)


@pytest.fixture(scope="module")
def runs(plugin, tmp_path_factory):
    flags = ("--plugin", plugin, "--hooks", "woven", "--no-lifecycle", "--max-steps", 50)
    return [
        pinchpoint("explore", album(fixed=fixed), *flags, out=tmp_path_factory.mktemp("run"))
        for fixed in (False, True)
    ]


def test_a_rule_catches_what_no_check_of_ours_sees_and_is_shrunk(runs):
    faulty, twin = runs
    (broken,) = faulty.summary["glitches"]
    assert (broken["check"], broken["status"]) == ("a_second_double_tap_goes_back", "confirmed")
    assert broken["message"].startswith("assert after == before fails, as after is ")
    _, opening, pinch, check = (
        (faulty.out / "glitches" / broken["id"] / "steps.txt").read_text().splitlines()
    )
    assert ('tap Button "Photos"' in opening, "Photo" in pinch) == (True, True)
    assert check.endswith("goes_back: double-tap Photo, then double-tap Photo")
    assert "The broken rule a_second_double_tap_goes_back" in faulty.stdout

    held, never = twin.summary["rules"]
    assert (twin.code, twin.summary["glitches"], held["held"] > 1) == (0, [], True)
    assert f"{never['name']}: untested, as it never applied" in twin.stdout


def test_a_broken_rule_replays(runs, plugin):
    faulty, _ = runs
    assert replay(faulty.out / faulty.summary["glitches"][0]["replay"], plugin=plugin)["recurred"]


def test_each_faults_test_fails_until_it_is_mended(runs):
    faulty, _ = runs
    (crash,), (broken,) = faulty.summary["findings"], faulty.summary["glitches"]
    failures = run_tests(faulty.out, album(fixed=False))
    assert "nothing is chosen" in failures[crash["id"]]
    assert "AssertionError" in failures[broken["id"]]
    assert run_tests(faulty.out, album(fixed=True)) == {crash["id"]: "", broken["id"]: ""}
    link = f'href="findings/{crash["id"]}/test_{crash["id"]}.py"'
    assert link in (faulty.out / "report.html").read_text()


def test_replays_show_the_faulty_build_to_be_worse(runs, plugin):
    faulty, twin = runs
    done = pinchpoint("compare", twin.out, faulty.out, "--plugin", plugin, "--json")
    result = json.loads(done.stdout)
    faults = [(each["worse"], each["why"]) for each in result["findings"] + result["glitches"]]
    assert (done.code, faults) == (1, [(True, "its replay goes well on the old build")] * 2)
    assert [(each["title"], each["worse"]) for each in result["screens"]["lost"]] == [
        ("About", True)
    ]
    assert compare(faulty.out, twin.out, triage_time=0)["findings"][0]["change"] == "mended"
