"""Shows that a stock list takes swipes although all its rows fit, so that nothing can move.

Its library still begins a scroll for a swipe along the list, and does not for one across it.
"""

import logging

from pinchpoint.explore import Widget
from pinchpoint.gestures import Gesture, Timeline, TouchProfile, timeline_for
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation import motion
from pinchpoint.validation.claims import Verdict
from pinchpoint.validation.controls import controls_for
from pinchpoint.validation.stage import Stage

log = logging.getLogger(__name__)

# Swipes that nothing takes differ by some dozens of probes, and a scroll in Compose runs thousands.
_MANY_PROBES = 200


async def judge_short_list(stage: Stage, touch: TouchProfile) -> dict[Kind, Verdict]:
    """Has only the kinds that it was seen to take."""
    flings = [Gesture(Kind.FLING, way) for way in ("up", "left")]
    fast = [timeline_for(each, stage.widget.view.bounds, touch, seed=0) for each in flings]
    slow = [controls_for(Kind.FLING, each, touch)[0] for each in fast]
    if any(_may_take(each, stage.widget, fast[0]) for each in stage.state.widgets):
        return {}
    slow_code = [await stage.all_code_of(each) for each in slow]
    along = max((0, 1), key=lambda each: slow_code[each].bit_count())
    across, way = 1 - along, flings[along].variant
    if not await _runs_more(stage, slow[along], slow_code[across], slow_code[along]):
        return {}
    reason = f"scroll {way}: library code that a swipe across the list does not run"
    found = {Kind.SCROLL: Verdict("handled", reason, is_no_miss=True)}
    controls = slow_code[along] | await stage.all_code_of(fast[across])
    if await _runs_more(stage, fast[along], controls, await stage.all_code_of(fast[along])):
        reason = f"fling {way}: library code that a slow swipe does not run"
        found[Kind.FLING] = Verdict("handled", reason, is_no_miss=True)
    return found


async def _runs_more(stage: Stage, swipe: Timeline, controls: int, first_time: int) -> bool:
    """Some code runs only once, so it is played again. A swipe with an effect did another thing."""
    extra = first_time & ~controls
    if extra.bit_count() >= _MANY_PROBES:
        extra &= await stage.all_code_of(swipe)
    log.debug("%d probes more than its controls", extra.bit_count())
    return extra.bit_count() >= _MANY_PROBES and stage.shows_the_same_views()


def _may_take(other: Widget, own: Widget, swipe: Timeline) -> bool:
    """Whether the code could be that of another view under the finger."""
    view = other.view
    if other is own or not view.bounds.contains(swipe.frames[0].pointers[0].point):
        return False
    is_draggable = view.takes_pointers and not (view.clickable or view.input_type)
    return other.window.id == own.window.id and (is_draggable or motion.is_scroller(other))
