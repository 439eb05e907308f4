"""The Device protocol on a device that a server has lent."""

from collections.abc import Sequence
from typing import Protocol, Self

from pinchpoint.devices.grpc.lease import Lease
from pinchpoint.devices.grpc.messages import Described, Pictured, ProbePage, ProbesWanted, Stepped
from pinchpoint.devices.grpc.wire import PROBES_KEY
from pinchpoint.devices.messages import DeviceInfo, Input, Intent, Key, Outcome
from pinchpoint.errors import DeviceError
from pinchpoint.gestures import Timeline

# Above the server's own deadlines, which know better what went wrong. A launch may boot a device.
_STEP_DEADLINE_S = 300
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class ProbeSink(Protocol):
    def ask(self) -> ProbesWanted: ...

    def take(self, pages: Sequence[ProbePage]) -> None:
        """Follows `ask` unless the reply was lost. Raises ValueError for pages that do not fit."""


class RemoteDevice:
    def __init__(self, lease: Lease, probes: ProbeSink | None, info: DeviceInfo) -> None:
        self._lease = lease
        self._probes = probes
        self._info = info
        self._has_failed = False

    @classmethod
    async def on(cls, lease: Lease, probes: ProbeSink | None) -> Self:
        return cls(lease, probes, await _describe(lease))

    async def describe(self) -> DeviceInfo:
        """Asked before every gesture, so it costs no round trip."""
        return self._info

    async def launch(
        self,
        activity: str,
        hurried: bool = False,
        intent: Intent | None = None,
        checkpoint: int = 0,
    ) -> Outcome:
        if self._has_failed:
            await self._lease.recover()
            self._has_failed = False
        request = {"activity": activity, "hurried": hurried, "checkpoint": checkpoint}
        return await self._step("Launch", request | {"intent": intent})

    async def observe(self, wait_ms: int = 0, hurried: bool = False) -> Outcome:
        return await self._step("Observe", {"wait_ms": wait_ms, "hurried": hurried}, wait_ms / 1000)

    async def perform(self, timeline: Timeline, hurried: bool = False) -> Outcome:
        return await self._step("Perform", {"timeline": timeline, "hurried": hurried})

    async def enter_text(self, text: str, submit: bool) -> Outcome:
        return await self._step("EnterText", {"text": text, "submit": submit})

    async def press(self, key: Key) -> Outcome:
        return await self._step("Press", {"key": key})

    async def send(self, input: Input) -> Outcome:
        return await self._step("Send", {"input": input})

    async def screenshot(self, small: bool = False) -> bytes:
        request = {"small": small}
        png = (await self._lease.call("Screenshot", request, Pictured, _STEP_DEADLINE_S)).png
        if png and not png.startswith(_PNG_SIGNATURE):
            raise self._lease.connection.malformed("the screenshot is not a PNG")
        return png

    async def _step(self, name: str, request: object, longer_s: float = 0) -> Outcome:
        wanted = [(PROBES_KEY, self._probes.ask())] if self._probes else []
        try:
            reply = await self._lease.call(
                name, request, Stepped, _STEP_DEADLINE_S + longer_s, wanted
            )
            self._take(reply.probes)
            if reply.outcome.screen.width_px not in (0, self._info.touch.screen_width_px):
                self._info = await _describe(self._lease)
        except DeviceError:
            self._has_failed = True
            raise
        return reply.outcome

    def _take(self, pages: Sequence[ProbePage]) -> None:
        try:
            if self._probes:
                self._probes.take(pages)
        except ValueError as error:
            raise self._lease.connection.malformed(str(error)) from error


async def _describe(lease: Lease) -> DeviceInfo:
    return (await lease.call("Describe", {}, Described, _STEP_DEADLINE_S)).info
