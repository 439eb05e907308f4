"""Logins, secrets and places to avoid, on the real desktop device."""

import os

import pytest

from devtools.fixtures import fixture_apk
from tests.support.cli import pinchpoint

SECRET = 'hunter2 "<&>" é'
CONFIG = """
hooks = "woven"
avoid_views = ["delete account"]
avoid_activities = [".Admin"]

[[setup]]
type = "Your e-mail"
text = "ada@example.com"

[[setup]]
type = "Password"
env = "APP_PASSWORD"
submit = true

[[setup]]
expect = "Admin"
"""


def explore_with(config, folder, env=None):
    (folder / "config.toml").write_text(config)
    arguments = ("explore", fixture_apk("login"), "--config", folder / "config.toml")
    return pinchpoint(*arguments, out=folder / "run", env=os.environ | (env or {}))


@pytest.fixture(scope="module")
def logged_in(tmp_path_factory):
    return explore_with(CONFIG, tmp_path_factory.mktemp("login"), {"APP_PASSWORD": SECRET})


def test_set_up_logs_in_and_the_replay_does_too(logged_in):
    assert [step["purpose"] for step in logged_in.steps[:3]] == ["setup", "setup", "explore"]
    (finding,) = logged_in.summary["findings"]
    assert (finding["status"], finding["steps"]) == ("confirmed", 3)


def test_avoided_views_and_activities_are_left_alone(logged_in):
    assert [each["message"] for each in logged_in.summary["findings"]] == ["wrong token ***"]


def test_a_secret_reaches_no_file_even_when_the_app_shows_it(logged_in):
    files = [file for file in logged_in.out.rglob("*") if file.is_file()]
    assert not [file for file in files if b"hunter2" in file.read_bytes()]
    # Only the login form is pictured: the inbox shows the password.
    assert {file.name for file in files if file.suffix == ".png"} == {
        "step-001.png",
        "step-002.png",
    }
    inbox = {step["state"] for step in logged_in.steps if step["activity"].endswith("Inbox")}
    assert inbox and inbox.isdisjoint(file.stem for file in files)
    assert "hunter2" not in logged_in.stdout + logged_in.stderr
    assert "$APP_PASSWORD" in next(logged_in.out.rglob("steps.txt")).read_text()


def test_a_missing_secret_is_named_before_anything_runs(tmp_path):
    run = explore_with(CONFIG, tmp_path)
    assert (run.code, run.out.exists()) == (2, False)
    assert "APP_PASSWORD is not set" in run.stderr


def test_a_set_up_step_that_fails_says_so(tmp_path):
    run = explore_with('hooks = "woven"\n[[setup]]\ntap = "Sign in"', tmp_path)
    assert (run.code, run.summary["stop_reason"]) == (3, "error")
    assert "set-up step 1 failed: example.login.Main has no 'Sign in'" in run.stderr
    assert "Log in" in run.stderr


@pytest.mark.full
def test_a_form_is_filled_in_by_its_hints_and_one_seed_gives_one_run(tmp_path):
    flags = ("--hooks", "woven", "--max-steps", 200, "--triage-time", "0")
    first, second = (
        pinchpoint("explore", fixture_apk("login"), *flags, out=tmp_path / name) for name in "ab"
    )
    assert len(first.summary["activities"]["visited"]) == 3
    assert len(first.summary["findings"]) == 3
    assert first.code == 3, "unconfirmed findings neither fail a run nor pass it"
    assert [step | {"seconds": 0} for step in first.steps] == [
        step | {"seconds": 0} for step in second.steps
    ]
