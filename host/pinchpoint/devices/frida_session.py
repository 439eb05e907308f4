"""The Frida session: the only code that makes Frida's blocking calls or runs on its threads."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self, TypeVar

import frida
import trio

from pinchpoint.devices.channel import Hello, decode_reply, encode_request, reply_deadline
from pinchpoint.errors import DeviceError
from pinchpoint.toolchain.built import built

log = logging.getLogger(__name__)

T = TypeVar("T")

_DETACH_DEADLINE_S = 3
_FRIDA_ERRORS = (
    frida.InvalidArgumentError,
    frida.InvalidOperationError,
    frida.NotSupportedError,
    frida.OperationCancelledError,
    frida.PermissionDeniedError,
    frida.ProcessNotFoundError,
    frida.ProcessNotRespondingError,
    frida.ProtocolError,
    frida.TimedOutError,
    frida.TransportError,
)


class FridaSession:
    """Our script inside one process. It carries every request to the core."""

    def __init__(self, session: frida.Session, script: frida.Script) -> None:
        self._session = session
        self._script = script
        self._unhooked: set[str] = set()
        self._token = trio.lowlevel.current_trio_token()
        self._replied, self._replies = trio.open_memory_channel[dict[str, str]](1)
        script.on("message", self._on_message)
        script.on("destroyed", self._on_destroyed)

    @classmethod
    async def attach(cls, pid: int) -> Self:
        """Loads the script and runs its self-test. A failure here is ours, not the app's."""
        source = built("agent.js").read_text(encoding="utf-8")
        with reply_deadline("Frida"):
            session = await _blocking(lambda: frida.attach(pid))
            attached = cls(session, await _blocking(lambda: session.create_script(source)))
        try:
            with reply_deadline("Frida"):
                await _blocking(attached._script.load)
            (await attached.call("start", {}, Hello)).check()
        except BaseException:
            await attached.aclose()
            raise
        return attached

    async def call(self, name: str, body: object, reply_type: type[T]) -> T:
        try:
            self._script.post({"type": name, "body": encode_request(name, body).decode()})
            with reply_deadline(name):
                reply = await self._replies.receive()
        except (trio.EndOfChannel, *_FRIDA_ERRORS) as error:
            raise DeviceError("the Frida script is no longer loaded") from error
        if reply["type"] == "error":
            raise DeviceError(f"the Frida script failed: {reply['body'][:200]}")
        return decode_reply(reply["body"], reply_type)

    async def unload(self) -> None:
        with reply_deadline("Frida"):
            await _blocking(self._script.unload)

    async def aclose(self) -> None:
        """Call this before ending the process, or Python can crash as it exits."""
        self._script.off("message", self._on_message)
        self._script.off("destroyed", self._on_destroyed)
        with trio.move_on_after(_DETACH_DEADLINE_S, shield=True), suppress(DeviceError):
            await _blocking(self._session.detach)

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


async def _blocking(call: Callable[[], T]) -> T:
    """Runs a Frida call on a worker thread, and cancels it if this task is cancelled."""
    cancellable = frida.Cancellable()

    def run() -> T:
        with cancellable:
            return call()

    try:
        return await trio.to_thread.run_sync(run, abandon_on_cancel=True)
    except _FRIDA_ERRORS as error:
        raise DeviceError(f"Frida failed: {error}") from error
    finally:
        cancellable.cancel()
