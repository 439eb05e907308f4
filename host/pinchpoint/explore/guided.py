"""The guided strategy: by the shortest known way to the untried move that promises most.

Any number of devices walk at once. They share one graph, and all that has been learnt.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

import trio

from pinchpoint.analysis.effects import Effects
from pinchpoint.devices import Ability
from pinchpoint.explore.actions import Move, Start, Touch, is_hard
from pinchpoint.explore.agenda import Agenda, Node
from pinchpoint.explore.awkward import AwkwardText
from pinchpoint.explore.content import Recipe, Recipes
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.entries import Entries, leap_to
from pinchpoint.explore.graph import RESTART_STEPS, Graph
from pinchpoint.explore.history import Checkpoint, Steps
from pinchpoint.explore.hurdles import Hurdles
from pinchpoint.explore.labels import leads_on, sense_of
from pinchpoint.explore.navigator import Navigator
from pinchpoint.explore.promise import NEW_ACTIVITY, NEW_PAGE, NEW_VARIATION, Promise, reward_for
from pinchpoint.explore.sequences import Kept, Sequences
from pinchpoint.explore.targets import MAX_MISSES, Targets, per_step
from pinchpoint.explore.traveller import Goal, Traveller
from pinchpoint.explore.turns import Turns
from pinchpoint.explore.upsets import Upsets

_MAX_REPEATS = 3
_MAX_CHECKPOINTS = 12
# A checkpoint's steps are part of every finding that needs its data.
_MAX_STEPS_IN_A_CHECKPOINT = 150

# The run ends after so many mutants without a gain, for each sequence that has paid and in all.
_MUTANTS_PER_SEQUENCE, _MAX_IDLE_MUTANTS = 8, 200
_JUMP_CHANCE = 0.1
# On a large app there is always a new button to press, so faults get their share of the turns.
_TURNS_PER_HARD_MOVE = 12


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
        self._shared: _Shared | None = None

    async def walk(self, driver: Driver) -> None:
        """Call it once for each device. It returns when none has anything left to try."""
        await driver.restart()
        if driver.state is not None:
            abilities = (await driver.device.describe()).abilities
            if self._shared is None:
                can_leap = self._may_leap and Ability.INTENTS in abilities
                entries = Entries(self._intents, abilities, driver.offers.directions)
                upsets = Upsets(driver.offers, abilities)
                self._shared = _Shared(driver, entries, upsets, self._effects_of, can_leap=can_leap)
            await _Walker(driver, self._shared, Ability.CHECKPOINTS in abilities).run()


class _Shared:
    def __init__(
        self,
        first: Driver,
        entries: Entries,
        upsets: Upsets,
        effects_of: Callable[[str], Effects],
        *,
        can_leap: bool,
    ) -> None:
        self.agenda = Agenda(first.offers, recalls_pages=True)
        self.graph = Graph(self.agenda, leap_to(first.start) if can_leap else None)
        self.promise = Promise(first.offers.relevance.is_own)
        self.targets = Targets(self.graph, self.promise)
        self.entries = entries
        self.upsets = upsets
        self.turns = Turns()
        self.hurdles = Hurdles(first.offers)
        self.recipes = Recipes()
        self.latest: Checkpoint | None = None
        self.checkpoints = 0
        self.activities: set[str] = set()
        self.sequences = Sequences(self.agenda, first.seed, effects_of)
        self._awkward = AwkwardText(first.offers)
        self._is_thorough = first.offers.relevance.wants_hard_variants
        self.repeats = Counter[tuple[str, Move]]()
        self.heading: dict[_Walker, Node | None] = {}
        """The walkers that are at work, and so may yet find more for the others."""
        self.progress = trio.Event()
        self._random = Random(first.seed)
        self._has_offered_the_rest = False
        self._idle_mutants = 0

    def on_found(self, node: Node) -> None:
        offered = {move for move, _ in node.pending}
        moves = [*self.hurdles.on_sight(node.state)]
        moves += self._awkward.on_sight(node.state) if self._is_thorough else ()
        moves += self.upsets.on_sight(node.state)
        node.pending.extend((each, None) for each in moves if each not in offered)
        self.targets.add(node)

    def offer(self, node: Node, move: Move) -> None:
        node.pending.append((move, None))
        self.targets.add(node)

    def note_gain(self) -> None:
        self._idle_mutants = 0

    def mutate(self, kept: Kept) -> None:
        if self._is_thorough:
            for each in self.sequences.at_once(kept):
                self.offer(kept.begins_in, each)
            self.offer(*self.sequences.mutant(kept.begins_in))

    def find_more(self, here: Node | None) -> bool:
        """Once all that was offered has been tried. Returns False if the run is over."""
        if not self._has_offered_the_rest:
            # These are the actions that a state was spared because its variations had tried them.
            self._has_offered_the_rest = True
            self.agenda.offer_the_rest()
            self.targets.add_all()
            return True
        if self._idle_mutants >= min(
            _MUTANTS_PER_SEQUENCE * len(self.sequences), _MAX_IDLE_MUTANTS
        ):
            return False
        self._idle_mutants += 1
        stays = self._random.random() > _JUMP_CHANCE
        self.offer(*self.sequences.mutant(here if stays else None))
        return True


class _Walker:
    def __init__(self, driver: Driver, shared: _Shared, can_save: bool) -> None:
        self._driver = driver
        self._shared = shared
        self._can_save = can_save
        self._traveller = Traveller(driver, shared.graph, shared.on_found)
        self._navigator = Navigator(driver)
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
                    shared.progress.set()
                    shared.progress = trio.Event()
            if not has_worked and shared.heading:
                await shared.progress.wait()
            elif not has_worked and not shared.find_more(self._traveller.here):
                return

    async def _work(self) -> bool:
        """Takes the best move, or fails to get to it. Returns False if there is none."""
        shared, traveller, state = self._shared, self._traveller, self._driver.state
        self._turns += 1
        if self._turns >= _TURNS_PER_HARD_MOVE and await self._try_hard_move():
            return True
        taken = set(filter(None, shared.heading.values()))
        worth, target = shared.targets.pick(
            traveller.near(), taken, may_restart=traveller.may_restart
        )
        entries = [(shared.promise.worth(None, e), e) for e in shared.entries.open_from(state)]
        entry_worth, entry = max(entries, key=lambda each: each[0], default=(0.0, None))
        if entry is not None and per_step(entry_worth, 1) > worth:
            await self._enter(entry)
        elif target is not None:
            shared.heading[self] = target
            await self._work_in(target)
        else:
            return False
        await self._keep_progress()
        return True

    async def _try_hard_move(self) -> bool:
        """The best of those that wait where the walker is. Returns False if there is none."""
        here = self._traveller.here
        hard = self._shared.turns.next_among([move for move, _ in here.pending]) if here else []
        if here is None or not hard:
            return False
        self._turns = 0
        best = max(hard, key=lambda n: self._shared.promise.worth(here, here.pending[n][0]))
        await self._try(here, here.take(best))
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
        if (
            index := next((n for n, e in enumerate(node.pending) if e[0] == move), None)
        ) is not None:
            await self._try(node, node.take(index))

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
        if not self._is_fair and self._driver.history.refuses_permissions:
            await self._traveller.restart(shared.latest)  # Or what needs them would stay shut.
            return
        if after is None or self._driver.offers.avoidance.avoids(after):
            return
        for state, follow_up in shared.hurdles.after(move, steps, after) if self._is_fair else ():
            shared.offer(shared.agenda.nodes.get(state.key, here), follow_up)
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

    async def _keep_progress(self) -> None:
        shared, traveller = self._shared, self._traveller
        root = shared.graph.roots.get(self._driver.origin)
        is_first = shared.latest is None and not self._is_far_from_start()
        if self._is_fair and (recipe := shared.recipes.noticed_in(self._driver.history)):
            await self._make_content(recipe)
        elif root and traveller.has_new_first_screen(root) and is_first and self._may_save():
            # An introduction is behind us, and no restart should lead through it again.
            await self._save()

    async def _make_content(self, recipe: Recipe) -> None:
        shared, traveller, driver = self._shared, self._traveller, self._driver
        node = shared.agenda.nodes.get(recipe.begins_in.key)
        if node is None or not await shared.recipes.repeat(recipe, driver, once=True):
            traveller.find_itself()
            return
        if self._may_save() and self._is_far_from_start():
            await traveller.start_over(node, lambda each: each is node)
        await shared.recipes.repeat(recipe, driver)
        shared.agenda.forget_places()
        if self._may_save() and await self._save():
            await traveller.retrace(shared.graph.ways_in[node])
        else:
            traveller.find_itself()

    def _may_save(self) -> bool:
        history = self._driver.history
        is_usual_start = history.start == self._driver.start and not history.refuses_permissions
        return self._can_save and is_usual_start and self._shared.checkpoints < _MAX_CHECKPOINTS

    def _is_far_from_start(self) -> bool:
        history = self._driver.history
        return history.hurried_start or len(history) - history.kept > _MAX_STEPS_IN_A_CHECKPOINT

    async def _save(self) -> bool:
        self._shared.checkpoints += 1
        if saved := await self._driver.save(self._shared.checkpoints):
            self._shared.latest = saved
            self._traveller.note_start()
        return saved is not None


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
