"""Chooses the methods that Frida hooks to measure an app that has no probes."""

import logging
import re
from collections.abc import Sequence

from pinchpoint.analysis import gesture_methods
from pinchpoint.apk import App
from pinchpoint.apk.program import Program
from pinchpoint.coverage import OwnCode
from pinchpoint.coverage.own_code import pattern_regex
from pinchpoint.errors import InputError

log = logging.getLogger(__name__)

MAX_TRACED = 1000


def methods_matching(app: App, patterns: Sequence[str]) -> frozenset[str]:
    """A pattern names a package, a class or a method."""
    if not patterns:
        return frozenset()
    classes = Program(app).classes.values()
    methods = [str(m) for each in classes for m in each.methods.values() if m.has_code]
    chosen: set[str] = set()
    for pattern in patterns:
        wanted = re.compile(pattern_regex(pattern))
        found = [m for m in methods if _can_hook(m) and wanted.fullmatch(m.partition("(")[0])]
        if not found:
            raise InputError(f"no method matches --trace {pattern}; name a class or a package")
        chosen.update(found)
    if len(chosen) > MAX_TRACED:
        raise InputError(
            f"--trace matches {len(chosen):,} methods, and {MAX_TRACED:,} can be hooked; narrow it"
        )
    return frozenset(chosen)


def with_gesture_methods(app: App, own_code: OwnCode, named: frozenset[str]) -> frozenset[str]:
    """Adds the app's own gesture-related methods, as far as there is room."""
    own = (m for m in gesture_methods(app) if own_code(m.partition("(")[0].rpartition(".")[0]))
    more, room = sorted(set(filter(_can_hook, own)) - named), MAX_TRACED - len(named)
    if len(more) > room:
        log.warning("Coverage leaves out %d gesture methods, for want of room", len(more) - room)
    return named.union(more[:room])


def _can_hook(method: str) -> bool:
    return ".<" not in method  # Constructors and static initialisers.
