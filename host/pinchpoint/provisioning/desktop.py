"""Prepares an app for the desktop, and boots it with the hook engine that works here."""

import logging
import shutil
import tempfile
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path

from pinchpoint.apk import App
from pinchpoint.devices import Device, Hooks
from pinchpoint.devices.desktop import DesktopApp, DesktopDevice, Isolation, Setup, check_isolation
from pinchpoint.devices.desktop.runtime import Runtime
from pinchpoint.devices.hooking import UserScript
from pinchpoint.devices.redacting import Redacting
from pinchpoint.errors import DeviceError, HooksError
from pinchpoint.options import Confinement, Options
from pinchpoint.options.groups import Tracing
from pinchpoint.provisioning.desktop_code import DesktopCode, desktop_code
from pinchpoint.provisioning.protocol import Booted, ProbeFiles
from pinchpoint.provisioning.tracing import check_patterns, trace_regex
from pinchpoint.toolchain.background import Background

log = logging.getLogger(__name__)


class DesktopProvider:
    clean_start = "in a new JVM without hooks, with fresh data"

    def __init__(self, app: App, options: Options, secrets: Collection[str]) -> None:
        self._app = app
        self._secrets = secrets
        self._probes = options.counting.probes
        self._isolation = _isolation(options.confinement)
        self._setup = Setup.parse(options.desktop)
        if options.desktop.api_level is None:
            self._setup = self._setup.suited_to(app.min_sdk, app.target_sdk)
        self._setup.check_installs(app.min_sdk)
        check_isolation(self._isolation)
        self._tracing = options.tracing
        check_patterns(app, options.tracing.trace)
        self.hooks = Hooks.FRIDA if options.hooks == "auto" else Hooks(options.hooks)
        if UserScript.read(options.tracing.script) and self.hooks is Hooks.FRIDA:
            # Two of Frida's bridges must not replace one method, so the script gets them all.
            self.hooks = Hooks.WOVEN
        self._may_fall_back = options.hooks == "auto"
        self._code: Background[DesktopCode] | None = None
        self._peers: Path | None = None

    def begin_preparing(self) -> None:
        self._code = self._make_code()

    def stop_preparing(self) -> None:
        if self._code is not None:
            self._code.stop()

    def prepare(self) -> None:
        """Weaves, translates and makes the boot image, unless the cache has the results."""
        if self._code is None:
            self._code = self._make_code()
            try:
                self._code.result()
            finally:
                self.stop_preparing()
        Runtime(self._setup.api_level, self._isolation)

    @asynccontextmanager
    async def with_hooks(self) -> AsyncIterator[Booted]:
        async with AsyncExitStack() as stack:
            try:
                booted = await stack.enter_async_context(self._boot(self.hooks))
            except HooksError as error:
                if not self._may_fall_back:
                    raise DeviceError(f"{error}; try --hooks woven") from error
                if self.hooks is not Hooks.WOVEN:  # Another job may have been here first.
                    log.warning("%s; using woven hooks instead", error)
                    self.hooks = Hooks.WOVEN
                    self.stop_preparing()
                    stack.callback(self.stop_preparing)
                    self.begin_preparing()
                booted = await stack.enter_async_context(self._boot(self.hooks))
            yield booted

    @asynccontextmanager
    async def without_hooks(self) -> AsyncIterator[Device]:
        """A new JVM that Frida has never entered. Woven hooks stay switched off in it."""
        async with self._boot(Hooks.OFF, untouched=True) as booted:
            yield booted.device

    def _make_code(self) -> Background[DesktopCode]:
        hooks = self.hooks is Hooks.WOVEN
        return Background(partial(desktop_code, self._app, probes=self._probes, hooks=hooks))

    @asynccontextmanager
    async def _boot(self, hooks: Hooks, *, untouched: bool = False) -> AsyncIterator[Booted]:
        making = self._code
        assert making is not None, "the provider has not been prepared"
        tracing = Tracing() if untouched else self._tracing
        with (
            tempfile.TemporaryDirectory(prefix="pinchpoint-", ignore_cleanup_errors=True) as name,
            nullcontext() if untouched else self._among_peers() as peers,
        ):
            probes, stand_in = _make_room(Path(name))
            app = DesktopApp(
                self._app.apks[0],
                making.result().classes if making.is_done else stand_in,
                self._app.target_sdk,
                probes,
                self._app.apks[1:],
                self._setup,
                trace_regex(tracing.trace),
                UserScript.read(tracing.script),
                peers,
            )
            async with DesktopDevice(app, hooks, self._isolation) as device:
                code = await making.wait()
                if app.classes == stand_in:
                    shutil.copyfile(code.classes, stand_in)
                shown = Redacting(device, self._secrets, self._app) if self._secrets else device
                files = ProbeFiles(code.woven, probes) if self._probes else None
                yield Booted(shown, files, script=app.script, peers=peers)

    @contextmanager
    def _among_peers(self) -> Iterator[Path]:
        """Each open device has a folder in it, so the last to leave finds it empty."""
        self._peers = self._peers or Path(tempfile.mkdtemp(prefix="pinchpoint-"))
        try:
            yield self._peers
        finally:
            with suppress(OSError):
                self._peers.rmdir()
                self._peers = None


def _make_room(scratch: Path) -> tuple[Path, Path]:
    """A folder for the probes, and an empty file that can be filled with the app's classes.

    The sandbox takes its files as it starts, but the JVM reads the classes only at launch.
    """
    probes, classes = scratch / "probes", scratch / "classes.jar"
    probes.mkdir()
    classes.touch()
    return probes, classes


def _isolation(confinement: Confinement) -> Isolation:
    if not confinement.sandbox:
        return Isolation.NONE
    return Isolation.NETWORK_ALLOWED if confinement.allow_network else Isolation.FULL
