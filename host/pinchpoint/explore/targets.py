"""Picks the state to work in next: the one whose best move is worth most for the steps to it."""

import heapq
import math
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import count, islice

from pinchpoint.explore.actions import is_leap
from pinchpoint.explore.agenda import Node
from pinchpoint.explore.graph import LEAP_STEPS, RESTART_STEPS, Graph
from pinchpoint.explore.promise import Best, Promise

_STEP_COST = 0.4
_MAX_PEERS = 9
_NEAR_STATES = 40
# The way by which a state was found is often much longer than the best.
_USUAL_DEPTH = 4
_STEPS_PER_MISS = 4

MAX_MISSES = 2
"""After so many, only a restart is trusted to lead to the state."""

_PICKS_BETWEEN_REVIEWS = 300


def per_step(worth: float, steps: int, peers: int = 1) -> float:
    """The way to a state is shared among the good moves that wait there."""
    return worth / (1 + _STEP_COST * steps / math.sqrt(min(peers, _MAX_PEERS)))


class Targets:
    """Worths mostly fall, so the last that is known of each is a bound, and few are looked at."""

    def __init__(self, graph: Graph, promise: Promise) -> None:
        self._graph = graph
        self._promise = promise
        self._bounds: dict[Node, Best] = {}
        self._far: list[tuple[float, int, Node]] = []
        self._listed: set[Node] = set()
        self._order = count()
        self._picks = 0
        self.misses = Counter[Node]()
        """How often a walk has failed to reach each state."""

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
        self, near: Iterable[tuple[int, Node]], taken: Collection[Node], *, may_restart: bool
    ) -> tuple[float, Node | None]:
        """`near` has the states around a walker, and `taken` those that others are heading for.

        Unless it `may_restart`, a state that needs a restart is picked only if there is no other.
        """
        self._picks += 1
        if self._picks >= max(_PICKS_BETWEEN_REVIEWS, len(self._far)):
            self._picks = 0
            self.add_all()
        best, best_worth = None, 0.0
        for distance, node in islice(near, _NEAR_STATES):
            is_open = not distance or (node not in taken and self.misses[node] < MAX_MISSES)
            steps = distance and distance + _STEPS_PER_MISS * self.misses[node]
            bound = self._bounds.get(node) if steps else None
            may_win = bound is None or per_step(bound.worth, steps, bound.peers) > best_worth
            if is_open and may_win and (worth := self._worth(node, steps)) > best_worth:
                best, best_worth = node, worth
        far_worth, far = self._best_from_afar(taken, best_worth, may_restart=may_restart)
        if best is far is None and not may_restart:
            far_worth, far = self._best_from_afar(taken, best_worth, may_restart=True)
        return (far_worth, far) if far else (best_worth, best)

    def _best_from_afar(
        self, taken: Collection[Node], to_beat: float, *, may_restart: bool
    ) -> tuple[float, Node | None]:
        aside, best = [], None
        while self._far and -self._far[0][0] > to_beat:
            bound, _, node = heapq.heappop(self._far)
            if not node.has_work():
                self._listed.remove(node)
                continue
            is_barred = not may_restart and self.misses[node] >= MAX_MISSES
            worth = -bound if is_barred else self._from_afar(node)
            aside.append((-worth, next(self._order), node))
            if worth > to_beat and node not in taken and not is_barred:
                best, to_beat = node, worth
        for each in aside:
            heapq.heappush(self._far, each)
        return to_beat, best

    def _from_afar(self, node: Node) -> float:
        way = self._graph.ways_in[node]
        if self.misses[node] >= MAX_MISSES or self._graph.home is None:
            return self._worth(node, RESTART_STEPS + way.cost)
        leaps_itself = bool(way.moves) and is_leap(way.moves[0])
        steps = min(way.cost, _USUAL_DEPTH) + LEAP_STEPS * (not leaps_itself)
        return self._worth(node, steps + _STEPS_PER_MISS * self.misses[node])

    def _worth(self, node: Node, steps: int) -> float:
        if not node.has_work():
            return 0.0
        best = self._bounds[node] = self._promise.best_in(node)
        return per_step(best.worth, steps, best.peers)
