"""Real Frida on ART, with our script as it goes onto a phone."""

from contextlib import aclosing, asynccontextmanager

import frida
import pytest

from pinchpoint.devices.frida_session import FridaSession, ScriptSession
from pinchpoint.devices.hooking import Hooking, UserScript
from tests.art.process import running
from tests.art.support import app_of

GREET = "example.art.Acts.greet()Ljava/lang/String;"
TWICE, PLUS_ONE = "example.art.Late.twice(I)I", "example.art.Late.plusOne(I)I"


@pytest.fixture(scope="module")
def apk(art, tmp_path_factory):
    return app_of("app", tmp_path_factory.mktemp("app") / "app.apk")


@asynccontextmanager
async def attached(art, apk, data, hooking):
    """Starting a session includes the self-test."""
    async with running(art, apk, data) as app:
        assert await app.do("greet") == "hello"
        session = await FridaSession.start(lambda: frida.attach(app.pid), hooking)
        async with aclosing(session):
            await session.call("join", {"record_hits": True}, dict)
            yield app, session


async def calls(session):
    return {hit.method: hit.calls for hit in await session.traced_hits()}


async def test_the_core_loads_from_memory_and_reaches_a_closed_member(art, apk, tmp_path):
    async with attached(art, apk, tmp_path, Hooking()) as (app, session):
        assert await session.call("status", {}, dict) == {"focused": False, "typing": False}
        assert await app.do("agentReachesClosedMember") == "InMemoryDexClassLoader true"


async def test_hooks_hold_on_a_class_that_loads_late(art, apk, tmp_path, counts):
    hooking = Hooking(counted=frozenset({GREET, TWICE, PLUS_ONE}))
    async with attached(art, apk, tmp_path, hooking) as (app, session):
        assert await app.do("isLateInitialised") == "false"
        assert await app.do("greet") == "hello"
        assert await app.do("useLate") == "17"
        # Its initialiser calls each once too.
        assert await calls(session) == {GREET: 1, TWICE: 2, PLUS_ONE: 2}
        for _ in range(3):
            await app.do("collect")
            assert await app.do("useLate") == "17"
        assert await calls(session) == {TWICE: 3, PLUS_ONE: 3}
    counts["methods counted exactly by Frida's hooks"] = len(hooking.counted)


async def test_a_trace_has_its_values_and_a_crash_passes_through_a_hook(art, apk, tmp_path):
    hooking = Hooking(traced=frozenset({TWICE, "example.art.Acts.crash()V"}))
    async with attached(art, apk, tmp_path, hooking) as (app, session):
        await app.do("useLate")
        await app.begin("crash")
        outcome = (await session.call("observe", {}, dict))["outcome"]
    assert outcome["failure"]["causes"][0]["message"] == "on purpose"
    assert [(c["arguments"], c["result"], c["thrown"]) for c in outcome["calls"]] == [
        (["1"], "2", ""),
        (["3"], "6", ""),
        ([], "", "java.lang.IllegalStateException: on purpose"),
    ]
    assert outcome["calls"][1]["caller"].startswith("example.art.Acts.useLate:")


async def test_a_users_script_hooks_the_app(art, apk, tmp_path):
    source = """Java.perform(() => {
        const main = Java.use("android.os.Looper").getMainLooper().getThread();
        const acts = Java.ClassFactory.get(main.getContextClassLoader()).use("example.art.Acts");
        acts.greet.implementation = () => "hooked";
    });"""
    script = UserScript("greet.js", source)
    # Alone, since without a boot image a second bridge cannot start once the first has hooked.
    async with running(art, apk, tmp_path) as app:
        assert await app.do("greet") == "hello"
        async with aclosing(await ScriptSession.attach(app.pid)) as session:
            await session.run(script)
            assert [said.text for said in script.take()[0]] == []
            assert await app.do("greet") == "hooked"
