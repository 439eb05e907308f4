import json
import os
import subprocess
import sys

import pytest

from devtools.fixtures import fixture_apk


def run(*arguments, hash_seed="0"):
    command = [sys.executable, "-m", "pinchpoint", "analyze", *map(str, arguments)]
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


@pytest.fixture
def apk():
    return fixture_apk("shapes")


def test_json_follows_the_contract_and_is_the_same_every_time(apk):
    done = run(apk, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == run(apk, "--json", hash_seed="1").stdout
    document = json.loads(done.stdout)
    assert (document["format"], document["package"]) == (1, "example.shapes")
    found = next(each for each in document["components"] if each["class"].endswith(".InField"))
    assert (
        found.items()
        >= {
            "category": 1,
            "gestures": ["double_tap", "fling"],
            "listeners": ["example.shapes.detectors.InField$1"],
            "hazards": [],
            "library": False,
        }.items()
    )


def test_the_table_has_a_row_for_each_component(apk):
    rows = [line.split() for line in run(apk, "--rules", "paper").stdout.splitlines()]
    assert [".handwritten.Pans", "custom", "scroll", "scale"] in rows


def test_explain_gives_the_method_the_rule_and_the_basis(apk):
    lines = run(apk, "--explain", "InField").stdout.splitlines()
    fling = next(line for line in lines if line.startswith("  fling"))
    assert "traced" in fling and "Table I" in fling and "InField$1.onFling(" in fling


def test_overrides_show_in_the_map(apk, tmp_path):
    config = tmp_path / "pinchpoint.toml"
    config.write_text(
        'override = [{class = "example.shapes.detectors.InField", remove = ["fling"]},\n'
        '  {class = "example.shapes.handwritten.Swallows", add = ["shape"]},\n'
        '  {id = "left", add = ["scale"], remove = ["fling"]},\n'
        '  {class = "example.shapes.Typo", add = ["scale"]}, {id = "lfet", add = ["scale"]}]'
    )
    done = run(apk, "--json", "--config", config)
    components = json.loads(done.stdout)["components"]
    gestures = {each["class"].rpartition(".")[2]: each["gestures"] for each in components}
    assert gestures["InField"] == ["double_tap"]
    assert gestures["Swallows"] == ["shape"]
    assert gestures["FindsViews"] == ["long_click", "scale"]
    assert [line.split()[-1] for line in done.stderr.splitlines()] == [
        "example.shapes.Typo",
        "lfet",
    ]


@pytest.mark.parametrize("options", [["--explain", "Nobody"], ["--config", "missing.toml"]])
def test_bad_input_gets_one_line_and_exit_2(options, apk):
    done = run(apk, *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("error: ") and done.stderr.count("\n") == 1
