"""Which window takes input, read from `dumpsys window`."""

import re
from typing import NamedTuple

_WINDOW = re.compile(r"mCurrentFocus=(Window\{\w+ u\d+ (.*?)(?: EXITING)?\})")
_ACTIVITY = re.compile(r"mFocusedApp=.*?ActivityRecord\{\w+ u\d+ ([\w.]+)/([\w.$]+)")
_SYSTEM_WINDOWS = (
    *("StatusBar", "NotificationShade", "Keyguard", "VolumeDialog", "GlobalActions"),
    *("Application Error", "Application Not Responding", "Waiting For Debugger"),
)
_SYSTEM = "android"
FULL_SCREEN_NOTICE = "ImmersiveModeConfirmation"
# What the system has to say of an app as it starts. Each has a button for OK.
_NOTICES = (
    *("DeprecatedTargetSdkVersionDialog", "DeprecatedAbiDialog", FULL_SCREEN_NOTICE),
    *("UnsupportedCompileSdkDialog", "UnsupportedDisplaySizeDialog"),
)
_COMPONENT = re.compile(r"([\w.]+)/[\w.$]+")


class Focus(NamedTuple):
    package: str = ""
    """Whose window it is. Empty between two windows."""
    activity: str = ""
    title: str = ""

    @property
    def is_system(self) -> bool:
        return self.package == _SYSTEM

    @property
    def is_notice(self) -> bool:
        return self.is_system and self.title in _NOTICES

    @property
    def may_be_anothers(self) -> bool:
        """Whether its title leaves open whose it is. Only the list of all windows tells."""
        return bool(self.activity) and not _COMPONENT.fullmatch(self.title)

    @property
    def asks_permission(self) -> bool:
        return self.activity.endswith(".GrantPermissionsActivity")


def read_focus(dump: str) -> Focus:
    window, front = _WINDOW.search(dump), _ACTIVITY.search(dump)
    if window is None:
        return Focus()
    title = window[2]
    if front is None or title.startswith(_SYSTEM_WINDOWS + _NOTICES):
        return Focus(_SYSTEM, "", title)
    package, name = front.groups()
    # An activity's window is named after it. Popups and dialogs may have any title.
    if (named := _COMPONENT.fullmatch(title)) and named[1] != package:
        return Focus()
    return Focus(package, package * name.startswith(".") + name, title)


def with_owner(focus: Focus, dump: str, windows: str) -> Focus:
    """`dump` gave the focus, and `windows` is from `dumpsys window windows`."""
    window = _WINDOW.search(dump)
    _, _, entry = windows.partition(f" {window[1]}:") if window else ("", "", "")
    owner = re.search(r"mOwnerUid=\d+ .*?package=([\w.]+)", entry.partition("Window #")[0])
    return Focus(_SYSTEM, "", focus.title) if owner and owner[1] != focus.package else focus
