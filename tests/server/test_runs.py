"""A whole run through a server, which is then killed, against the same run made locally."""

import subprocess
import time

import pytest

from devtools.fixtures import fixture_apk, split_off
from pinchpoint.coverage import load_coverage
from tests.support.cli import COMMAND, Result, pinchpoint
from tests.support.serving import TOKEN, server_process

STEPS = 12
DEADLINE_S = 400


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    (folder / "data/files").mkdir(parents=True)
    (folder / "data/files/draft.txt").write_text("unsent")
    app = split_off(fixture_apk("phone"), "de", tmp_path_factory.mktemp("splits"))
    explore = [
        "explore",
        app,
        "--activity",
        ".Content",
        "--hooks",
        "woven",
        "--triage-time",
        0,
        "--seed",
        7,
    ]
    explore += ["--screen", "1920x1200@240", "--locale", "de", "--data", folder / "data"]
    local = pinchpoint(*explore, "--max-steps", STEPS, out=folder / "local")

    out = folder / "remote"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PINCHPOINT_TOKEN", TOKEN)
        patch.setenv("TMPDIR", str(tmp_path_factory.mktemp("t")))  # A killed server leaves files.
        with server_process() as server:
            command = [*COMMAND, *map(str, explore), "--device", server.url, "--out", out]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as client:
                _wait_for_steps(out / "steps.jsonl", client)
                server.kill()
                stderr = client.communicate(timeout=DEADLINE_S)[1]
    return local, Result(client.returncode, "", stderr, out)


def _wait_for_steps(file, client):
    deadline = time.monotonic() + DEADLINE_S
    while client.poll() is None and time.monotonic() < deadline:
        if file.exists() and file.read_bytes().count(b"\n") >= STEPS:
            return
        time.sleep(0.01)


def test_one_seed_gives_the_same_steps_and_coverage(runs):
    local, remote = ([step | {"seconds": 0} for step in run.steps[:STEPS]] for run in runs)
    assert len(local) == STEPS
    assert remote == local
    assert len({step["coverage"]["instruction"] for step in remote}) > 3


def test_a_killed_server_ends_the_run_with_a_whole_folder(runs):
    _, remote = runs
    assert remote.code == 3
    assert "Traceback" not in remote.stderr
    summary = remote.summary
    assert summary["stop_reason"] == "error"
    assert "was lost" in summary["error"]
    assert summary["steps"] == len(remote.steps)
    assert load_coverage(remote.out / "coverage").summary()["instruction"]["covered"] > 0


def test_the_token_is_written_nowhere(runs):
    _, remote = runs
    written = [path.read_bytes() for path in remote.out.rglob("*") if path.is_file()]
    assert not any(TOKEN.encode() in each for each in [*written, remote.stderr.encode()])
