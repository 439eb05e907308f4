"""Parses what Android writes when a process ends without a crash."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_ENTRY = re.compile(r"^ *(\d+\.\d+) +\d+ +(\d+) [VDIWEF] (\S+?) *: (.*?)\r?$", re.MULTILINE)
# Older phones give each field a line.
_REASON = re.compile(r" reason=(\d+) \((.*?)\)(?: subreason|\r?$)", re.MULTILINE)
# The app's own calls of finish, finishAffinity and finishAndRemoveTask.
_ASKED_BY_APP = ("app-request", "request-affinity", "finish-activity")

# The names of the first three begin with `wm_` from Android 11.
ACTIVITY_EVENTS = (
    *("am_finish_activity", "am_create_activity", "am_set_resumed_activity"),
    *("wm_finish_activity", "wm_create_activity", "wm_set_resumed_activity"),
    "am_proc_died",
)


class ExitInfo(NamedTuple):
    """Android's `ApplicationExitInfo`."""

    reason: int
    name: str
    status: int | None


class LastAct(NamedTuple):
    """The app's own call that ended its process."""

    time: float
    on_main_thread: bool
    status: int | None
    """None if it sent itself a signal."""


class _Entry(NamedTuple):
    time: float
    thread: int
    tag: str
    text: str


def exit_info(dump: str, pid: int) -> ExitInfo | None:
    """From `dumpsys activity exit-info`."""
    for entry in dump.split("ApplicationExitInfo #"):
        if re.search(rf" pid={pid}\s", entry) and (reason := _REASON.search(entry)):
            status = re.search(r" status=(\d{1,3})\b", entry)
            return ExitInfo(int(reason[1]), reason[2], int(status[1]) if status else None)
    return None


def last_act(own_log: str, pid: int) -> LastAct | None:
    """From the process's part of the main log, where ART and `Process` note these calls."""
    for entry in _entries(own_log):
        if called := re.fullmatch(r"System\.exit called, status: (-?\d{1,9})", entry.text):
            return LastAct(entry.time, entry.thread == pid, int(called[1]))
        if entry.text.startswith(f"Sending signal. PID: {pid} SIG: 9"):
            return LastAct(entry.time, entry.thread == pid, None)
    return None


def touch_times(own_log: str) -> list[float]:
    """Of the touches that the agent played."""
    return [entry.time for entry in _entries(own_log) if entry.tag == "PinchpointTouch"]


def was_finishing(events: str, package: str, pid: int) -> bool:
    """Whether, as the process died, the app had closed an activity and none had followed it."""
    finishing = False
    for entry in _entries(events):
        fields = entry.text.strip("[]").split(",")
        if entry.tag == "am_proc_died" and fields[1:2] == [str(pid)]:
            return finishing
        if any(field.startswith(f"{package}/") for field in fields):
            finishing = entry.tag.endswith("finish_activity") and fields[-1] in _ASKED_BY_APP
    return finishing


def _entries(log: str) -> Iterator[_Entry]:
    for time, thread, tag, text in _ENTRY.findall(log):
        yield _Entry(float(time), int(thread), tag, text)
