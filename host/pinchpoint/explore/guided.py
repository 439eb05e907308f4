"""The guided strategy: by the shortest known way to the untried move that promises most.

Any number of devices walk at once. They share one graph, and all that has been learnt.
"""

from collections.abc import Callable, Sequence

import trio

from pinchpoint.analysis.effects import Effects
from pinchpoint.devices import Ability
from pinchpoint.explore.actions import Move, Series, Start, Touch, is_hard
from pinchpoint.explore.agenda import Node
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.entries import Entries
from pinchpoint.explore.graph import RESTART_STEPS
from pinchpoint.explore.history import Steps
from pinchpoint.explore.labels import leads_on, sense_of
from pinchpoint.explore.navigator import Navigator
from pinchpoint.explore.progress import Progress
from pinchpoint.explore.promise import NEW_ACTIVITY, NEW_PAGE, NEW_VARIATION, reward_for
from pinchpoint.explore.shared import Shared
from pinchpoint.explore.strolls import MOVES_PER_STROLL, Stroller
from pinchpoint.explore.targets import MAX_MISSES, per_step
from pinchpoint.explore.traveller import Goal, Traveller
from pinchpoint.explore.upsets import Upsets

_MAX_REPEATS = 3
# On a large app there is always a new button to press, so faults get their share of the turns.
_TURNS_PER_HARD_MOVE, _SLACK_TURNS_PER_HARD_MOVE = 12, 3


class Campaign:
    def __init__(
        self,
        intents: Sequence[Start] = (),
        *,
        may_leap: bool = True,
        effects_of: Callable[[str], Effects] = lambda _: Effects(),
    ) -> None:
        """`intents` are the other ways into the app. `may_leap`: the run's start is one too."""
        self._intents = intents
        self._may_leap = may_leap
        self._effects_of = effects_of
        self._shared: Shared | None = None

    async def walk(self, driver: Driver) -> None:
        """Call it once for each device. It returns when none has anything left to try."""
        await driver.restart()
        if driver.state is not None:
            abilities = (await driver.device.describe()).abilities
            if self._shared is None:
                can_leap = self._may_leap and Ability.INTENTS in abilities
                entries = Entries(self._intents, abilities, driver.offers.directions)
                upsets = Upsets(driver.offers, abilities, driver.start)
                self._shared = Shared(driver, entries, upsets, self._effects_of, can_leap=can_leap)
            await _Walker(driver, self._shared, Ability.CHECKPOINTS in abilities).run()


