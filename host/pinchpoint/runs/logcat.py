"""The app's log as text, in the layout of `logcat -v threadtime`."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from pinchpoint.devices import LogEntry

LOGCAT = "logcat.txt"

# Text from an app must not steer the terminal of whoever prints the file.
_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")


def log_text(entries: Iterable[LogEntry]) -> str:
    return "".join(_CONTROLS.sub(" ", line) + "\n" for each in entries for line in _lines(each))


def divider(words: str) -> str:
    return f"--------- {_CONTROLS.sub(' ', words)}\n"


def _lines(entry: LogEntry) -> Iterator[str]:
    time = datetime.fromtimestamp(entry.time_s, UTC).strftime("%m-%d %H:%M:%S.%f")[:-3]
    start = f"{time} {entry.process:5} {entry.thread:5} {entry.level} {entry.tag:8}: "
    return (start + line for line in entry.message.splitlines() or [""])
