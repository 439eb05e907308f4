"""A booted device behind plain blocking calls, so that a module's tests can share it."""

import queue
import tempfile
import threading
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import trio

from pinchpoint.apk import open_app
from pinchpoint.coverage import weave_cached
from pinchpoint.devices import Hooks
from pinchpoint.devices.desktop import DesktopApp, DesktopDevice, Isolation, Setup
from pinchpoint.gestures import Gesture, timeline_for
from pinchpoint.gestures.kinds import Kind
from pinchpoint.options import Options
from pinchpoint.provisioning import Booted, open_target, provider_for
from pinchpoint.toolchain.weaver import translate

BOOT_DEADLINE_S = 180


class LiveApp:
    def __init__(self, app, booted, token):
        self.app = app
        self.device = booted.device
        self.probes = booted.probes
        self.outcome = None
        self._token = token

    def run(self, function, *arguments):
        return trio.from_thread.run(function, *arguments, trio_token=self._token)

    def launch(self, activity=None):
        """`activity` may start with a dot, as in a manifest."""
        name = activity or self.app.launcher
        full_name = self.app.package + name if name.startswith(".") else name
        return self._step(self.device.launch, full_name)

    def press(self, key):
        return self._step(self.device.press, key)

    def perform(self, timeline):
        return self._step(self.device.perform, timeline)

    def touch(self, name, kind="click", variant=""):
        touch = self.run(self.device.describe).touch
        gesture = Gesture(Kind(kind), variant)
        return self.perform(timeline_for(gesture, self.view(name).bounds, touch, seed=1))

    def view(self, name):
        """The view with this text, id or end of class name, in the top window that has one."""
        assert self.outcome.failure is None, self.outcome.failure
        views = [view for window in self.outcome.screen.windows[::-1] for view in window.views]
        named = [v for v in views if name in (v.text, v.resource_id) or v.class_name.endswith(name)]
        assert named, f"{name} is not among {[view.text or view.class_name for view in views]}"
        return named[0]

    @property
    def activity(self):
        return self.outcome.screen.activity.removeprefix(self.app.package)

    @property
    def notes(self):
        """The words that a fixture app has written into its `summary` view."""
        return self.view("summary").text.split()

    def _step(self, function, *arguments):
        self.outcome = self.run(function, *arguments)
        return self.outcome


@contextmanager
def live_device(app, secrets=(), **options):
    """The device that a run with these options would use. `app` is what a user would name."""
    with live_jobs(app, 1, secrets, **options) as (live,):
        yield live


@contextmanager
def live_jobs(app, count, secrets=(), **options):
    chosen = Options.from_flat(options)
    opened = open_target(app, chosen)
    devices = provider_for(opened, chosen, secrets)
    devices.prepare()
    with ExitStack() as stack:
        yield [stack.enter_context(_live(opened, devices.with_hooks)) for _ in range(count)]


@contextmanager
def live_app(apk, hooks=Hooks.OFF, isolation=Isolation.FULL, setup=None):
    """A bare desktop device, without probes."""
    app = open_app(apk)
    woven = weave_cached(app, probes=False, hooks=hooks is Hooks.WOVEN)
    classes = translate(woven.apks)

    @asynccontextmanager
    async def boot():
        with tempfile.TemporaryDirectory() as probes_dir:
            prepared = DesktopApp(
                app.apks[0],
                classes,
                app.target_sdk,
                Path(probes_dir),
                app.apks[1:],
                setup or Setup(),
            )
            async with DesktopDevice(prepared, hooks, isolation) as device:
                yield Booted(device)

    with _live(app, boot) as live:
        yield live


@contextmanager
def _live(app, boot):
    started = queue.Queue()
    finished = trio.Event()

    async def serve():
        try:
            async with boot() as booted:
                started.put(LiveApp(app, booted, trio.lowlevel.current_trio_token()))
                await finished.wait()
        except Exception as error:
            started.put(error)

    thread = threading.Thread(target=trio.run, args=[serve], daemon=True)
    thread.start()
    live = started.get(timeout=BOOT_DEADLINE_S)
    if isinstance(live, Exception):
        raise live
    try:
        yield live
    finally:
        trio.from_thread.run_sync(finished.set, trio_token=live._token)
        thread.join(BOOT_DEADLINE_S)
