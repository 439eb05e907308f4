"""The part of the framework's class hierarchy that apps' views, windows and listeners extend."""

import tomllib
from functools import cache
from pathlib import Path

VIEW = "android.view.View"
VIEW_GROUP = "android.view.ViewGroup"
ACTIVITY = "android.app.Activity"
DIALOG = "android.app.Dialog"
MOTION_EVENT = "android.view.MotionEvent"

_IDS = """alertTitle button1 button2 button3 checkbox content edit empty home icon list message
    progress search_button search_close_btn search_src_text summary switch_widget tabs text1 text2
    title toggle up widget_frame"""
_WORDS = """ok cancel yes no on off set done next previous back close clear query search submit
    voice more options navigate up home collapse expand select all cut copy paste as plain text
    share with undo redo delete replace autofill add to dictionary loading untitled open send go
    increase decrease hour hours minute minutes second seconds day days week weeks month year am
    pm today yesterday tomorrow ago january february march april may june july august september
    october november december jan feb mar apr jun jul aug sep oct nov dec monday tuesday wednesday
    thursday friday saturday sunday mon tue wed thu fri sat sun"""
FRAMEWORK_NAMES = frozenset(f"{_IDS} {_WORDS}".split())
"""The ids and English words that Android's own widgets bring to an app's screens."""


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
