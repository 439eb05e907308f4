"""The example plugin, in each command that takes one."""

import json
import shutil

import pytest
from lxml import etree

from devtools import ROOT
from devtools.fixtures import fixture_apk
from pinchpoint.commands.explore import explore
from pinchpoint.commands.replay import replay
from pinchpoint.commands.study import study
from pinchpoint.errors import InputError
from tests.support.cli import pinchpoint

PLUGIN = ROOT / "examples" / "plugin.py"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return pinchpoint(
        *("explore", fixture_apk("greeting"), "--hooks", "off", "--no-probes", "--max-steps", 8),
        *("--plugin", PLUGIN, "--strategy", "wander", "--fail-on", "glitch"),
        out=tmp_path_factory.mktemp("run"),
    )


def test_what_an_oracle_finds_is_confirmed_shrunk_and_reported(run):
    (glitch,) = run.summary["glitches"]
    assert (glitch["check"], glitch["status"], glitch["steps"]) == ("shows_no_null", "confirmed", 1)
    assert (run.code, run.summary["strategy"], run.summary["findings"]) == (1, "wander", [])
    assert "Hello null" in etree.parse(run.out / "junit.xml").find(".//failure").get("message")
    assert "Hello null" in (run.out / "report.html").read_text()


def test_a_glitch_replays_with_its_plugin_and_is_refused_without(run):
    file = run.out / run.summary["glitches"][0]["replay"]
    assert replay(file, plugin=str(PLUGIN))["recurred"]
    with pytest.raises(InputError, match="--plugin"):
        replay(file)


def test_a_study_sends_the_plugin_to_its_runs(tmp_path):
    shutil.copy(PLUGIN, tmp_path)
    shutil.copy(fixture_apk("greeting"), tmp_path)
    (plan := tmp_path / "plan.toml").write_text(
        'apps = ["*.apk"]\nstrategies = ["wander"]\nplugin = "plugin.py"\n'
        'max_steps = 8\nhooks = "off"\ntriage_time = 0\n'
    )
    (row,) = study(plan, tmp_path / "out")["rows"]
    (file,) = tmp_path.glob("out/runs/**/summary.json")
    summary = json.loads(file.read_text())
    assert (row["status"], len(summary["glitches"]), summary["verdict"]) == ("ok", 1, "passed")


@pytest.mark.parametrize(
    ("source", "options", "says"),
    [
        ("import absent", {}, "failed at line 1 .ModuleNotFoundError"),
        ("def unmarked(screen): pass", {}, "adds nothing"),
        (PLUGIN.read_text(), {"strategy": "roam"}, "no `strategy` 'roam'.*wander"),
    ],
    ids=["broken", "empty", "another name"],
)
def test_a_bad_plugin_is_refused_before_the_run(source, options, says, tmp_path):
    (file := tmp_path / "plugin.py").write_text(source)
    with pytest.raises(InputError, match=says):
        explore("absent.apk", tmp_path / "run", plugin=str(file), **options)
