"""Moves one device over the graph, and adds to the graph what it meets on the way."""

from collections.abc import Callable

from pinchpoint.explore.actions import BlindTouch, ColdStart, Move, Series, Touch, is_hard, is_leap
from pinchpoint.explore.agenda import Node
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.graph import BACK, RESTART_STEPS, Graph, Way
from pinchpoint.explore.history import Checkpoint, Purpose, Steps
from pinchpoint.explore.states import State, is_same_screen

_MAX_DETOURS = 2
# A finding is replayed from the last start, so that must not lie too far back.
_LONG_LIFE_STEPS = 600

Goal = Callable[[Node], bool]


class Traveller:
    def __init__(self, driver: Driver, graph: Graph, on_found: Callable[[Node], None]) -> None:
        self._driver = driver
        self._graph = graph
        self._on_found = on_found
        self.floor: Node | None = None
        """The state at the bottom of the app's stack of screens."""
        self._home: Node | None = None
        self._known_steps = 0

    @property
    def here(self) -> Node | None:
        state = self._driver.state
        return self._graph.agenda.nodes.get(state.key) if state else None

    @property
    def must_restart(self) -> bool:
        """Before it goes anywhere else. Nothing but a restart may leave an avoided activity."""
        history, state = self._driver.history, self._driver.state
        is_old = len(history) - history.kept > _LONG_LIFE_STEPS
        is_trapped = state is not None and self._driver.offers.avoidance.avoids(state)
        return is_old or is_trapped or not self._driver.is_alive

    async def restart(self, origin: Checkpoint | None) -> None:
        await self._driver.restart(origin)
        self.note_start()

    def note_start(self) -> None:
        if (state := self._driver.state) is not None:
            node = self.here
            if node is None or self._driver.origin not in self._graph.roots:
                self._graph.add_root(self._driver.origin, node or self._graph.agenda.begin(state))
            if node is None and self.here is not None:
                self._on_found(self.here)
        self.floor, self._home = self.here, None
        self._known_steps = len(self._driver.history)

    def note(self, before: State | None, move: Move, found: Node | None) -> None:
        """After any move. `found` is the node that the agenda has made for where it led."""
        graph = self._graph
        graph.link(before, move, self._driver.state)
        if found is not None:
            parent = graph.agenda.nodes.get(before.key) if before else None
            graph.adopt(found, parent, move, self._driver.origin)
            self._on_found(found)
        if is_leap(move) or isinstance(move, ColdStart):
            self.floor = self.here
        if move == graph.home:
            self._home = self.here
        self._known_steps = len(self._driver.history)

    async def go(self, move: Move, purpose: Purpose = "replay") -> Steps:
        """A move that is only meant to get somewhere."""
        before = self._driver.state
        steps = await self._driver.act(move, "back" if move == BACK else purpose)
        if not steps:
            self._graph.link(before, move, None)
            return steps
        after = self._driver.state
        found = self._graph.agenda.meet(steps[0].before, move, after) if after else None
        self.note(before, move, found)
        return steps

    def has_new_first_screen(self, root: Node) -> bool:
        """Says once that the way home has led to another screen than the app started with."""
        home, self._home = self._home, None
        return home is not None and not is_same_screen(home.state, root.state)

    async def find_itself(self) -> None:
        """After steps that the graph was not told of, which may have led to an unknown state."""
        state, steps = self._driver.state, self._driver.history[self._known_steps :]
        if state is not None and self.here is None and steps:
            actions = (each.performed.action for each in steps)
            series = Series(tuple(each for each in actions if not isinstance(each, BlindTouch)))
            self.note(
                steps[0].before, series, self._graph.agenda.meet(steps[0].before, series, state)
            )

    async def retrace(self, way: Way) -> None:
        """Takes those of its moves that can be taken. With data, an introduction is gone."""
        for move in way.moves:
            if (isinstance(move, Touch) and not is_hard(move)) or is_leap(move):
                await self.go(move)

    async def walk(self, is_goal: Goal, most_steps: int) -> bool:
        """By the shortest way that the graph knows, and by another if that leads astray."""
        for _ in range(1 + _MAX_DETOURS):
            if not self._driver.is_alive:
                return False
            state = self._driver.state
            route = self._graph.route(state.key if state else None, is_goal, self.floor)
            if route is None or len(route) > most_steps:
                return False
            for move, expected in route:
                await self.go(move)
                if (here := self.here) is None or here.state.key != expected:
                    break
            if (here := self.here) is not None and is_goal(here):
                return True
        return False

    async def start_over(self, target: Node, is_goal: Goal) -> bool:
        """With the data that the state was found with."""
        way = self._graph.ways_in[target]
        if not (self._driver.just_started and self._driver.origin is way.origin and self.here):
            await self.restart(way.origin)
        if len(way.moves) > RESTART_STEPS and await self.walk(is_goal, len(way.moves) // 2):
            return True
        # The way by which it was found needs no guess about Back, and sets up what it set up then.
        if not self._driver.just_started:
            await self.restart(way.origin)
        for move in way.moves:
            if not await self.go(move):
                return False
        # Labels can differ from one launch to the next. The same layout is near enough.
        state = self._driver.state
        return state is not None and state.structure == target.state.structure
