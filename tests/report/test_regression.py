"""The pytest file of a finding, as source. tests/comparison/test_twins.py runs some."""

import ast
import json
import shutil
import subprocess
import sys

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from devtools import ROOT
from pinchpoint.commands.report import report
from pinchpoint.formats.python_source import literal
from pinchpoint.runs import read_replay
from pinchpoint.scripting.regression import recorded
from tests.support.run_folders import write_run

RELEASED = ROOT / "tests/released/format-1"
HOSTILE = st.text(st.sampled_from("\"'\\#\n\r\x00\x0c\x1b\u2028\u202e{}(), aé😀"), max_size=150)


def test_a_released_finding_gets_a_test(tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "run")
    report(folder)
    (file,) = folder.glob("findings/*/test_*.py")
    assert 'app.tap(app.find(class_name="Button", label="Open photo"))' in file.read_text()
    assert '"PhotoView"), "scale out")' in file.read_text()


def test_pytest_collects_a_runs_tests_only_if_it_is_named(tmp_path):
    report(shutil.copytree(RELEASED, tmp_path / "run"))
    shutil.copy(next(tmp_path.glob("run/findings/*/test_*.py")), tmp_path)
    command = [sys.executable, "-B", "-m", "pytest", "-p", "pinchpoint.pytest_plugin", "--co", "-q"]
    for named, first in (([], "test_"), (["run"], "run/findings/")):
        done = subprocess.run(
            command + named, cwd=tmp_path, capture_output=True, text=True, timeout=120
        )
        assert done.stdout.startswith(first) and "1 test collected" in done.stdout, done.stdout


def written_for(folder, text, value):
    replay = msgspec.to_builtins(read_replay(next(RELEASED.glob("findings/*"))))
    view = {"class_name": f"a.{text}View", "label": f"{text}."}
    tap, _ = replay["steps"]
    replay["steps"] = [
        tap | {"action": tap["action"] | {"view": view}, "activity": text},
        tap | {"action": {"type": "type", "view": view, "value": value}},
        tap | {"action": tap["action"] | {"view": view}, "shrunk": True},
    ]
    fault = {"id": "ab", "kind": "crash", "exception": text, "message": text, "place": text}
    write_run(folder, findings=[fault])
    (folder / "findings/ab").mkdir(parents=True)
    (folder / "findings/ab/replay.json").write_text(json.dumps(replay | {"app": text}))
    report(folder)
    return (folder / "findings/ab/test_ab.py").read_text(encoding="utf-8")


@settings(max_examples=15, deadline=None, derandomize=True)
@given(HOSTILE)
def test_the_apps_text_never_becomes_code(tmp_path_factory, text):
    sources = [written_for(tmp_path_factory.mktemp("run"), t, {"text": t}) for t in (text, "plain")]
    hostile, plain = (list(ast.walk(ast.parse(each))) for each in sources)
    assert list(map(type, hostile)) == list(map(type, plain))
    assert text in [each.value for each in hostile if isinstance(each, ast.Constant)]
    assert all(line.isprintable() for line in sources[0].split("\n"))


def test_a_shrunk_step_keeps_its_very_events(tmp_path):
    source = written_for(tmp_path, "Pad", {"text": ""})
    exec(source[source.index("STEP_3 =") :], defined := {"recorded": recorded})
    assert defined["STEP_3"] == read_replay(tmp_path / "findings/ab").steps[2]


def test_a_secret_is_only_named(tmp_path, monkeypatch):
    monkeypatch.setenv("APP_PASSWORD", "Tr0ub4dor")
    source = written_for(tmp_path, "Password", {"env": "APP_PASSWORD"})
    assert "Tr0ub4dor" not in source
    assert 'field=[{"view": "Password.", "env": "APP_PASSWORD"}]' in source


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.recursive(
        HOSTILE | st.integers() | st.booleans() | st.none(),
        lambda inner: st.lists(inner) | st.dictionaries(HOSTILE, inner),
    )
)
def test_a_literal_reads_back_as_its_value(value):
    assert ast.literal_eval(literal(value)) == value
