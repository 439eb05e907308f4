"""Prepares an app for a phone, and opens the phone by the best way in that it allows."""

import logging
import tempfile
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

from pinchpoint.apk import App
from pinchpoint.apk.app import is_signed, mentions_any
from pinchpoint.apk.ownership import libraries_of
from pinchpoint.coverage import OwnCode, Woven, weave_cached
from pinchpoint.devices import Device, Hooks
from pinchpoint.devices.adb.checkpoints import Checkpoints
from pinchpoint.devices.adb.device import PhoneDevice
from pinchpoint.devices.adb.frida_server import FridaServer, abi_of, check_abi
from pinchpoint.devices.adb.installation import Installation
from pinchpoint.devices.adb.looks import Looks
from pinchpoint.devices.adb.ownership import owner_of
from pinchpoint.devices.adb.packages import PACKAGE_NAME, Package
from pinchpoint.devices.adb.phone import open_phone
from pinchpoint.devices.adb.ways_in import NoAgent, ThroughGadget, ThroughServer, WovenSocket
from pinchpoint.devices.hooking import Hooking, UserScript
from pinchpoint.devices.redacting import Redacting
from pinchpoint.errors import DeviceError, HooksError, InputError
from pinchpoint.options import Options
from pinchpoint.provisioning.interrupts import blocking, run_async
from pinchpoint.provisioning.protocol import Booted, OwnersApp, ProbeFiles
from pinchpoint.provisioning.tracing import (
    check_for_weaving,
    frida_hooking,
    trace_regex,
    with_gesture_methods,
)

log = logging.getLogger(__name__)

_FILE_SUFFIXES = (".apk", ".apks", ".xapk", ".apkm", ".aab", ".zip")
# Clearing an app deletes its keys and accounts, which lie outside its files.
_KEPT_BY_THE_SYSTEM = ("AndroidKeyStore", "addAccountExplicitly")


def files_of(app: str | Path, serial: str) -> Path:
    """The path itself, or for the name of an installed package a copy of its APKs."""
    name = str(app)
    if Path(app).exists() or name.lower().endswith(_FILE_SUFFIXES):
        return Path(app)

    async def pull() -> Path:
        async with open_phone(serial) as phone:
            return await Package(phone, name).pull()

    return run_async(pull) if PACKAGE_NAME.fullmatch(name) else Path(app)


