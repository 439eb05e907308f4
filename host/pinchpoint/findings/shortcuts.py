"""Ways to a fault that leave out most of what the explorer did, and may well be enough."""

from collections.abc import Sequence

from msgspec.structs import replace

from pinchpoint.explore import History, Performed, Step, without_detours
from pinchpoint.explore.actions import is_leap
from pinchpoint.findings.replay import Replay

# A suspicion is too often nothing to be worth a longer replay.
_MAX_GLITCH_STEPS = 40


def shortcuts_of(replay: Replay, history: History) -> tuple[Replay, ...]:
    """Without the steps that made a checkpoint's data, and then with them."""
    data = tuple(step.performed for step in history[: history.kept])
    since = history[history.kept :]
    ways = [*_short_ways(history), *(data + each for each in _short_ways(since))]
    leaps = [n for n, step in enumerate(since) if is_leap(step.performed.action)]
    if leaps and not any(step.purpose == "setup" and step.performed.timeline for step in history):
        # What came before the app's screens were last closed seldom matters.
        ways = [*_short_ways(since[leaps[-1] :]), *ways]
    return tuple(replace(replay, steps=steps) for steps in dict.fromkeys(ways))


def glitch_shortcuts(replay: Replay, history: History, needed: int) -> tuple[Replay, ...]:
    """All end in the last steps that are `needed`. The shortest comes first."""
    first = max(len(history) - needed, 0)
    lead_in = History()
    lead_in += history[: first + 1]
    lead_in.kept = min(history.kept, first)
    rest = tuple(step.performed for step in history[first + 1 :])
    ways = [*(each.steps + rest for each in shortcuts_of(replay, lead_in)), replay.steps]
    shortest, *others = sorted(dict.fromkeys(ways), key=len)
    others = [each for each in others if len(each) <= _MAX_GLITCH_STEPS]
    kept = dict.fromkeys([shortest, *others[:1], *others[-1:]])
    return tuple(replace(replay, steps=steps) for steps in kept)


def _short_ways(history: Sequence[Step]) -> list[tuple[Performed, ...]]:
    """The straight way to the last step; then the straight way to its screen, and all since."""
    arrival = len(history)
    while arrival and history[arrival - 1].performed.activity == history[-1].performed.activity:
        arrival -= 1
    on_screen = tuple(step.performed for step in history[arrival:])
    way_there = without_detours(history[: arrival + 1])[:-1]
    return [without_detours(history), way_there + on_screen]
