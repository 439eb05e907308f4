"""Woven apps on the desktop device."""

import os
import signal

import pytest

from devtools.dextools import class_faults, dex_faults, sdk_faults
from devtools.fixtures import fixture_apk
from devtools.samples import sample_apk
from devtools.woven_runs import compare_with_jacoco, desktop, first_screen, perform
from pinchpoint.apk import open_app
from pinchpoint.commands.instrument import instrument
from pinchpoint.coverage import Meter, weave_cached
from pinchpoint.coverage.hits import clear_hits, hit_files, promise_never_to_clear
from pinchpoint.devices import Hooks
from pinchpoint.gestures.kinds import Kind
from pinchpoint.toolchain.weaver import translate
from tests.support.breadth import usually


def methods_run(woven, probes):
    """By a new meter, so that only what is on disk counts."""
    meter = Meter(woven, probes)
    meter.poll()
    (package,) = meter.snapshot().packages()
    return {
        result.method.name for each in package.classes for result in each.methods if result.entered
    }


async def test_no_probe_is_lost_to_a_crash_an_exit_a_hang_or_a_kill(tmp_path):
    app = open_app(fixture_apk("deaths"))
    woven = weave_cached(app, probes=True, hooks=False)
    meter = Meter(woven, tmp_path)
    instructions = []

    async with desktop(app, woven.apks, tmp_path) as device:

        async def click(label):
            home = await device.launch(app.launcher)
            labels = [view.text.lower() for view in home.screen.windows[-1].views]
            before = meter.poll()["instruction"]
            outcome = await perform(device, Kind.CLICK, home, labels.index(label))
            instructions.append(meter.poll()["instruction"])
            assert instructions[-1] > before
            return outcome

        assert (await click("crash")).failure.kind == "crash"
        assert (await click("exit")).screen.windows == ()
        assert (await click("hang")).failure.kind == "anr"
        assert "live" not in methods_run(woven, tmp_path)
        assert (await click("live")).failure is None
        os.kill(device.jvm.pid, signal.SIGKILL)

    ran = methods_run(woven, tmp_path)
    assert {"beforeCrash", "beforeExit", "beforeHang", "live"} <= ran
    assert "after" not in ran
    assert instructions == sorted(set(instructions))


async def test_fired_probes_are_dropped_at_a_restart_only_if_nobody_clears_them(tmp_path):
    app = open_app(fixture_apk("deaths"))
    woven = weave_cached(app, probes=True, hooks=False)

    async with desktop(app, woven.apks, tmp_path) as device:

        async def recorded_for(label):
            home = await device.launch(app.launcher)
            clear_hits(hit_files(tmp_path))
            labels = [view.text.lower() for view in home.screen.windows[-1].views]
            await perform(device, Kind.CLICK, home, labels.index(label))
            return methods_run(woven, tmp_path)

        assert "live" in await recorded_for("live")
        assert "live" in await recorded_for("live")
        promise_never_to_clear(tmp_path)
        assert "live" not in await recorded_for("live")
        assert "beforeCrash" in await recorded_for("crash")


async def test_woven_hooks_report_the_apps_callbacks_and_nothing_else(tmp_path):
    app = open_app(fixture_apk("hooked"))
    woven = weave_cached(app, probes=False, hooks=True)
    async with desktop(app, woven.apks, tmp_path, Hooks.WOVEN) as device:
        home = await device.launch(app.launcher)
        kinds = (Kind.CLICK, Kind.LONG_CLICK, Kind.FLING, Kind.SCALE)
        outcomes = [await perform(device, kind, home) for kind in kinds]

    hits = [hit for outcome in outcomes for hit in outcome.hits]
    methods = {hit.method.partition("(")[0].removeprefix("example.hooked.Main$") for hit in hits}
    assert methods == {
        "Pad.onTouchEvent",
        "Supplier.onClick",
        "$ExternalSyntheticLambda0.onLongClick",
        "Flings.onFling",
        "Pinches.onScaleEnd",
    }
    assert {hit.view_class for hit in hits} == {"example.hooked.Main$Pad"}
    assert {fed.listener.class_name for fed in outcomes[0].detectors} == {
        "example.hooked.Main$Flings",
        "example.hooked.Main$Pinches",
    }
    assert dex_faults(app.path, woven.apks[0]) == []
    assert woven.probe_map is None
    assert list(tmp_path.iterdir()) == []


@pytest.mark.full
async def test_a_real_app_is_signed_passes_every_check_and_launches(tmp_path):
    app = open_app(sample_apk("a2dp"))
    woven = instrument(app.path, tmp_path / "woven.apk", hooks=True)

    assert sdk_faults(woven.apks[0]) == []
    assert dex_faults(app.path, woven.apks[0]) == []
    assert class_faults(translate(woven.apks)) == []
    activity, views = await first_screen(app, woven.apks, tmp_path)
    assert activity == app.launcher
    assert isinstance(views, int) and views > 5


@pytest.mark.parametrize("sample", usually(["apidemos", "jamendo", "a2dp"], "jamendo"))
async def test_jacoco_agrees_on_which_methods_ran(sample):
    agreement = await compare_with_jacoco(open_app(sample_apk(sample)))

    assert agreement.unexplained == set()
    assert len(agreement.both) > 10 * max(1, len(agreement.unfinished))
