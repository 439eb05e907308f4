"""Moves one device over the graph, and adds to the graph what it meets on the way."""

from collections.abc import Callable, Iterator
from itertools import islice

from pinchpoint.explore.actions import BlindTouch, ColdStart, Move, Series, Touch, is_hard, is_leap
from pinchpoint.explore.agenda import Node
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.graph import BACK, Exits, Graph, Way
from pinchpoint.explore.history import Checkpoint, Purpose, Steps
from pinchpoint.explore.states import State, is_same_screen

_SPARE_STEPS = 4
_NEAR_VARIATIONS = 6
# A finding is replayed from the last start, so that must not lie too far back.
_LONG_LIFE_STEPS = 1000
# A new process loads and compiles all of the app again, and is slow for a while.
_SHORT_LIFE_STEPS = 250

Goal = Callable[[Node], bool]


class Traveller:
    def __init__(self, driver: Driver, graph: Graph, on_found: Callable[[Node], None]) -> None:
        self._driver = driver
        self._graph = graph
        self._on_found = on_found
        self._beneath: list[Node] = []
        """The screens to which Back should return, the nearest last."""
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
        is_out = state is None and (
            history.is_sideways or not (self._driver.is_alive and self._graph.home)
        )
        return is_old or is_trapped or is_out

    @property
    def may_restart(self) -> bool:
        """Whether a restart now would waste little."""
        history = self._driver.history
        return self.must_restart or len(history) - history.kept > _SHORT_LIFE_STEPS

    @property
    def can_go_back(self) -> bool:
        """Whether Back should stay in the app."""
        state = self._driver.state
        is_covered = state is not None and state.on_top[0].window.kind != "activity"
        return is_covered or BACK in self._exits()

    def near(self) -> Iterator[tuple[int, Node]]:
        """The states around it. What is left in a variation of this one can mostly be done here."""
        if (here := self.here) is not None:
            yield 0, here
            variations = (each for each in reversed(here.page.nodes) if each.pending)
            yield from ((1, each) for each in islice(variations, _NEAR_VARIATIONS))
        yield from self._graph.near(self._exits())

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
            self._graph.link(None, self._graph.home or BACK, state)
        self._beneath, self._home = [], None
        self._known_steps = len(self._driver.history)

    def note(self, before: State | None, move: Move, found: Node | None) -> None:
        """After any move. `found` is the node that the agenda has made for where it led."""
        graph = self._graph
        graph.link(before, move, self._driver.state)
        left = graph.agenda.nodes.get(before.key) if before else None
        if found is not None:
            graph.adopt(found, left, move, self._driver.origin)
            self._on_found(found)
        if move == BACK and before and self._driver.state is None and self._driver.is_alive:
            graph.floors.add(before.structure)
        self._follow_stack(left, move)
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

    async def walk(self, is_goal: Goal, most_steps: int) -> bool | None:
        """By the shortest way that the graph knows, and on from wherever that leads astray.

        Returns None if it knows no way.
        """
        route = self._graph.route(self._exits(), is_goal)
        if not self._is_at(is_goal) and (route is None or len(route) > most_steps):
            return None
        for _ in range(len(route or ()) + _SPARE_STEPS):
            if not route or self._is_at(is_goal) or not self._driver.is_alive:
                break
            move, expected = route.pop(0)
            await self.go(move)
            if (here := self.here) is None or here.state.key != expected:
                route = self._graph.route(self._exits(), is_goal)
        return self._is_at(is_goal)

    async def start_over(self, target: Node, is_goal: Goal) -> bool:
        """With the data that the state was found with."""
        way = self._graph.ways_in[target]
        if not (self._driver.just_started and self._driver.origin is way.origin and self.here):
            await self.restart(way.origin)
        if await self.walk(is_goal, len(way.moves) - 1):
            return True
        # The way by which it was found needs no guess about Back, and sets up what it set up then.
        if not self._driver.just_started:
            await self.restart(way.origin)
        for move in way.moves:
            if not await self.go(move):
                return False
        # Labels can differ from one launch to the next. The same layout is near enough.
        state = self._driver.state
        return self._is_at(is_goal) or bool(state and state.structure == target.state.structure)

    async def retrace(self, way: Way) -> None:
        """Takes those of its moves that can be taken. With data, an introduction is gone."""
        for move in way.moves:
            if isinstance(move, Touch) and not is_hard(move):
                await self.go(move)

    def has_new_first_screen(self, root: Node) -> bool:
        """Says once that the way home has led to another screen than the app started with."""
        home, self._home = self._home, None
        return home is not None and not is_same_screen(home.state, root.state)

    def find_itself(self) -> None:
        """After steps that the graph was not told of, which may have led to an unknown state."""
        state, steps = self._driver.state, self._driver.history[self._known_steps :]
        if state is not None and self.here is None and steps:
            actions = (each.performed.action for each in steps)
            series = Series(tuple(each for each in actions if not isinstance(each, BlindTouch)))
            found = self._graph.agenda.meet(steps[0].before, series, state)
            self.note(steps[0].before, series, found)

    def _is_at(self, is_goal: Goal) -> bool:
        here = self.here
        return here is not None and is_goal(here)

    def _exits(self) -> Exits:
        if (state := self._driver.state) is None:
            return {}
        exits = self._graph.exits_of(state)
        if self._beneath and state.structure not in self._graph.floors:
            exits[BACK] = self._beneath[-1].state.key
        elif state.lasting[-1].window.kind == "activity":
            exits.pop(BACK, None)
        return exits

    def _follow_stack(self, left: Node | None, move: Move) -> None:
        here = self.here
        if here is None or left is None or is_leap(move) or isinstance(move, ColdStart):
            self._beneath = []
            return
        earlier = [n for n, each in enumerate(self._beneath) if each.page.is_akin(here.page)]
        if earlier:
            del self._beneath[earlier[-1] :]
        elif move == BACK:
            del self._beneath[-1:]
        elif not here.page.is_akin(left.page) and left.state.lasting[-1].window.kind == "activity":
            self._beneath.append(left)
