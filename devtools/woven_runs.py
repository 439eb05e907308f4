"""Runs woven apps on the desktop device, to check them against their originals and JaCoCo."""

import os
import signal
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import trio

from devtools.dextools import java
from pinchpoint.apk import App
from pinchpoint.coverage import Coverage, Meter, weave_cached
from pinchpoint.coverage.listing import disassemble
from pinchpoint.devices import Hooks, Outcome
from pinchpoint.devices.desktop import DesktopApp, DesktopDevice, jvm
from pinchpoint.devices.desktop.sandbox import Sandbox
from pinchpoint.gestures import timeline_for, variants_of
from pinchpoint.gestures.kinds import Kind
from pinchpoint.toolchain.maven import jars
from pinchpoint.toolchain.weaver import translate

_EXIT_DEADLINE_S = 60


class Agreement(NamedTuple):
    """Which methods ran, by our probes and by JaCoCo's."""

    both: set[str]
    unfinished: set[str]
    """Ours alone, and never at a return or a throw, which is where JaCoCo's first probe can be."""
    unexplained: set[str]


def desktop(
    app: App, apks: Sequence[Path], probes: Path, hooks: Hooks = Hooks.OFF
) -> DesktopDevice:
    """A device for `apks`, which are `app` or a woven copy of it."""
    return DesktopDevice(DesktopApp(apks[0], translate(apks), app.target_sdk, probes), hooks)


async def first_screen(app: App, apks: Sequence[Path], probes: Path) -> tuple[str, int | str]:
    """The activity that shows after a launch, with its number of views or else its exception."""
    assert app.launcher is not None
    async with desktop(app, apks, probes) as device:
        outcome = await device.launch(app.launcher)
    if outcome.failure is not None:
        return app.launcher, outcome.failure.causes[-1].exception
    return outcome.screen.activity, sum(len(window.views) for window in outcome.screen.windows)


async def perform(device: DesktopDevice, kind: Kind, outcome: Outcome, view: int = 0) -> Outcome:
    """Performs a gesture on a view of the top window."""
    bounds = outcome.screen.windows[-1].views[view].bounds
    touch = (await device.describe()).touch
    return await device.perform(timeline_for(variants_of(kind)[0], bounds, touch, seed=1))


async def compare_with_jacoco(app: App) -> Agreement:
    """Tries every gesture on an app, with both sets of probes in one JVM."""
    woven = weave_cached(app, probes=True, hooks=False)
    with tempfile.TemporaryDirectory() as scratch:
        probes = Path(scratch)
        with mock.patch.object(jvm, "_command", _with_jacoco):
            async with desktop(app, woven.apks, probes) as device:
                await _try_every_gesture(device, app)
                await _exit_in_order(device)
        theirs = set(java("JacocoMethods", probes / "jacoco.exec", probes / "classes"))
        meter = Meter(woven, probes)
        meter.poll()
    return _compare(meter.snapshot(), theirs)


_plain_command = jvm._command


def _with_jacoco(sandbox: Sandbox, app: DesktopApp) -> list[str]:
    program, *arguments = _plain_command(sandbox, app)
    (probes,) = (each.partition("=")[2] for each in arguments if "-Dpinchpoint.probes=" in each)
    agent = sandbox.share(jars("jacoco-agent")[0], "jacoco.jar")
    options = f"destfile={probes}/jacoco.exec,exclclassloader=org.robolectric.*:jdk.*"
    options += f",classdumpdir={probes}/classes"
    return [program, f"-javaagent:{agent}={options}", *arguments]


async def _try_every_gesture(device: DesktopDevice, app: App) -> None:
    assert app.launcher is not None
    outcome = await device.launch(app.launcher)
    for kind in (*reversed(Kind), Kind.CLICK, Kind.CLICK):
        if outcome.failure is not None or not outcome.screen.windows:
            outcome = await device.launch(app.launcher)
        outcome = await perform(device, kind, outcome)


async def _exit_in_order(device: DesktopDevice) -> None:
    """JaCoCo writes its data from a shutdown hook, which the device's usual kill would skip."""
    assert device.jvm is not None
    process = os.pidfd_open(device.jvm.pid)
    try:
        signal.pidfd_send_signal(process, signal.SIGTERM)
        with trio.fail_after(_EXIT_DEADLINE_S):
            await trio.lowlevel.wait_readable(process)
    finally:
        os.close(process)


def _compare(coverage: Coverage, theirs: set[str]) -> Agreement:
    results = {
        f"{each.name}.{result.method.name}{result.method.descriptor}": (each.name, result)
        for package in coverage.packages(libraries=True)
        for each in package.classes
        for result in each.methods
    }
    ours = {name for name, (_, result) in results.items() if result.entered}
    listings = disassemble(coverage.map_file, {results[name][0] for name in ours - theirs})

    def finished(name: str) -> bool:
        owner, result = results[name]
        lines = listings[owner][result.method.name + result.method.descriptor]
        ran = (line.split()[1] for line, ran in zip(lines, result.ran, strict=True) if ran)
        return any(opcode.startswith(("return", "throw")) for opcode in ran)

    unfinished = {name for name in ours - theirs if not finished(name)}
    return Agreement(ours & theirs, unfinished, ((ours ^ theirs) & results.keys()) - unfinished)
