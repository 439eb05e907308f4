"""Installs the package into clean environments, and uses it far from the checkout."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from devtools import ROOT
from devtools.samples import sample_apk
from pinchpoint.toolchain.built import BUILT_DIR

UV = [sys.executable, "-m", "uv", "--quiet", "--no-config"]
OFFLINE = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
# The checkout is hidden, so that nothing can be found in it by accident.
FAR_AWAY = [*OFFLINE, "--tmpfs", ROOT]


def run(*command, cwd, expect=0, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | variables
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment,
        capture_output=True,
        text=True,
        timeout=550,
    )
    assert done.returncode == expect, done.stderr
    return done


def install(requirement, folder):
    run(*UV, "venv", "--python", sys.executable, folder / "venv", cwd=folder)
    run(*UV, "pip", "install", "--python", folder / "venv", requirement, cwd=folder)
    shutil.copy(sample_apk("politedroid"), folder / "app.apk")
    return folder / "venv/bin/pinchpoint"


def remedy_in(line):
    return shlex.split(line.partition("add them with: ")[2])


def mib_by_pip(folder):
    """Adds what uv leaves out: bytecode, at 1.3 times its source, and 23 MiB of pip's own."""
    files = [each for each in folder.rglob("*") if each.is_file() and not each.is_symlink()]
    weights = {".py": 2.3, ".pyc": 0}
    return 23 + sum(each.stat().st_size * weights.get(each.suffix, 1) for each in files) / 2**20


def assert_explores_offline(command, folder):
    touches = ["--max-steps", 3, "--no-lifecycle"]
    run(*FAR_AWAY, command, "explore", "app.apk", *touches, "--out", "run", cwd=folder)
    summary = json.loads((folder / "run/summary.json").read_text())
    assert (summary["hooks"], summary["steps"]) == ("frida", 3)
    assert summary["coverage"]["instruction"]["covered"] > 0
    assert "data:image/webp" in (folder / "run/report.html").read_text()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(*UV, "build", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def command(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("from a whéel"))


def test_the_wheel_holds_all_that_was_built_and_the_licences(wheel):
    names = {Path(name) for name in zipfile.ZipFile(wheel).namelist()}
    built = {name.name for name in names if name.parent.name == "_built"}
    assert built == {file.name for file in BUILT_DIR.glob("[!.]*") if file.is_file()}
    assert built >= {"core.dex", "desktop.jar", "agent.js"}
    assert {"LICENSE", "THIRD-PARTY.md"} <= {name.name for name in names}


def test_the_wheel_explores(command):
    assert_explores_offline(command, command.parents[2])


def test_analyze_needs_no_java_and_no_download(command, tmp_path):
    bare = {"JAVA_HOME": str(tmp_path), "PATH": "", "XDG_CACHE_HOME": str(tmp_path)}
    offline = [shutil.which("bwrap"), *FAR_AWAY[1:]]
    done = run(*offline, command, "analyze", "app.apk", cwd=command.parents[2], **bare)
    assert "com.politedroid, by the refined rules" in done.stdout


def test_help_loads_none_of_the_work(command, tmp_path):
    done = run(command, "--help", cwd=tmp_path, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"trio", "frida", "grpc", "lxml", "jinja2", "PIL", "numpy"}


def test_first_runs_at_once_fetch_sound_jars_that_then_serve_offline(command, tmp_path):
    script = (
        "import logging; logging.basicConfig(level='INFO')\n"
        "from pinchpoint.toolchain.maven import jars; print(*jars('asm'), sep='\\n')"
    )
    fetch = [command.with_name("python"), "-c", script]
    cache = {"XDG_CACHE_HOME": str(tmp_path)}
    assert "check the network" in run(*OFFLINE, *fetch, cwd=tmp_path, expect=1, **cache).stderr

    both = run(
        "sh", "-c", '"$@" >first & "$@" >second && wait $!', "-", *fetch, cwd=tmp_path, **cache
    )
    assert "Downloading asm and 4 more" in both.stderr
    again = run(*OFFLINE, *fetch, cwd=tmp_path, **cache)
    assert again.stderr == ""
    assert again.stdout == (tmp_path / "first").read_text() == (tmp_path / "second").read_text()
    kept = list((tmp_path / "pinchpoint/maven").glob("*/*"))
    assert sorted(map(str, kept)) == sorted(again.stdout.splitlines())
    assert all(zipfile.ZipFile(jar).testzip() is None for jar in kept)


def test_study_names_what_it_lacks_and_never_asks_for_our_name(command, tmp_path):
    refusal = run(command, "study", "paper", "--out", "out", cwd=tmp_path, expect=3).stderr
    (line,) = refusal.splitlines()
    python = str(command.with_name("python"))
    extra = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert remedy_in(line) == ["uv", "pip", "install", "--python", python, *extra["study"]]
    assert not (tmp_path / "out").exists()

    (tmp_path / "pip.py").touch()  # As in an environment that has pip.
    script = "from pinchpoint.commands.study import study; study('paper', 'out')"
    raised = run(python, "-c", script, cwd=tmp_path, expect=1).stderr.splitlines()[-1]
    assert raised.startswith("pinchpoint.errors.SetupError")
    assert remedy_in(raised) == [python, "-m", "pip", "install", *extra["study"]]


def test_every_command_loads_without_the_extra(command, tmp_path):
    script = (
        "import importlib, pkgutil, pinchpoint\n"
        "for each in pkgutil.walk_packages(pinchpoint.__path__, 'pinchpoint.'):\n"
        "    if each.name.split('.')[1] not in ('study', 'pytest_plugin', '__main__', '_built'):\n"
        "        print(importlib.import_module(each.name).__name__)"
    )
    loaded = run(command.with_name("python"), "-c", script, cwd=tmp_path).stdout.split()
    assert {"pinchpoint.commands.monkey", "pinchpoint.scripting"} <= set(loaded)


@pytest.mark.full
def test_a_git_url_gives_a_light_install_that_explores_and_can_gain_studies(tmp_path):
    repository = tmp_path / "pinchpoint.git"
    git = ["git", "--git-dir", repository, "--work-tree", ROOT]
    run("git", "init", "--bare", repository, cwd=tmp_path)
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "-c", "user.name=Test", "-c", "user.email=", "commit", "-m", "Snapshot", cwd=ROOT)
    assert "_built" not in run(*git, "ls-files", cwd=ROOT).stdout
    command = install(f"git+{repository.as_uri()}", tmp_path)
    assert mib_by_pip(tmp_path / "venv") <= 400
    assert_explores_offline(command, tmp_path)

    study = [command, "study", "absent.toml", "--out", "out"]
    _, *arguments = remedy_in(run(*study, cwd=tmp_path, expect=3).stderr)
    run(*UV, *arguments, cwd=tmp_path)
    assert "absent.toml" in run(*study, cwd=tmp_path, expect=2).stderr
