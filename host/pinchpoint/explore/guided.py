"""The guided strategy: by the shortest known way to the untried action that promises most.

An action's promise is what others like it have paid, in new code, handlers and states. It fades
on a screen that has stopped paying, and is shared out over the steps that it takes to get there.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random

from pinchpoint.explore.actions import Move, Press, Touch, TurnAndBack, is_hard
from pinchpoint.explore.agenda import Agenda, Node
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.graph import Graph
from pinchpoint.explore.navigator import RESTART_STEPS, Navigator
from pinchpoint.gestures.kinds import Kind

_STEP_COST = 0.5
_FADE_PER_IDLE_STEP = 0.08
# Hard gestures and disturbances find crashes, but seldom new code.
_HARD_PRIOR = 0.3
_MAX_REPEATS = 3
_MAX_DETOURS = 3

# Mixing ends after so many touches without a gain, for each touch that has paid and in all.
_MIXES_PER_TOUCH, _MAX_IDLE_MIXES = 12, 400
_JUMP_CHANCE = 0.05

_NEW_ACTIVITY, _NEW_CODE, _NEW_STATE = 2.0, 1.0, 0.4


@dataclass(eq=False)
class _Odds:
    """A running average that starts from one pretended try."""

    paid: float
    tries: int = 1

    @property
    def mean(self) -> float:
        return self.paid / self.tries


class _Guide:
    def __init__(self, driver: Driver, graph: Graph) -> None:
        self._driver = driver
        self._navigator = Navigator(driver)
        self._graph = graph
        self._agenda = graph.agenda
        self._odds: dict[object, _Odds] = {}
        self._odds_in: dict[Node, tuple[int, set[_Odds]]] = {}
        self._idle_steps = Counter[int]()
        self._repeats = Counter[tuple[str, Move]]()
        self._activities = {each.state.screen.activity for each in graph.ways_in}
        self._paid: dict[Node, list[Move]] = defaultdict(list)
        self._gains = 0

    async def run(self) -> None:
        await self._spend_agenda()
        # Next come the actions that a state was spared because its variations had tried them.
        self._agenda.offer_the_rest()
        await self._spend_agenda()
        await self._mix()

    async def _mix(self) -> None:
        """Repeats the touches that paid in random orders, for state that no screen shows.

        A tool that was picked changes what a stroke does, and a stroke gives Undo its work.
        """
        random, idle = Random(self._driver.seed), 0
        while idle < min(_MIXES_PER_TOUCH * sum(map(len, self._paid.values())), _MAX_IDLE_MIXES):
            node = self._driver.state and self._agenda.nodes.get(self._driver.state.key)
            if node not in self._paid or random.random() < _JUMP_CHANCE:
                node = random.choice(list(self._paid))
            node.pending.append((random.choice(self._paid[node]), None))
            self._odds_in.pop(node, None)
            gains = self._gains
            await self._spend_agenda()
            idle = 0 if self._gains > gains else idle + 1

    async def _spend_agenda(self) -> None:
        while (target := self._most_promising()) is not None:
            if await self._navigator.travel(self._graph, target):
                await self._try_best(target)
            else:
                target.pending.clear()

    async def _try_best(self, node: Node) -> None:
        if not node.has_work():
            return
        means = [self._odds_of(node, move).mean for move, _ in node.pending]
        move = node.take(means.index(max(means)))
        self._odds_in.pop(node, None)
        if self._navigator.needs_fresh_start(move, node.state):
            await self._driver.restart()
            await self._navigator.travel(self._graph, node)
        if (before := self._driver.state) is None:
            return
        if not (steps := await self._driver.act(move, "explore")):
            return
        after, gained = self._driver.state, steps.gained
        found = self._agenda.record(node, before, move, after, had_effect=gained)
        self._graph.link(before, move, after)
        reward = _NEW_CODE * gained + _NEW_STATE * (found is not None)
        if found is not None:
            self._graph.adopt(found, node, move)
            if found.state.screen.activity not in self._activities:
                self._activities.add(found.state.screen.activity)
                reward += _NEW_ACTIVITY
        odds = self._odds_of(node, move)
        odds.paid += reward
        odds.tries += 1
        self._idle_steps[id(node.page)] = 0 if gained else self._idle_steps[id(node.page)] + 1
        self._gains += gained
        is_ordinary = isinstance(move, Touch) and not is_hard(move)
        if gained and after and is_ordinary and move not in self._paid[node]:
            self._paid[node].append(move)
        if gained and after and after.key == before.key:
            self._repeats[before.key, move] += 1
            if self._repeats[before.key, move] <= _MAX_REPEATS:
                node.offer([(move, None)])

    def _most_promising(self) -> Node | None:
        routes = self._graph.routes_from(self._driver.state)
        best, best_worth = None, 0.0
        for node, way_in in self._graph.ways_in.items():
            if node.pending and node.has_work():
                route = routes.get(node.state.key)
                steps = RESTART_STEPS + len(way_in) if route is None else route[0]
                odds = max(each.mean for each in self._distinct_odds(node))
                fade = 1 + _FADE_PER_IDLE_STEP * self._idle_steps[id(node.page)]
                if (worth := odds / fade / (1 + _STEP_COST * steps)) > best_worth:
                    best, best_worth = node, worth
        return best

    def _odds_of(self, node: Node, move: Move) -> _Odds:
        prior = _HARD_PRIOR if is_hard(move) or move in (Press("leave"), TurnAndBack()) else 1.0
        return self._odds.setdefault(_likeness(node, move), _Odds(prior))

    def _distinct_odds(self, node: Node) -> set[_Odds]:
        """Kept for as long as the node's offers stay as they are."""
        if self._odds_in.get(node, (0,))[0] != len(node.pending):
            odds = {self._odds_of(node, move) for move, _ in node.pending}
            self._odds_in[node] = (len(node.pending), odds)
        return self._odds_in[node][1]


async def explore_guided(driver: Driver) -> None:
    await driver.restart()
    if driver.state is not None:
        agenda = Agenda(driver.offers)
        await _Guide(driver, Graph(agenda, agenda.begin(driver.state))).run()


def _likeness(node: Node, move: Move) -> object:
    """Taps are alike on one kind of view of one screen. Other gestures are alike on any screen."""
    if not isinstance(move, Touch):
        return move if isinstance(move, Press) else type(move)
    view, kind = move.view, move.gesture.kind
    if move.gesture.is_hard:
        return view.class_name, view.resource_id, kind
    where = id(node.page) if kind in (Kind.CLICK, Kind.SCROLL) else None
    return view.class_name, view.resource_id, kind, where
