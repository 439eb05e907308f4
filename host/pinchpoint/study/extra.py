"""Checks for the libraries of the `study` extra, which a plain install leaves out."""

import re
import shlex
import sys
from importlib.metadata import requires
from importlib.util import find_spec

from pinchpoint.errors import SetupError

_IN_THE_EXTRA = re.compile(r"(?P<wanted>(?P<name>\w+)[^;]*?) *; extra == .study.")


def require_extra() -> None:
    declared = map(_IN_THE_EXTRA.fullmatch, requires("pinchpoint") or ())
    libraries = {each["name"]: each["wanted"] for each in declared if each}
    # Each is imported under the name that it is installed by.
    if all(map(find_spec, libraries)):
        return
    # The libraries are named one by one: `pinchpoint[study]` could fetch a stranger's package.
    command = shlex.join([*_installer(), *libraries.values()])
    raise SetupError(f"studies need libraries that are not installed; add them with: {command}")


def _installer() -> list[str]:
    """An environment that uv has made has no pip."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    return ["uv", "pip", "install", "--python", sys.executable]