class PhoneProvider:
    def __init__(
        self, app: App, options: Options, secrets: Collection[str], *, sends_input: bool
    ) -> None:
        _check(options)
        self._app = app
        self._options = options
        self._secrets = secrets
        if options.hooks == "woven":
            check_for_weaving(app, options.tracing.trace)
        self._named = frida_hooking(app, () if options.hooks == "woven" else options.tracing.trace)
        self._script = UserScript.read(options.tracing.script)
        self._traced: frozenset[str] = frozenset()
        self._woven: Woven | None = None
        self._resets = options.phone.reset_app
        self.hooks = Hooks.FRIDA if options.hooks == "auto" else Hooks(options.hooks)
        self._spares_owners_app = sends_input and not (
            options.phone.attach or options.phone.reset_app
        )
        with suppress(DeviceError):  # That one belongs in the run folder.
            run_async(self._look_ahead)

    @property
    def clean_start(self) -> str:
        app = "the woven app with its hooks off" if self._woven else "the untouched app, no agent"
        if self._options.phone.attach:
            return f"on the phone in {app}, from wherever the running app was"
        data = "with its data cleared" if self._resets else "after a force-stop, with its data kept"
        return f"on the phone in {app}, {data}"

    def prepare(self) -> None:
        """What there is to do depends on the phone, and waits until it is opened."""

    @asynccontextmanager
    async def with_hooks(self) -> AsyncIterator[Booted]:
        async with (
            self._opened(must_run=self._options.phone.attach) as installation,
            AsyncExitStack() as stack,
        ):
            booted = None
            try:
                if way := await self._choose_frida(installation):
                    booted = await stack.enter_async_context(self._boot(installation, way))
            except HooksError as error:
                if self._script is not None:
                    raise
                if self._options.hooks != "auto":
                    raise DeviceError(f"{error}; try --hooks woven") from error
                log.warning("%s", error)
            if booted is None:
                way = self._choose_without_frida(installation)
                booted = await stack.enter_async_context(self._boot(installation, way))
            yield booted

    @asynccontextmanager
    async def without_hooks(self) -> AsyncIterator[Device]:
        async with self._opened(must_run=False) as installation:
            package = installation.package
            way = WovenSocket(package, Hooks.OFF) if self._woven else NoAgent(package)
            async with self._boot(installation, way) as booted:
                yield booted.device

    async def _look_ahead(self) -> None:
        """So that a refusal comes before any work is done or any folder is made."""
        async with open_phone(self._options.device) as phone:
            await self._refuse_owners_app(Package(phone, self._app.package))

    async def _refuse_owners_app(self, package: Package) -> None:
        if self._spares_owners_app and await owner_of(package) == "user":
            raise OwnersApp(
                f"{package.name} was already on {self._options.device}, and a run could delete or "
                "send its owner's data; pass --reset-app to erase that data first, or pass "
                "--attach to explore, monkey or replay to test the running app with its data"
            )

    @asynccontextmanager
    async def _opened(self, *, must_run: bool) -> AsyncIterator[Installation]:
        options = self._options
        async with open_phone(options.device) as phone:
            package = Package(phone, self._app.package, self._app.processes)
            await self._refuse_owners_app(package)
            if must_run and not await package.processes():
                raise InputError(f"{package.name} is not running; open it, or leave out --attach")
            installation = await Installation.of(
                package, reset_app=options.phone.reset_app, attach=options.phone.attach
            )
            self._resets = installation.may_reset
            await phone.stay_awake()
            looks = options.desktop
            await Looks(phone).begin_with(dark=looks.dark, font_scale=looks.font_scale)
            yield installation

    async def _choose_frida(self, installation: Installation) -> NoAgent | None:
        options, package = self._options, installation.package
        if options.hooks not in ("auto", "frida"):
            return None
        server = FridaServer(
            package.phone, Path(options.phone.frida_server) if options.phone.frida_server else None
        )
        if options.phone.frida_server or await server.answers():
            log.info("Hooking the untouched app through frida-server")
            return ThroughServer(package, self._choose_traced(), server)
        if options.phone.gadget:
            await installation.provide(self._untouched_apks())
            if not await package.is_debuggable() or self._app.launcher is None:
                raise InputError("--gadget needs a debuggable app with a launcher; leave it out")
            check_abi(Path(options.phone.gadget), "frida-gadget", await package.abi())
            log.info("Hooking the untouched app through Frida's gadget, since it is debuggable")
            gadget = Path(options.phone.gadget)
            return ThroughGadget(package, self._choose_traced(), gadget, self._app.launcher)
        if options.hooks == "frida" or self._script is not None:
            raise InputError(
                "no frida-server runs on the phone; give --frida-server if it is rooted, "
                "or --gadget if the app is debuggable"
            )
        log.info("Frida is not used: no frida-server runs, and --gadget was not given")
        return None

    def _choose_without_frida(self, installation: Installation) -> NoAgent:
        options, package = self._options, installation.package
        self._traced = frozenset()
        if options.hooks != "off" and installation.may_reset:
            log.info("Using a woven copy of the app, which any phone can run")
            if options.hooks != "woven":
                check_for_weaving(self._app, options.tracing.trace)
            traced = trace_regex(options.tracing.trace)
            self._woven = blocking(
                lambda: weave_cached(
                    self._app,
                    probes=options.counting.probes,
                    hooks=True,
                    signed=True,
                    traced=traced,
                )
            )
            self.hooks = Hooks.WOVEN
            return WovenSocket(package, Hooks.WOVEN)
        in_the_way = f"a woven copy would replace {package.name} and lose its data"
        if options.hooks == "woven" or options.tracing.trace:
            raise InputError(f"{in_the_way}; allow that with --reset-app")
        if options.hooks != "off":
            log.warning(
                "There will be no hooks or coverage: %s (--reset-app allows it)", in_the_way
            )
        log.info("Using no agent: UiAutomator reads the screen, and the system injects the touches")
        self.hooks = Hooks.OFF
        return NoAgent(package)

    def _choose_traced(self) -> Hooking:
        if self._options.counting.probes or self._named.counted:
            counting, libraries = (
                self._options.counting,
                libraries_of(self._app, self._options.mapping),
            )
            own_code = OwnCode(counting.own, counting.library, libraries)
            named = self._named.counted
            self._traced = blocking(lambda: with_gesture_methods(self._app, own_code, named))
        return replace(self._named, counted=self._traced, script=self._script)

    def _untouched_apks(self) -> tuple[Path, ...]:
        """A phone takes no unsigned APK, such as that of a bundle."""
        if is_signed(self._app):
            return self._app.apks
        return blocking(
            lambda: weave_cached(self._app, probes=False, hooks=False, signed=True)
        ).apks

    async def _checkpoints(self, installation: Installation) -> Checkpoints | None:
        can_restore = installation.may_reset and installation.keeps_its_user
        if not can_restore or mentions_any(self._app, _KEPT_BY_THE_SYSTEM):
            return None
        return await Checkpoints.of(installation.package)

    @asynccontextmanager
    async def _boot(self, installation: Installation, way: NoAgent) -> AsyncIterator[Booted]:
        app, phone, woven = self._app, installation.package.phone, self._woven
        await installation.provide(woven.apks if woven else self._untouched_apks())
        if not self._options.phone.attach:
            phone.run_on_exit("am", "force-stop", app.package)
        with tempfile.TemporaryDirectory(prefix="pinchpoint-") as folder:
            measures = self._options.counting.probes and way.hooks is Hooks.WOVEN
            probes = ProbeFiles(woven, Path(folder)) if woven and measures else None
            device = PhoneDevice(
                installation,
                way,
                await phone.default_touch(),
                launcher=app.launcher,
                attach=self._options.phone.attach,
                probes=probes.folder if probes else None,
                checkpoints=await self._checkpoints(installation),
            )
            async with aclosing(device):
                if way.hooks is Hooks.FRIDA:
                    # Frida's self-test needs a process, and must pass before the run relies on it.
                    await device.try_out(app.launcher or app.activities[0])
                shown = Redacting(device, self._secrets, self._app) if self._secrets else device
                yield Booted(shown, probes, self._traced, self._script)


def _check(options: Options) -> None:
    for_frida = {"frida-server": options.phone.frida_server, "gadget": options.phone.gadget}
    if options.tracing.trace and options.hooks == "off":
        raise InputError("--trace needs Frida or a woven copy; leave it out, or leave out --hooks")
    for flag, value in (for_frida | {"script": options.tracing.script}).items():
        if value and options.hooks in ("woven", "off"):
            raise InputError(f"--{flag} needs Frida; leave it out, or leave out --hooks")
    restarting = {"--gadget": options.phone.gadget, "--reset-app": options.phone.reset_app}
    restarting |= {"--hooks woven": options.hooks == "woven", "--activity": options.activity}
    for flag, given in restarting.items():
        if given and options.phone.attach:
            raise InputError(f"{flag} restarts the app, which --attach never does; leave one out")
    for binary in filter(None, for_frida.values()):
        abi_of(Path(binary))
