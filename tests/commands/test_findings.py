"""One crash in a minified app, from finding it to keeping it out of CI's way."""

import json
import shutil

import pytest
from PIL import Image

from devtools.fixtures import APPS, fixture_apk
from pinchpoint.commands.record import record
from pinchpoint.commands.replay import replay
from pinchpoint.errors import InputError
from pinchpoint.gestures import Gesture, timeline_for
from pinchpoint.gestures.kinds import Kind
from tests.support.cli import pinchpoint
from tests.support.gestures import PHONE, getevent_log

QUICK = ("--hooks", "off", "--no-probes", "--no-lifecycle")


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    source = shutil.copytree(APPS / "catalogue", tmp_path_factory.mktemp("build") / "catalogue")
    mapping = source.with_name("mapping.txt")
    (source / "mapping.pro").write_text(f"-printmapping {mapping}\n")
    return fixture_apk(str(source), minified=True), mapping


@pytest.fixture(scope="module")
def run(build, tmp_path_factory):
    apk, mapping = build
    out = tmp_path_factory.mktemp("run")
    return pinchpoint("explore", apk, *QUICK, "--mapping", mapping, out=out)


@pytest.fixture
def file(run):
    (finding,) = run.summary["findings"]
    return run.out / finding["replay"]


def test_the_finding_is_shrunk_to_its_navigation_and_two_fingers(run, file):
    (finding,) = run.summary["findings"]
    assert (run.code, finding["status"], finding["device"]) == (1, "confirmed", "desktop")
    _, gesture = json.loads(file.read_text())["steps"]
    actions = [frame["action"] for frame in gesture["timeline"]["frames"]]
    assert actions == ["down", "down", "up", "up"]
    assert '1. In Home, tap Button "Open map"' in file.with_name("steps.txt").read_text()


def test_its_stack_has_the_names_and_lines_of_the_source(run, file):
    assert "Detail$Tracker.follow(Detail.java:27)" in file.with_name("stack.txt").read_text()
    assert run.summary["findings"][0]["frames"][0] == "example.catalogue.Detail$Tracker.follow"
    assert "Tracker" not in str(json.loads(file.read_text())["signature"])


def test_its_pictures_show_where_each_finger_landed(file):
    for number, step in enumerate(json.loads(file.read_text())["steps"], 1):
        finger = step["timeline"]["frames"][0]["pointers"][0]
        with Image.open(file.with_name(f"step-{number:03}.png")) as picture:
            assert picture.getpixel((finger["x_px"] - 17, finger["y_px"])) == (0xD5, 0x5E, 0)


def test_it_replays_on_a_screen_too_small_to_show_the_button(file):
    result = pinchpoint("replay", file, "--screen", "480x800@240")
    assert (result.code, "recurred after 2 of 2 steps" in result.stdout) == (1, True)


def test_it_replays_on_a_build_with_other_names(build, file, tmp_path):
    (unchanged := tmp_path / "mapping.txt").write_text("a.Unused -> a.a:\n", encoding="utf-8-sig")
    assert replay(file, app=fixture_apk("catalogue"), mapping=unchanged)["recurred"]


def test_a_known_finding_does_not_fail_a_run_and_recordings_join_in(build, run, tmp_path):
    swipe = timeline_for(Gesture(Kind.SCROLL, "up"), PHONE.screen, PHONE, 1)
    (tmp_path / "log").write_text(getevent_log(swipe))
    record(None, tmp_path / "swipe.json", log=tmp_path / "log")
    again = pinchpoint(
        *("explore", build[0], *QUICK, "--known", run.out, "--gestures", tmp_path),
        *("--fail-on", "any", "--triage-time", 0),
        out=tmp_path / "run",
    )
    assert (again.code, [each["known"] for each in again.summary["findings"]]) == (0, [True])
    assert "recorded swipe-1" in str(again.steps)


def test_a_crash_for_lack_of_extras_is_a_limitation(build, tmp_path):
    started = pinchpoint("explore", build[0], *QUICK, "--activity", "Detail", out=tmp_path)
    assert started.code == 3
    assert "without the extras" in started.stderr
    assert started.summary["findings"] == []
    assert [each["rule"] for each in started.summary["limitations"]] == ["missing-extras"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda replay: replay.update(format=2), "upgrade Pinchpoint"),
        (lambda replay: replay.pop("signature"), "`signature`"),
        (lambda replay: replay["steps"][0].pop("timeline"), "step 1 lacks"),
        (lambda replay: replay["steps"][1]["timeline"]["frames"].pop(), "every finger lifted"),
    ],
)
def test_a_damaged_or_newer_replay_is_named(damage, message, file, tmp_path):
    document = json.loads(file.read_text())
    damage(document)
    (tmp_path / "replay.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        replay(tmp_path)


def test_a_file_that_is_no_mapping_is_refused_before_anything_runs(build, file, tmp_path):
    refused = pinchpoint("explore", build[0], "--mapping", file, out=tmp_path / "run")
    assert (refused.code, "no R8 or ProGuard mapping" in refused.stderr) == (2, True)
    assert not (tmp_path / "run").exists()
