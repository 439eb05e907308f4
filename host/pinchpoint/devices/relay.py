"""The base of a device that stands in front of another and looks at each outcome."""

from abc import ABC, abstractmethod

from pinchpoint.devices.messages import DeviceInfo, Input, Intent, Key, Outcome
from pinchpoint.devices.protocol import Device
from pinchpoint.gestures import Timeline


class Relay(ABC):
    def __init__(self, device: Device) -> None:
        self._device = device

    @abstractmethod
    def _noted(self, outcome: Outcome) -> Outcome:
        """What the caller gets of an outcome."""

    async def describe(self) -> DeviceInfo:
        return await self._device.describe()

    async def launch(
        self,
        activity: str,
        hurried: bool = False,
        intent: Intent | None = None,
        checkpoint: int = 0,
    ) -> Outcome:
        return self._noted(await self._device.launch(activity, hurried, intent, checkpoint))

    async def observe(self, wait_ms: int = 0, hurried: bool = False) -> Outcome:
        return self._noted(await self._device.observe(wait_ms, hurried))

    async def perform(self, timeline: Timeline, hurried: bool = False) -> Outcome:
        return self._noted(await self._device.perform(timeline, hurried))

    async def enter_text(self, text: str, submit: bool) -> Outcome:
        return self._noted(await self._device.enter_text(text, submit))

    async def press(self, key: Key) -> Outcome:
        return self._noted(await self._device.press(key))

    async def send(self, input: Input) -> Outcome:
        return self._noted(await self._device.send(input))

    async def screenshot(self, small: bool = False) -> bytes:
        return await self._device.screenshot(small)
