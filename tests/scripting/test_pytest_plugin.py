"""A user's suite, run by pytest in a process of its own."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.commands.coverage import merge_coverage, report_coverage
from pinchpoint.commands.explore import explore

SUITE = """
import pytest

@pytest.mark.xdist_group("one")
@pytest.mark.parametrize("turn", [1, 2])
def test_clean(app, turn):
    app.expect("Loud", checked=False)
    app.tap("Loud")

@pytest.mark.xdist_group("one")
def test_late_crash(app):
    app.tap("Fuse")

@pytest.mark.xdist_group("one")
def test_plain_assert(app):
    assert app.find("message").text == "de"

@pytest.mark.xdist_group("other")
@pytest.mark.pinchpoint(locale="de")
def test_german(app):
    app.expect("message", text="de")
    app.tap("Go")
    app.pinch("Pad", 2)
"""


def run_pytest(folder, source, *flags):
    (folder / "test_it.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "-p", "pinchpoint.pytest_plugin", *map(str, flags)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=550).stdout


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    (folder / "pytest.ini").write_text("[pytest]\npinchpoint_app = overruled.apk\n")
    flags = ["-n2", "--dist=loadgroup", "--junitxml=junit.xml"]
    output = run_pytest(folder, SUITE, "--pinchpoint-app", fixture_apk("workbench"), *flags)
    assert "2 failed, 3 passed" in output, output
    cases = ElementTree.parse(folder / "junit.xml").iter("testcase")
    failures = {each.get("name").partition("@")[0]: each.findtext("failure") for each in cases}
    return folder / "pinchpoint-out", failures


def test_a_crash_after_the_last_step_fails_the_test_with_its_stack(suite):
    assert "example.workbench.Controls.explode" in suite[1]["test_late_crash"]


def test_a_plain_assert_gets_the_screen_and_a_picture(suite):
    out, failures = suite
    (picture,) = out.glob("failures/test_plain_assert*.png")
    assert "<CheckBox 'Loud'>" in failures["test_plain_assert"]
    assert str(picture) in failures["test_plain_assert"]


def test_workers_boot_once_and_their_coverage_merges_with_that_of_exploring(suite, tmp_path):
    runs = [json.loads(each.read_text()) for each in suite[0].glob("runs/*/summary.json")]
    assert sorted(each["restarts"] for each in runs) == [0, 3]
    tested = suite[0] / "coverage/example.workbench"
    covered = report_coverage(tested)["instruction"]["covered"]
    assert covered > max(each["coverage"]["instruction"]["covered"] for each in runs)
    explore(fixture_apk("workbench"), tmp_path / "run", max_steps=6, triage_time=0)
    both = merge_coverage([tested, tmp_path / "run"], tmp_path / "both")
    assert both.summary()["instruction"]["covered"] > covered


def test_other_suites_load_nothing_and_keep_their_own_app(tmp_path):
    source = """
import sys, pytest

@pytest.fixture
def app():
    return "mine"

def test_it(app):
    ours = sorted(each for each in sys.modules if each.startswith("pinchpoint"))
    assert (app, ours) == ("mine", ["pinchpoint", "pinchpoint.pytest_plugin"])
"""
    assert "1 passed" in run_pytest(tmp_path, source)
    assert not (tmp_path / "pinchpoint-out").exists()


def test_mistakes_get_one_line_each_and_a_folder_in_use_is_left_alone(tmp_path):
    source = """
import pytest

def test_no_app(app): ...

@pytest.mark.pinchpoint("missing.apk")
def test_no_file(app): ...

@pytest.mark.pinchpoint("missing.apk", lokale="de")
def test_no_option(app): ...
"""
    output = run_pytest(tmp_path, source)
    said = [each for each in output.splitlines() if each.startswith("pinchpoint: ")]
    assert all(map(str.__contains__, said, ["--pinchpoint-app", "missing.apk", "lokale"]))
    assert len(said) == 3 and "Traceback" not in output
    (kept := tmp_path / "mine/runs/kept").mkdir(parents=True)
    assert "holds other files" in run_pytest(tmp_path, source, "--pinchpoint-out=mine")
    assert kept.exists()
