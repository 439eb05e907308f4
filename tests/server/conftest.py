"""A real server on a thread of the test's process, which lends stand-ins for devices."""

import queue
import threading
from contextlib import ExitStack, asynccontextmanager, contextmanager

import pytest
import trio

from devtools.fixtures import fixture_apk
from pinchpoint.apk import open_app
from pinchpoint.devices import DeviceInfo, Hooks, Outcome, Screen
from pinchpoint.gestures import TouchProfile
from pinchpoint.options import Options
from pinchpoint.provisioning import Booted, provider_for
from pinchpoint.server import Listener, Policy, policy
from tests.support.serving import DEADLINE_S


class StandIn:
    """Both the provider for an order and its one device. Observing lasts as long as asked."""

    hooks = Hooks.WOVEN
    clean_start = "on a stand-in"

    def __init__(self, app, options, events):
        self.app, self.options, self._events = app, options, events

    def prepare(self):
        pass

    @asynccontextmanager
    async def with_hooks(self):
        try:
            yield Booted(self, traced=frozenset({"a.B.c()V"}))
        finally:
            self._events.put("closed")

    async def describe(self):
        return DeviceInfo(self.options.device, self.hooks, 35, TouchProfile(*[1] * 8))

    async def launch(self, activity, hurried=False, intent=None, checkpoint=0):
        return Outcome(Screen(activity))

    async def observe(self, wait_ms=0, hurried=False):
        try:
            await trio.sleep(wait_ms / 1000)
        except trio.Cancelled:
            self._events.put("cancelled")
            raise
        return Outcome()

    async def screenshot(self, small=False):
        return b"<script>"


class Lab:
    def __init__(self, app, stack):
        self.app = app
        self.events = queue.Queue()
        self.ordered = []
        self._stack = stack

    def stand_in(self, app, options, secrets):
        self.ordered.append(StandIn(app, options, self.events))
        return self.ordered[-1]

    def start(self, listen="127.0.0.1:0", lease_s=30, tls=(None, None), **offered):
        listener = Listener.parse(listen, None, *tls)
        self.url = self._stack.enter_context(_serving(listener, lease_s, Policy(**offered)))
        self.target = self.url.partition("//")[2]

    def stop(self):
        self._stack.close()

    def devices(self, path="", **options):
        return provider_for(self.app, Options(device=self.url + path).overridden(options), ())

    def next_event(self):
        return self.events.get(timeout=DEADLINE_S)


@contextmanager
def _serving(listener, lease_s, offered):
    ready, scope = queue.Queue(), trio.CancelScope()

    async def serve():
        token = trio.lowlevel.current_trio_token()
        with scope:
            await listener.serve(offered, lease_s, lambda url: ready.put((url, token)))

    thread = threading.Thread(target=trio.run, args=[serve], daemon=True)
    thread.start()
    url, token = ready.get(timeout=DEADLINE_S)
    try:
        yield url
    finally:
        token.run_sync_soon(scope.cancel)
        thread.join(DEADLINE_S)


@pytest.fixture(scope="session")
def small_app():
    return open_app(fixture_apk("lab"))


@pytest.fixture
def stand_ins(small_app, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with ExitStack() as stack:
        lab = Lab(small_app, stack)
        monkeypatch.setattr(policy, "provider_for", lab.stand_in)
        yield lab
