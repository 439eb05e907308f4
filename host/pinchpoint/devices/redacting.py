"""Keeps secrets that were typed into an app from coming back out of it."""

from collections.abc import Awaitable, Collection

from msgspec.structs import replace

from pinchpoint.devices.messages import DeviceInfo, Input, Key, Outcome, View
from pinchpoint.devices.protocol import Device
from pinchpoint.gestures import Timeline

_MASK = "***"
# The agent cuts long text short, which can cut a secret too.
_TELLING_CHARS = 4


class Redacting:
    """A device whose labels and messages have the secrets masked, and that pictures none."""

    def __init__(self, device: Device, secrets: Collection[str]) -> None:
        self._device = device
        self._secrets = sorted(secrets, key=len, reverse=True)
        self._shows_secret = False

    async def describe(self) -> DeviceInfo:
        return await self._device.describe()

    async def launch(self, activity: str, hurried: bool = False) -> Outcome:
        self._shows_secret = False
        return await self._masked(self._device.launch(activity, hurried))

    async def observe(self, wait_ms: int = 0, hurried: bool = False) -> Outcome:
        return await self._masked(self._device.observe(wait_ms, hurried))

    async def perform(self, timeline: Timeline, hurried: bool = False) -> Outcome:
        return await self._masked(self._device.perform(timeline, hurried))

    async def enter_text(self, text: str, submit: bool) -> Outcome:
        self._shows_secret |= text in self._secrets
        return await self._masked(self._device.enter_text(text, submit))

    async def press(self, key: Key) -> Outcome:
        return await self._masked(self._device.press(key))

    async def send(self, input: Input) -> Outcome:
        return await self._masked(self._device.send(input))

    async def screenshot(self) -> bytes:
        return b"" if self._shows_secret else await self._device.screenshot()

    async def _masked(self, call: Awaitable[Outcome]) -> Outcome:
        outcome = await call
        if failure := outcome.failure:
            causes = tuple(replace(c, message=self._mask(c.message)) for c in failure.causes)
            thread = self._mask(failure.thread)
            return replace(outcome, failure=replace(failure, causes=causes, thread=thread))
        screen = outcome.screen
        self._shows_secret = any(
            view.input_type != "password" and self._mask(view.text) != view.text
            for window in screen.windows
            for view in window.views
        )
        windows = (replace(w, views=tuple(map(self._mask_view, w.views))) for w in screen.windows)
        return replace(outcome, screen=replace(screen, windows=tuple(windows)))

    def _mask_view(self, view: View) -> View:
        return replace(view, text=self._mask(view.text), hint=self._mask(view.hint))

    def _mask(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, _MASK)
            for length in range(min(len(secret), len(text)), _TELLING_CHARS - 1, -1):
                if text.endswith(secret[:length]):
                    text = text[:-length] + _MASK
        return text
