"""Follows the log of the app's process on a phone."""

import re

from pinchpoint.devices.adb.phone import Phone
from pinchpoint.devices.messages import LogEntry

_LINE = re.compile(
    r"^ *(\d{1,10}\.\d+) +(\d{1,9}) +(\d{1,9}) ([VDIWEF]) (.*?) *: (.*?)\r?$", re.MULTILINE
)
_AGENTS_TAGS = ("PinchpointTouch", "PinchpointCrash")
_MAX_ENTRIES = 500


class AppLog:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._since = ""
        self._read: list[tuple[str, ...]] = []
        """The lines that bear the time `_since`, which the phone will give again."""

    def start_at(self, phones_time: str) -> None:
        self._since, self._read = phones_time, []

    async def news(self, pid: int | None) -> tuple[LogEntry, ...]:
        if pid is None or not self._since:
            return ()
        selection = ("-b", "main", "-v", "epoch", "--pid", str(pid))
        lines = _LINE.findall(await self._phone.log_since(self._since, *selection))
        new = lines[len(self._read) :] if lines[: len(self._read)] == self._read else lines
        if lines:
            self._since = lines[-1][0]
            self._read = [line for line in lines if line[0] == self._since]
        return tuple(
            LogEntry(float(time), int(process), int(thread), level, tag, message)
            for time, process, thread, level, tag, message in new[-_MAX_ENTRIES:]
            if tag not in _AGENTS_TAGS
        )
