"""What the words on a button say about where it leads. They only order the tries."""

import re
from functools import lru_cache
from typing import Literal

from pinchpoint.explore.widgets import ViewRef

Sense = Literal["onward", "adds", "retreats", "destroys", "other"]

_SIGNS: dict[Sense, re.Pattern[str]] = {
    "destroys": re.compile(
        r"\b(delete|remove|clear|reset|erase|wipe|discard|trash|(log|sign) ?o(ut|ff)|uninstall)\b"
    ),
    "retreats": re.compile(
        r"\b(cancel|close|back|navigate up|dismiss|deny|decline|disagree|exit|quit|previous|prev)\b"
        r"|^no\b|button2"
    ),
    "adds": re.compile(r"\b(add|new|create|fab|compose)\b|^\+"),
    "onward": re.compile(
        r"\b(next|continue|ok|okay|accept|agree|done|start|started|begin|skip|finish|allow|save"
        r"|submit|send|confirm|apply|got it|yes|go|proceed|verify|unlock|register|understand"
        r"|(log|sign) ?(in|up)|forward)\b|button1|^[>→✓]"
    ),
}
_NEXT = re.compile(r"next|continue|forward|got it|^[>→]")
_MORE = re.compile(r"more options|overflow", re.I)
_SEARCH = re.compile(r"search|filter|query", re.I)
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_MAX_WORDS = 5


@lru_cache(maxsize=4096)
def sense_of(view: ViewRef) -> Sense:
    """By its label, or else by its id. A sentence is no command."""
    label = view.label if len(view.label.split()) <= _MAX_WORDS else ""
    for name in (label, _WORD_START.sub(" ", view.resource_id)):
        for sense, sign in _SIGNS.items():
            if sign.search(name.lower().strip()):
                return sense
    return "other"


def is_search(field: ViewRef) -> bool:
    return _SEARCH.search(f"{field.label} {field.resource_id} {field.class_name}") is not None


def opens_overflow(view: ViewRef) -> bool:
    return _MORE.search(f"{view.label} {view.class_name}") is not None


def turns_pages(view: ViewRef) -> bool:
    return _NEXT.search(f"{view.label} {view.resource_id}".lower()) is not None


def leads_on(view: ViewRef) -> bool:
    return sense_of(view) in ("onward", "adds")
