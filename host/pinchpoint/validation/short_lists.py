"""Shows that a stock list takes swipes although all its rows fit, so that nothing can move.

Its library still begins a scroll for a swipe along the list, and does not for one across it.
"""

import logging

from pinchpoint.explore import State, Widget
from pinchpoint.gestures import Gesture, Rect, Timeline, TouchProfile, timeline_for
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation import motion
from pinchpoint.validation.claims import Verdict
from pinchpoint.validation.controls import controls_for
from pinchpoint.validation.stage import Stage

log = logging.getLogger(__name__)

# Swipes that nothing takes differ by some dozens of probes, and a scroll in Compose runs thousands.
_SCROLL_PROBES = 200
# A fling's controls have run all the code of a scroll, so little is left to differ by chance.
_FLING_PROBES = 50
# For each axis, the way to a list's end and the way back.
_WAYS = (("up", "down"), ("left", "right"))


async def judge_short_list(stage: Stage, touch: TouchProfile) -> dict[Kind, Verdict]:
    """Has only the kinds that it was seen to take."""
    view = stage.widget.view
    has_room = (view.scrolls_vertically, view.scrolls_horizontally)
    # A list with a little room is still at its start, and cannot move back.
    ways = [each[is_roomy] for each, is_roomy in zip(_WAYS, has_room, strict=True)]
    fast, slow = zip(*(_swipes(each, stage.widget, touch) for each in ways), strict=True)
    if not (axes := await _free_axes(stage, fast[0], has_room, touch)):
        return {}
    slow_code = [await stage.all_code_of(each) for each in slow]
    along = max(axes, key=lambda each: slow_code[each].bit_count())
    across, way = 1 - along, ways[along]
    if not await _runs_more(
        stage, slow[along], slow_code[along] & ~slow_code[across], _SCROLL_PROBES
    ):
        return {}
    reason = f"scroll {way}: library code that a swipe across the list does not run"
    found = {Kind.SCROLL: Verdict("handled", reason, is_no_miss=True)}
    controls = slow_code[along] | await stage.all_code_of(fast[across])
    extra = await stage.all_code_of(fast[along]) & ~controls
    if await _runs_more(stage, fast[along], extra, _FLING_PROBES):
        reason = f"fling {way}: library code that a slow swipe does not run"
        found[Kind.FLING] = Verdict("handled", reason, is_no_miss=True)
    return found


def _swipes(way: str, widget: Widget, touch: TouchProfile) -> tuple[Timeline, Timeline]:
    """A fling, and the same points slowly."""
    fast = timeline_for(Gesture(Kind.FLING, way), widget.view.bounds, touch, seed=0)
    return fast, controls_for(Kind.FLING, fast, touch)[0]


async def _free_axes(
    stage: Stage, swipe: Timeline, has_room: tuple[bool, bool], touch: TouchProfile
) -> set[int]:
    """Those along which no other view takes swipes. A drawer shows its own axis by moving."""
    rivals = sum(_may_take(each, stage.widget, swipe) for each in stage.state.widgets)
    if rivals != 1:
        return set() if rivals else {0, 1}
    taken = set()
    for axis in (each for each in (0, 1) if not has_room[each]):
        for way in _WAYS[axis]:
            lifted = (await stage.trial(_swipes(way, stage.widget, touch)[1])).lifted
            if lifted is None or _places(lifted) != _places(stage.state):
                taken.add(axis)
    return {0, 1} - taken if taken else set()


def _places(state: State) -> list[Rect]:
    return [each.view.bounds for each in state.widgets]


async def _runs_more(stage: Stage, swipe: Timeline, extra: int, enough: int) -> bool:
    """Some code runs only once, so it is played again. A swipe with an effect did another thing."""
    if extra.bit_count() >= enough:
        extra &= await stage.all_code_of(swipe)
    log.debug("%d probes more than its controls", extra.bit_count())
    return extra.bit_count() >= enough and stage.shows_the_same_views()


def _may_take(other: Widget, own: Widget, swipe: Timeline) -> bool:
    """Whether the code could be that of another view under the finger."""
    view = other.view
    if other is own or not view.bounds.contains(swipe.frames[0].pointers[0].point):
        return False
    is_draggable = view.takes_pointers and not (view.clickable or view.input_type)
    return other.window.id == own.window.id and (is_draggable or motion.is_scroller(other))
