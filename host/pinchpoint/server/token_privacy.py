"""Refuses to serve with a token that another user, or the app under test, could read."""

import os
import stat
import sys
from pathlib import Path

from pinchpoint.errors import InputError

# The right to read a file, and to pass through a folder.
_OTHER_USERS = ((stat.S_IRGRP, stat.S_IXGRP | stat.S_IXOTH), (stat.S_IROTH, stat.S_IXOTH))


def check_token_file(file: Path) -> None:
    if os.name != "posix" or not (real := file.resolve()).is_file():  # It may be a pipe.
        return
    for may_read, may_pass in _OTHER_USERS:
        if real.stat().st_mode & may_read and all(
            folder.stat().st_mode & may_pass for folder in real.parents
        ):
            raise InputError(f"other users can read the token in {file}; run: chmod 600 {file}")
    check_hidden_from_apps(file, "move it")


def check_hidden_from_apps(place: Path, remedy: str) -> None:
    """An app runs as this user, so only the sandbox's walls keep it from a file."""
    if sys.platform == "linux":
        from pinchpoint.devices.desktop.sandbox import is_shown

        if is_shown(place):
            raise InputError(
                f"an app in the sandbox could read the token in {place}, "
                f"which lies among the system's files; {remedy}"
            )
