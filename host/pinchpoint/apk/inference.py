"""Works out which renamed code is a library's.

Each part leans to one side by its name or its constants. Parts are tied to each other: a library
does not use the app's code, and what was written together stays together. The answer is the split
that goes against the least of all that.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, pairwise
from math import fsum

from pinchpoint.apk.code_graph import Part, parts_of
from pinchpoint.apk.company import Case, Company
from pinchpoint.apk.constants import lean_of
from pinchpoint.apk.libraries import Libraries, Ownership, is_library
from pinchpoint.apk.made_up_names import catch_all, in_order_made, package_of
from pinchpoint.apk.min_cut import Cut
from pinchpoint.apk.program import Program
from pinchpoint.apk.strangers import strangers_among

# Costs, in hundredths of one constant that no known library has.
_CERTAIN = 1 << 40
_NEW_CONSTANT, _KNOWN_CONSTANT = 100, 60
# Most of the app's code has new constants, so each unit of code counts a little against it.
_UNIT_OF_CODE = 0.07
_LIBRARY_USES_APP = 80
# R8 merges small classes of both sides, so what such a class uses and who uses it say little.
_MERGED_USE = 5
# A small part with little evidence is probably on the side of those that use it.
_USERS, _SMALL = 60, 150
_SAME_CLASS = 30
_SAME_PACKAGE, _MERGED_IN_PACKAGE = 600, 100
_NEXT_PACKAGE, _ONE_TREE = 300, 2
_NEXT_CLASS, _NEXT_RELATED_CLASS = 10, 60
_KNOWN_IN_MERGED = 0.7
_CLEAR = 50
# R8 makes a library call the app directly where that has the only subclass, but not often.
_NEAR_PACKAGES, _FEWEST_USERS, _SHARE_OF_USERS = 3, 2, 0.1

_Node = Part | str
"""A string stands for a package."""
_Ties = Iterator[tuple[_Node, _Node, int, int]]


def infer_libraries(
    program: Program, packages: dict[str, list[str]], resource_names: Mapping[int, str]
) -> Libraries:
    """`packages` has the classes whose names tell nothing."""
    return _Inference(program, packages, resource_names).solve()


class _Inference:
    def __init__(
        self, program: Program, packages: dict[str, list[str]], resource_names: Mapping[int, str]
    ) -> None:
        self._program, self._packages = program, packages
        self._nameless = set(chain.from_iterable(packages.values()))
        self._parts = parts_of(program, self._nameless)
        self._classes = {each.class_name: each for each in self._parts if not each.method_name}
        self._merged = {
            self._classes[name] for name in self._nameless if program.classes[name].looks_merged
        }
        self._pool = catch_all(packages)
        self._real_packages = in_order_made(packages.keys() - {self._pool})
        # R8 and Kotlin copy small functions into their callers, so a constant's weight is shared.
        holders = Counter(chain.from_iterable(each.constants for each in self._parts))
        self._lean_of = cache(lambda each: lean_of(each, resource_names) / holders[each])
        self._weights = {
            each: self._weights_of(each)
            for each in self._parts
            if each.class_name in self._nameless
        }

    def solve(self) -> Libraries:
        nodes: list[_Node] = [*self._parts, *self._real_packages]
        numbers = {each: number for number, each in enumerate(nodes)}
        self._leanings = {each: self._leaning(each) for each in self._parts}
        cut = Cut([*self._leanings.values(), *[0] * len(self._real_packages)])
        for one, other, cost, reverse_cost in chain(self._ties_by_use(), self._ties_by_place()):
            cut.tie(numbers[one], numbers[other], cost, reverse_cost)
        is_own = dict(zip(nodes, cut.high_side(), strict=True))
        self._drop_strangers(is_own)
        seemed_own = dict(is_own)
        self._drop_unused(is_own)
        self._add_neighbours(is_own)
        self._look_again(is_own, seemed_own)
        return self._libraries(is_own)

    def _libraries(self, is_own: dict[_Node, bool]) -> Libraries:
        # A class goes with its package, or else with the most of its code, as in a mapping.
        balance = Counter[str]()
        for each in self._parts:
            balance[each.class_name] += (each.size + 1) * (1 if is_own[each] else -1)
        renamed = frozenset(
            name for name in self._nameless if not is_own.get(package_of(name), balance[name] > 0)
        )
        moved, mostly_moved = set[str](), set[str]()
        for each in self._weights:
            if is_own[each] == (each.class_name in renamed):
                found = moved if each.method_name else mostly_moved
                found.update(f"{each.class_name}.{name}" for name in self._methods_of(each))
        own = sum(each.size for each in self._parts if is_own[each])
        doubtful = sum(
            each.size
            for each, leaning in self._leanings.items()
            if (leaning < -_CLEAR or each in self._merged if is_own[each] else leaning > _CLEAR)
        )
        whole = max(sum(each.size for each in self._parts), 1)
        ownership = Ownership("inferred", round(own / whole, 3), round(doubtful / whole, 3))
        mixed = frozenset(each.class_name for each in self._merged)
        return Libraries(ownership, renamed, frozenset(moved), mixed, frozenset(mostly_moved))

    def _methods_of(self, part: Part) -> list[str]:
        if part.method_name:
            return [part.method_name]
        methods = self._program.classes[part.class_name].methods.values()
        return [e.ref.name for e in methods if not e.is_static or e.ref.name == "<clinit>"]

    def _drop_strangers(self, is_own: dict[_Node, bool]) -> None:
        def group_of(part: Part) -> str:
            package = package_of(part.class_name)
            return part.class_name if package == self._pool else package

        own = {e for e in self._parts if is_own[e] and e.class_name in self._nameless}
        named = (each for each in self._parts if each.class_name not in self._nameless)
        for each in strangers_among(own, named, group_of, self._merged.__contains__):
            is_own[each] = False

    def _drop_unused(self, is_own: dict[_Node, bool]) -> None:
        """What only libraries lead to is theirs, though a newer version may have new constants."""

        def may_lead_on(user: Part, part: Part) -> bool:
            """One of the app's lambdas may lie in a merged class, and make the next one."""
            may_be_own = part in self._merged or self._weights.get(part, (0, 1))[1] < 1
            return may_be_own and (is_own[user] or user in self._merged)

        used = [e for e in self._parts if is_own[e] and e.class_name not in self._nameless]
        seen = set(used)
        for user in used:
            for each in user.uses:
                if each not in seen and (is_own[each] or may_lead_on(user, each)):
                    seen.add(each)
                    used.append(each)
        packages = {package_of(each.class_name) for each in used if is_own[each]}
        for node in is_own:
            is_own[node] &= node in seen or node in packages

    def _add_neighbours(self, is_own: dict[_Node, bool]) -> None:
        """R8 inlines so much of a library into a small package that it may look like one.

        It is the app's if it comes near one of the app's and uses the app's named classes. So
        are those between, since the app's packages come one after another.
        """
        members = defaultdict(list)
        for each in self._parts:
            members[package_of(each.class_name)].append(each)

        def uses_app(name: str) -> bool:
            part = self._classes[name]
            used = (e.class_name for e in part.uses if e.class_name not in self._nameless)
            return part not in self._merged and not all(map(is_library, used))

        for order in (self._real_packages, self._real_packages[::-1]):
            last = None
            for at, package in enumerate(order):
                names = self._packages[package]
                if last is not None and at - last <= _NEAR_PACKAGES and not is_own[package]:
                    users = sum(map(uses_app, names))
                    is_tied = users >= max(_FEWEST_USERS, _SHARE_OF_USERS * len(names))
                    for between in order[last + 1 : at + 1] if is_tied else ():
                        is_own.update(dict.fromkeys([between, *members[between]], True))
                last = at if is_own[package] else last

    def _look_again(self, is_own: dict[_Node, bool], seemed_own: dict[_Node, bool]) -> None:
        """At the code whose package says little: it is the one package, or R8 chose it."""
        cases = {}
        for part, (new, known) in self._weights.items():
            package, each = package_of(part.class_name), self._program.classes[part.class_name]
            if package == self._pool or part.method_name or part in self._merged:
                numbers = (self._lean_of(e) for e in part.constants if isinstance(e, int))
                is_heir = bool(each.interfaces) or each.superclass != "java.lang.Object"
                cases[part] = Case(
                    *(new, known, fsum(n for n in numbers if n > 0)),
                    is_callback=is_heir and not part.method_name,
                    in_library_package=not is_own.get(package, True),
                    seemed_own=seemed_own[part],
                )
        company = Company(self._parts, in_order_made(self._nameless), self._merged, cases)
        is_own.update(company.own_among({each: is_own[each] for each in self._parts}).items())

    def _leaning(self, part: Part) -> int:
        if part.class_name not in self._nameless:
            return -_CERTAIN if is_library(part.class_name) else _CERTAIN
        new, known = self._weights[part]
        against = part.size * _UNIT_OF_CODE + _KNOWN_CONSTANT * known
        against *= _KNOWN_IN_MERGED if part in self._merged else 1
        return round(_NEW_CONSTANT * new - against)

    def _weights_of(self, part: Part) -> tuple[float, float]:
        """Of its new constants, and of those that a library has."""
        leans = list(map(self._lean_of, part.constants))
        return fsum(each for each in leans if each > 0), -fsum(each for each in leans if each < 0)

    def _ties_by_use(self) -> _Ties:
        users = Counter(chain.from_iterable(each.uses for each in self._parts))
        for user in self._parts:
            is_nameless, is_merged = user.class_name in self._nameless, user in self._merged
            for used in user.uses:
                if is_nameless or used.class_name in self._nameless:
                    cost = _MERGED_USE if is_merged or used in self._merged else _LIBRARY_USES_APP
                    pull = _USERS // (users[used] + used.size // _SMALL)
                    is_placed = not used.method_name and package_of(used.class_name) != self._pool
                    if self._leanings[used] <= (0 if is_placed and is_nameless else -_CLEAR):
                        pull = 0
                    yield user, used, cost, pull

    def _ties_by_place(self) -> _Ties:
        classes = self._classes
        for each in self._parts[len(classes) :]:
            yield each, classes[each.class_name], _SAME_CLASS, _SAME_CLASS
        evidence = Counter[str]()
        for package in self._real_packages:
            for each in map(classes.__getitem__, self._packages[package]):
                cost = _MERGED_IN_PACKAGE if each in self._merged else _SAME_PACKAGE
                evidence[package] += max(-cost, min(self._leanings[each], cost))
                yield package, each, cost, cost
        # A very small app is one package, which must not be lost to its neighbours.
        step = min(_NEXT_PACKAGE, max([_CLEAR, *(each // 6 for each in evidence.values())]))
        for before, after in pairwise(self._real_packages):
            # Older tools rename a package part by part, so `a` may stand for all of `androidx`.
            is_one_tree = before.partition(".")[0] == after.partition(".")[0]
            cost = step * (_ONE_TREE if is_one_tree else 1)
            yield before, after, cost, cost
        # Moved classes are in the order of their simple names, so nested ones stay side by side.
        moved = [] if self._pool is None else in_order_made(self._packages[self._pool])
        for one, other in pairwise(map(classes.__getitem__, moved)):
            cost = _NEXT_RELATED_CLASS if self._are_related(one, other) else _NEXT_CLASS
            yield one, other, cost, cost

    def _are_related(self, one: Part, other: Part) -> bool:
        parents = {self._program.classes[each.class_name].superclass for each in (one, other)}
        is_alike = len(parents) == 1 and parents != {"java.lang.Object"}
        return is_alike or one in other.uses or other in one.uses
