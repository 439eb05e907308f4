"""Shares out the turns that are kept for finding faults among the kinds of hard move."""

from collections import Counter
from collections.abc import Sequence

from pinchpoint.explore.actions import Move, Ordeal, Upset, is_hard

_SHARES = {"gesture": 4, "order": 3, "interruption": 3, "lifecycle": 3, "new process": 1, "tool": 1}
# It takes as long as some tens of steps, so it does not get a turn just because no other wants it.
_TURNS_PER_NEW_PROCESS, _SLACK_TURNS_PER_NEW_PROCESS = 40, 5


class Turns:
    def __init__(self) -> None:
        self._had = Counter[str]()
        self._since_new_process = 0

    def next_among(self, moves: Sequence[Move], *, is_slack: bool) -> list[int]:
        """The places of the hard moves whose kind has the next turn. The turn counts as taken."""
        places: dict[str, list[int]] = {}
        for place, move in enumerate(moves):
            if is_hard(move):
                places.setdefault(_kind_of(move), []).append(place)
        gap = _SLACK_TURNS_PER_NEW_PROCESS if is_slack else _TURNS_PER_NEW_PROCESS
        if self._since_new_process < gap:
            places.pop("new process", None)
        if not places:
            return []
        kind = min(places, key=lambda each: self._had[each] / _SHARES[each])
        self._had[kind] += 1
        self._since_new_process = 0 if kind == "new process" else self._since_new_process + 1
        return places[kind]


def _kind_of(move: Move) -> str:
    if isinstance(move, Upset):
        return move.family
    return "order" if isinstance(move, Ordeal) else "gesture"
