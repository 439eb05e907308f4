"""Gathers the passes' claims into components."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pinchpoint.analysis.gesture_map import Binding, Component, Evidence, Scope
from pinchpoint.analysis.terms import Category, Hazard
from pinchpoint.gestures.kinds import Kind, in_order


@dataclass
class Claims:
    """What one handler, listener or registration was found to do."""

    evidence: list[tuple[Category, Evidence]] = field(default_factory=list)
    listeners: set[str] = field(default_factory=set)

    def add(
        self,
        category: Category,
        what: Kind | Hazard,
        method: object,
        rule: str,
        *,
        assumed: bool = False,
    ) -> None:
        evidence = Evidence(
            str(method),
            rule,
            "assumed" if assumed else "traced",
            gesture=what if isinstance(what, Kind) else None,
            hazard=what if isinstance(what, Hazard) else None,
        )
        self.evidence.append((category, evidence))

    def extend(self, other: "Claims") -> None:
        self.evidence += other.evidence
        self.listeners |= other.listeners

    @property
    def gestures(self) -> set[Kind]:
        return {each.gesture for _, each in self.evidence if each.gesture}

    @property
    def hazards(self) -> set[Hazard]:
        return {each.hazard for _, each in self.evidence if each.hazard}


class Subject(NamedTuple):
    """Whose claims they are, and how the explorer will find the views that they are about."""

    component: str
    scope: Scope
    listeners: tuple[str, ...] = ()
    view_ids: tuple[str, ...] = ()
    view_classes: tuple[str, ...] = ()


class Ledger:
    def __init__(self) -> None:
        self._claims: dict[str, dict[Subject, Claims]] = defaultdict(lambda: defaultdict(Claims))
        self._own: set[str] = set()

    def record(self, subject: Subject, claims: Claims, is_own: bool = False) -> None:
        """`is_own` is for the app's code wherever it is: R8 may move it into a library's class."""
        if claims.evidence:
            self._own.update([subject.component] if is_own else [])
            self._claims[subject.component][subject].extend(claims)

    def subjects(self) -> list[Subject]:
        return [subject for shares in self._claims.values() for subject in shares]

    def withdraw(self, subject: Subject, kinds: Collection[Kind]) -> None:
        shares = self._claims.get(subject.component, {})
        if claims := shares.get(subject):
            claims.evidence = [each for each in claims.evidence if each[1].gesture not in kinds]

    def components(self, is_library: Callable[[str], bool]) -> tuple[Component, ...]:
        """The app's own first."""
        rows = sorted((name not in self._own and is_library(name), name) for name in self._claims)
        return tuple(_component(name, self._claims[name], library) for library, name in rows)


def _component(name: str, shares: dict[Subject, Claims], library: bool) -> Component:
    whole = Claims()
    for subject, claims in shares.items():
        whole.extend(claims)
        whole.listeners.update(subject.listeners)
    categories = {category for category, each in whole.evidence if each.gesture}
    return Component(
        name=name,
        category=_leading(categories or {category for category, _ in whole.evidence}),
        gestures=tuple(in_order(whole.gestures)),
        listeners=tuple(sorted(whole.listeners - {name})),
        hazards=_hazards_in_order(whole.hazards),
        library=library,
        evidence=tuple(sorted({each for _, each in whole.evidence}, key=_evidence_order)),
        bindings=tuple(
            Binding(
                subject.scope,
                tuple(in_order(shares[subject].gestures)),
                _hazards_in_order(shares[subject].hazards),
                subject.listeners,
                subject.view_ids,
                subject.view_classes,
            )
            for subject in sorted(shares)
        ),
    )


def _leading(categories: set[Category]) -> Category:
    """What the app wrote or chose counts before what its superclass happens to do."""
    return min(
        categories, key=lambda each: (each is Category.BUILT_IN, each), default=Category.CUSTOM
    )


def _hazards_in_order(hazards: Iterable[Hazard]) -> tuple[Hazard, ...]:
    return tuple(sorted(hazards, key=list(Hazard).index))


def _evidence_order(each: Evidence) -> tuple[object, ...]:
    place = [*Kind, *Hazard].index(each.gesture or each.hazard or Kind.CLICK)
    return place, each.method, each.rule, each.basis, each.at or 0, each.handler, each.marks
