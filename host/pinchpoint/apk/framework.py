"""The part of the framework's class hierarchy that apps' views, windows and listeners extend."""

import tomllib
from functools import cache
from pathlib import Path

VIEW = "android.view.View"
VIEW_GROUP = "android.view.ViewGroup"
ACTIVITY = "android.app.Activity"
DIALOG = "android.app.Dialog"
MOTION_EVENT = "android.view.MotionEvent"


@cache
def framework_supertypes() -> dict[str, tuple[str, ...]]:
    """Each class's direct supertypes, of those that matter here."""
    table = tomllib.loads(Path(__file__).with_name("framework.toml").read_text(encoding="utf-8"))
    supertypes: dict[str, tuple[str, ...]] = {}
    for parent, children in table.items():
        for child in children:
            supertypes[child] = (*supertypes.get(child, ()), parent)
    return supertypes
