"""Monkey on the real desktop device."""

import pytest

from devtools.fixtures import fixture_apk
from devtools.samples import sample_apk
from pinchpoint.apk import open_app
from pinchpoint.monkey import targets_of
from tests.support.cli import pinchpoint

APIS = "io.appium.android.apis"


def test_keys_alone_open_an_apidemos_sample(tmp_path):
    flags = ["--pct-nav", 70, "--pct-majornav", 30, "--hooks", "off", "--no-probes"]
    run = pinchpoint("monkey", sample_apk("apidemos"), "-v", "-p", APIS, *flags, 161, out=tmp_path)
    assert run.code == 3, run.stderr
    assert "--pct-touch" in run.summary["verdict_reasons"][0]
    assert {step["action"]["input"]["kind"] for step in run.steps} == {"key"}
    assert set(run.summary["activities"]["visited"]) > {f"{APIS}.ApiDemos"}
    assert (run.summary["strategy"], run.summary["stop_reason"]) == ("monkey", "steps")
    assert run.summary["monkey"]["implementation"] == "pinchpoint"
    assert run.summary["monkey"]["events"] == 161


def test_the_manifest_gives_the_activities_and_permissions():
    targets = targets_of(open_app(sample_apk("apidemos")))
    assert targets.activities == (f"{APIS}.ApiDemos",)
    assert "android.permission.CAMERA" in targets.permissions
    assert "android.permission.INTERNET" not in targets.permissions


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--pct-touch", 70, "--pct-nav", 40], "add up to 110"),
        (["--pct-permission", 5], "asks for no run-time permission"),
        (["--system-monkey"], "only a phone has a Monkey of its own"),
    ],
)
def test_what_monkey_cannot_do_is_refused_before_a_folder_is_made(tmp_path, flags, message):
    run = pinchpoint("monkey", fixture_apk("pinch_crash"), 10, *flags, out=tmp_path / "run")
    assert run.code == 2
    assert message in run.stderr
    assert not run.out.exists()
