"""An app that is new to the cache is translated while its device boots."""

import json
import os
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.toolchain.cache import cache_dir, drop, sha256_of
from tests.support.children import child_of
from tests.support.cli import COMMAND


class Overlapped:
    """A run whose weaver is held until the device's JVM has started."""

    def __init__(self, run, out):
        self.run, self._out = run, out
        self.weaver = child_of(run, "pinchpoint.weaver")
        os.kill(self.weaver, signal.SIGSTOP)
        self._device = child_of(run, "-javaagent")

    def finish(self):
        errors = self.run.communicate(timeout=300)[1].decode()
        assert not any(Path(f"/proc/{pid}").exists() for pid in (self.weaver, self._device))
        assert (self._out / "report.html").exists()
        assert "Traceback" not in errors
        return errors, json.loads((self._out / "summary.json").read_text())


@pytest.fixture
def overlapped(tmp_path):
    apk = Path(shutil.copyfile(fixture_apk("pinch_crash"), tmp_path / "new.apk"))
    with zipfile.ZipFile(apk, "a") as archive:
        archive.comment = os.fsencode(tmp_path)
    out = tmp_path / "run"
    command = [*COMMAND, "explore", apk, "--max-steps", "1", "--triage-time", "0", "--out", out]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        try:
            yield Overlapped(run, out)
        finally:
            run.terminate()
    for entry in cache_dir().glob(f"translated/*-{sha256_of(apk)[:32]}"):
        drop(entry)


def test_a_device_that_started_first_runs_the_classes(overlapped):
    os.kill(overlapped.weaver, signal.SIGCONT)
    _, summary = overlapped.finish()
    assert summary["steps"] == 1
    assert summary["coverage"]["instruction"]["covered"] > 0


def test_a_weaver_that_fails_during_the_boot_gives_one_line(overlapped):
    os.kill(overlapped.weaver, signal.SIGKILL)
    errors, summary = overlapped.finish()
    assert "could not be instrumented" in summary["error"]
    assert (overlapped.run.returncode, errors.splitlines()[-1]) == (3, f"error: {summary['error']}")


def test_ctrl_c_during_the_boot_ends_the_weaver_too(overlapped):
    overlapped.run.send_signal(signal.SIGINT)
    assert overlapped.finish()[1]["stop_reason"] == "interrupted"
