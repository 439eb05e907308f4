"""Traces and a user's script on the simulated phone."""

import json

from devtools.fixtures import fixture_apk
from tests.phone.adb_server import SERIAL
from tests.phone.simulated import signed, simulated_phone
from tests.support.live import live_device

VAULT = "example.vault"
SCRIPT = 'Java.perform(() => { Java.use("example.vault.Lock").motto.implementation = () => "x"; });'


def calls_of(outcome, name):
    return [each for each in outcome.calls if f".{name}(" in each.method]


def test_a_woven_copy_traces_calls_without_frida():
    trace = [f"{VAULT}.zoom", f"{VAULT}.Lock"]
    with simulated_phone(), live_device(fixture_apk("vault"), device=SERIAL, trace=trace) as live:
        live.launch()
        flung = live.touch("ZoomView", "fling", "left")
        (fling,) = calls_of(flung, "onFling")
        assert json.loads(fling.arguments[1])["action"] == "UP" and fling.result == "true"
        assert fling.caller.startswith("android.view.GestureDetector.")
        assert "fling" in [hit.kind for hit in flung.hits]

        opened = live.touch("Open")
        assert calls_of(opened, "<init>")[0].arguments == ("3",)
        assert calls_of(opened, "parse")[0].thrown.startswith("java.lang.NumberFormatException")

        added = calls_of(live.touch("Flood"), "add")[1]
        assert (added.arguments, added.result) == (("1", "0.5"), "2")
        assert live.view("Sum: 1000")


def test_frida_traces_calls_and_runs_the_script(tmp_path):
    (script := tmp_path / "own.js").write_text(SCRIPT)
    trace = [f"{VAULT}.zoom", f"{VAULT}.Lock.opens", f"{VAULT}.Lock.parse", f"{VAULT}.Lock.add"]
    trace.append("android.view.ScaleGestureDetector.getScale*")
    with simulated_phone() as phone:
        phone.rooted = True
        phone.install(signed(fixture_apk("vault")))
        phone.start_frida()
        phone.open(VAULT)
        options = {"attach": True, "trace": trace, "script": str(script), "probes": False}
        with live_device(VAULT, device=SERIAL, hooks="frida", **options) as live:
            live.launch()
            (fling,) = calls_of(live.touch("ZoomView", "fling", "left"), "onFling")
            down, up, across, _ = map(json.loads, fling.arguments)
            assert (down["action"], up["action"], fling.result) == ("DOWN", "UP", "true")
            assert across < 0 and fling.caller.startswith("android.view.GestureDetector.")

            assert calls_of(live.touch("ZoomView", "scale", "out"), "getScaleFactor")

            opened = live.touch("Open")
            assert [(c.arguments, c.result) for c in calls_of(opened, "opens")] == [
                (('""',), "false")
            ]
            assert calls_of(opened, "parse")[0].thrown.startswith("java.lang.NumberFormatException")

            flooded = live.touch("Flood")
            assert calls_of(flooded, "add")[1].arguments == ("1", "0.5")
            assert flooded.dropped_calls == 800

            live.touch("Measure")
            assert live.view("Letters: 1")
