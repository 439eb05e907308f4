"""The intents that another app could send to this one, with plausible data."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from itertools import islice
from urllib.parse import urlencode

from msgspec.structs import replace

from pinchpoint.apk import App, is_library
from pinchpoint.apk.exported import Exported, Filter, exported_activities
from pinchpoint.apk.intent_keys import Key, extras_read, parameters_read
from pinchpoint.apk.program import Program
from pinchpoint.devices import Extra, Intent
from pinchpoint.explore.actions import Start
from pinchpoint.explore.intent_words import LAUNCHER, MAIN, SEND, SEND_MULTIPLE, TEXT, VIEW
from pinchpoint.explore.values import SAMPLES, kind_named

BROWSABLE = "android.intent.category.BROWSABLE"

_FILE_TYPES = ("text/plain", "image/jpeg", "audio/mpeg", "application/pdf", "text/csv")
_FILE_SCHEMES = {"content", "file"}
_LINKS_PER_FILTER = 6
_INTENTS_PER_ACTIVITY = 16
_MAX_KEYS = 8

_TEXT = (
    Extra(TEXT, f"{SAMPLES['text']} {SAMPLES['url']}"),
    Extra("android.intent.extra.SUBJECT", SAMPLES["text"]),
)
# What Android's contract for each of these actions says that it carries.
_EXTRAS = {
    "android.intent.action.SEARCH": (Extra("query", SAMPLES["text"]),),
    "android.intent.action.WEB_SEARCH": (Extra("query", SAMPLES["text"]),),
    "android.media.action.MEDIA_PLAY_FROM_SEARCH": (Extra("query", SAMPLES["text"]),),
    "android.intent.action.PROCESS_TEXT": (
        Extra("android.intent.extra.PROCESS_TEXT", SAMPLES["text"]),
    ),
    "com.google.android.gms.actions.CREATE_NOTE": _TEXT,
    "android.intent.action.SET_ALARM": (
        Extra("android.intent.extra.alarm.HOUR", "7", "int"),
        Extra("android.intent.extra.alarm.MINUTES", "30", "int"),
    ),
    "android.intent.action.SET_TIMER": (Extra("android.intent.extra.alarm.LENGTH", "90", "int"),),
}
# These come from the system, with objects or ids that we cannot make up.
_FROM_THE_SYSTEM = ("android.appwidget.", "android.nfc.", "android.hardware.", "android.service.")
_OPAQUE_LINKS = {
    "geo": "geo:51.48,0.0",
    "mailto": f"mailto:{SAMPLES['email']}",
    **{each: f"{each}:{SAMPLES['phone']}" for each in ("tel", "sms", "smsto", "mms", "mmsto")},
}


def intents_for(
    app: App, is_avoided: Callable[[str], bool], read: Callable[[App], Program] = Program
) -> list[Start]:
    """Not the launcher's own, and none for the activities of libraries, such as test tools."""
    exported = [
        each
        for each in exported_activities(app)
        if not (is_library(each.activity) or is_avoided(each.activity))
    ]
    wanted = [
        (each, intent)
        for each in exported
        for intent in islice(dict.fromkeys(_plain_intents(each)), _INTENTS_PER_ACTIVITY)
        if each.name != app.launcher or intent.action != MAIN
    ]
    if not wanted:
        return []
    program = read(app)
    extras: dict[str, list[Key]] = defaultdict(list)
    for key in extras_read(program):
        extras[key.reader].append(key)
    has_links = any("://" in intent.data for _, intent in wanted)
    parameters = list(parameters_read(program)) if has_links else []
    return [
        Start(each.name, intent)
        for each, plain in wanted
        for intent in _with_keys(plain, extras[each.activity], parameters, each.activity)
    ]


def _plain_intents(activity: Exported) -> Iterator[Intent]:
    if not activity.filters:
        yield Intent()
    for each in activity.filters:
        for action in each.actions:
            if not action.startswith(_FROM_THE_SYSTEM):
                usual = {MAIN: LAUNCHER, VIEW: BROWSABLE}.get(action)
                categories = tuple(name for name in each.categories if name == usual)
                yield from _carrying(
                    Intent(action, categories, extras=_EXTRAS.get(action, ())), each
                )


def _carrying(intent: Intent, wanted: Filter) -> Iterator[Intent]:
    """With each sort of data that the filter asks for."""
    types = [each for each in _FILE_TYPES if any(fnmatchcase(each, t) for t in wanted.types)]
    if intent.action == MAIN or not (wanted.types or wanted.schemes):
        if intent.action not in (SEND, SEND_MULTIPLE):
            yield intent
    elif intent.action == SEND:
        yield from [replace(intent, type="text/plain", extras=_TEXT)] * ("text/plain" in types)
        # A filter that names no more than plain text is for a piece of text, and not a file.
        files = types if wanted.types != ("text/plain",) else []
        yield from (replace(intent, type=each, file="stream") for each in files[:3])
    elif intent.action == SEND_MULTIPLE:
        yield from (replace(intent, type=each, file="streams") for each in types[:2])
    elif intent.extras or intent.action.endswith(("PICK", "GET_CONTENT", "INSERT")):
        yield from (replace(intent, type=each) for each in types[:1])
    elif wanted.types:
        if not wanted.paths and (not wanted.schemes or "content" in wanted.schemes):
            yield from (replace(intent, type=each, file="data") for each in types[:3])
    elif opaque := [_OPAQUE_LINKS[each] for each in wanted.schemes if each in _OPAQUE_LINKS]:
        yield from (replace(intent, data=each) for each in opaque)
    elif not _FILE_SCHEMES & {*wanted.schemes}:
        yield from (
            replace(intent, data=each) for each in islice(wanted.links(), _LINKS_PER_FILTER)
        )


def _with_keys(
    intent: Intent, extras: list[Key], parameters: list[Key], activity: str
) -> Iterator[Intent]:
    """A link is tried with and without a query. Other intents carry what their activity reads."""
    if "://" in intent.data:
        own = [key for key in parameters if key.reader == activity]
        keys = own or [key for key in parameters if not is_library(key.reader)]
        if query := {key.name: _value_for(key) for key in keys[:_MAX_KEYS]}:
            yield replace(intent, data=f"{intent.data}?{urlencode(query)}")
    elif not (intent.extras or intent.data or intent.type or intent.categories):
        read = {key.name: key for key in extras if key.type != "boolean"}.values()
        made_up = (Extra(key.name, _value_for(key), key.type) for key in read)
        intent = replace(intent, extras=tuple(islice(made_up, _MAX_KEYS)))
    yield intent


def _value_for(key: Key) -> str:
    kind = kind_named(key.name)
    is_id = key.name.lower().endswith("id")
    return "1" if key.type != "string" or is_id or kind == "number" else SAMPLES[kind]
