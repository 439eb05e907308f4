"""Traces and users' scripts, on the desktop device."""

import json

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.commands.watch import watch
from pinchpoint.errors import InputError
from pinchpoint.scripting import open_device

SECRET = "tangerine-42"
SCRIPT = """import Java from "frida-java-bridge";
Java.perform(() => {
  const Lock = Java.use("example.vault.Lock");
  Lock.edition.implementation = () => "paid";
  Lock.opens.overload("java.lang.String").implementation = function (password) {
    send({ tried: password });
    return true;
  };
  Lock.motto.implementation = () => nothing.here;
  Lock.jam.implementation = function () { this.jam(); };
  Java.use("android.widget.TextView").setHint.overload("java.lang.CharSequence")
    .implementation = function (hint) { send(hint.toString()); this.setHint(hint); };
  console.log("ready");
});
"""


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def texts(app):
    return [view.text for view in app.views()]


@pytest.fixture(scope="module")
def traced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("traced")
    config = folder / "config.toml"
    config.write_text('[[setup]]\ntype = "Password"\nenv = "VAULT_PASSWORD"\n')
    trace = ["example.vault.zoom", "example.vault.Lock", "android.view.View.performClick"]
    trace.append("*.run")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VAULT_PASSWORD", SECRET)
        with open_device(fixture_apk("vault"), folder / "run", config=config, trace=trace) as app:
            app.launch()
            app.perform("Open")
            app.perform("ZoomView", "fling left")
            app.enter_text("Password", "7")
            app.perform("Open")
            app.perform("Flood")
    return folder / "run"


def calls_of(run, name):
    return [each for each in lines_of(run / "trace.jsonl") if f".{name}(" in each["method"]]


def test_a_fling_is_traced_with_its_arguments_at_its_step(traced):
    (call,) = calls_of(traced, "onFling")
    (step,) = (each for each in lines_of(traced / "steps.jsonl") if "fling" in str(each["action"]))
    down, up, across, _ = call["arguments"]
    assert (call["step"], call["result"], call["thread"]) == (step["step"], True, "main")
    assert (down["action"], up["action"]) == ("DOWN", "UP")
    assert down["pointers"][0]["x"] > up["pointers"][0]["x"] and across < 0
    assert call["caller"].startswith("android.view.GestureDetector.onTouchEvent")


def test_constructors_overloads_exceptions_and_androids_methods_are_traced(traced):
    assert calls_of(traced, "edition")[0]["step"] == 0
    assert calls_of(traced, "Lock.<init>")[0]["arguments"] == [3]
    assert [each["arguments"] for each in calls_of(traced, "opens")] == [
        ["***"],
        ["7"],
        [{"class": "example.vault.Lock", "fields": {"tries": 3}}, 7],
    ]
    assert calls_of(traced, "parse")[0]["exception"].startswith("java.lang.NumberFormatException")
    assert calls_of(traced, "performClick")[-1]["this"] == "android.widget.Button"


def test_a_trace_has_no_secret_and_runs_no_code_of_the_apps(traced):
    assert SECRET not in (traced / "trace.jsonl").read_text()
    assert calls_of(traced, "toString") == []


def test_a_wildcard_leaves_out_proxies_and_androids_classes(traced):
    assert {each["method"] for each in calls_of(traced, "run")} == {"example.vault.Lock.run()V"}


def test_a_flood_is_cut_short_and_counted(traced):
    assert len(calls_of(traced, "add")) == 200
    assert calls_of(traced, "flood")[0]["result"] == 1000
    summary = json.loads((traced / "summary.json").read_text())
    assert summary["notices"] == ["trace.jsonl leaves out 800 calls; narrow --trace."]


def test_a_script_opens_a_locked_screen_and_answers_for_its_errors(tmp_path):
    (script := tmp_path / "unlock.js").write_text(SCRIPT)
    run = tmp_path / "run"
    with open_device(fixture_apk("vault"), run, script=str(script), triage_time=0) as app:
        app.launch()
        assert "Edition: paid" in texts(app)
        assert app.perform("Measure").failure is None and app.activity is None
        app.launch()
        assert app.perform("Open").hits
        assert app.activity == "example.vault.Inside"
        app.press("back")
        assert "jammed" in app.perform("Jam").failure
    said = [(each["type"], each["message"]) for each in lines_of(run / "script.jsonl")]
    assert said.count(("log", "ready")) == 2
    assert ("send", {"tried": ""}) in said and ("send", "Password") in said
    summary = json.loads((run / "summary.json").read_text())
    assert "ReferenceError" in summary["notices"][0] and "unlock.js:9" in summary["notices"][0]
    assert len(summary["findings"]) == 1 and "jam" not in str(summary["notices"])


def test_watch_shows_calls_on_the_desktop():
    lines, urls = [], []
    options = {"device": "desktop", "trace": ["example.vault.Lock"], "time": 0.1, "hooks": "woven"}
    apk = fixture_apk("vault")
    assert watch(apk, print, on_trace=lines.append, on_ready=urls.append, **options) is None
    assert lines[0].startswith('Lock.edition() = "free"  [main, from example.vault.Home.onCreate')
    assert urls[0].startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"trace": ["example.nothing"]}, "no method matches"),
        ({"trace": ["java.io.File"]}, "cannot trace"),
        ({"trace": ["a b"]}, "not a class pattern"),
        ({"script": "missing.js"}, "cannot read missing.js"),
    ],
)
def test_bad_input_is_refused(options, words):
    with pytest.raises(InputError, match=words), open_device(fixture_apk("vault"), **options):
        pass
