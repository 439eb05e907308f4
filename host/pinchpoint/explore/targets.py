"""Picks the state to work in next: the one whose best move is worth most for the steps to it."""

import heapq
from collections.abc import Collection, Iterable
from itertools import count, islice

from pinchpoint.explore.actions import is_leap
from pinchpoint.explore.agenda import Node
from pinchpoint.explore.graph import LEAP_STEPS, RESTART_STEPS, Graph
from pinchpoint.explore.promise import Promise

_STEP_COST = 0.5
_NEAR_STATES = 40
_PICKS_BETWEEN_REVIEWS = 300


def per_step(worth: float, steps: int) -> float:
    return worth / (1 + _STEP_COST * steps)


class Targets:
    """Worths mostly fall, so the last that is known of each is a bound, and few are looked at."""

    def __init__(self, graph: Graph, promise: Promise) -> None:
        self._graph = graph
        self._promise = promise
        self._bounds: dict[Node, float] = {}
        self._far: list[tuple[float, int, Node]] = []
        self._listed: set[Node] = set()
        self._order = count()
        self._picks = 0
        self.missed: set[Node] = set()
        """The states that a walk has failed to reach."""

    def add(self, node: Node) -> None:
        """Call it when a state has new work."""
        self._bounds.pop(node, None)
        if node not in self._listed and node.has_work():
            self._listed.add(node)
            heapq.heappush(self._far, (-self._from_afar(node), next(self._order), node))

    def add_all(self) -> None:
        self._far, self._listed = [], set()
        for node in self._graph.ways_in:
            self.add(node)

    def pick(
        self, near: Iterable[tuple[int, Node]], taken: Collection[Node]
    ) -> tuple[float, Node | None]:
        """`near` has the states around a walker, and `taken` those that others are heading for."""
        self._picks += 1
        if self._picks >= max(_PICKS_BETWEEN_REVIEWS, len(self._far)):
            self._picks = 0
            self.add_all()
        best, best_worth = None, 0.0
        for steps, node in islice(near, _NEAR_STATES):
            is_open = not steps or (node not in taken and node not in self.missed)
            bound = self._bounds.get(node) if steps else None
            may_win = node.pending and (bound is None or per_step(bound, steps) > best_worth)
            if is_open and may_win and (worth := per_step(self._worth(node), steps)) > best_worth:
                best, best_worth = node, worth
        far_worth, far = self._best_from_afar(taken, best_worth)
        return (far_worth, far) if far else (best_worth, best)

    def _best_from_afar(self, taken: Collection[Node], to_beat: float) -> tuple[float, Node | None]:
        aside, best = [], None
        while self._far and -self._far[0][0] > to_beat:
            node = heapq.heappop(self._far)[2]
            if not node.has_work():
                self._listed.remove(node)
                continue
            worth = self._from_afar(node)
            aside.append((-worth, next(self._order), node))
            if worth > to_beat and node not in taken:
                best, to_beat = node, worth
        for each in aside:
            heapq.heappush(self._far, each)
        return to_beat, best

    def _from_afar(self, node: Node) -> float:
        way = self._graph.ways_in[node]
        if node in self.missed or self._graph.home is None:
            return per_step(self._worth(node), RESTART_STEPS + way.cost)
        leaps_itself = bool(way.moves) and is_leap(way.moves[0])
        return per_step(self._worth(node), way.cost + LEAP_STEPS * (not leaps_itself))

    def _worth(self, node: Node) -> float:
        self._bounds[node] = self._promise.best_in(node)[0] if node.has_work() else 0.0
        return self._bounds[node]
