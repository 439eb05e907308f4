"""The ways into an app that are still to be tried: intents, shortcuts and notifications."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from pinchpoint.config.setup_steps import Directions
from pinchpoint.devices import Ability, Entrance, Input, Intent
from pinchpoint.explore.actions import ColdStart, Move, Send, Start
from pinchpoint.explore.intent_words import LAUNCHER, MAIN
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import folded


def leap_to(start: Start) -> Send:
    """Closes the app's screens and opens this one. It is quicker than a restart, and keeps data."""
    intent = start.intent or Intent(MAIN, (LAUNCHER,))
    return Send(Input("intent", name=start.activity, intent=replace(intent, clears_task=True)))


def sort_of(entry: Move) -> object:
    """Equal for entries that are alike in what they may find."""
    if isinstance(entry, Send) and (intent := entry.input.intent):
        return entry.is_leap, intent.action, bool(intent.file)
    return entry.input.kind if isinstance(entry, Send) else type(entry)


class Entries:
    def __init__(
        self, intents: Sequence[Start], abilities: Collection[str], directions: Directions
    ) -> None:
        self._directions = directions
        self._left: dict[object, deque[Move]] = defaultdict(deque)
        self._taken: set[Entrance] = set()
        for start in intents if Ability.INTENTS in abilities else ():
            if Ability.FILES in abilities or not (start.intent and start.intent.file):
                self._add(leap_to(start))

    def open_from(self, state: State | None) -> Iterator[Move]:
        """The next of each sort."""
        for left in self._left.values():
            if left and (state or not isinstance(left[0], Send) or left[0].is_leap):
                yield left[0]
        avoided = {folded(each) for each in self._directions.avoid_views}
        for each in state.screen.entrances if state else ():
            if each not in self._taken and folded(each.name) not in avoided:
                yield Send(Input(each.kind, name=each.name))

    def take(self, entry: Move) -> None:
        if isinstance(entry, Send) and (
            entry.input.kind == "notification" or entry.input.kind == "shortcut"
        ):
            self._taken.add(Entrance(entry.input.kind, entry.input.name))
        else:
            self._left[sort_of(entry)].remove(entry)

    def note_answer(self, entry: Move) -> None:
        """An intent with data runs other code if the app is open already, or has never run."""
        intent = entry.input.intent if isinstance(entry, Send) and entry.is_leap else None
        if isinstance(entry, Send) and intent and (intent.data or intent.type):
            plain = replace(intent, clears_task=False)
            self._add(Send(replace(entry.input, intent=plain)))
            if not self._directions.setup:
                self._add(ColdStart(Start(entry.input.name, plain)))

    def _add(self, entry: Move) -> None:
        self._left[sort_of(entry)].append(entry)
