"""The ways to get an agent into an app's process, and the way of doing without one."""

import logging
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import trio
from msgspec.structs import replace

from pinchpoint.devices.adb.frida_server import FridaServer
from pinchpoint.devices.adb.packages import Package
from pinchpoint.devices.adb.phone import NotExported
from pinchpoint.devices.adb.polling import until
from pinchpoint.devices.channel import Channel, greet_agent
from pinchpoint.devices.hooking import Hooking
from pinchpoint.devices.messages import Hit, Hooks, Intent
from pinchpoint.errors import DeviceError, HooksError

if TYPE_CHECKING:
    from pinchpoint.devices.frida_session import FridaPhone, FridaSession

log = logging.getLogger(__name__)

_START_S = 20


class Agent(NamedTuple):
    channel: Channel
    pid: int


class NoAgent:
    """The app is left untouched. The other ways build on this one."""

    hooks = Hooks.OFF
    has_agent = False

    def __init__(self, package: Package) -> None:
        self._package = package
        self._phone = package.phone

    async def launch(self, activity: str) -> Agent | None:
        """Starts the app, which has been stopped."""
        await self._phone.start(self._package.name, activity)
        return await self.join()

    async def launch_with(self, activity: str, intent: Intent) -> Agent | None:
        """Frida's spawn takes no intent, so the app is joined after its start."""
        await self._phone.start(self._package.name, activity, intent)
        return await self.join()

    async def join(self) -> Agent | None:
        """Enters the app, which is running or starting."""
        return None

    async def hook_for(self, gesture: object) -> None:
        """Readies the hooks for a gesture that the agent will not play itself."""

    async def traced_hits(self) -> tuple[Hit, ...]:
        return ()

    async def release(self) -> None:
        """Call this after closing the agent's channel."""

    async def _processes(self) -> dict[str, int]:
        if found := await until(self._package.processes, _START_S):
            return found
        raise DeviceError(f"{self._package.name} did not start within {_START_S} s")


class WovenSocket(NoAgent):
    """The APK carries the agent, which listens on a socket named after its process."""

    has_agent = True

    def __init__(self, package: Package, hooks: Hooks) -> None:
        super().__init__(package)
        self.hooks = hooks

    async def join(self) -> Agent | None:
        if agent := await until(partial(connect_to_woven, self._package), _START_S):
            return agent
        raise DeviceError(f"the woven agent did not start within {_START_S} s")


async def connect_to_woven(package: Package) -> Agent | None:
    """The agent of the main process, or else of any other."""
    for process, pid in (await package.processes()).items():
        name = "pinchpoint-" + re.sub(r"[^\w.]", "_", process, flags=re.ASCII)
        if stream := await package.phone.link.connect(f"localabstract:{name}"):
            try:
                return Agent(await greet_agent(stream, name), pid)
            except BaseException:
                await trio.aclose_forcefully(stream)
                raise
    return None


class _Frida(NoAgent):
    hooks = Hooks.FRIDA
    has_agent = True

    def __init__(self, package: Package, hooking: Hooking) -> None:
        super().__init__(package)
        self._hooking = hooking
        self._frida: FridaPhone | None = None
        self._session: FridaSession | None = None

    async def hook_for(self, gesture: object) -> None:
        if self._session is not None:
            await self._session.call("hook", gesture, dict)

    async def traced_hits(self) -> tuple[Hit, ...]:
        return await self._session.traced_hits() if self._session and self._hooking.counted else ()

    async def release(self) -> None:
        frida, self._frida, self._session = self._frida, None, None
        if frida is not None:
            await frida.aclose()

    def _connection(self) -> "FridaPhone":
        # Frida is a large library, and runs without it should not pay for loading it.
        from pinchpoint.devices.frida_session import FridaPhone

        self._frida = self._frida or FridaPhone(self._phone.link.serial)
        return self._frida

    async def _enter(self, pid: int, *, spawned: bool) -> Agent:
        try:
            self._session = await self._connection().enter(pid, self._hooking, spawned=spawned)
        except DeviceError as error:
            raise HooksError(f"Frida's self-test failed on this phone ({error})") from error
        return Agent(self._session, pid)


class ThroughServer(_Frida):
    """frida-server, running as root, spawns the untouched app."""

    def __init__(self, package: Package, hooking: Hooking, server: FridaServer) -> None:
        super().__init__(package, hooking)
        self._server = server
        self._can_spawn = True

    async def launch(self, activity: str) -> Agent | None:
        await self._server.ensure()
        if self._can_spawn:
            try:
                pid = await self._connection().spawn(self._package.name, activity=activity)
            except DeviceError as error:
                log.warning("The app will be joined after its start, since spawn failed: %s", error)
                self._can_spawn = False
                await self._package.stop()
            else:
                return await self._enter(pid, spawned=True)
        return await super().launch(activity)

    async def join(self) -> Agent | None:
        await self._server.ensure()
        # Frida lists a main process under the app's label, so the pid comes from the shell.
        return await self._enter(next(iter((await self._processes()).values())), spawned=False)


class ThroughGadget(_Frida):
    """Frida starts a debuggable app under a debugger, and has it load the gadget."""

    def __init__(self, package: Package, hooking: Hooking, gadget: Path, launcher: str):
        super().__init__(package, hooking)
        self._gadget = str(gadget.resolve())
        self._launcher = launcher

    async def launch(self, activity: str) -> Agent | None:
        if activity != self._launcher:
            raise NotExported("the gadget can start only the launcher activity")
        name, phone = self._package.name, self._phone
        # Frida marks the app for debugging and copies two files into it, and undoes neither.
        await phone.keep_setting("global", "debug_app")
        await phone.keep_setting("global", "wait_for_debugger")
        phone.run_on_exit("am", "clear-debug-app")
        phone.run_on_exit("run-as", name, "rm", "-f", "gadget.so", "gadget.config")
        try:
            pid = await self._connection().spawn(name, gadget=self._gadget)
        except DeviceError as error:
            raise HooksError(f"the app did not load Frida's gadget ({error})") from error
        agent = await self._enter(pid, spawned=True)
        # Or the app's other processes would wait for a debugger too.
        await phone.link.run("am", "clear-debug-app")
        return agent

    async def launch_with(self, activity: str, intent: Intent) -> Agent | None:
        agent = await self.launch(self._launcher)
        await self._phone.start(self._package.name, activity, replace(intent, clears_task=True))
        return agent
