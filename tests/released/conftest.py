"""`0.1.0/` is a user's project folder, as commit 5992339 filled it from our fixture apps.

| Entry | Made by |
|---|---|
| `explored` | `explore pinch.apk` |
| `killed` | The same, with SIGKILL at its first finding |
| `monkey`, `validated`, `scripted` | `monkey`, `validate`, and `open_device` with `mapping.txt` |
| `login` | `explore login.apk --config login.toml` |
| `faults` | `explore lab.apk --activity .Faults`: two crashes, an ANR and a limitation |
| `study` | `study plan.toml` |
| `gestures`, `gesture-map.json` | `record --log touches.txt` and `analyze --json` |
| `woven.probemap`, `probes` | `instrument`, and the app itself as it ran |
| `pulled`, `merged` | `coverage pull` and `coverage merge` |

Three things were changed. Absolute paths start with `/home/user`. Each probe map has lost its copy
of the app's DEX file, which `project` puts back. And the killed run's `.reserve`, 256 KiB of random
bytes, is empty. Never edit these files to make a test pass: users have them as they are.
"""

import hashlib
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from devtools.fixtures import fixture_apk
from devtools.repack import member, repack

RELEASED = Path(__file__).with_name("0.1.0")


@pytest.fixture(scope="session")
def restored_project(tmp_path_factory):
    folder = shutil.copytree(RELEASED, tmp_path_factory.mktemp("released") / "project")
    pinch = without_dates(fixture_apk("pinch_crash"), folder / "pinch.apk")
    stored = json.loads((folder / "explored/summary.json").read_text())["app_sha256"]
    assert hashlib.sha256(pinch.read_bytes()).hexdigest() == stored, (
        "the stored study and coverage name this APK by its hash, so pinch_crash must stay as it is"
    )
    for name in ("login", "lab"):
        shutil.copy(fixture_apk(name), folder)
    (folder / "broken.apk").write_text("not a zip\n")
    for probe_map in list(folder.rglob("*.probemap")):
        app = folder / "login.apk" if probe_map.is_relative_to(folder / "login") else pinch
        repack(probe_map, probe_map, {"classes.dex": member(app, "classes.dex")})
    return folder


@pytest.fixture
def project(restored_project, tmp_path, monkeypatch):
    """A copy of the folder with its apps, as the working directory."""
    folder = shutil.copytree(restored_project, tmp_path / "project")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("APP_PASSWORD", "open-sesame")
    return folder


def without_dates(apk, target):
    """Every build then has the same bytes."""
    with zipfile.ZipFile(apk) as archive, zipfile.ZipFile(target, "w") as copy:
        for name in sorted(archive.namelist()):
            copy.writestr(zipfile.ZipInfo(name), archive.read(name))
    return target
