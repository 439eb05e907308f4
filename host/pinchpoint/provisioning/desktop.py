"""Prepares an app for the desktop, and boots it with the hook engine that works here."""

import logging
import tempfile
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from pinchpoint.apk import App
from pinchpoint.coverage import weave_cached
from pinchpoint.devices import Device, Hooks
from pinchpoint.devices.desktop import DesktopApp, DesktopDevice, Isolation, Setup, check_isolation
from pinchpoint.devices.desktop.runtime import Runtime
from pinchpoint.devices.redacting import Redacting
from pinchpoint.errors import DeviceError, HooksError
from pinchpoint.options import Confinement, Options
from pinchpoint.provisioning.interrupts import blocking
from pinchpoint.provisioning.protocol import Booted, ProbeFiles
from pinchpoint.toolchain.weaver import translate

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
        self.hooks = Hooks.FRIDA if options.hooks == "auto" else Hooks(options.hooks)
        self._may_fall_back = options.hooks == "auto"

    def prepare(self) -> None:
        """Weaves, translates and makes the boot image, unless the cache has the results."""
        self._woven = weave_cached(self._app, probes=self._probes, hooks=self.hooks is Hooks.WOVEN)
        self._classes = translate(self._woven.apks)
        Runtime(self._setup.api_level, self._isolation)

    @asynccontextmanager
    async def with_hooks(self) -> AsyncIterator[Booted]:
        async with AsyncExitStack() as stack:
            try:
                booted = await stack.enter_async_context(self._boot(self.hooks))
            except HooksError as error:
                if not self._may_fall_back:
                    raise DeviceError(f"{error}; try --hooks woven") from error
                log.warning("%s; using woven hooks instead", error)
                self.hooks = Hooks.WOVEN
                blocking(self.prepare)
                booted = await stack.enter_async_context(self._boot(self.hooks))
            yield booted

    @asynccontextmanager
    async def without_hooks(self) -> AsyncIterator[Device]:
        """A new JVM that Frida has never entered. Woven hooks stay switched off in it."""
        async with self._boot(Hooks.OFF) as booted:
            yield booted.device

    @asynccontextmanager
    async def _boot(self, hooks: Hooks) -> AsyncIterator[Booted]:
        with tempfile.TemporaryDirectory(prefix="pinchpoint-", ignore_cleanup_errors=True) as name:
            app = DesktopApp(
                self._app.apks[0],
                self._classes,
                self._app.target_sdk,
                Path(name),
                self._app.apks[1:],
                self._setup,
            )
            async with DesktopDevice(app, hooks, self._isolation) as device:
                shown = Redacting(device, self._secrets, self._app) if self._secrets else device
                yield Booted(shown, ProbeFiles(self._woven, Path(name)) if self._probes else None)


def _isolation(confinement: Confinement) -> Isolation:
    if not confinement.sandbox:
        return Isolation.NONE
    return Isolation.NETWORK_ALLOWED if confinement.allow_network else Isolation.FULL
