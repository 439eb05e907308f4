"""Whole runs on the real desktop device."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from devtools.fixtures import APPS, fixture_apk
from devtools.samples import DEBIAN_EXAMPLES, sample_apk
from pinchpoint.commands.analyze import analyze
from pinchpoint.toolchain.jdk import java_home
from tests.support.breadth import usually
from tests.support.cli import COMMAND, pinchpoint


@pytest.fixture(scope="module")
def pinch_runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    return {
        strategy: pinchpoint(
            "explore", fixture_apk("pinch_crash"), "--strategy", strategy, out=folder / strategy
        )
        for strategy in ("dfs", "dfs-rg", "dfs-eg")
    }


def test_only_strategies_with_gestures_find_the_pinch_crash(pinch_runs):
    assert {name: run.code for name, run in pinch_runs.items()} == {
        "dfs": 0,
        "dfs-rg": 1,
        "dfs-eg": 1,
    }
    assert pinch_runs["dfs"].summary["findings"] == []
    assert pinch_runs["dfs-rg"].summary["steps"] < pinch_runs["dfs-eg"].summary["steps"]
    (relevant,), (every,) = (pinch_runs[s].summary["findings"] for s in ("dfs-rg", "dfs-eg"))
    assert relevant["id"] == every["id"]


def test_a_finding_has_its_stack_picture_and_steps(pinch_runs):
    run = pinch_runs["dfs-rg"]
    (finding,) = run.summary["findings"]
    assert finding["status"] == "confirmed"
    assert finding["exception"] == "java.lang.NullPointerException"
    assert finding["frames"][0] == "example.pinch.PhotoView$1.onScale"
    folder = (run.out / finding["replay"]).parent
    assert "onScale(PhotoView.java:22)" in (folder / "stack.txt").read_text()
    assert (folder / "screenshot.png").read_bytes().startswith(b"\x89PNG")
    assert (folder / "steps.txt").read_text().splitlines()[1:] == [
        '1. In Home, tap Button "Open photo"',
        "2. In Viewer, spread two fingers on PhotoView",
    ]
    assert len(json.loads((folder / "replay.json").read_text())["steps"]) == finding["steps"] == 2
    assert "confirmed crash: NullPointerException" in run.stdout


def test_a_replay_recurs_until_the_app_is_fixed(pinch_runs, tmp_path):
    run = pinch_runs["dfs-rg"]
    file = run.out / run.summary["findings"][0]["replay"]
    again = pinchpoint("replay", file)
    assert again.code == 1
    assert "recurred after 2 of 2 steps" in again.stdout

    source = shutil.copytree(APPS / "pinch_crash", tmp_path / "fixed")
    (view,) = source.rglob("PhotoView.java")
    view.write_text(view.read_text().replace("Matrix zoom;", "Matrix zoom = new Matrix();"))
    fixed = pinchpoint("replay", file, "--app", fixture_apk(str(source)))
    assert (fixed.code, fixed.stdout) == (0, "The finding did not recur in 2 of 2 steps.\n")


def test_the_summary_agrees_with_the_steps(pinch_runs):
    summary, steps = pinch_runs["dfs-rg"].summary, pinch_runs["dfs-rg"].steps
    assert (summary["format"], summary["hooks"]) == (1, "frida")
    assert summary["stop_reason"] == "exhausted"
    assert summary["steps"] == len(steps)
    assert summary["new_steps"] == sum(step["purpose"] == "explore" for step in steps)
    assert summary["activities"]["visited"] == ["example.pinch.Home", "example.pinch.Viewer"]
    assert summary["confirmed"]["example.pinch.PhotoView"] == ["scale"]
    covered = [step["coverage"]["instruction"] for step in steps]
    assert covered == sorted(covered)
    assert covered[-1] == summary["coverage"]["instruction"]["covered"] > 0
    assert (pinch_runs["dfs-rg"].out / "coverage.xml").exists()
    taps_only = pinch_runs["dfs"].summary["coverage"]["gesture_method"]
    assert taps_only["covered"] < summary["coverage"]["gesture_method"]["covered"]


def test_a_gesture_that_the_map_lacks_is_added_by_the_hooks_and_performed(tmp_path):
    apk, board = fixture_apk("reflective_detector"), "example.reflective.Board"
    assert "double_tap" not in analyze(apk).for_view([board], [], "")

    summary = pinchpoint(
        "explore", apk, "--no-probes", "--strategy", "dfs-rg", out=tmp_path / "run"
    ).summary
    assert summary["found_at_run_time"] == {board: ["double_tap"]}
    assert summary["gestures"]["double_tap"] == 2, "the plain one, and a burst"
    assert summary["confirmed"][board] == ["double_tap"]
    # Without probes, the hooks measure what they can.
    assert summary["coverage"]["source"] == "hooks"
    assert summary["coverage"]["gesture_method"] == {"covered": 2, "total": 2}
    assert summary["coverage"]["instruction"] is None


def test_the_papers_rules_reach_touch_paint(tmp_path):
    activity = "io.appium.android.apis.graphics.TouchPaint"
    run = pinchpoint(
        *("explore", sample_apk("apidemos"), "--activity", activity),
        *("--rules", "paper", "--hooks", "frida"),
        out=tmp_path / "run",
    )
    assert run.code == 0
    entered = run.summary["entered"][f"{activity}$PaintView"]
    assert {"scroll", "scale", "multi_touch"} <= set(entered)


@pytest.mark.parametrize("name", usually(DEBIAN_EXAMPLES, "a2dp"))
def test_an_ordinary_app_is_explored(name, tmp_path):
    run = pinchpoint(
        "explore", sample_apk(name), "--max-steps", 100, "--triage-time", 10, out=tmp_path / "run"
    )
    has_only_text = name == "text-styling"
    assert run.code in ((3,) if has_only_text else (0, 1)), run.stdout + run.stderr
    assert run.summary["stop_reason"] in ("steps", "exhausted")
    assert run.summary["states"] > 0
    assert "device-failure" not in [each["rule"] for each in run.summary["limitations"]]


@pytest.mark.full
def test_where_frida_cannot_enter_auto_says_so_and_weaves_the_hooks(tmp_path):
    jdk = tmp_path / "jdk"
    unneeded = shutil.ignore_patterns("jmods", "docs", "man", "src.zip")
    shutil.copytree(java_home(), jdk, ignore=unneeded, ignore_dangling_symlinks=True)
    # Frida needs the library's symbols, which are lost with the ELF header's section table.
    with (jdk / "lib/server/libjvm.so").open("r+b") as library:
        for offset, size in ((0x28, 8), (0x3C, 4)):
            library.seek(offset)
            library.write(bytes(size))
    env = os.environ | {"JAVA_HOME": str(jdk)}
    flags = ("--max-steps", 40)
    run = pinchpoint("explore", fixture_apk("pinch_crash"), *flags, out=tmp_path / "run", env=env)
    assert "using woven hooks instead" in run.stderr
    assert (run.code, run.summary["hooks"]) == (1, "woven")
    assert run.summary["confirmed"]["example.pinch.PhotoView"] == ["scale"]


def descendants(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    return children + [grandchild for child in children for grandchild in descendants(child)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_a_complete_folder_and_no_process(number, tmp_path):
    out = tmp_path / "run"
    command = [*COMMAND, "explore", sample_apk("apidemos"), "--out", out]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        try:
            deadline = time.monotonic() + 300
            while not ((out / "steps.jsonl").exists() and (out / "steps.jsonl").stat().st_size):
                assert run.poll() is None, run.stderr.read()
                assert time.monotonic() < deadline
                time.sleep(0.1)
            started = descendants(run.pid)
            run.send_signal(number)
            _, errors = run.communicate(timeout=60)
        finally:
            run.kill()
    assert (run.returncode, b"Traceback" in errors) == (3, False)
    assert started
    assert [pid for pid in started if Path(f"/proc/{pid}").exists()] == []
    summary = json.loads((out / "summary.json").read_text())
    assert summary["stop_reason"] == "interrupted"
    assert summary["steps"] == len((out / "steps.jsonl").read_text().splitlines())
    assert (out / "coverage.xml").exists()
