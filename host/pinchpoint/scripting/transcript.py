"""A device that remembers its answers, of which the driver keeps only the screen."""

from collections.abc import Awaitable

from pinchpoint.devices import Device, DeviceInfo, Input, Key, Outcome
from pinchpoint.errors import DeviceError
from pinchpoint.gestures import Timeline


class Transcript:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.answers: list[Outcome | DeviceError] = []

    async def describe(self) -> DeviceInfo:
        return await self._device.describe()

    async def launch(self, activity: str, hurried: bool = False) -> Outcome:
        return await self._noted(self._device.launch(activity, hurried))

    async def observe(self, wait_ms: int = 0, hurried: bool = False) -> Outcome:
        return await self._noted(self._device.observe(wait_ms, hurried))

    async def perform(self, timeline: Timeline, hurried: bool = False) -> Outcome:
        return await self._noted(self._device.perform(timeline, hurried))

    async def enter_text(self, text: str, submit: bool) -> Outcome:
        return await self._noted(self._device.enter_text(text, submit))

    async def press(self, key: Key) -> Outcome:
        return await self._noted(self._device.press(key))

    async def send(self, input: Input) -> Outcome:
        return await self._noted(self._device.send(input))

    async def screenshot(self) -> bytes:
        return await self._device.screenshot()

    async def _noted(self, call: Awaitable[Outcome]) -> Outcome:
        try:
            outcome = await call
        except DeviceError as error:
            self.answers.append(error)
            raise
        self.answers.append(outcome)
        return outcome
