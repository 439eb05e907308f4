"""The release's run folders and findings, and what its users kept to steer a run."""

import json
from pathlib import Path

import pytest
from lxml import etree

from pinchpoint.commands.replay import replay
from pinchpoint.commands.report import report
from tests.support.cli import pinchpoint

SCREEN = ("--screen", "360x640@160")
# Any finding that is not recognised then fails the run, and none takes time to confirm.
STRICT = ("--fail-on", "any", "--triage-time", "0")


@pytest.mark.parametrize(
    ("run", "failures", "errors", "words"),
    [
        ("explored", 1, 0, "spread two fingers on PhotoView"),
        ("killed", 0, 1, "PhotoView$1.onScale"),
        ("monkey", 1, 0, "PhotoView$1.onScale"),
        ("validated", 0, 0, "PhotoView"),
        ("scripted", 1, 0, "ZoomListener"),
        ("login", 1, 0, "wrong token ***"),
        ("faults", 3, 0, "native library engine"),
        ("study/runs/pinch/dfs-rg/seed-1", 1, 0, "PhotoView$1.onScale"),
    ],
)
def test_a_run_is_reported_with_the_same_outcome(project, run, failures, errors, words):
    for name in ("report.html", "junit.xml"):
        Path(run, name).unlink(missing_ok=True)
    page = report(run).read_text()
    assert words in page
    assert "data:image/webp" in page
    assert all(finding.name in page for finding in Path(run).glob("findings/*"))
    junit = etree.parse(Path(run, "junit.xml")).getroot()
    assert (int(junit.get("failures")), int(junit.get("errors"))) == (failures, errors)


def test_a_findings_pictures_are_in_the_report(project):
    def pictures():
        return report("explored").read_text().count("data:image/")

    before = pictures()
    for picture in project.glob("explored/findings/*/*.png"):
        picture.unlink()
    assert pictures() < before


@pytest.mark.parametrize(
    ("finding", "app"),
    [
        pytest.param("killed/findings/e1caf19434ca", "pinch.apk", id="not shrunk"),
        pytest.param("monkey/findings/e1caf19434ca", "pinch.apk", id="blind"),
        pytest.param("login/findings/eb76c034e41a", "login.apk", id="with a secret"),
        pytest.param("faults/findings/96ab89542dc0", "lab.apk", id="anr"),
    ],
)
def test_a_finding_recurs(project, finding, app):
    assert replay(f"{finding}/replay.json", app=app)["recurred"]


def test_known_accepts_crashes_and_an_anr(project):
    faults = ("lab.apk", "--activity", ".Faults", "--strategy", "dfs", "--no-probes", *SCREEN)
    budget = ("--no-lifecycle", "--max-steps", 3, *STRICT)
    done = pinchpoint("explore", *faults, *budget, "--known", "faults", out=project / "new")
    found = [(each["kind"], each["known"]) for each in done.summary["findings"]]
    assert set(found) == {("crash", True), ("anr", True)}
    assert done.code == 0, done.stdout


def test_a_config_logs_in_and_known_accepts_what_it_finds(project):
    arguments = ("--config", "login.toml", "--known", "login/findings", *STRICT)
    done = pinchpoint("explore", "login.apk", *arguments, out=project / "new")
    assert [(each["message"], each["known"]) for each in done.summary["findings"]] == [
        ("wrong token ***", True)
    ]
    assert done.code == 0, done.stdout
    stored = json.loads(Path("login/summary.json").read_text())["options"]
    for key in ("strategy", "seed", "max_steps", "time", "screen", "locale"):
        assert done.summary["options"][key] == stored[key]


def test_a_configs_override_applies(project):
    printed = pinchpoint("analyze", "login.apk", "--config", "login.toml", "--json").stdout
    (override,) = json.loads(printed)["overrides"]
    assert (override["add"], override["remove"]) == (["fling"], ["long_click"])


def test_a_gesture_map_and_recordings_steer_a_run(project):
    """`validate` wrote the same map as `analyze`, so one run opens both."""
    assert Path("gesture-map.json").read_bytes() == Path("validated/gesture-map.json").read_bytes()
    files = ("--gesture-map", "gesture-map.json", "--gestures", "gestures", "--known", ".")
    budget = ("--activity", ".Viewer", "--no-refine", "--no-lifecycle", "--max-steps", 6, *STRICT)
    done = pinchpoint("explore", "pinch.apk", *files, *budget, *SCREEN, out=project / "new")
    gestures = [step["action"].get("gesture") for step in done.steps]
    assert {"kind": "scale", "variant": "recorded mine-1"} in gestures
    assert [each["known"] for each in done.summary["findings"]] == [True]
    assert done.code == 0, done.stdout


def test_a_log_of_touches_gives_the_same_recording(project):
    assert pinchpoint("record", "--log", "touches.txt", out=project / "mine.json").code == 0
    again, stored = (json.loads(Path(n).read_text()) for n in ("mine.json", "gestures/mine.json"))
    assert again["gestures"] == stored["gestures"]
