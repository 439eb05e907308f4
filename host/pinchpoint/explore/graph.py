"""The ways between states, as far as they are known. It knows nothing of where any walker is."""

from collections import defaultdict, deque

from pinchpoint.explore.actions import Hurry, Move, Press
from pinchpoint.explore.agenda import Agenda, Node
from pinchpoint.explore.states import State

BACK = Press("back")

Routes = dict[str, tuple[int, Move | None]]
"""For each state that can be walked to: the distance, and the first move."""


class Graph:
    def __init__(self, agenda: Agenda, first: Node) -> None:
        self.agenda = agenda
        self.ways_in: dict[Node, tuple[Move, ...]] = {first: ()}
        """The moves from a launch by which each state was found."""
        self._edges: dict[str, dict[Move, str]] = defaultdict(dict)

    def adopt(self, found: Node, parent: Node, move: Move) -> None:
        """Guesses where Back leads from a new state, until it has been pressed there."""
        self.ways_in[found] = (*self.ways_in[parent], move)
        key, parent_key = found.state.key, parent.state.key
        if not found.page.is_akin(parent.page):
            self._edges[key][BACK] = parent_key
        elif (out := self._edges[parent_key].get(BACK)) is not None:
            self._edges[key][BACK] = out

    def link(self, before: State, move: Move, after: State | None) -> str | None:
        """Returns the key of the state to which the move is now known to lead."""
        if after is not None and after.key != before.key and not isinstance(move, Hurry):
            self._edges[before.key][move] = after.key
        return self._edges[before.key].get(move)

    def unlink(self, before: State, move: Move) -> str | None:
        """Returns the key of the state to which the move was thought to lead."""
        return self._edges[before.key].pop(move, None)

    def routes_from(self, state: State | None) -> Routes:
        here = [state.key] if state else []
        routes: Routes = dict.fromkeys(here, (0, None))
        frontier = deque(here)
        while frontier:
            key = frontier.popleft()
            distance, first = routes[key]
            for move, following in self._edges.get(key, {}).items():
                if following not in routes:
                    routes[following] = (distance + 1, first or move)
                    frontier.append(following)
        return routes
