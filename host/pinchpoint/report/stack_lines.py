"""The lines of a stored stack, each with whose code it is."""

from typing import Literal

from pinchpoint.devices.stack_traces import frames_in
from pinchpoint.oracles.stacks import is_apps, is_platforms_library
from pinchpoint.runs.ownership import Owners

Owner = Literal["thrown", "own", "library", "other"]


def stack_lines(stack: str, package: str, owners: Owners) -> list[tuple[Owner, str]]:
    return [(_owner(line, package, owners), line) for line in stack.rstrip().split("\n")]


def _owner(line: str, package: str, owners: Owners) -> Owner:
    if not line.startswith("\tat "):
        return "thrown"
    frames = frames_in([line])
    if not frames or not is_apps(frame := frames[0]):
        return "other"
    if is_platforms_library(frame) and not frame.class_name.startswith(f"{package}."):
        return "other"
    return "library" if owners.is_library_method(frame.class_name, frame.method) else "own"
