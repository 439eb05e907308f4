"""The Frida session: the only code that makes Frida's blocking calls or runs on its threads."""

import json
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Self, TypeVar, cast

import frida
import msgspec
import trio

from pinchpoint.devices.channel import Hello, decode_reply, encode_request, reply_deadline
from pinchpoint.devices.hooking import Hooking, UserScript
from pinchpoint.devices.messages import Hit
from pinchpoint.errors import DeviceError
from pinchpoint.toolchain.built import built

log = logging.getLogger(__name__)

T = TypeVar("T")

_DETACH_DEADLINE_S = 3
_STARTED = "pinchpoint:started"
_FIND_PHONE_MS = 10_000
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
_FRIDA_ERRORS = (
    frida.ExecutableNotFoundError,
    frida.ExecutableNotSupportedError,
    frida.InvalidArgumentError,
    frida.InvalidOperationError,
    frida.NotSupportedError,
    frida.OperationCancelledError,
    frida.PermissionDeniedError,
    frida.ProcessNotFoundError,
    frida.ProcessNotRespondingError,
    frida.ProtocolError,
    frida.ServerNotRunningError,
    frida.TimedOutError,
    frida.TransportError,
)


class _Traced(msgspec.Struct):
    calls: dict[str, int]


class ScriptSession:
    """A process in which the user's script may run."""

    def __init__(self, session: frida.Session) -> None:
        self._session = session
        self._stop_listening: Callable[[], None] = lambda: None

    @classmethod
    async def attach(cls, pid: int) -> Self:
        """Enters a process of this machine."""
        return cls(await _blocking(lambda: frida.attach(pid)))

    async def run(self, users: UserScript, classes: str | None = None) -> None:
        """Returns once its first hooks are set. `classes` are the app's on the desktop device."""
        source = built("user.js").read_text(encoding="utf-8")
        script = await _blocking(lambda: self._session.create_script(source))
        token, started = trio.lowlevel.current_trio_token(), trio.Event()
        fault = ""

        def on_message(message: Any, _data: bytes | None) -> None:
            nonlocal fault
            if isinstance(payload := message.get("payload"), dict) and _STARTED in payload:
                fault = str(payload[_STARTED])
                with suppress(trio.RunFinishedError):
                    token.run_sync_soon(started.set)
            else:
                users.hear(message)

        script.on("message", on_message)
        script.set_log_handler(users.hear_log)
        self._stop_listening = lambda: script.off("message", on_message)
        await _blocking(script.load)
        order = {"name": users.name, "source": users.source, "classes": classes}
        await _blocking(lambda: script.post({"type": "pinchpoint:start", **order}))
        with reply_deadline(f"the start of {users.name}"):
            await started.wait()
        if fault:
            raise DeviceError(f"Frida could not start {users.name}: {fault[:200]}")

    async def aclose(self) -> None:
        """Call this before ending the process, or Python can crash as it exits."""
        self._stop_listening()
        with trio.move_on_after(_DETACH_DEADLINE_S, shield=True), suppress(DeviceError):
            await _blocking(self._session.detach)


