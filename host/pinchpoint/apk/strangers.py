"""Finds libraries that have no fingerprints, whose constants make them look like the app's code.

Such a library never leads to the app's classes. It gives itself away by naming its own package in
its strings, or by being used from a class of its own that kept its name.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable

from pinchpoint.apk.code_graph import Part
from pinchpoint.apk.libraries import is_library

# Any app may name these, as the keys of intents and the like.
_NAMED_BY_ALL = (
    "android.",
    "androidx.",
    "java.",
    "javax.",
    "kotlin",
    "com.google.android.",
    "sun.",
)
_FEWEST_NAMES = 2


def strangers_among(
    own: Collection[Part],
    named: Iterable[Part],
    group_of: Callable[[Part], Hashable],
    is_merged: Callable[[Part], bool],
) -> set[Part]:
    """`own` is the renamed code that seems to be the app's, and `named` the code with names.

    The parts of a group, which is a package if R8 kept those, stay together.
    """
    members = defaultdict(list)
    for each in own:
        members[group_of(each)].append(each)
    uses: dict[Hashable, set[Hashable]] = defaultdict(set)
    users: dict[Hashable, set[Hashable]] = defaultdict(set)
    named = list(named)
    apps = {each for each in named if not is_library(each.class_name)}
    near_app = set()
    for user in (each for each in own if not is_merged(each)):
        for used in user.uses:
            if used in apps:
                near_app.add(group_of(user))
            elif used in own and not is_merged(used):
                uses[group_of(user)].add(group_of(used))
                users[group_of(used)].add(group_of(user))
    apart = members.keys() - _closure(near_app, users, members)
    seeds = {group for group in apart if _names_a_library(members[group])}
    for user in (each for each in named if each not in apps):
        is_usual = user.class_name.startswith(_NAMED_BY_ALL)
        seeds |= {group_of(e) for e in user.uses if e in own and not (is_usual or is_merged(e))}
    return {part for group in _closure(seeds & apart, uses, apart) for part in members[group]}


def _names_a_library(parts: list[Part]) -> bool:
    texts = {each for part in parts for each in part.constants if isinstance(each, str)}
    names = (each.replace("/", ".") for each in texts)
    return sum(is_library(e) and not e.startswith(_NAMED_BY_ALL) for e in names) >= _FEWEST_NAMES


def _closure(
    start: set[Hashable], edges: dict[Hashable, set[Hashable]], within: Collection[Hashable]
) -> set[Hashable]:
    found, pending = set(start), list(start)
    while pending:
        new = {each for each in edges[pending.pop()] if each in within} - found
        found |= new
        pending += new
    return found
