"""Chooses the methods to trace, and those that Frida hooks to measure an app with no probes."""

import logging
import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile
from operator import methodcaller

from pinchpoint.analysis import gesture_methods
from pinchpoint.apk import App
from pinchpoint.apk.program import Program
from pinchpoint.coverage import OwnCode
from pinchpoint.coverage.own_code import pattern_regex
from pinchpoint.devices.hooking import Hooking
from pinchpoint.errors import InputError

log = logging.getLogger(__name__)

MAX_TRACED = 1000

_ANDROID = ("android.", "com.android.", "dalvik.")
_NOT_ANDROIDS = r"(?!android\.(?!support\.|arch\.)|com\.android\.internal\.|dalvik\.)"
_CORE_LIBRARY = ("java.", "javax.", "org.json.")


def trace_regex(patterns: Sequence[str]) -> str:
    """For Python or Java. It matches a class's name, a dot and a method's name."""
    return "|".join(f"(?:{_regex(each)})" for each in patterns)


def check_patterns(app: App, patterns: Sequence[str]) -> None:
    """For the desktop, which can trace any number of methods, but none of the JDK's."""
    for pattern in _matches(app, patterns)[1]:
        if pattern.startswith(_CORE_LIBRARY):
            raise InputError(
                f"the desktop cannot trace {pattern}; trace its callers, or use a phone"
            )


def check_for_weaving(app: App, patterns: Sequence[str]) -> None:
    for pattern in _matches(app, patterns)[1]:
        raise InputError(f"{pattern} is not in the APK; on a phone only Frida can trace it")


def frida_hooking(app: App, patterns: Sequence[str]) -> Hooking:
    """What Frida is to hook on a phone for these patterns."""
    methods, of_platform = _matches(app, patterns)
    for pattern in of_platform:
        if "*" in pattern.rpartition(".")[0] or pattern == pattern.lower():
            raise InputError(
                f"on a phone, --trace {pattern} is too wide; name one class of Android's"
            )
    counted = frozenset(filter(_can_hook, methods))
    if len(counted) > MAX_TRACED:
        raise InputError(
            f"--trace matches {len(counted):,} methods, and {MAX_TRACED:,} can be hooked; "
            "narrow it, or give --hooks woven"
        )
    constructors = sorted(each for each in methods if ".<init>(" in each)[:MAX_TRACED]
    return Hooking(counted, counted.union(constructors), of_platform)


def with_gesture_methods(app: App, own_code: OwnCode, named: frozenset[str]) -> frozenset[str]:
    """Adds the app's own gesture-related methods, as far as there is room."""
    own = (m for m in gesture_methods(app) if own_code(m.partition("(")[0].rpartition(".")[0]))
    more, room = sorted(set(filter(_can_hook, own)) - named), MAX_TRACED - len(named)
    if len(more) > room:
        log.warning("Coverage leaves out %d gesture methods, for want of room", len(more) - room)
    return named.union(more[:room])


def _can_hook(method: str) -> bool:
    return ".<" not in method  # Constructors and static initialisers.


def _regex(pattern: str) -> str:
    owner, is_constructor, rest = pattern.partition(".<init>")
    if is_constructor and not rest:
        return pattern_regex(owner).removesuffix("(?:[.$].*)?") + r"\.<init>"
    return (_NOT_ANDROIDS if pattern.startswith("*") else "") + pattern_regex(pattern)


def _matches(app: App, patterns: Sequence[str]) -> tuple[set[str], tuple[str, ...]]:
    """The app's methods that the patterns name, and the patterns that name the platform's."""
    classes = Program(app).classes.values() if patterns else ()
    methods = sorted(str(m) for each in classes for m in each.methods.values() if m.has_code)
    chosen: set[str] = set()
    of_platform = []
    for pattern in patterns:
        wanted, start = re.compile(_regex(pattern)), pattern.partition("*")[0].removesuffix(".")
        # Only the names that start like the pattern are tried, since there may be many patterns.
        near = takewhile(methodcaller("startswith", start), methods[bisect_left(methods, start) :])
        if found := [m for m in near if wanted.fullmatch(m.partition("(")[0])]:
            chosen.update(found)
        elif pattern.startswith(_ANDROID + _CORE_LIBRARY):
            of_platform.append(pattern)
        else:
            raise InputError(f"no method matches --trace {pattern}; name a class or a package")
    return chosen, tuple(of_platform)
