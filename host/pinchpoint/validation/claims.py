"""What a map claims, and what can be said of a claim."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pinchpoint.analysis import Component
from pinchpoint.analysis.gesture_map import Evidence
from pinchpoint.gestures.kinds import Kind


class Site(NamedTuple):
    component: str
    place: str = ""
    """One of its calls to Compose."""

    def __str__(self) -> str:
        return self.place or self.component


class Claim(NamedTuple):
    site: Site
    kind: Kind
    evidence: list[Evidence]


@dataclass(frozen=True)
class Verdict:
    result: Literal["handled", "unhandled", "unknown"]
    reason: str
    is_no_miss: bool = False
    """It bears a claim out, but the view may have the gesture without the component's code."""
    activity: str = ""
    view: str = ""


def claims_of(component: Component) -> Iterator[Claim]:
    for kind in component.gestures:
        by_place = defaultdict(list)
        for each in component.evidence:
            if each.gesture is kind:
                by_place[each.place].append(each)
        for place, evidence in (by_place or {"": []}).items():
            yield Claim(Site(component.name, place), kind, evidence)


def strongest(verdicts: Iterable[Verdict]) -> Verdict | None:
    """Of several views. One that handles a gesture is enough, and one in doubt forbids refuting."""
    order = ("handled", "unknown", "unhandled")
    return min(verdicts, key=lambda v: (order.index(v.result), v.is_no_miss), default=None)
