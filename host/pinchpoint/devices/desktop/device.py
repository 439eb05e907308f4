"""The Device protocol on a desktop JVM."""

import logging
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from types import TracebackType
from typing import Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pinchpoint.devices.channel import Channel
from pinchpoint.devices.desktop.jvm import Described, DesktopApp, Jvm
from pinchpoint.devices.desktop.sandbox import Isolation
from pinchpoint.devices.messages import (
    MAX_CHECKPOINTS,
    Ability,
    DeviceInfo,
    Hooks,
    Input,
    Intent,
    Key,
    Outcome,
)
from pinchpoint.errors import DeviceError, HooksError, InputError
from pinchpoint.gestures import Timeline
from pinchpoint.options import DESKTOP

log = logging.getLogger(__name__)

T = TypeVar("T")

# The checkpoint through which a task outlasts its process. No caller can name it.
_KILLED = MAX_CHECKPOINTS + 1


class _Launched(Struct):
    status: Literal[
        "launched", "no_such_activity", "no_such_checkpoint", "needs_new_jvm", "stopped", "died"
    ] = "launched"


class _Killed(Struct):
    activity: str = ""
    """The task's top one. Empty if the app died first, or was spared."""


class _Response(Struct):
    outcome: Outcome


class _Screenshot(Struct):
    png: bytes


class DesktopDevice:
    """Use it with `async with`, which boots it. It replaces its JVM whenever one is spent."""

    def __init__(
        self, app: DesktopApp, hooks: Hooks, isolation: Isolation = Isolation.FULL
    ) -> None:
        self._app = app
        self._hooks = hooks
        self._isolation = isolation
        self._broken = False
        self._info: DeviceInfo
        self.jvm: Jvm | None = None
        self.agent: Channel | None = None

    async def __aenter__(self) -> Self:
        self._checkpoints = TemporaryDirectory(
            prefix="pinchpoint-", dir=self._app.peers, ignore_cleanup_errors=True
        )
        with ExitStack() as unless_booted:
            unless_booted.enter_context(self._checkpoints)
            await self._boot()
            unless_booted.pop_all()
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        with self._checkpoints:
            await self._shut_down()

    async def describe(self) -> DeviceInfo:
        """The screen's size is the one that it has now, which way it is turned."""
        return self._info

    async def launch(
        self,
        activity: str,
        hurried: bool = False,
        intent: Intent | None = None,
        checkpoint: int = 0,
    ) -> Outcome:
        await self._start(activity, intent, checkpoint or None)
        return await self.observe(hurried=hurried)

    async def observe(self, wait_ms: int = 0, hurried: bool = False) -> Outcome:
        return await self._ask_core("observe", {"wait_ms": wait_ms, "hurried": hurried})

    async def perform(self, timeline: Timeline, hurried: bool = False) -> Outcome:
        return await self._ask_core("perform", {"timeline": timeline, "hurried": hurried})

    async def enter_text(self, text: str, submit: bool) -> Outcome:
        return await self._ask_core("enter_text", {"text": text, "submit": submit})

    async def press(self, key: Key) -> Outcome:
        if key == "restore":
            return await self._restore(refusing=False)
        await self._control("press", {"key": key}, dict)
        return await self.observe()

    async def send(self, input: Input) -> Outcome:
        if input.kind in ("notification", "shortcut", "details"):
            return await self._ask_core("enter", input)
        if input.kind == "refuse":
            return await self._restore(refusing=True)
        status = (await self._control("send", {"input": input}, _Launched)).status
        if status == "no_such_activity":
            raise _no_such_activity(input.name)
        if status == "stopped":
            await self._start(input.name, input.intent, input.checkpoint)
        elif input.kind == "clear_data":
            await self._start(input.name, input.intent, None)
        return await self.observe()

    async def screenshot(self, small: bool = False) -> bytes:
        return (await self._control("screenshot", {"small": small}, _Screenshot)).png

    async def _restore(self, *, refusing: bool) -> Outcome:
        killed = await self._control("kill", {"checkpoint": _KILLED, "refusing": refusing}, _Killed)
        if killed.activity:
            await self._start(killed.activity, None, _KILLED)
        return await self.observe()

    async def _ask_core(self, name: str, body: object) -> Outcome:
        outcome = (await self._call(self.agent, name, body, _Response)).outcome
        if outcome.screen.width_px not in (0, self._info.touch.screen_width_px):
            touch = (await self._control("describe", {}, Described)).touch
            self._info = replace(self._info, touch=touch)
        return outcome

    async def _start(self, activity: str, intent: Intent | None, checkpoint: int | None) -> None:
        async def launch() -> str:
            body = {"activity": activity, "intent": intent, "checkpoint": checkpoint}
            return (await self._control("launch", body, _Launched)).status

        status = "needs_new_jvm" if self._broken else await launch()
        if status == "needs_new_jvm":
            await self._shut_down()
            await self._boot()
            status = await launch()
        if status == "no_such_checkpoint":
            raise DeviceError(f"the device has no checkpoint {checkpoint}")
        if status != "launched":
            raise _no_such_activity(activity)

    async def _control(self, name: str, body: object, reply_type: type[T]) -> T:
        return await self._call(self.jvm.control if self.jvm else None, name, body, reply_type)

    async def _call(
        self, channel: Channel | None, name: str, body: object, reply_type: type[T]
    ) -> T:
        if channel is None or self._broken:
            raise DeviceError("the device has failed; launch the app again")
        # After an error or a cancellation, a late reply would be taken for the next one.
        self._broken = True
        reply = await channel.call(name, body, reply_type)
        self._broken = False
        return reply

    async def _boot(self) -> None:
        self._broken = True
        try:
            self.jvm = Jvm(self._app, self._isolation, Path(self._checkpoints.name))
            touch = await self.jvm.boot(self._hooks)
            self.agent = await self._reach_core(self.jvm)
        except BaseException:
            await self._shut_down()
            raise
        self._info = DeviceInfo(
            DESKTOP,
            self._hooks,
            self._app.setup.api_level,
            touch,
            pictures_app_only=True,
            leaves_views_blank=True,
            abilities=tuple(Ability),
        )
        self._broken = False

    async def _reach_core(self, jvm: Jvm) -> Channel:
        if self._hooks is not Hooks.FRIDA:
            return await jvm.connect_to_core()
        # Frida is a large library, and runs without it should not pay for loading it.
        from pinchpoint.devices.frida_session import FridaSession

        try:
            return await FridaSession.attach(jvm.pid)
        except DeviceError as error:
            cause = str(error).partition(";")[0]
            raise HooksError(f"Frida's self-test failed on this JVM ({cause})") from error

    async def _shut_down(self) -> None:
        agent, jvm = self.agent, self.jvm
        self.agent = self.jvm = None
        try:
            if agent is not None:
                await agent.aclose()
        finally:
            if jvm is not None:
                await jvm.aclose()


def _no_such_activity(name: str) -> InputError:
    return InputError(f"{name} is not an enabled activity of this app; name one that is")
