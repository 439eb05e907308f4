"""Which fault of one run is which of the other, though the builds may name their code otherwise."""

import re
from collections.abc import Callable, Sequence

from pinchpoint.explore.widgets import steady
from pinchpoint.findings.lasting import (
    RENAMED,
    lasting_class,
    lasting_glitch,
    lasting_message,
    lasting_method,
)
from pinchpoint.oracles import Signature
from pinchpoint.runs.records import FindingRecord

Pair = tuple[FindingRecord, FindingRecord]

# A label, an id, or a word that may be a view's class.
_PART = re.compile(r'"[^"]*"|#?[\w$]+')


def pair_up(
    old: Sequence[FindingRecord], new: Sequence[FindingRecord], *, same_build: bool
) -> list[Pair]:
    """The surest matches are made first. A fault is in one pair at most."""
    tests: list[Callable[[FindingRecord, FindingRecord], bool]] = [
        lambda one, other: one.id == other.id,
        lambda one, other: _signature(one).is_same_fault(_signature(other)),
    ]
    if not same_build:
        tests += [_has_moved, _is_renamed]
    pairs: list[Pair] = []
    olds, news = list(old), list(new)
    for are_one in tests:
        for later in list(news):
            if earlier := next((each for each in olds if are_one(each, later)), None):
                pairs.append((earlier, later))
                olds.remove(earlier)
                news.remove(later)
    return pairs


def _signature(fault: FindingRecord) -> Signature:
    return Signature(fault.kind, fault.exception, tuple(fault.frames))


def _has_moved(one: FindingRecord, other: FindingRecord) -> bool:
    """The same step gives the same complaint, wherever the code now lies."""
    return _is_same_sort(one, other) and _say_the_same(one, other) and _end_alike(one, other)


def _is_renamed(one: FindingRecord, other: FindingRecord) -> bool:
    if not _is_same_sort(one, other):
        return False
    if one.is_glitch:
        return lasting_glitch(_signature(one)) == lasting_glitch(_signature(other))
    first, second = (each.place or "".join(each.frames[-1:]) for each in (one, other))
    if (place := lasting_method(first)) != lasting_method(second):
        return False
    if place.startswith(RENAMED):
        return _end_alike(one, other)  # Nothing is left of the place, and messages recur.
    return first == second or _say_the_same(one, other) or _end_alike(one, other)


def _is_same_sort(one: FindingRecord, other: FindingRecord) -> bool:
    if one.is_glitch:
        return (one.check, one.frames[:1]) == (other.check, other.frames[:1])
    return one.kind == other.kind and lasting_class(one.exception) == lasting_class(other.exception)


def _say_the_same(one: FindingRecord, other: FindingRecord) -> bool:
    return lasting_message(one.message) == lasting_message(other.message) != ""


def _end_alike(one: FindingRecord, other: FindingRecord) -> bool:
    first, second = (
        steady(_PART.sub(lambda part: lasting_class(part[0]), each.last_step or ""))
        for each in (one, other)
    )
    return first == second
