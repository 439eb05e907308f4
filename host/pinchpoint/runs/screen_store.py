"""Keeps each state's layout and picture in the run folder, at little cost to the step rate."""

import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from pinchpoint.devices import Device
from pinchpoint.errors import DeviceError, PinchpointError
from pinchpoint.explore import Moment, Observer, State
from pinchpoint.gestures import Rect
from pinchpoint.gestures.kinds import Kind
from pinchpoint.runs.folder import RunFolder
from pinchpoint.runs.layouts import Layouts
from pinchpoint.runs.records import ScreenRecord
from pinchpoint.runs.thumbnails import thumbnail

_EVERYDAY = {Kind.CLICK, Kind.LONG_CLICK, Kind.SCROLL, Kind.FLING}
# Screenshots may take this long, plus this share of the run. The report draws the rest itself.
_ALLOWANCE_S = 1.5
_SHARE = 0.04


@dataclass
class _Stored:
    record: ScreenRecord
    revision: int
    has_picture: bool = False


class ScreenStore(Observer):
    def __init__(self, folder: RunFolder, layouts: Layouts, devices: Mapping[int, Device]) -> None:
        """`devices` are by job."""
        self._folder = folder
        self._layouts = layouts
        self._devices = devices
        self._stored: dict[str, _Stored] = {}
        self._pictured_structures: set[str] = set()
        self._started = time.monotonic()
        self._spent_s = 0.0
        self._writer = ThreadPoolExecutor(max_workers=1)

    async def see(self, moment: Moment) -> bool:
        if moment.state is not None and moment.kind != "last wait":
            device = self._devices[moment.job]
            await self._look(moment.state, device, settled=moment.history.scene.settled)
        return False

    async def _look(self, state: State, device: Device, *, settled: bool) -> None:
        """A screenshot would give a screen that is still loading the time to finish."""
        with suppress(DeviceError):  # The driver's next call meets the same fault, and handles it.
            screen = (await device.describe()).touch.screen
            stored = self._stored.get(state.key) or self._add(state, screen)
            if settled and not stored.has_picture and self._can_afford(state, stored):
                await self._picture(state, stored, device, screen)
            if stored.revision != self._layouts.revision:
                self._update(stored, self._layouts.revised(stored.record, state))

    def close(self) -> None:
        self._writer.shutdown()

    def _add(self, state: State, screen: Rect) -> _Stored:
        record = self._layouts.describe(state, screen)
        stored = self._stored[state.key] = _Stored(record, self._layouts.revision)
        self._folder.append_screen(stored.record)
        return stored

    def _can_afford(self, state: State, stored: _Stored) -> bool:
        """Half is kept for new structures, and a little more is spent on uncommon gestures."""
        budget_s = _ALLOWANCE_S + _SHARE * (time.monotonic() - self._started)
        if state.structure in self._pictured_structures:
            return self._spent_s < budget_s / 2
        if self._spent_s < budget_s:
            return True
        kinds = {kind for each in stored.record.widgets for kind in each.inferred + each.found}
        return not kinds <= _EVERYDAY and self._spent_s < 2 * budget_s

    async def _picture(self, state: State, stored: _Stored, device: Device, screen: Rect) -> None:
        started = time.monotonic()
        png = await device.screenshot(small=True)
        self._spent_s += time.monotonic() - started
        if png:
            stored.has_picture = True
            self._pictured_structures.add(state.structure)
            self._update(stored, self._layouts.describe(state, screen))
            self._writer.submit(self._keep, state.key, png)

    def _keep(self, key: str, png: bytes) -> None:
        with suppress(PinchpointError):  # The next step will say that the disk is full.
            if small := thumbnail(png):
                self._folder.write_picture(key, small)

    def _update(self, stored: _Stored, record: ScreenRecord) -> None:
        if record != stored.record:
            self._folder.append_screen(record)
        stored.record, stored.revision = record, self._layouts.revision
