"""A full disk, an ASCII locale, and a signal before the device has started."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from lxml import etree

from devtools.fixtures import fixture_apk
from pinchpoint.toolchain.cache import cache_dir
from tests.support.children import child_of
from tests.support.cli import COMMAND, pinchpoint


def test_a_full_disk_ends_the_run_with_one_line_and_a_readable_folder(tmp_path):
    disk, copy = tmp_path / "disk", tmp_path / "copy"
    small = ["bwrap", "--dev-bind", "/", "/", "--size", str(300 << 10), "--tmpfs", disk]
    script = '"${@:3}" --out "$1/run"; code=$?; cp -r "$1/run" "$2"; exit $code'
    explore = [*COMMAND, "explore", fixture_apk("postcards"), "--no-lifecycle"]
    explore += ["--strategy", "dfs-rg"]
    command = [*small, "--die-with-parent", "bash", "-c", script, "-", disk, copy, *explore]
    done = subprocess.run(command, capture_output=True, text=True, timeout=500)
    error = f"cannot write to {disk}/run: No space left on device; free some space"
    assert (done.returncode, done.stderr.splitlines()[-1]) == (3, f"error: {error}")
    assert "\x1b" not in done.stderr
    assert len(done.stderr.splitlines()) < 10, "without a terminal, a run says little"
    summary = json.loads((copy / "summary.json").read_text())
    assert summary["error"] == error
    assert summary["findings"][0]["exception"] == "java.lang.IllegalStateException"
    assert [json.loads(line) for line in (copy / "steps.jsonl").read_text().splitlines()]
    assert list(copy.rglob(".*")) == []
    assert etree.parse(copy / "junit.xml").find(".//error").get("message") == f"C{error[1:]}."


def test_java_opens_accented_paths_in_an_ascii_locale(tmp_path):
    apk = shutil.copy(fixture_apk("postcards"), tmp_path / "my äpp.apk")
    env = os.environ | {"LC_ALL": "C"}
    done = pinchpoint("instrument", apk, out=tmp_path / "wövén app.apk", env=env)
    assert done.code == 0, done.stderr
    assert done.out.exists()


def test_sigterm_while_preparing_leaves_reports_and_no_process_or_half_entry(tmp_path):
    cache, out = tmp_path / "pinchpoint", tmp_path / "run"
    command = [*COMMAND, "explore", fixture_apk("postcards"), "--out", out]
    cache.mkdir()
    (cache / "maven").symlink_to(cache_dir() / "maven")
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=env
    ) as run:
        try:
            # Held, so that it is still at work when the device is being prepared beside it.
            os.kill(weaver := child_of(run, "pinchpoint.weaver"), signal.SIGSTOP)
            assert any(line.startswith(b"Preparing the desktop") for line in run.stderr)
            while not any(cache.glob("images/.partial-*/*/*")):
                assert run.poll() is None
                time.sleep(0.02)
            run.terminate()
            _, errors = run.communicate(timeout=60)
        finally:
            run.kill()
    assert (run.returncode, errors) == (3, b"")
    assert not Path(f"/proc/{weaver}").exists()
    assert list(cache.glob("*/.partial-*")) == []
    assert etree.parse(out / "junit.xml").find(".//error").get("type") == "incomplete"
    assert "Incomplete" in (out / "report.html").read_text()
