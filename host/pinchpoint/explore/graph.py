"""The ways between states, as far as they are known. It knows nothing of where any walker is."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from pinchpoint.explore.actions import (
    ColdStart,
    Fill,
    Hurry,
    Move,
    Ordeal,
    Press,
    Send,
    Series,
    Touch,
    is_leap,
)
from pinchpoint.explore.agenda import Agenda, Node
from pinchpoint.explore.history import Checkpoint
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import ViewRef
from pinchpoint.gestures.kinds import Kind

BACK = Press("back")
LEAP_STEPS, RESTART_STEPS = 3, 40
"""What each is taken to cost. Measuring them would make runs with one seed differ."""

Route = list[tuple[Move, str]]
"""Each move, and the key of the state to which it should lead."""
Exits = dict[Move, str]
"""The moves that lead out of a state, each with the key of the state that it leads to."""


class Way(NamedTuple):
    """How a state was found: the data that the app was started with, and the moves from there."""

    origin: Checkpoint | None
    moves: tuple[Move, ...]

    @property
    def cost(self) -> int:
        return sum(map(cost_of, self.moves))


class _Trail(NamedTuple):
    move: Move
    key: str
    earlier: "_Trail | None"


class Graph:
    def __init__(self, agenda: Agenda, home: Send | None = None) -> None:
        """`home` is the leap to the first screen, on a device that can make it."""
        self.agenda = agenda
        self.home = home
        self.ways_in: dict[Node, Way] = {}
        self.roots: dict[Checkpoint | None, Node] = {}
        """The state in which the app starts, with each set of data."""
        self._edges: dict[str, Exits] = defaultdict(dict)
        self._leaps: Exits = {}
        self.floors: set[str] = set()
        """The layouts on which Back has left the app, though another screen had led there."""
        self._by_button: dict[tuple[str, ViewRef], tuple[Move, str]] = {}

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
            route = self.route(self.exits_of(root.state), lambda node: node is parent)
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
        if before is None or is_leap(move):
            edges, leads_on = self._leaps, is_leap(move)
        else:
            edges = self._edges[before.key]
            stayed = after is not None and after.key == before.key
            leads_on = not stayed and not isinstance(move, Hurry | ColdStart | Ordeal)
        edges.pop(move, None)
        if after is not None and leads_on:
            edges[move] = after.key
        if before is not None and isinstance(move, Touch) and move.gesture.kind is Kind.CLICK:
            button = before.screen.activity, move.view
            self._by_button.pop(button, None)
            if move in edges and move.view.is_named and not move.gesture.is_hard:
                self._by_button[button] = move, edges[move]

    def exits_of(self, state: State) -> Exits:
        """With those of its buttons that were pressed in other states.

        Data makes ever new states of one screen, and its buttons lead where they did.
        """
        buttons = ((state.screen.activity, w.ref) for w in state.lasting if w.view.clickable)
        return dict(filter(None, map(self._by_button.get, buttons))) | self._edges[state.key]

    def near(self, exits: Exits) -> Iterator[tuple[int, Node]]:
        """The states that can be walked to without a leap, the nearest first."""
        return ((cost, node) for cost, node, _ in self._search(exits))

    def route(self, exits: Exits, is_goal: Callable[[Node], bool]) -> Route | None:
        """The shortest that begins with one of these exits, or with a leap."""
        for _, node, last in self._search(exits | self._leaps):
            if is_goal(node):
                route: Route = []
                trail: _Trail | None = last
                while trail is not None:
                    route.append((trail.move, trail.key))
                    trail = trail.earlier
                return route[::-1]
        return None

    def _search(self, exits: Exits) -> Iterator[tuple[int, Node, _Trail]]:
        order = count()
        frontier = [
            (cost_of(move), next(order), _Trail(move, key, None)) for move, key in exits.items()
        ]
        heapq.heapify(frontier)
        reached = set()
        while frontier:
            cost, _, trail = heapq.heappop(frontier)
            if trail.key in reached or (node := self.agenda.nodes.get(trail.key)) is None:
                continue
            reached.add(trail.key)
            yield cost, node, trail
            # After any other move, Back only undoes that move, or leaves the app.
            may_go_back = trail.move == BACK
            for move, key in self._edges.get(trail.key, {}).items():
                if key not in reached and (may_go_back or move != BACK):
                    heapq.heappush(
                        frontier, (cost + cost_of(move), next(order), _Trail(move, key, trail))
                    )


def cost_of(move: Move) -> int:
    """In steps, and more for what is not the plainest way."""
    match move:
        case Touch():  # A button takes nearly any gesture for a tap.
            is_plain = move.gesture.kind in (Kind.CLICK, Kind.SCROLL) and not move.gesture.is_hard
            return 1 if is_plain else 2
        case Fill(steps) | Series(steps):
            return len(steps)
        case Send(given) if given.intent is not None:  # One with data may add an item each time.
            return LEAP_STEPS * (2 if given.intent.extras or given.intent.file else 1)
    return RESTART_STEPS if isinstance(move, ColdStart) else 1
