"""A woven app's agent on ART, as far as it goes without a window."""

from contextlib import aclosing, asynccontextmanager

import pytest
import trio

from pinchpoint.coverage import Meter
from pinchpoint.coverage.weaving import ProbeChoice
from pinchpoint.devices.adb.probe_files import copy_through_agent
from pinchpoint.devices.channel import greet_agent
from pinchpoint.errors import DeviceError
from tests.art.process import running
from tests.art.support import app_of
from tests.weaver.support import woven_copy

ROOT, SHELL, OTHER_APP = 0, 2000, 10_124


@pytest.fixture(scope="module")
def woven(art, tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    return woven_copy(
        app_of("app", folder / "app.apk"), folder / "woven", ProbeChoice(), hooks=True
    )


@asynccontextmanager
async def greeted(app):
    """The first probe that runs opens the socket, on a thread of its own."""
    assert await app.do("greet") == "hello"
    token = f"pinchpoint-{app.name}"
    with trio.fail_after(60):
        while True:
            try:
                stream = await trio.open_unix_socket(f"\0{token}")
                break
            except ConnectionRefusedError:
                await trio.sleep(0.05)
    async with aclosing(stream):
        yield await greet_agent(stream, token)


@asynccontextmanager
async def joined(art, woven, data):
    async with running(art, woven.apks[0], data, uid=SHELL) as app, greeted(app) as agent:
        await agent.call("join", {"record_hits": True}, dict)
        yield app, agent


def methods_that_ran(woven, folder):
    meter = Meter(woven, folder)
    meter.poll()
    (package,) = meter.snapshot().packages()
    return {
        each.method.name for owner in package.classes for each in owner.methods if any(each.ran)
    }


@pytest.mark.parametrize("peer", [ROOT, SHELL])
async def test_the_socket_answers_adb(art, woven, peer, tmp_path):
    async with running(art, woven.apks[0], tmp_path, uid=peer) as app, greeted(app) as agent:
        assert await agent.call("join", {"record_hits": False}, dict) == {}


async def test_the_socket_hangs_up_on_another_app(art, woven, tmp_path):
    async with running(art, woven.apks[0], tmp_path, uid=OTHER_APP) as app:
        with pytest.raises(DeviceError, match=r"without answering|broke"):
            async with greeted(app):
                pass
        assert await app.do("greet") == "hello"


async def test_probes_are_handed_out_and_cleared_and_outlast_a_kill(art, woven, tmp_path):
    (pulled := tmp_path / "pulled").mkdir()
    async with joined(art, woven, tmp_path) as (app, agent):
        await copy_through_agent(agent, pulled, then_clear=True)
        assert methods_that_ran(woven, pulled) == {"greet"}
        await app.do("collect")
    assert methods_that_ran(woven, tmp_path / "user/0/example.pinch/pinchpoint") == {"collect"}


async def test_a_closed_member_stays_closed_without_frida(art, woven, tmp_path):
    async with joined(art, woven, tmp_path) as (app, agent):
        assert (await agent.call("status", {}, dict)) == {"focused": False, "typing": False}
        assert await app.do("agentReachesClosedMember") == "PathClassLoader false"


async def test_a_crash_is_reported_and_logged_before_the_process_ends(art, woven, tmp_path):
    async with joined(art, woven, tmp_path) as (app, agent):
        await app.do("click")
        await app.begin("crash")
        outcome = (await agent.call("observe", {}, dict))["outcome"]
        assert await app.end() == 10

    failure = outcome["failure"]
    assert (failure["kind"], failure["thread"]) == ("crash", "main")
    assert [each["message"] for each in failure["causes"]] == ["on purpose", "the cause"]
    top = failure["causes"][0]["frames"][0]
    assert (top["class_name"], top["method"], top["file"]) == (
        "example.art.Acts",
        "crash",
        "Acts.java",
    )
    assert "Acts$Clicks.onClick" in str(outcome["hits"])
    log = app.log.read_text()
    assert "E/PinchpointCrash: FATAL EXCEPTION: main\n" in log
    assert f"E/PinchpointCrash: Process: {app.name}, PID: " in log
    assert "E/PinchpointCrash: Caused by: java.lang.ArithmeticException: the cause" in log


@pytest.mark.full  # It waits 20 s.
async def test_a_hang_is_reported_with_the_main_threads_stack(art, woven, tmp_path):
    async with joined(art, woven, tmp_path) as (app, agent):
        assert await app.do("hang") == "hanging"
        failure = (await agent.call("observe", {}, dict))["outcome"]["failure"]
    assert failure["kind"] == "anr"
    assert "hang" in [frame["method"] for frame in failure["causes"][0]["frames"]]
