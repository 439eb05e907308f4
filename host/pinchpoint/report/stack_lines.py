"""The lines of a stored stack, each with whose code it is."""

from typing import Literal

from pinchpoint.apk import is_library
from pinchpoint.devices.stack_traces import frames_in
from pinchpoint.findings.stacks import is_apps

Owner = Literal["thrown", "own", "library", "other"]

# What Android and the desktop's JDK keep outside the packages that signatures leave out.
_ALSO_PLATFORM = (
    *("com.android.org.", "com.android.okhttp.", "com.android.i18n.", "com.android.icu."),
    *("com.android.server.", "com.android.modules.", "com.android.net.", "com.sun."),
    *("org.apache.harmony.", "org.ccil.", "org.kxml2.", "org.w3c.dom.", "org.xml.sax."),
)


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
    if name.startswith(_ALSO_PLATFORM):
        return "other"
    return "library" if is_library(name) else "own"
