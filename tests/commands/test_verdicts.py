"""A pass means that the app was tested and did not die."""

import json
import shutil

import pytest
from lxml import etree

from devtools.fixtures import fixture_apk
from pinchpoint.commands.explore import explore
from pinchpoint.commands.replay import replay
from tests.support.cli import pinchpoint

QUICK = {"hooks": "off", "probes": False}
FLAGS = ("--hooks", "off", "--no-probes")


def run(activity, out, **options):
    return explore(fixture_apk("verdicts"), out, activity=activity, **QUICK | options)


def faults(summary):
    return sorted(each["exception"].rpartition(".")[2] for each in summary["findings"])


def test_a_limitation_makes_the_run_incomplete_everywhere_until_it_is_known(tmp_path):
    arguments = ("explore", fixture_apk("verdicts"), *FLAGS, "--activity", "Welcome")
    first = pinchpoint(*arguments, out=tmp_path / "first")
    (reason,) = first.summary["verdict_reasons"]
    assert (first.code, first.summary["verdict"]) == (3, "incomplete")
    assert reason.startswith("Welcome$Game was ended") and "native code" in reason
    assert reason in first.stdout
    assert etree.parse(first.out / "junit.xml").findtext(".//error") == reason

    second = pinchpoint(*arguments, "--known", first.out / "limitations", out=tmp_path / "second")
    assert (second.code, second.summary["verdict"]) == (0, "passed")
    assert etree.parse(second.out / "junit.xml").find(".//error") is None


@pytest.mark.parametrize(
    ("activity", "says"),
    [("Stuck", "nothing to touch"), ("Web", "no web content"), ("Offline", "--allow-network")],
)
def test_a_run_that_never_gets_going_is_incomplete(activity, says, tmp_path):
    summary = run(activity, tmp_path, max_steps=60)
    assert summary["verdict"] == "incomplete"
    assert says in summary["verdict_reasons"][0]


def test_a_quit_button_is_no_crash(tmp_path):
    summary = run("Quitting", tmp_path)
    assert (summary["verdict"], summary["findings"]) == ("passed", [])
    assert [each["status"] for each in summary["exits"]] == [0, None, 1]


def test_a_process_that_ends_with_no_word_is_no_pass(tmp_path):
    summary = run("Vanishing", tmp_path)
    assert (summary["verdict"], summary["findings"]) == ("incomplete", [])
    assert 'after tap TextView "Sync"' in " ".join(summary["verdict_reasons"])
    assert len(list(tmp_path.glob("exits/*/replay.json"))) == 2


def test_work_that_falls_due_long_after_its_step_is_seen(tmp_path):
    summary = run("Late", tmp_path, strategy="dfs")
    assert faults(summary) == [
        *("ArithmeticException", "ConcurrentModificationException"),
        *("IndexOutOfBoundsException", "NumberFormatException"),
    ]
    assert {(each["status"], each["steps"]) for each in summary["findings"]} == {("confirmed", 2)}
    assert summary["findings"][0]["last_step"] == "wait 10 s"


def test_so_is_work_that_falls_due_after_the_last_step(tmp_path):
    summary = run("Late", tmp_path, max_steps=1, lifecycle=False)
    assert (summary["steps"], summary["verdict"]) == (1, "failed")


@pytest.fixture(scope="module")
def behind_splash(tmp_path_factory):
    out = tmp_path_factory.mktemp("splash")
    return run("Splash", out, strategy="guided", triage_time="0s"), out


def test_a_splash_is_waited_out_and_each_fault_behind_it_is_one_finding(behind_splash):
    summary, _ = behind_splash
    places = sorted(each["place"].rpartition(".")[2] for each in summary["findings"])
    assert places == ["first", "send", "sign"]


def test_a_crash_that_was_not_confirmed_is_no_pass_until_it_is_known(behind_splash, tmp_path):
    summary, out = behind_splash
    assert (summary["verdict"], len(summary["verdict_reasons"])) == ("incomplete", 3)
    assert run("Callers", tmp_path, known=str(out), triage_time="0s")["verdict"] == "passed"


@pytest.mark.parametrize(
    ("change", "code", "says"),
    [
        ({}, 1, "recurred"),
        ({"activity": "example.verdicts.Stuck"}, 3, "could not be performed"),
        ({"activity": "example.verdicts.Gone"}, 3, "failed in another way"),
    ],
)
def test_a_replay_that_proves_nothing_is_no_pass(behind_splash, change, code, says, tmp_path):
    summary, out = behind_splash
    file = shutil.copy(out / summary["findings"][0]["replay"], tmp_path)
    stored = json.loads((tmp_path / "replay.json").read_text())
    (tmp_path / "replay.json").write_text(json.dumps(stored | change))
    result = pinchpoint("replay", file)
    assert (result.code, says in result.stdout) == (code, True)


def test_a_replay_passes_if_every_step_is_done_and_the_app_lives(behind_splash, tmp_path):
    summary, out = behind_splash
    stored = json.loads((out / summary["findings"][0]["replay"]).read_text())
    waits = [step for step in stored["steps"] if step["action"]["type"] == "wait"]
    (file := tmp_path / "replay.json").write_text(json.dumps(stored | {"steps": waits}))
    assert replay(file)["verdict"] == "passed"
