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
def framework_types() -> frozenset[str]:
    """Those whose subtypes we know."""
    return frozenset(_table()).union(*_table().values())


@cache
def framework_supertypes() -> dict[str, tuple[str, ...]]:
    """Each class's direct supertypes, of those that matter here."""
    supertypes: dict[str, tuple[str, ...]] = {}
    for parent, children in _table().items():
        for child in children:
            supertypes[child] = (*supertypes.get(child, ()), parent)
    return supertypes


@cache
def _table() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