class FridaSession:
    """Our script inside one process. It carries every request to the core."""

    def __init__(self, session: frida.Session, script: frida.Script) -> None:
        self._script = script
        self._users = ScriptSession(session)
        self._unhooked: set[str] = set()
        self._token = trio.lowlevel.current_trio_token()
        self._replied, self._replies = trio.open_memory_channel[dict[str, str]](2)
        script.on("message", self._on_message)
        script.on("destroyed", self._on_destroyed)

    @classmethod
    async def attach(cls, pid: int) -> Self:
        """Enters a process of this machine."""
        return await cls.start(lambda: frida.attach(pid))

    @classmethod
    async def start(
        cls,
        attach: Callable[[], frida.Session],
        hooking: Hooking | None = None,
        resume: Callable[[], Awaitable[None]] | None = None,
    ) -> Self:
        """Loads the script and runs its self-test. A failure here is ours, not the app's."""
        hooking = hooking or Hooking()
        wanted = {
            "counted": sorted(hooking.counted),
            "traced": sorted(hooking.traced),
            "platform_patterns": hooking.platform_patterns,
        }
        source = built("agent.js").read_text(encoding="utf-8")
        session = await _blocking(attach)
        started = cls(session, await _blocking(lambda: session.create_script(source)))
        try:
            await _blocking(started._script.load)
            await started.call("start", wanted, dict, built("core.dex").read_bytes())
            if hooking.script is not None:
                await started._users.run(hooking.script)
            # A spawned app has no class loader until it runs, so the test ends only after this.
            if resume is not None:
                await resume()
            (await started._reply("start", Hello)).check()
        except BaseException:
            await started.aclose()
            raise
        return started

    async def call(
        self, name: str, body: object, reply_type: type[T], data: bytes | None = None
    ) -> T:
        with suppress(*_FRIDA_ERRORS):  # Waiting for the reply tells that the script has gone.
            self._script.post({"type": name, "body": _for_jni(encode_request(name, body))}, data)
        return await self._reply(name, reply_type)

    async def traced_hits(self) -> tuple[Hit, ...]:
        """The counted methods that have run since this was last asked."""
        return tuple(
            Hit(method, method.partition("(")[0].rpartition(".")[0], calls=calls)
            for method, calls in (await self.call("traced", {}, _Traced)).calls.items()
        )

    async def unload(self) -> None:
        await _blocking(self._script.unload)

    async def aclose(self) -> None:
        """Call this before ending the process, or Python can crash as it exits."""
        self._script.off("message", self._on_message)
        self._script.off("destroyed", self._on_destroyed)
        await self._users.aclose()

    async def _reply(self, name: str, reply_type: type[T]) -> T:
        try:
            with reply_deadline(name):
                reply = await self._replies.receive()
        except trio.EndOfChannel as error:
            raise DeviceError("the Frida script is no longer loaded") from error
        if reply["type"] == "error":
            raise DeviceError(f"the Frida script failed: {reply['body'][:200]}")
        return decode_reply(reply["body"], reply_type)

    def _on_message(self, message: Any, _data: bytes | None) -> None:
        if message["type"] != "send":
            # An app's exception that passes through a hook is reported here too, harmlessly.
            log.debug("Frida script: %s", message.get("stack") or message.get("description"))
        elif message["payload"]["type"] != "unhooked":
            self._hand_over(lambda: self._replied.send_nowait(message["payload"]))
        elif (notice := message["payload"]["body"]) not in self._unhooked:
            self._unhooked.add(notice)
            log.warning("Frida could not hook %s; --hooks woven can", notice)

    def _on_destroyed(self) -> None:
        self._hand_over(self._replied.close)

    def _hand_over(self, action: Callable[[], None]) -> None:
        def guarded() -> None:
            with suppress(trio.WouldBlock, trio.ClosedResourceError):  # Nobody waits for it.
                action()

        with suppress(trio.RunFinishedError):
            self._token.run_sync_soon(guarded)


class FridaPhone:
    """Frida's own connection to a phone, through the adb server."""

    def __init__(self, serial: str) -> None:
        self._serial = serial
        # A manager remembers for a while that a server was missing, so each connection has its own.
        self._manager = frida.DeviceManager()

    async def spawn(self, package: str, **options: str) -> int:
        """The pid of the app's new process, which stays suspended."""
        return await _blocking(lambda: self._device().spawn(package, **cast(Any, options)))

    async def enter(self, pid: int, hooking: Hooking, *, spawned: bool) -> FridaSession:
        resume = partial(_blocking, lambda: self._device().resume(pid)) if spawned else None
        return await FridaSession.start(lambda: self._device().attach(pid), hooking, resume)

    async def aclose(self) -> None:
        with trio.move_on_after(_DETACH_DEADLINE_S, shield=True), suppress(DeviceError):
            await _blocking(self._manager.close)

    def _device(self) -> frida.Device:
        return self._manager.get_device_by_id(self._serial, _FIND_PHONE_MS)


def _for_jni(request: bytes) -> str:
    """Frida hands JNI plain UTF-8, of which JNI cannot read the four-byte forms, such as emoji."""
    return _BEYOND_16_BITS.sub(lambda found: json.dumps(found[0])[1:-1], request.decode())


async def _blocking(call: Callable[[], T]) -> T:
    """Runs a Frida call on a worker thread, and cancels it if this task is cancelled."""
    cancellable = frida.Cancellable()

    def run() -> T:
        with cancellable:
            return call()

    try:
        with reply_deadline("Frida"):
            return await trio.to_thread.run_sync(run, abandon_on_cancel=True)
    except _FRIDA_ERRORS as error:
        raise DeviceError(f"Frida failed: {error}") from error
    finally:
        cancellable.cancel()
