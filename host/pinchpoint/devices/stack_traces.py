"""Parses a Java stack trace as Android prints it. The app wrote most of that text."""

import re
from collections.abc import Iterator
from itertools import takewhile

from pinchpoint.devices.messages import StackFrame, Thrown

MAX_FRAMES = 256
MAX_MESSAGE_CHARS = 4000
_MAX_CAUSES = 16

# Google's libraries have Maven coordinates, colons and all, for the names of their files.
_FRAME = re.compile(r"\s+at (?:\S*/)?([^\s(/]+)\.([^(.]+)\(([^()]*?)(?::(-?\d{1,9}))?\)")
_SHARED_FRAMES = re.compile(r"\t\.\.\. (\d{1,9}) more")


def causes_in(trace: list[str]) -> Iterator[Thrown]:
    """From the outermost to the root."""
    outer: list[StackFrame] = []
    for block in "\n".join(trace).rstrip().split("\nCaused by: ")[:_MAX_CAUSES]:
        lines = block.partition("\n\tSuppressed: ")[0].split("\n")
        heading = list(takewhile(lambda line: not line.startswith(("\tat ", "\t... ")), lines))
        frames = frames_in(lines[len(heading) :])
        if shared := _SHARED_FRAMES.fullmatch(lines[-1]):
            frames += outer[max(len(outer) - int(shared[1]), 0) :]
        exception, _, message = "\n".join(heading).partition(": ")
        if exception:
            yield Thrown(exception[:500], message[:MAX_MESSAGE_CHARS], tuple(frames[:MAX_FRAMES]))
        outer = frames


def frames_in(lines: list[str]) -> list[StackFrame]:
    return [_frame(match) for match in map(_FRAME.match, lines) if match]


def _frame(match: re.Match[str]) -> StackFrame:
    file = "" if match[3].lower() in ("native method", "unknown source") else match[3]
    return StackFrame(match[1], match[2], file, int(match[4] or 0))
