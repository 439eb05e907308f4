"""All that the walkers of one guided run know, and what they have left to do."""

from collections import Counter
from collections.abc import Callable
from random import Random

import trio

from pinchpoint.analysis.effects import Effects
from pinchpoint.explore.actions import Move, Ordeal, Series, Upset
from pinchpoint.explore.agenda import Agenda, Node
from pinchpoint.explore.awkward import AwkwardText
from pinchpoint.explore.content import Recipes
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.entries import Entries, leap_to
from pinchpoint.explore.graph import Graph
from pinchpoint.explore.habits import Habits
from pinchpoint.explore.history import Checkpoint, History
from pinchpoint.explore.hurdles import Hurdles
from pinchpoint.explore.pace import Pace
from pinchpoint.explore.promise import Promise
from pinchpoint.explore.selections import Selections
from pinchpoint.explore.sequences import Kept, Sequences
from pinchpoint.explore.switches import Switches
from pinchpoint.explore.targets import Targets
from pinchpoint.explore.turns import Turns
from pinchpoint.explore.upsets import Upsets

# The run ends after so many mutants without a gain, for each sequence that has paid and in all.
_MUTANTS_PER_SEQUENCE, _MAX_IDLE_MUTANTS = 8, 200
_JUMP_CHANCE = 0.1


class Shared:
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
        self.pace = Pace()
        self.habits = Habits()
        self.switches = Switches()
        self.hurdles = Hurdles(first.offers)
        self.recipes = Recipes()
        self.latest: Checkpoint | None = None
        self.checkpoints = 0
        self.activities: set[str] = set()
        self.sequences = Sequences(self.agenda, first.seed, effects_of)
        self._awkward = AwkwardText(first.offers)
        self._selections = Selections(first.offers)
        self.is_thorough = first.offers.relevance.wants_hard_variants
        self.repeats = Counter[tuple[str, Move]]()
        self.heading: dict[object, Node | None] = {}
        """The walkers that are at work, and so may yet find more for the others."""
        self.news = trio.Event()
        self.random = Random(first.seed)
        self._has_offered_the_rest = False
        self._idle_mutants = 0

    def on_found(self, node: Node) -> None:
        offered = {move for move, _ in node.pending}
        moves = [*self.hurdles.on_sight(node.state)]
        for source in (self._awkward, self._selections) if self.is_thorough else ():
            moves += source.on_sight(node.state)
        moves += self.upsets.on_sight(node.state)
        node.pending.extend((each, None) for each in moves if each not in offered)
        self.targets.add(node)

    def offer(self, node: Node, move: Move) -> None:
        node.pending.append((move, None))
        self.targets.add(node)

    def note_acceptance(self, node: Node, attempt: Series) -> None:
        for each in self._awkward.on_acceptance(node.state, attempt):
            self._offer_first(node, each)

    def note_selection(self, history: History) -> None:
        for state, each in self._selections.after(history):
            if (node := self.agenda.nodes.get(state.key)) is not None:
                self._offer_first(node, each)

    def note_gain(self) -> None:
        self._idle_mutants = 0

    def mutate(self, kept: Kept) -> None:
        if self.is_thorough:
            for each in self.sequences.at_once(kept):
                self.offer(kept.begins_in, each)
            for node, upset in self.sequences.stale_uses(kept):
                self._offer_first(node, upset)
            self.offer(*self.sequences.mutant(kept.begins_in))

    def find_more(self, here: Node | None) -> bool:
        """Once all that was offered has been tried. Returns False if the run is over."""
        if not self._has_offered_the_rest:
            # These are the actions that a state was spared because its variations had tried them.
            self._has_offered_the_rest = True
            self.agenda.offer_the_rest()
            self.targets.add_all()
            return True
        self.pace.is_exhausted = True
        most = min(_MUTANTS_PER_SEQUENCE * len(self.sequences), _MAX_IDLE_MUTANTS)
        if self._idle_mutants >= most:
            return False
        self._idle_mutants += 1
        stays = self.random.random() > _JUMP_CHANCE
        self.offer(*self.sequences.mutant(here if stays else None))
        return True

    def _offer_first(self, node: Node, ordeal: Ordeal) -> None:
        """For one that has a reason, and so goes before the mutants of equal worth."""
        is_allowed = not isinstance(ordeal, Upset) or self.upsets.allows(ordeal, node.state)
        if self.is_thorough and is_allowed:
            node.pending.appendleft((ordeal, None))
            self.targets.add(node)
