"""Which names a minifier made up, and what their order tells."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from string import ascii_letters, digits

from pinchpoint.apk.libraries import is_library

# R8 counts a, b … Z, a0, b0, and ProGuard a … z, aa, ab.
_CLASS = re.compile(r"[a-zA-Z][a-zA-Z0-9]{0,2}")
_PACKAGE = re.compile(r"[a-zA-Z][a-zA-Z0-9]?|[a-zA-Z][a-zA-Z0-9]\d|")
_ALPHABET = digits + ascii_letters
# More made-up names than this in one package mean that classes were moved there from all over.
_LARGEST_PACKAGE = 1000
# Any app may have a few classes with very short names.
_FEWEST = 10


def package_of(name: str) -> str:
    return name.rpartition(".")[0]


def is_made_up(name: str) -> bool:
    outer = name.rpartition(".")[2].partition("$")[0]
    return outer != "R" and _CLASS.fullmatch(outer) is not None


def short_name(method: str) -> str:
    """Its class and name. A made-up class keeps its package, since many have the same name."""
    owner, _, name = method.partition("(")[0].rpartition(".")
    return f"{owner if is_made_up(owner) else owner.rpartition('.')[2]}.{name}"


def nameless_packages(classes: Collection[str], app_package: str) -> dict[str, list[str]]:
    """The classes whose names do not tell whose they are, by package."""
    members = defaultdict(list)
    named = {app_package}
    for name in classes:
        if is_made_up(name):
            members[package_of(name)].append(name)
        else:
            named.add(package_of(name))
    found = {
        package: names
        for package, names in members.items()
        if len(names) > _LARGEST_PACKAGE or _is_nameless(package, named)
    }
    return found if sum(map(len, found.values())) >= _FEWEST else {}


def catch_all(packages: dict[str, list[str]]) -> str | None:
    """The package that `-repackageclasses` moved classes to, if it was used."""
    sizes = Counter({package: len(names) for package, names in packages.items()})
    ((largest, size),) = sizes.most_common(1)
    return largest if 2 * size > sizes.total() else None


def in_order_made(names: Iterable[str]) -> list[str]:
    """Names are handed out in the alphabetical order of the names that they replace."""
    parts = {name: re.split(r"[.$]", name) for name in names}
    counts_from_left = any(re.fullmatch(r"[a-z]0", each[-1]) for each in parts.values())

    def rank(part: str) -> tuple[int, list[int]]:
        return len(part), list(map(_ALPHABET.find, part[::-1] if counts_from_left else part))

    return sorted(parts, key=lambda name: list(map(rank, parts[name])))


def _is_nameless(package: str, named: set[str]) -> bool:
    if is_library(f"{package}.") or not _PACKAGE.fullmatch(package.rpartition(".")[2]):
        return False
    while "." in package:
        if package in named:
            return False
        package = package_of(package)
    return True
