"""Quick taps do a thing twice that slow taps do once."""

import re
from collections import Counter

from msgspec.structs import replace

from pinchpoint.devices import Screen
from pinchpoint.explore import Touch, Wait
from pinchpoint.explore.widgets import steady
from pinchpoint.gestures import Trait
from pinchpoint.gestures.editing import finger_count, in_turn
from pinchpoint.gestures.kinds import Kind
from pinchpoint.oracles.controlled import (
    Act,
    Controlled,
    Play,
    instead,
    steps_of,
    subject_of,
    tap_on,
    touched_in,
)
from pinchpoint.oracles.oracle import Fault, Trail
from pinchpoint.oracles.overshoots import (
    left_blank,
    one_finger_opens_one,
    one_tap_leaves_a_page,
    opened_two,
)

_WHOLE_NUMBER = re.compile(r"(?<![\d.,:])\d{1,9}(?![.,:]?\d)")
_SLOW_GAP_MS, _LONGEST_GAP_MS = 3000, 10_000
# Shorter text is everywhere, and one post seldom shows its text in more places.
_SHORTEST_POST, _MOST_PLACES = 3, 2

Effects = dict[tuple[str, str], int]
"""For each sort of effect and the text that shows it, how much of it there was."""


class DoneTwice(Controlled):
    """The controls tap slowly: on the view for as long as it is there, and on the same spot.

    A counter that is meant to count does so under slow taps too.
    """

    name = "done-twice"
    contrast = "Slow taps act once."

    def suspect(self, act: Act, trail: Trail) -> Fault | None:
        if (found := opened_two(act, trail)) is not None:
            at, first = found
            message = f"Two fingers, on {first.ref} and a view like it, open two windows at once."
            signature = self.signature(act._replace(before=trail[at].before), subject_of(first))
            return Fault(self, signature, message, span=len(trail) - at)
        if (taps := _quick_taps(act)) < 2 or (widget := touched_in(act)) is None:
            return None
        if left_blank(act, widget):
            message = f"{taps} quick taps on {widget.ref} leave the window blank."
            return Fault(self, self.signature(act, subject_of(widget)), message, span=act.span)
        if not (repeated := _repeated(act, taps)):
            return None
        (sort, text), amount = next(iter(repeated.items()))
        effect = {
            "copies": f"open {amount} copies of {text}",
            "posts": f'add "{text}" {amount} times',
            "number": f'change the number in "{text}" by {amount}',
            "toast": f'bring up "{text}" {amount} times',
        }[sort]
        message = f"{taps} quick taps on {widget.ref} {effect}."
        return Fault(self, self.signature(act, subject_of(widget)), message, span=act.span)

    async def stands(self, act: Act, trail: Trail, play: Play) -> bool:
        if opened_two(act, trail):
            return await one_finger_opens_one(act, trail, play)
        if (widget := touched_in(act)) is not None and left_blank(act, widget):
            return await one_tap_leaves_a_page(act, trail, play)
        step, taps = act.step, _quick_taps(act)
        assert isinstance(step.action, Touch) and step.bounds is not None
        tap, waits = (
            tap_on(step.action.view, step.bounds, step.activity),
            steps_of(trail, act.number + 1),
        )
        slow = await play([*steps_of(trail, end=act.number), *[tap, *waits] * taps])
        if len(slow) < len(trail):
            return False
        outcomes = tuple(each.outcome for each in slow[act.number :])
        aimed = Act(act.number, tap, slow[act.number].before, outcomes)
        once, slowly = _effects(aimed._replace(outcomes=outcomes[: act.span])), _effects(aimed)
        doubled = [
            effect
            for effect, amount in _repeated(act, taps).items()
            if once.get(effect) == slowly.get(effect)
            and any(amount == times * once.get(effect, 0) for times in range(2, taps + 1))
        ]
        if not doubled:
            return False
        # The later taps may have met another view, which the first one had brought under them.
        waited_ms = sum(each.action.duration_ms for each in waits if isinstance(each.action, Wait))
        assert tap.timeline is not None
        spaced = in_turn([tap.timeline] * taps, min(_SLOW_GAP_MS + waited_ms, _LONGEST_GAP_MS))
        on_the_spot = await instead(act, trail, play, replace(tap, timeline=spaced), *waits)
        there = _effects(on_the_spot) if on_the_spot else {}
        return any(abs(there.get(each, 0)) <= abs(once[each]) for each in doubled)


def _quick_taps(act: Act) -> int:
    action, timeline = act.step.action, act.step.timeline
    if not isinstance(action, Touch) or timeline is None:
        return 0
    kind = action.gesture.kind
    is_quick = kind is Kind.DOUBLE_TAP or (kind is Kind.CLICK and action.gesture.has(Trait.BURST))
    return finger_count(timeline) if is_quick else 0


def _repeated(act: Act, taps: int) -> Effects:
    """Those that could be one tap's effect several times over."""
    has_moved_on = act.before.windows != act.now.windows
    return {
        (sort, text): amount
        for (sort, text), amount in _effects(act).items()
        if any(amount % times == 0 for times in range(2, taps + 1))
        # A complaint about the form comes for each tap, however slow.
        if has_moved_on or sort != "toast"
        if amount <= _MOST_PLACES * taps or sort != "posts"
    }


def _effects(act: Act) -> Effects:
    effects: Effects = {}
    before, now = act.before, act.now
    if now.windows and (top := now.windows[-1]).id != before.windows[-1].id:
        what = top.owner.rpartition(".")[2] if top.kind == "activity" else "a dialog"
        had = max((each.twins for each in before.windows if each.owner == top.owner), default=-1)
        if top.id not in {each.id for each in before.windows} and top.twins > had:
            effects["copies", what] = top.twins - had
    for typed in {v.text for w in before.windows for v in w.views if v.input_type}:
        more = _times_shown(typed, now) - _times_shown(typed, before)
        if len(typed) >= _SHORTEST_POST and more > 0:
            effects["posts", typed] = more
    if now.windows and now.windows[0].id == before.windows[0].id:
        old, new = _numbers(before), _numbers(now)
        for place in (each for each in old if each in new and old[each] != new[each]):
            effects["number", place[1]] = new[place] - old[place]
    return effects | {("toast", text): times for text, times in Counter(act.toasts).items()}


def _times_shown(text: str, screen: Screen) -> int:
    return sum(
        view.text.count(text)
        for window in screen.windows
        for view in window.views
        if text and not view.input_type
    )


def _numbers(screen: Screen) -> dict[tuple[str, str, int], int]:
    """Of the labels that differ from all others by more than their numbers."""
    labels = [
        (view.resource_id, steady(view.text), view.text)
        for view in screen.windows[0].views
        if view.text and not view.input_type
    ]
    times = Counter(label[:2] for label in labels)
    return {
        (name, pattern, nth): int(number)
        for name, pattern, text in labels
        if times[name, pattern] == 1
        for nth, number in enumerate(_WHOLE_NUMBER.findall(text))
    }
