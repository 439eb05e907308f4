"""The ways between states, as far as they are known. It knows nothing of where any walker is."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from pinchpoint.explore.actions import ColdStart, Fill, Hurry, Move, Press, Send, Series, is_leap
from pinchpoint.explore.agenda import Agenda, Node
from pinchpoint.explore.history import Checkpoint
from pinchpoint.explore.states import State

BACK = Press("back")
LEAP_STEPS, RESTART_STEPS = 3, 12
"""What each is taken to cost. Measuring them would make runs with one seed differ."""

Route = list[tuple[Move, str]]
"""Each move, and the key of the state to which it should lead."""


class Way(NamedTuple):
    """How a state was found: the data that the app was started with, and the moves from there."""

    origin: Checkpoint | None
    moves: tuple[Move, ...]

    @property
    def cost(self) -> int:
        return sum(map(_cost, self.moves))


class Graph:
    def __init__(self, agenda: Agenda, home: Send | None = None) -> None:
        """`home` is the leap to the first screen, on a device that can make it."""
        self.agenda = agenda
        self.home = home
        self.ways_in: dict[Node, Way] = {}
        self.roots: dict[Checkpoint | None, Node] = {}
        """The state in which the app starts, with each set of data."""
        self._edges: dict[str, dict[Move, str]] = defaultdict(dict)
        self._leaps: dict[Move, str] = {}

    def add_root(self, origin: Checkpoint | None, node: Node) -> None:
        self.roots[origin] = node
        self.ways_in[node] = Way(origin, ())
        if self.home is not None:
            self._leaps[self.home] = node.state.key

    def adopt(
        self, found: Node, parent: Node | None, move: Move, origin: Checkpoint | None
    ) -> None:
        """Guesses where Back leads from a new state, until it has been pressed there."""
        if parent is None or is_leap(move) or isinstance(move, ColdStart):
            self.ways_in[found] = Way(origin, (move,))
            return
        way = self.ways_in[parent]
        if way.origin is not origin and (root := self.roots.get(origin)):
            route = self.route(root.state.key, lambda node: node is parent)
            way = way if route is None else Way(origin, tuple(move for move, _ in route))
        self.ways_in[found] = Way(way.origin, (*way.moves, move))
        key, parent_key = found.state.key, parent.state.key
        if move == BACK:
            return
        if not found.page.is_akin(parent.page):
            self._edges[key][BACK] = parent_key
        elif (out := self._edges[parent_key].get(BACK)) is not None:
            self._edges[key][BACK] = out

    def link(self, before: State | None, move: Move, after: State | None) -> None:
        """Forgets where the move was thought to lead."""
        edges = self._leaps if before is None or is_leap(move) else self._edges[before.key]
        stayed = edges is not self._leaps and before and after and after.key == before.key
        if after is None or stayed or isinstance(move, Hurry | ColdStart):
            edges.pop(move, None)
        else:
            edges[move] = after.key

    def near(self, key: str, floor: Node | None) -> Iterator[tuple[int, Node]]:
        """The states that can be walked to without a leap, the nearest first."""
        return ((cost, node) for cost, node, _ in self._search(key, floor, leaping=False))

    def route(
        self, key: str | None, is_goal: Callable[[Node], bool], floor: Node | None = None
    ) -> Route | None:
        """With no key, the app is off the screen. Back on the page of `floor` would leave it."""
        for _, node, trail in self._search(key, floor, leaping=True):
            if is_goal(node):
                route: Route = []
                while trail is not None:
                    route.append((trail.move, trail.key))
                    trail = trail.earlier
                return route[::-1]
        return None

    def _search(
        self, start: str | None, floor: Node | None, *, leaping: bool
    ) -> Iterator[tuple[int, Node, "_Trail | None"]]:
        order = count()
        frontier: list[tuple[int, int, str, _Trail | None]] = []
        frontier += [(0, next(order), start, None)] if start else []
        for leap, key in self._leaps.items() if leaping else ():
            frontier.append((LEAP_STEPS, next(order), key, _Trail(leap, key, None)))
        reached = set()
        while frontier:
            cost, _, key, trail = heapq.heappop(frontier)
            if key in reached or (node := self.agenda.nodes.get(key)) is None:
                continue
            reached.add(key)
            yield cost, node, trail
            has_leapt = trail is not None and is_leap(trail.move)
            on_the_floor = has_leapt or (floor is not None and node.page.is_akin(floor.page))
            for move, following in self._edges.get(key, {}).items():
                if following not in reached and not (on_the_floor and move == BACK):
                    step = (
                        cost + _cost(move),
                        next(order),
                        following,
                        _Trail(move, following, trail),
                    )
                    heapq.heappush(frontier, step)


class _Trail(NamedTuple):
    move: Move
    key: str
    earlier: "_Trail | None"


def _cost(move: Move) -> int:
    if isinstance(move, Fill | Series):
        return len(move.steps)
    return RESTART_STEPS if isinstance(move, ColdStart) else LEAP_STEPS if is_leap(move) else 1
