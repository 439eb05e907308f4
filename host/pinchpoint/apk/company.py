"""Judges the code that R8 moved or merged by the company that it keeps.

No package tells whose such code is, and much of a Compose app is lambdas with no constant of their
own. So a logistic model looks again at each part beside the app's code. Its weights were fitted to
the mappings of open-source apps that were put through R8; docs/analysis.md has the scores.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from math import exp, fsum, log1p
from operator import mul
from typing import NamedTuple

from pinchpoint.apk.code_graph import Part

_ROUNDS = 3
_LIKELY, _OWN = 0.3, 0.4
_NEAR_CLASSES = 4
_HARDLY = 0.02


class Case(NamedTuple):
    """What is known of a part by itself."""

    new_constants: float
    known_constants: float
    new_numbers: float
    """Of the new constants: Compose's keys, colours and resources."""
    is_callback: bool
    in_library_package: bool
    seemed_own: bool
    """Even if none of the app's code was seen to lead to it."""


class Signs(NamedTuple):
    bias: float
    was_own: float
    unknown_and_used_by_own: float
    new_constants: float
    new_numbers: float
    known_density: float
    size: float
    unexplained_size: float
    is_merged: float
    merged_novelty: float
    in_library_package: float
    share_of_users: float
    callback_of_own: float
    library_users: float
    own_used: float
    uses_libraries_insides: float
    near_classes: float
    rest_of_class: float


WEIGHTS = Signs(
    bias=-0.9,
    was_own=0.9,
    unknown_and_used_by_own=0.4,
    new_constants=1.4,
    new_numbers=0.9,
    known_density=-0.5,
    size=-0.6,
    unexplained_size=0.8,
    is_merged=1.2,
    merged_novelty=-2.6,
    in_library_package=-0.8,
    share_of_users=2.3,
    callback_of_own=-0.6,
    library_users=-0.7,
    own_used=0.9,
    uses_libraries_insides=-1.2,
    near_classes=1.8,
    rest_of_class=1.4,
)


class Company:
    def __init__(
        self,
        parts: Sequence[Part],
        in_order: Sequence[str],
        merged: Container[Part],
        cases: Mapping[Part, Case],
    ) -> None:
        """`in_order` has the renamed classes as their names were made. Only `cases` are judged."""
        self._merged, self._cases = merged, cases
        self._place = {name: at for at, name in enumerate(in_order)}
        self._users: dict[Part, list[Part]] = defaultdict(list)
        self._members: dict[str, list[Part]] = defaultdict(list)
        for each in parts:
            self._members[each.class_name].append(each)
            for used in each.uses:
                self._users[used].append(each)

    def own_among(self, first: Mapping[Part, bool]) -> dict[Part, bool]:
        """The verdict on each part that it looked at again."""
        chances, judged = self.at_first(first), dict[Part, float]()
        for _ in range(_ROUNDS):
            judged |= {part: _chance(each) for part, each in self.signs(first, chances).items()}
            chances |= judged
        return {part: chance > _OWN for part, chance in judged.items()}

    def at_first(self, first: Mapping[Part, bool]) -> dict[Part, float]:
        halves = {p: (first[p] + case.seemed_own) / 2 for p, case in self._cases.items()}
        return {part: float(is_own) for part, is_own in first.items()} | halves

    def signs(self, first: Mapping[Part, bool], own: Mapping[Part, float]) -> dict[Part, Signs]:
        """`own` has the chance so far that each part is the app's."""
        beside = [p for p, case in self._cases.items() if case.new_constants > case.known_constants]
        for each in (part for part, chance in own.items() if chance > _LIKELY):
            beside += [*each.uses, *self._users[each], *self._members[each.class_name]]
        own_users = {part: fsum(map(own.__getitem__, users)) for part, users in self._users.items()}
        in_order = [_share_of(self._members[name], own) for name in self._place]
        return {
            each: self._signs_of(each, first[each], own, own_users, in_order)
            for each in dict.fromkeys(beside)
            if each in self._cases
        }

    def _signs_of(
        self,
        part: Part,
        was_own: bool,
        own: Mapping[Part, float],
        own_users: Mapping[Part, float],
        in_order: Sequence[float],
    ) -> Signs:
        case, at, users = self._cases[part], self._place[part.class_name], self._users[part]
        new, known, is_merged = case.new_constants, case.known_constants, part in self._merged
        share_of_users = _mean([own[each] for each in users])
        only_libraries_use = [
            own_users[each] - own[part] < _HARDLY * (len(self._users[each]) - 1)
            for each in part.uses
        ]
        near = [
            *in_order[max(at - _NEAR_CLASSES, 0) : at],
            *in_order[at + 1 : at + 1 + _NEAR_CLASSES],
        ]
        rest = [each for each in self._members[part.class_name] if each is not part]
        return Signs(
            bias=1,
            was_own=was_own,
            unknown_and_used_by_own=share_of_users**2 * log1p(part.size / 50) / (1 + known),
            new_constants=log1p(new),
            new_numbers=log1p(case.new_numbers),
            known_density=log1p(200 * known / (part.size + 100)),
            size=log1p(part.size),
            unexplained_size=log1p(part.size / (50 + 250 * known)),
            is_merged=is_merged,
            merged_novelty=is_merged * (new - known) / (new + known + 2),
            in_library_package=case.in_library_package,
            share_of_users=share_of_users,
            callback_of_own=share_of_users * case.is_callback,
            library_users=log1p(fsum(1 - own[each] for each in users if each not in self._merged)),
            own_used=log1p(fsum(own[each] for each in part.uses if each not in self._merged)),
            uses_libraries_insides=_mean(only_libraries_use),
            near_classes=_mean(near),
            rest_of_class=_share_of(rest, own) - 0.5 if rest else 0,
        )


def _share_of(parts: Iterable[Part], own: Mapping[Part, float]) -> float:
    sizes = {each: each.size + 1 for each in parts}
    return fsum(own[each] * size for each, size in sizes.items()) / sum(sizes.values())


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values) if values else 0


def _chance(signs: Signs) -> float:
    return 1 / (1 + exp(-fsum(map(mul, signs, WEIGHTS))))
