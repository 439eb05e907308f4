"""Where in the app a run starts, and with what: `--activity`, `--link` and `--extra`."""

import math
from collections.abc import Sequence
from typing import get_args
from urllib.parse import urlsplit

from pinchpoint.apk import App
from pinchpoint.apk.exported import exported_activities
from pinchpoint.apk.intent_keys import extras_read
from pinchpoint.apk.program import Program
from pinchpoint.devices import Extra, Intent
from pinchpoint.devices.messages import ExtraType
from pinchpoint.errors import InputError
from pinchpoint.explore import Start
from pinchpoint.explore.intent_words import LAUNCHER, MAIN, VIEW
from pinchpoint.explore.intents import BROWSABLE
from pinchpoint.options import Options

_BITS = {"int": 31, "long": 63}


def start_of(app: App, options: Options) -> Start:
    extras = _extras(app, options.extra)
    if options.link is not None:
        return _start_by_link(app, options.link.strip(), options.activity, extras)
    activity = start_activity(app, options.activity)
    return Start(activity, Intent(MAIN, (LAUNCHER,), extras=extras) if extras else None)


def start_activity(app: App, wanted: str | None) -> str:
    """A name may be given in full, from the package on (`.Main`), or by its last parts."""
    if wanted is None:
        if app.launcher is None:
            remedy = "name one with --activity" if app.activities else "give an app with a screen"
            raise InputError(f"{app.path} has no launcher activity; {remedy}")
        return app.launcher
    name = wanted.rpartition("/")[2]
    known = {*app.activities, app.launcher or ""} - {""}
    full = {name, app.package + name}
    if exact := known & full or {each.name for each in exported_activities(app)} & full:
        return min(exact)
    matches = sorted(each for each in known if each.endswith(f".{name.lstrip('.')}"))
    if len(matches) > 1:
        raise InputError(f"{wanted} could be {' or '.join(matches)}; give the full name")
    if not matches:
        example = f", such as {min(known)}" if known else ""
        raise InputError(f"{app.package} has no activity {wanted}; name one that it has{example}")
    return matches[0]


def _start_by_link(app: App, link: str, wanted: str | None, extras: tuple[Extra, ...]) -> Start:
    try:
        has_scheme = bool(urlsplit(link).scheme)
    except ValueError:
        has_scheme = False
    if not has_scheme:
        raise InputError(f"--link {link} is not a URI; give one such as https://example.com/item/1")
    activity = None if wanted is None else start_activity(app, wanted)
    filters = [
        (each, each_filter)
        for each in exported_activities(app)
        for each_filter in each.filters
        if each_filter.schemes and each_filter.actions and not each_filter.types
    ]
    takers = [
        (each, taker)
        for each, taker in filters
        if taker.takes(link) and activity in (None, each.name, each.activity)
    ]
    if not takers:
        examples = [example for _, each in filters for example in each.links()]
        remedy = (
            f"give one such as {examples[0]}" if examples else "it has no links, so leave it out"
        )
        raise InputError(f"{activity or app.package} does not open {link}; {remedy}")
    # Of several, the one that says most about the link is the one that was meant for it.
    chosen, taker = max(takers, key=lambda pair: (bool(pair[1].paths), bool(pair[1].hosts)))
    action = VIEW if VIEW in taker.actions else taker.actions[0]
    categories = tuple(each for each in taker.categories if each == BROWSABLE)
    return Start(chosen.name, Intent(action, categories, link, extras=extras))


def _extras(app: App, given: Sequence[str]) -> tuple[Extra, ...]:
    """An extra that is given no type gets the one in which the app's code reads it."""
    read = list(extras_read(Program(app))) if given else []
    extras = []
    for each in given:
        key, equals, value = each.partition("=")
        name, _, named_type = key.rpartition(":")
        types: list[ExtraType] = [t for t in get_args(ExtraType) if t == named_type and name]
        if not types:
            name = key
            types = sorted({found.type for found in read if found.name == key}) or ["string"]
        if not (name and equals):
            raise InputError(f"--extra {each} is not of the form KEY=VALUE; give it so")
        fitting = [type for type in types if _fits(value, type)]
        if not fitting:
            raise InputError(
                f"--extra {each} is no {' or '.join(types)}; "
                f"give one, or write {name}:string={value}"
            )
        if fitting[1:]:
            raise InputError(
                f"the app reads the extra {name} as {' and as '.join(fitting)}; "
                f"say which, as in {name}:{fitting[0]}={value}"
            )
        extras.append(Extra(name, _spelled(value, fitting[0]), fitting[0]))
    return tuple(extras)


def _fits(value: str, type: ExtraType) -> bool:
    try:
        spelled = _spelled(value, type)
    except ValueError:
        return False
    if type in _BITS:
        return -(1 << _BITS[type]) <= int(spelled) < 1 << _BITS[type]
    if type == "boolean":
        return spelled in ("true", "false")
    return type == "string" or math.isfinite(float(spelled))


def _spelled(value: str, type: ExtraType) -> str:
    """As Java reads it."""
    if type in _BITS:
        return str(int(value))
    if type == "boolean":
        return value.strip().lower()
    return value if type == "string" else repr(float(value))
