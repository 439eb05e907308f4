"""Keeps the short runs of steps that reached new code, and makes others out of them.

Many faults need an order: a tool that is picked before a stroke, a picture that is zoomed and
moved before it is cropped, a row that is used after its neighbour has been deleted.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from pinchpoint.analysis.effects import Effects
from pinchpoint.explore.actions import TAP, Action, Ordeal, Press, Touch, Type, Upset
from pinchpoint.explore.agenda import Agenda, Node
from pinchpoint.explore.history import Step
from pinchpoint.explore.labels import sense_of
from pinchpoint.explore.states import is_same_screen
from pinchpoint.gestures import Gesture
from pinchpoint.gestures.kinds import Kind

_LONGEST = 6
_MAX_STEPS = 12
_MAX_BUTTONS = 4
_FOR_A_READER = 5
_BACK, _ROTATE = Press("back"), Press("rotate")

Actions = tuple[Action, ...]


class Kept(NamedTuple):
    begins_in: Node
    actions: Actions
    handlers: frozenset[str]
    deletes: bool
    ends_open: bool
    """It leaves a menu or a dialog open."""

    @property
    def closed(self) -> Actions:
        return (*self.actions, _BACK) if self.ends_open else self.actions

    def on(self, opener: Action) -> "Kept | None":
        """The same on another row, if it begins with the same gesture on that kind of view."""
        first, *rest = self.actions
        if not (rest and isinstance(first, Touch) and isinstance(opener, Touch)):
            return None
        one, other = ((e.gesture, e.view.class_name, e.view.resource_id) for e in (first, opener))
        return self._replace(actions=(opener, *rest)) if one == other else None


class Sequences:
    def __init__(self, agenda: Agenda, seed: int, effects_of: Callable[[str], Effects]) -> None:
        self._agenda = agenda
        self._random = Random(seed)
        self._effects_of = effects_of
        self._all: list[Kept] = []
        self._by_page: dict[object, list[Kept]] = defaultdict(list)
        self._known: set[tuple[object, Actions]] = set()

    def __len__(self) -> int:
        return len(self._all)

    def keep(self, history: Sequence[Step]) -> Kept | None:
        """The last step ran new code. With it go the steps that opened its menu or its dialog."""
        steps = [
            each
            for each in history[-2 * _LONGEST :]
            if isinstance(each.performed.action, Touch | Type)
        ]
        on_a_screen = (
            n
            for n in reversed(range(len(steps)))
            if len(steps[n].before.screen.windows) == 1
            and steps[n].before.screen.windows[0].kind == "activity"
        )
        steps = steps[next(on_a_screen, len(steps)) :]
        node = self._agenda.nodes.get(steps[0].before.key) if steps else None
        if node is None or len(steps) > _LONGEST:
            return None
        actions = tuple(
            each.performed.action
            for each in steps
            if isinstance(each.performed.action, Touch | Type)
        )
        if (node.page, actions) in self._known:
            return None
        self._known.add((node.page, actions))
        handlers = frozenset(hit.method for each in steps for hit in each.outcome.hits)
        deletes = any(sense_of(each.view) == "destroys" for each in actions) or lost_a_row(
            steps[-1]
        )
        after = steps[-1].after
        ends_open = after is not None and after.on_top[0].window.kind != "activity"
        self._all.append(Kept(node, actions, handlers, deletes, ends_open))
        self._by_page[node.page].append(self._all[-1])
        return self._all[-1]

    def at_once(self, kept: Kept) -> Iterator[Ordeal]:
        """The orders that so often fail that they are tried without waiting for chance."""
        last, state = kept.actions[-1], kept.begins_in.state
        buttons = [
            w.ref for w in state.lasting if w.view.clickable and sense_of(w.ref) != "retreats"
        ]
        taps = [Touch(each, TAP) for each in buttons]
        if isinstance(last, Touch) and last.gesture == Gesture(Kind.SCALE, "out"):
            for tap in [each for each in taps if each.view != last.view][:_MAX_BUTTONS]:
                for ways in (("left", "up"), ("right", "down")):
                    pans = (Touch(last.view, Gesture(Kind.SCROLL, each)) for each in ways)
                    yield Ordeal((last, *pans, tap))
        if kept.deletes:
            for other in self._others(kept, _MAX_BUTTONS):
                yield Ordeal(other.closed + kept.actions + other.actions)
            yield Ordeal(_at_most(kept.actions * _MAX_STEPS))

    def stale_uses(self, kept: Kept) -> Iterator[tuple[Node, Upset]]:
        """A row is used and deleted, and the screen is made anew with what it remembers of it."""
        for peer in self._by_page[kept.begins_in.page]:
            for use, deletion in ((kept, peer), (peer, kept)):
                is_pair = deletion.deletes and not (deletion.ends_open or use.deletes)
                if is_pair and use.ends_open and (same := use.on(deletion.actions[0])):
                    actions = (*same.closed, *deletion.actions, _ROTATE, _ROTATE)
                    yield deletion.begins_in, Upset(actions, "lifecycle")

    def any_on(self, node: Node) -> Ordeal | None:
        """One of those that begin on this screen."""
        peers = self._by_page.get(node.page)
        return Ordeal(self._random.choice(peers).actions) if peers else None

    def any_beginning(self) -> Node:
        """There must be some sequences."""
        return self._random.choice(self._all).begins_in

    def mutant(self, near: Node | None) -> tuple[Node, Ordeal]:
        """Of a sequence that begins on this screen, if there is one. There must be some."""
        random = self._random
        kept = random.choice(self._by_page.get(near and near.page) or self._all)
        actions, others = list(kept.actions), self._others(kept, 2)
        match random.choice(("repeat", "splice", "splice", "splice", "reorder", "drop")):
            case "reorder" if actions[1:]:
                random.shuffle(actions)
            case "drop" if actions[1:]:
                del actions[random.randrange(len(actions))]
            case "repeat":
                at = random.randrange(len(actions))
                actions = actions * 2 if random.random() < 0.5 else actions[: at + 1] + actions[at:]
            case _:
                actions += (
                    each for other in others[: random.choice((1, 2))] for each in other.actions
                )
        return kept.begins_in, Ordeal(_at_most(actions))

    def _others(self, first: Kept, count: int) -> list[Kept]:
        """Sequences of the same screen. Those whose handlers read what it writes are likelier."""
        peers = self._by_page[first.begins_in.page]
        written = {field for each in first.handlers for field in self._effects_of(each).writes}

        def weight(kept: Kept) -> int:
            reads = any(not written.isdisjoint(self._effects_of(h).reads) for h in kept.handlers)
            return _FOR_A_READER if reads and kept is not first else 1

        return self._random.choices(peers, list(map(weight, peers)), k=count)


def _at_most(actions: Sequence[Action]) -> Actions:
    return tuple(actions[:_MAX_STEPS])


def lost_a_row(step: Step) -> bool:
    """By a swipe, say. A scroll may show fewer rows too, but the list scrolls then."""
    if step.after is None or not is_same_screen(step.before, step.after):
        return False
    before, after = (
        sum(
            1
            for w in state.lasting
            if w.parent and w.parent.is_list and not w.parent.view.scrolls_vertically
        )
        for state in (step.before, step.after)
    )
    return after == before - 1
