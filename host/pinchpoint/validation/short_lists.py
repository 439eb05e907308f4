"""Shows that a stock list takes swipes although all its rows fit, so that nothing can move.

Its library still begins a scroll for a swipe along the list, and does not for one across it.
"""

import logging
from collections.abc import Collection

from pinchpoint.explore import Widget
from pinchpoint.gestures import Gesture, Point, Timeline, TouchProfile, timeline_for
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation import motion
from pinchpoint.validation.claims import Verdict
from pinchpoint.validation.controls import controls_for
from pinchpoint.validation.places import landing_at
from pinchpoint.validation.stage import Stage

log = logging.getLogger(__name__)

# Swipes that nothing takes differ by some dozens of probes, and a scroll in Compose runs thousands.
_SCROLL_PROBES = 200
# A fling's controls have run all the code of a scroll, so little is left to differ by chance.
_FLING_PROBES = 50
# A swipe to the list's end may fold a toolbar or move it a little, and one back may refresh it.
_TO_THE_END, _BACK = ("up", "left"), ("down", "right")


async def judge_short_list(
    stage: Stage, kinds: Collection[Kind], touch: TouchProfile
) -> dict[Kind, Verdict]:
    """Has only the kinds that it was seen to take."""
    found = await _judge(stage, _TO_THE_END, touch)
    if motion.SWIPES.intersection(kinds) - found.keys():
        found = await _judge(stage, _BACK, touch) | found
    return found


async def _judge(stage: Stage, ways: tuple[str, str], touch: TouchProfile) -> dict[Kind, Verdict]:
    view = stage.widget.view
    fast = [timeline_for(Gesture(Kind.FLING, each), view.bounds, touch, seed=0) for each in ways]
    slow = [controls_for(Kind.FLING, each, touch)[0] for each in fast]
    rivals = [each for each in stage.state.widgets if _may_take(each, stage.widget, fast[0])]
    beside = _place_beside(stage, rivals) if rivals else None
    log.debug("%d other views under the finger; a place beside the list: %s", len(rivals), beside)
    if rivals and beside is None:
        return {}

    async def code_of_rivals(swipe: Timeline) -> int:
        return await stage.all_code_of(landing_at(swipe, beside, touch.screen)) if beside else 0

    slow_code = [await stage.all_code_of(each) for each in slow]
    extras = [slow_code[n] & ~slow_code[1 - n] & ~await code_of_rivals(slow[n]) for n in (0, 1)]
    along = max((0, 1), key=lambda each: extras[each].bit_count())
    if not await _runs_more(stage, slow[along], extras[along], _SCROLL_PROBES):
        return {}
    reason = f"scroll {ways[along]}: library code that a swipe across the list does not run"
    found = {Kind.SCROLL: Verdict("handled", reason, is_no_miss=True)}
    controls = slow_code[along] | await stage.all_code_of(fast[1 - along])
    controls |= await code_of_rivals(fast[along])
    extra = await stage.all_code_of(fast[along]) & ~controls
    if await _runs_more(stage, fast[along], extra, _FLING_PROBES):
        reason = f"fling {ways[along]}: library code that a slow swipe does not run"
        found[Kind.FLING] = Verdict("handled", reason, is_no_miss=True)
    return found


def _place_beside(stage: Stage, rivals: list[Widget]) -> Point | None:
    """Where a swipe meets the other views that could take it, such as a drawer, and no list."""
    lists = [
        e.view.bounds for e in stage.state.widgets if motion.is_scroller(e) and e not in rivals
    ]
    innermost = min((each.view.bounds for each in rivals), key=lambda each: each.area)
    room = innermost.without([stage.widget.view.bounds, *lists])
    is_on_all = room and all(each.view.bounds.contains(room.centre) for each in rivals)
    return room.centre if room and is_on_all else None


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
