import json
import os
import subprocess

import pytest

from pinchpoint.commands.doctor import namespace_remedy
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.bundletool import aapt2
from tests.phone.adb_server import SERIAL
from tests.phone.simulated import simulated_phone
from tests.support.cli import pinchpoint

ABILITIES = ("rotation", "dark mode", "font scale", "process death", "link", "checkpoint")


def test_the_desktop_passes():
    result = pinchpoint("doctor", "--json")
    report = json.loads(result.stdout)
    assert result.code == 0, report
    names = {check["name"] for check in report["checks"]}
    assert {"scale", "typing", "hooks", "coverage", "crash without hooks"} <= names
    assert {"trace", "shortcut", "held finger", "details of views", *ABILITIES} <= names


@pytest.mark.full
def test_a_phone_passes_but_for_what_is_broken_and_is_left_as_found():
    with simulated_phone() as phone:
        phone.server.on("screencap -p", "")
        found = phone.state
        result = pinchpoint("doctor", "--device", SERIAL, "--hooks", "off")
        assert phone.state == found
    failed = [line for line in result.stdout.splitlines() if line.startswith("FAILED")]
    assert (result.code, failed) == (3, ["FAILED  screenshot: no picture came"]), result.stdout
    assert all(f"  {name}\n" in result.stdout for name in ABILITIES)
    assert "To mend it: turn off any policy" in result.stdout
    assert "art: com.android.art versionCode:1" in result.stdout


def test_a_sandbox_that_cannot_start_is_explained(tmp_path):
    blocked = tmp_path / "bwrap"
    blocked.write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    blocked.chmod(0o755)
    result = pinchpoint("doctor", env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert result.code == 3
    assert "To mend it: user namespaces are blocked" in result.stdout


@pytest.mark.parametrize(
    ("value", "remedy"),
    [("1", "sysctl kernel.apparmor_restrict_unprivileged_userns=0"), ("0", "container")],
)
def test_the_remedy_names_what_blocks_user_namespaces(tmp_path, value, remedy):
    (tmp_path / "kernel").mkdir()
    (tmp_path / "kernel/apparmor_restrict_unprivileged_userns").write_text(f"{value}\n")
    assert remedy in namespace_remedy(tmp_path)


def test_androids_own_tool_reads_the_manifest_that_we_compile():
    command = [aapt2(), "dump", "badging", built("doctor.apk")]
    badging = subprocess.run(command, capture_output=True, text=True, timeout=60).stdout
    assert "launchable-activity: name='io.pinchpoint.doctor.Main'" in badging
    assert "targetSdkVersion:'34'" in badging
    assert "application-debuggable" in badging