class _Walker:
    def __init__(self, driver: Driver, shared: Shared, can_save: bool) -> None:
        self._driver = driver
        self._shared = shared
        self._traveller = Traveller(driver, shared.graph, shared.on_found)
        self._navigator = Navigator(driver)
        self._progress = Progress(driver, self._traveller, shared, can_save=can_save)
        self._stroller = Stroller(driver, self._traveller, shared)
        self._read = driver.history, len(driver.history)
        """A history, and how many of its steps have been learnt from."""
        self._turns = 0
        self._is_fair = True
        """Whether the last move was one that a person would make to get on."""

    async def run(self) -> None:
        shared = self._shared
        self._traveller.note_start()
        shared.activities.update(each.state.screen.activity for each in shared.graph.ways_in)
        if (root := self._traveller.here) is not None:
            for each in shared.upsets.at_start(self._driver.history.launch, root.state):
                shared.offer(root, each)
        while True:
            shared.heading[self] = None
            has_worked = True
            try:
                has_worked = await self._work()
            finally:
                del shared.heading[self]
                if has_worked or not shared.heading:
                    shared.news.set()
                    shared.news = trio.Event()
            if not has_worked and shared.heading:
                await shared.news.wait()
            elif not has_worked and not shared.find_more(self._traveller.here):
                return

    async def _work(self) -> bool:
        """Takes the best move, or fails to get to it. Returns False if there is none."""
        if await self._driver.between_moves():
            self._traveller.find_itself()
        shared, traveller = self._shared, self._traveller
        self._learn(strolled=False)
        if shared.is_thorough and shared.pace.owes(MOVES_PER_STROLL) and await self._stroll():
            return True
        self._turns += 1
        gap = _SLACK_TURNS_PER_HARD_MOVE if shared.pace.is_slack else _TURNS_PER_HARD_MOVE
        if self._turns >= gap and await self._try_hard_move():
            return True
        taken = set(filter(None, shared.heading.values()))
        worth, target = shared.targets.pick(
            traveller.near(), taken, may_restart=traveller.may_restart
        )
        open_now = shared.entries.open_from(self._driver.state)
        entries = [(shared.promise.worth(None, each), each) for each in open_now]
        entry_worth, entry = max(entries, key=lambda each: each[0], default=(0.0, None))
        if entry is not None and per_step(entry_worth, 1) > worth:
            await self._enter(entry)
        elif target is not None:
            shared.heading[self] = target
            await self._work_in(target)
        else:
            return False
        await self._progress.keep(was_fair=self._is_fair)
        return True

    async def _stroll(self) -> bool:
        await self._stroller.stroll()
        return self._learn(strolled=True)

    def _learn(self, *, strolled: bool) -> bool:
        """From the steps since the last call. Returns whether there were any."""
        history, (read, count) = self._driver.history, self._read
        first = count if history is read else history.kept
        self._read = history, len(history)
        self._shared.habits.learn(history, first)
        for number in range(first, len(history)):
            self._shared.switches.learn(history[number])
            action = history[number].performed.action
            was_hard = isinstance(action, Touch) and action.gesture.is_hard
            gained = history.gains.get(number, 0)
            self._shared.pace.note_step(gained, strolled=strolled, was_hard=was_hard)
        return first < len(history)

    async def _try_hard_move(self) -> bool:
        """The best of those that wait where the walker is. Returns False if there is none."""
        here, shared = self._traveller.here, self._shared
        if here is None:
            return False
        # Data makes ever new states of one screen, and the walker may never be in that one again.
        alike = (each for each in here.page.nodes if each.state.structure == here.state.structure)
        nodes = dict.fromkeys([here, *alike]) if shared.pace.is_slack else [here]
        waiting = [(node, at, move) for node in nodes for at, (move, _) in enumerate(node.pending)]
        hard = shared.turns.next_among([each[2] for each in waiting], is_slack=shared.pace.is_slack)
        if not hard:
            return False
        self._turns = 0
        node, at, _ = max(
            (waiting[n] for n in hard), key=lambda e: shared.promise.worth(e[0], e[2])
        )
        await self._try(node, node.take(at))
        return True

    async def _enter(self, entry: Move) -> None:
        shared, traveller = self._shared, self._traveller
        shared.entries.take(entry)
        if traveller.must_restart:
            await traveller.restart(shared.latest)
        known = len(shared.agenda.nodes)
        steps = await traveller.go(entry, "explore")
        found = traveller.here if len(shared.agenda.nodes) > known else None
        shared.promise.pay(None, entry, self._reward(steps, found), led_on=False)
        if steps.gained:
            shared.entries.note_answer(entry)

    async def _work_in(self, node: Node) -> None:
        move = self._shared.promise.best_in(node).move
        if not await self._travel(node, _suiting(node, move)):
            return
        if self._navigator.needs_fresh_start(move, node.state):
            await self._traveller.start_over(node, lambda each: each is node)
        # Another walker may have been here meanwhile.
        if move in (pending := [each for each, _ in node.pending]):
            await self._try(node, node.take(pending.index(move)))

    async def _travel(self, target: Node, is_goal: Goal) -> bool:
        """Walks that fail put the target off. It is given up only if a restart fails too."""
        shared, traveller, misses = self._shared, self._traveller, self._shared.targets.misses
        if traveller.here is not None and is_goal(traveller.here):
            return True
        if misses[target] < MAX_MISSES:
            if traveller.must_restart:
                await traveller.restart(shared.latest)
            most_steps = RESTART_STEPS + shared.graph.ways_in[target].cost
            arrived = await traveller.walk(is_goal, most_steps)
            misses[target] = 0 if arrived else MAX_MISSES if arrived is None else misses[target] + 1
            return bool(arrived)
        if await traveller.start_over(target, is_goal):
            misses[target] = 0
            return True
        target.pending.clear()
        return False

    async def _try(self, node: Node, move: Move) -> None:
        shared, here = self._shared, self._traveller.here
        before, self._is_fair = self._driver.state, not is_hard(move)
        if before is None or not (steps := await self._driver.act(move, "explore")):
            return
        after, gained, here = self._driver.state, steps.gained > 0, here or node
        here.last_row = node.last_row
        found = shared.agenda.record(here, before, move, after, had_effect=gained)
        self._traveller.note(before, move, found)
        shared.promise.pay(node, move, self._reward(steps, found), led_on=found is not None)
        shared.targets.add(here)
        for state, upset in shared.upsets.after(move, steps, self._driver.history):
            shared.offer(shared.agenda.nodes.get(state.key, here), upset)
        if not self._is_fair and self._driver.history.lacks_permissions:
            await self._traveller.restart(shared.latest)  # Or what needs them would stay shut.
            return
        if after is None or self._driver.offers.avoidance.avoids(after):
            return
        follow_ups = list(shared.hurdles.after(move, steps, after)) if self._is_fair else []
        for state, follow_up in follow_ups:
            shared.offer(shared.agenda.nodes.get(state.key, here), follow_up)
        if type(move) is Series and gained and not follow_ups:
            shared.note_acceptance(here, move)
        if self._is_fair:
            shared.note_selection(self._driver.history)
        if gained and self._is_fair and (kept := shared.sequences.keep(self._driver.history)):
            shared.mutate(kept)
        if gained and after.key == before.key and isinstance(move, Touch):
            shared.repeats[before.key, move] += 1
            if shared.repeats[before.key, move] <= _MAX_REPEATS:
                shared.offer(here, move)

    def _reward(self, steps: Steps, found: Node | None) -> float:
        reward = reward_for(steps.gained)
        if steps.gained:
            self._shared.note_gain()
        if found is not None:
            reward += NEW_VARIATION if found.variations_deep else NEW_PAGE
            if found.state.screen.activity not in self._shared.activities:
                self._shared.activities.add(found.state.screen.activity)
                reward += NEW_ACTIVITY
        return reward


def _suiting(node: Node, move: Move) -> Goal:
    """A touch that its screen has never had can be made in any state that shows its view."""
    has_form = any(each.is_field for each in node.state.lasting)
    if not isinstance(move, Touch) or move in node.page.tried or (has_form and leads_on(move.view)):
        return lambda each: each is node
    views, activity = {move.view, move.other or move.view}, node.state.screen.activity
    # Elsewhere only a label of its own says that it is the same button.
    is_unique = bool(move.view.label) and sense_of(move.view) == "other"

    def suits(each: Node) -> bool:
        is_akin = each.page.is_akin(node.page) or each.state.structure == node.state.structure
        same_place = is_akin or (is_unique and each.state.screen.activity == activity)
        return same_place and views <= each.views

    return lambda each: each is node or suits(each)
