"""Which of the app's calls to Compose gave a live node its gestures."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pinchpoint.analysis.gesture_map import Evidence, GestureMap
from pinchpoint.gestures.kinds import Kind


class Tie(NamedTuple):
    component: str
    evidence: Evidence


class NodeCalls:
    def __init__(self, gesture_map: GestureMap) -> None:
        self._by_mark: dict[str, list[Tie]] = defaultdict(list)
        for component in gesture_map.components:
            for each in component.evidence:
                for mark in each.marks if each.gesture in component.gestures else ():
                    self._by_mark[mark].append(Tie(component.name, each))

    def on_node(self, lambdas: Sequence[str], *, scrolls: bool, clickable: bool) -> list[Tie]:
        """`lambdas` are those that the node holds, the nearest first."""
        found: list[Tie] = []
        stock: list[Tie] = []
        for name in lambdas:
            ties = self._by_mark.get(name) or self._by_mark.get(name.partition("#")[0], [])
            found += (each for each in ties if each.evidence.handler)
            # A sheet's or a list's lambdas are no handlers, and what is in it may hold them too.
            others = [each for each in ties if not each.evidence.handler]
            kinds = {each.evidence.gesture for each in others}
            fits = Kind.SCROLL in kinds if scrolls else not (clickable and Kind.FLING in kinds)
            if fits and not stock:
                stock = others
        return list(dict.fromkeys(found + stock))
