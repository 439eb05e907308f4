"""Waits for an app's window, and reads it, with no help from inside the app."""

import trio

from pinchpoint.devices.adb import keys
from pinchpoint.devices.adb.deaths import Deaths
from pinchpoint.devices.adb.focus import Focus
from pinchpoint.devices.adb.outside import Outside
from pinchpoint.devices.adb.packages import Package
from pinchpoint.devices.adb.polling import until
from pinchpoint.devices.adb.view_dump import Dump
from pinchpoint.errors import DeviceError

_START_S = 20
_TRANSITION_S = 2
_INPUT_S = 40
_ANR_S = 12
_POLL_S = 0.2


class Onlooker:
    def __init__(self, package: Package, outside: Outside, deaths: Deaths) -> None:
        self._package = package
        self._phone = package.phone
        self._outside = outside
        self._deaths = deaths

    async def wait_for_app(self, *, is_starting: bool) -> None:
        await self._wait_for_focus(_START_S if is_starting else _TRANSITION_S, self._package.name)

    async def read(self) -> Dump | None:
        """None if the app is not in front, or has failed."""
        if (await self._wait_for_focus(_TRANSITION_S)).package != self._package.name:
            return None
        # The dump waits for the screen to stand still, so the focus may move meanwhile.
        first = await self._phone.focus()
        dump = await self._outside.dump(first)
        if (focus := await self._phone.focus()).package != self._package.name:
            return None
        if dump is not None and focus != first:
            dump = await self._outside.dump(focus)
        if dump is None and not await self._has_hung():
            raise DeviceError(
                "UiAutomator could not read the screen, which never stands still or is read by "
                "another tool; use hooks"
            )
        return dump

    async def _has_hung(self) -> bool:
        """The system notices a hang only when input goes unanswered."""
        await self._phone.link.attempt("input", "keyevent", str(keys.UNKNOWN), seconds=_INPUT_S)
        return await until(self._deaths.has_any, _ANR_S, every_s=1)

    async def _wait_for_focus(self, seconds: float, package: str | None = None) -> Focus:
        """Until this package has it, or any if none is named, or the app has failed."""
        end = trio.current_time() + seconds
        while True:
            focus = await self._phone.focus()
            arrived = focus.package == (package or focus.package or None)
            # The system's notices come with the app, and stay until they are answered.
            covered = focus.asks_permission or (focus.is_system and await self._package.processes())
            if arrived or covered or trio.current_time() > end or await self._deaths.has_any():
                return focus
            await trio.sleep(_POLL_S)
