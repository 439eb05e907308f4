"""What a tester can do with a device. It mirrors the Device service in `proto/`."""

from typing import Protocol

from pinchpoint.devices.messages import DeviceInfo, Input, Intent, Key, Outcome
from pinchpoint.gestures import Timeline


class Device(Protocol):
    """One app on one device.

    The app's crash or hang is part of an `Outcome`. `DeviceError` means that the device or the
    agent failed; `launch` may then be tried again.

    A `hurried` call does not wait for the app to settle, so the next gesture meets it loading.
    """

    async def describe(self) -> DeviceInfo: ...

    async def launch(
        self,
        activity: str,
        hurried: bool = False,
        intent: Intent | None = None,
        checkpoint: int = 0,
    ) -> Outcome:
        """Starts the app at this activity, ending it first if it runs.

        It has no data, or that which a `reopen` input saved under the number `checkpoint`.
        """

    async def observe(self, wait_ms: int = 0, hurried: bool = False) -> Outcome:
        """Lets the app run for at least this long and until it settles, and reads its windows."""

    async def perform(self, timeline: Timeline, hurried: bool = False) -> Outcome: ...

    async def enter_text(self, text: str, submit: bool) -> Outcome:
        """Replaces the focused field's text, and then perhaps presses the action key."""

    async def press(self, key: Key) -> Outcome: ...

    async def send(self, input: Input) -> Outcome: ...

    async def screenshot(self, small: bool = False) -> bytes:
        """A PNG, or nothing if the app can no longer be drawn.

        With `small`, a device that would gain by it gives one about 360 pixels across.
        """
