"""Requests and replies to a process that runs untrusted code: JSON, a deadline, a size limit."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

import msgspec
import trio

from pinchpoint.errors import DeviceError

log = logging.getLogger(__name__)

T = TypeVar("T")

# Above the device's own limit for a hung main thread, so that an ANR is reported as one.
REPLY_DEADLINE_S = 90
MAX_REPLY_BYTES = 32 << 20
AGENT_VERSION = 1


class Channel(Protocol):
    async def call(self, name: str, body: object, reply_type: type[T]) -> T: ...

    async def aclose(self) -> None: ...


class Hello(msgspec.Struct):
    version: int

    def check(self) -> None:
        if self.version != AGENT_VERSION:
            raise DeviceError(
                f"the agent speaks version {self.version} and the host {AGENT_VERSION}; "
                "install Pinchpoint again"
            )


class _Fault(msgspec.Struct):
    error: str | None = None


def encode_request(name: str, body: object) -> bytes:
    return msgspec.json.encode({name: body})


def decode_reply(raw: bytes | str, reply_type: type[T]) -> T:
    try:
        if (trace := msgspec.json.decode(raw, type=_Fault).error) is not None:
            log.debug("The agent failed:\n%s", trace)
            causes = [line for line in trace.splitlines() if not line.startswith("\t")]
            raise DeviceError(f"the agent failed: {''.join(causes[-1:])[:300]}")
        return msgspec.json.decode(raw, type=reply_type)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DeviceError(f"the agent sent a malformed reply ({error})") from error


@contextmanager
def reply_deadline(name: str) -> Iterator[None]:
    with trio.move_on_after(REPLY_DEADLINE_S) as scope:
        yield
    if scope.cancelled_caught:
        raise DeviceError(f"the device did not answer {name} within {REPLY_DEADLINE_S} s")


class LineChannel:
    """One JSON object a line, in each direction."""

    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream = stream

    async def call(self, name: str, body: object, reply_type: type[T]) -> T:
        with reply_deadline(name):
            return await self.exchange(encode_request(name, body), reply_type)

    async def exchange(self, line: bytes, reply_type: type[T]) -> T:
        reply = bytearray()
        try:
            await self._stream.send_all(line + b"\n")
            while not reply.endswith(b"\n"):
                if not (received := await self._stream.receive_some()):
                    raise DeviceError("the device ended without answering")
                reply += received
                if len(reply) > MAX_REPLY_BYTES:
                    raise DeviceError(f"the device's reply is over {MAX_REPLY_BYTES >> 20} MiB")
        except (trio.BrokenResourceError, trio.ClosedResourceError) as error:
            raise DeviceError("the connection to the device broke") from error
        return decode_reply(bytes(reply), reply_type)

    async def aclose(self) -> None:
        await self._stream.aclose()


async def greet_agent(stream: trio.abc.Stream, token: str) -> LineChannel:
    """The channel to a core that serves its own socket."""
    channel = LineChannel(stream)
    with reply_deadline("the greeting"):
        (await channel.exchange(token.encode(), Hello)).check()
    return channel
