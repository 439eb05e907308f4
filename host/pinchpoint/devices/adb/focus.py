"""Which window takes input, read from `dumpsys window`."""

import re
from typing import NamedTuple

_WINDOW = re.compile(r"mCurrentFocus=Window\{\w+ u\d+ (.*?)(?: EXITING)?\}")
_ACTIVITY = re.compile(r"mFocusedApp=.*?ActivityRecord\{\w+ u\d+ ([\w.]+)/([\w.$]+)")
_SYSTEM_WINDOWS = (
    *("StatusBar", "NotificationShade", "Keyguard", "VolumeDialog", "GlobalActions"),
    *("Application Error", "Application Not Responding", "Waiting For Debugger"),
)
_SYSTEM = "android"


class Focus(NamedTuple):
    package: str = ""
    """Whose window it is. Empty between two windows."""
    activity: str = ""
    title: str = ""

    @property
    def is_system(self) -> bool:
        return self.package == _SYSTEM

    @property
    def asks_permission(self) -> bool:
        return self.activity.endswith(".GrantPermissionsActivity")


def read_focus(dump: str) -> Focus:
    window, front = _WINDOW.search(dump), _ACTIVITY.search(dump)
    if window is None:
        return Focus()
    if front is None or window[1].startswith(_SYSTEM_WINDOWS):
        return Focus(_SYSTEM, "", window[1])
    package, name = front.groups()
    # An activity's window is named after it. Popups and dialogs may have any title.
    if (named := re.fullmatch(r"([\w.]+)/[\w.$]+", window[1])) and named[1] != package:
        return Focus()
    return Focus(package, package * name.startswith(".") + name, window[1])
