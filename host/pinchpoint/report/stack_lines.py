"""The lines of a stored stack, each with whose code it is."""

from typing import Literal

from pinchpoint.apk import is_library
from pinchpoint.devices.stack_traces import frames_in
from pinchpoint.oracles.stacks import is_apps, is_platforms_library

Owner = Literal["thrown", "own", "library", "other"]


def stack_lines(stack: str, package: str) -> list[tuple[Owner, str]]:
    return [(_owner(line, package), line) for line in stack.rstrip().split("\n")]


def _owner(line: str, package: str) -> Owner:
    if not line.startswith("\tat "):
        return "thrown"
    frames = frames_in([line])
    if not frames or not is_apps(frames[0]):
        return "other"
    name = frames[0].class_name
    if name.startswith(f"{package}."):
        return "own"
    if is_platforms_library(frames[0]):
        return "other"
    return "library" if is_library(name) else "own"
