"""Parses what Android writes when an app crashes or hangs. The app wrote most of that text."""

import re
from typing import NamedTuple

from pinchpoint.devices.messages import Failure, FailureKind, StackFrame, Thrown
from pinchpoint.devices.stack_traces import MAX_FRAMES, MAX_MESSAGE_CHARS, causes_in, frames_in

_ENTRY = re.compile(r"^ *\d+\.\d+ +(\d+) +\d+ [VDIWEF] (\w+) *: ?(.*?)\r?$", re.MULTILINE)
_NATIVE_FRAME = re.compile(
    r"\s*#\d+ pc (\w+) +(\S+)(?: \(deleted\))?(?: \(offset \w+\))?"
    r"(?: \((?!BuildId)(.+?)(?:\+\d+)?\)(?: \(BuildId|$))?"
)
_SYSTEM_FOLDERS = ("/system/", "/apex/", "/vendor/", "[")
# `Log` leaves out the whole stack if any cause is this one, to spare the logs of offline phones.
OFFLINE = Thrown("java.net.UnknownHostException", "Android logs no stack for this cause")
_ANR = "the main thread does not answer"


class Death(NamedTuple):
    """One report in the log."""

    pid: int
    process: str
    failure: Failure


def deaths_in(log: str) -> list[Death]:
    """From the output of `logcat -v epoch`, in the order in which they began."""
    reports: list[tuple[str, list[str]]] = []
    writing: dict[tuple[str, str], list[str]] = {}
    for pid, tag, text in _ENTRY.findall(log):
        if tag == "am_anr" or text.startswith(("FATAL EXCEPTION: ", "*** *** ***")):
            writing[pid, tag] = []
            reports.append((tag, writing[pid, tag]))
        writing.get((pid, tag), []).append(text)
    readers = {"AndroidRuntime": _java_crash, "DEBUG": _native_crash, "am_anr": _anr}
    readers["PinchpointCrash"] = _java_crash  # The agent's.
    read = (readers[tag](lines) for tag, lines in reports if tag in readers)
    return [death for death in read if death is not None]


def hang_with_stack(dropbox: str, pid: int) -> Failure | None:
    """The process's main thread, from `dumpsys dropbox --print data_app_anr`."""
    _, found, threads = dropbox.rpartition(f"----- pid {pid} at ")
    main = re.search(r'^"main" .*?(?:\n\r?\n|\Z)', threads, re.MULTILINE | re.DOTALL)
    if not found or main is None:
        return None
    return _hang(tuple(frames_in(main[0].splitlines())))


def filed_causes(dropbox: str, pid: int) -> tuple[Thrown, ...]:
    """Of the process's crash, from `dumpsys dropbox --print data_app_crash`."""
    _, found, report = dropbox.replace("\r", "").rpartition(f"\nPID: {pid}\n")
    trace = report.partition("\n\n")[2].partition("\n\n" + "=" * 40)[0]
    return tuple(causes_in(trace.split("\n"))) if found else ()


def _hang(frames: tuple[StackFrame, ...]) -> Failure:
    return Failure(FailureKind.ANR, "main", (Thrown("ANR", _ANR, frames[:MAX_FRAMES]),))


def _anr(lines: list[str]) -> Death | None:
    fields = re.match(r"\[\d+,(\d{1,9}),([^,]+),", lines[0])
    return Death(int(fields[1]), fields[2], _hang(())) if fields else None


def _java_crash(lines: list[str]) -> Death | None:
    whose = re.fullmatch(r"Process: (\S+), PID: (\d{1,9})", "".join(lines[1:2]))
    if whose is None:
        return None
    causes = tuple(causes_in(lines[2:])) or (OFFLINE,)
    thread = lines[0].removeprefix("FATAL EXCEPTION: ")
    return Death(int(whose[2]), whose[1], Failure(FailureKind.CRASH, thread, causes))


def _native_crash(lines: list[str]) -> Death | None:
    text = "\n".join(lines)
    whose = re.search(r"^pid: (\d{1,9}), .*name: (.*?) +>>> (\S+) <<<", text, re.MULTILINE)
    signal = re.search(r"^signal \d+ \((\w+)\), (.*)", text, re.MULTILINE)
    if whose is None or signal is None:
        return None
    abort = re.search(r"^Abort message: '(.*)", text, re.MULTILINE)
    message = abort[1].removesuffix("'") if abort else signal[2]
    rows = text.partition("\nbacktrace:\n")[2].split("\n")
    frames = tuple(_native_frame(*m.groups()) for m in map(_NATIVE_FRAME.match, rows) if m)
    thrown = Thrown(signal[1], message[:MAX_MESSAGE_CHARS], frames[:MAX_FRAMES])
    return Death(int(whose[1]), whose[3], Failure(FailureKind.NATIVE, whose[2], (thrown,)))


def _native_frame(offset: str, path: str, symbol: str | None) -> StackFrame:
    """The library stands for the class. Android's own are named so that signatures skip them."""
    library = path.rpartition("/")[2]
    owner = f"android.{library}" if path.startswith(_SYSTEM_FOLDERS) else library
    return StackFrame(owner, symbol or f"0x{offset.lstrip('0')}", library)
