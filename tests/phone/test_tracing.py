"""Traces and a user's script through Frida, on the simulated phone."""

import json

from devtools.fixtures import fixture_apk
from tests.phone.adb_server import SERIAL
from tests.phone.simulated import signed, simulated_phone
from tests.support.live import live_device

VAULT = "example.vault"
SCRIPT = 'Java.perform(() => { Java.use("example.vault.Lock").motto.implementation = () => "x"; });'


def calls_of(outcome, name):
    return [each for each in outcome.calls if f".{name}(" in each.method]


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
