"""Which hard gestures a state is offered, after its ordinary ones.

They test code rather than find screens, so each kind of view gets them once in an activity.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from pinchpoint.analysis import Hazard
from pinchpoint.explore.actions import TAP, Hurry, Move, Series, Touch
from pinchpoint.explore.labels import leads_on, sense_of
from pinchpoint.explore.relevance import Relevance, can_respond
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import Widget, steady
from pinchpoint.gestures import Gesture, Trait, hard_variants_of, two_view_variants_of, variants_of
from pinchpoint.gestures.kinds import Kind, in_order

_MAX_FOR_ALL_PAIRS = 4
_PLAIN_VIEWS_PER_HAZARD = 2
_SUBMIT_GUESSES = 2
_HURRIED_CLICKS = 2
_HURRIED_GESTURES = 6


def _with(trait: Trait, *kinds: Kind) -> list[Gesture]:
    """The hard variants that have it, of these kinds or else of all."""
    return [each for kind in kinds or Kind for each in hard_variants_of(kind) if each.has(trait)]


def _going(gestures: list[Gesture], *ways: str) -> list[Gesture]:
    return [each for each in gestures if each.direction in ways]


_EVERY_ORDER = _with(Trait.EVERY_ORDER)
_LOW = _with(Trait.LOW)
_FINGERS = _with(Trait.LOSES_FINGER, Kind.MULTI_TOUCH, Kind.SCROLL, Kind.SCALE)
_FOR_HAZARD = {
    Hazard.POINTER_INDEX: _FINGERS,
    Hazard.STORED_POINTER_ID: _FINGERS,
    Hazard.HISTORY: _with(Trait.BATCHED),
    Hazard.INTERCEPTS: [
        *variants_of(Kind.FLING),
        *_with(Trait.LOSES_FINGER, Kind.SCROLL),
        *_with(Trait.PLAIN_THREE),
    ],
    Hazard.LIST_POSITION: [],
}
# All that can matter where only Android's own code reads the touches.
_WITHOUT_TOUCH_CODE = set(_with(Trait.BURST, Kind.CLICK, Kind.FLING))
_SWIPES = _going(variants_of(Kind.FLING), "left", "right")
_SWIPE_BURSTS = _going(_with(Trait.BURST, Kind.FLING), "left", "right")
_FROM_A_PRESS = _with(Trait.LEAVES_PRESS)
_HAND_OVER = _with(Trait.HANDS_OVER_AT_REST)
_CUT_SHORT = _with(Trait.CANCELLED, Kind.SCROLL)
# What leaves a parent in the belief that it is still being dragged.
_DERAILING = (
    _going(_CUT_SHORT, "down", "left"),
    _going(_with(Trait.LOSES_FINGER, Kind.SCROLL), "down", "left"),
)
_MOVES_CONTENT = {Kind.SCROLL, Kind.DRAG, Kind.SCALE}
(QUICK_TAPS,) = _with(Trait.BURST, Kind.CLICK)
_ONLY_WITH_REASON = {*_LOW, *_EVERY_ORDER, *_FROM_A_PRESS, *_HAND_OVER}
_REORDERS = _going(_with(Trait.CARRIES), "up", "down")


class StressGestures:
    def __init__(self, relevance: Relevance) -> None:
        self._relevance = relevance
        self._offered: set[object] = set()
        self._responsive: dict[object, set[Kind]] = defaultdict(set)

    def note_response(self, state: State, widget: Widget, kind: Kind) -> None:
        """An opaque view has answered to a gesture that was only a guess."""
        # The code for a plain swipe is new only once, and any finger that moves may have run it.
        is_moving = kind in (Kind.FLING, Kind.DRAG, Kind.SHAPE)
        self._responsive[_sort_of(state, widget)] |= {kind, Kind.SCROLL} if is_moving else {kind}

    def in_state(self, state: State, widgets: Sequence[Widget]) -> list[Move]:
        """Those that have not been offered before."""
        if not self._relevance.wants_hard_variants:
            return []
        takers = [each for each in widgets if self._relevance.gestures_for(each, state.screen)]
        children: dict[int, list[Widget]] = defaultdict(list)
        for widget in widgets:
            children[id(widget.parent)].append(widget)
        touches: list[Move] = []
        for widget in takers:
            sort = (self._code_of(state, widget), id(widget) in children)
            if self._is_first(sort, frozenset(self._kinds(state, widget))):
                own = (each for each in self._own(state, widget) if self._is_first(sort, each))
                touches += (Touch(widget.ref, gesture) for gesture in own)
        # To a menu's item, nearly any touch is just another tap.
        outside_menus = [each for each in takers if each.window.kind != "popup"]
        touches += self._on_filled_form(state, takers)
        touches += self._from_presses(state, outside_menus)
        touches += self._for_ancestors(state, outside_menus)
        touches += self._taps_after_drags(state, outside_menus)
        # A lazy list that shows all its rows takes no gesture itself.
        lazy_lists = [each for each in widgets if each.is_list and each.view.virtual]
        touches += self._on_rows(state, [*outside_menus, *lazy_lists], children)
        touches += self._on_pairs(state, takers)
        return list(dict.fromkeys(touches))

    def before_all(self, state: State, widgets: Sequence[Widget]) -> list[Move]:
        """Flings from a child of the app's own interceptor, while that has seen no touch."""
        if not self._relevance.wants_hard_variants:
            return []
        touches: list[Move] = []
        for widget in widgets:
            for ancestor in filter(
                self._has_own_touch_code, widget.ancestors() if _takes(widget) else ()
            ):
                intercepts = Hazard.INTERCEPTS in self._relevance.hazards_of(ancestor, state.screen)
                if intercepts and self._is_first("untouched", _sort_of(state, ancestor)):
                    touches += (Touch(widget.ref, each) for each in variants_of(Kind.FLING))
        return touches

    def while_loading(
        self, way_in: Touch | None, state: State, widgets: list[Widget]
    ) -> list[Move]:
        """Gestures for the first moment of the screen that `way_in`, or the launch, leads to."""
        if not self._relevance.wants_hard_variants:
            return []
        clicks: list[Touch] = []
        others: list[Touch] = []
        for widget in filter(self._has_own_handler, widgets):
            offered = self._relevance.gestures_for(widget, state.screen)
            for gesture in {each.kind: each for each in reversed(offered)}.values():
                if self._is_first(Hurry, _sort_of(state, widget), gesture):
                    (clicks if gesture.kind is Kind.CLICK else others).append(
                        Touch(widget.ref, gesture)
                    )
        others.sort(key=lambda touch: list(Kind).index(touch.gesture.kind))
        limit = None if self._relevance.offers_everything else _HURRIED_GESTURES
        return [Hurry(way_in, each) for each in clicks[:_HURRIED_CLICKS] + others[:limit]]

    def _own(self, state: State, widget: Widget) -> list[Gesture]:
        if self._relevance.offers_everything:
            return [each for kind in Kind for each in hard_variants_of(kind)]
        kinds = self._kinds(state, widget)
        if Kind.SCROLL in kinds and _is_square(widget) and self._has_own_touch_code(widget):
            kinds.add(Kind.SHAPE)  # It may be a pattern lock.
        gestures = [each for kind in in_order(kinds) for each in hard_variants_of(kind)]
        gestures = [each for each in gestures if each not in _ONLY_WITH_REASON]
        if not _reads_touches(widget):
            gestures = [each for each in gestures if each in _WITHOUT_TOUCH_CODE]
            return [each for each in gestures if can_respond(widget, each)]
        hazards = self._relevance.hazards_of(widget, state.screen)
        gestures += _for_hazards(hazards)
        gestures += _LOW if Hazard.LIST_POSITION in hazards or widget.is_list else []
        gestures += _CUT_SHORT if Kind.FLING in kinds and self._has_own_touch_code(widget) else []
        gestures += _HAND_OVER if kinds & _MOVES_CONTENT else []
        counts_fingers = Kind.MULTI_TOUCH in kinds or _FINGERS in map(_FOR_HAZARD.get, hazards)
        # These take seconds, so each class gets them once in a run.
        if (
            counts_fingers
            and self._has_own_touch_code(widget)
            and self._is_first(*widget.touch_code)
        ):
            gestures += _EVERY_ORDER
        ordinary = self._relevance.gestures_for(widget, state.screen)
        return [each for each in gestures if each not in ordinary]

    def _on_filled_form(self, state: State, takers: list[Widget]) -> Iterator[Touch]:
        """A button that sends a form does nothing while that is empty, however often it is hit."""
        fields = [each for each in state.lasting if each.is_field]
        if not fields or state.has_empty_field:
            return
        buttons = [
            each
            for each in takers
            if each.view.clickable and each.window is fields[-1].window
            if not (each.is_field or each.view.checkable or each.scrolling_list())
            if sense_of(each.ref) != "retreats"
        ]
        # Failing a telling label, it is one of the first buttons after the last field.
        after = [
            each for each in buttons if each.view.bounds.bottom_px > fields[-1].view.bounds.top_px
        ]
        for button in [each for each in buttons if leads_on(each.ref)] or after[:_SUBMIT_GUESSES]:
            if self._is_first("filled", _sort_of(state, button), fields[-1].view.resource_id):
                yield Touch(button.ref, QUICK_TAPS)

    def _from_presses(self, state: State, takers: list[Widget]) -> Iterator[Touch]:
        """A view that shows its own press must also take it back when a parent scrolls."""
        for widget in filter(self._has_own_touch_code, takers):
            for around in widget.ancestors():
                ways = ["up"] * around.view.scrolls_vertically
                ways += ["left"] * around.view.scrolls_horizontally
                for gesture in _going(_FROM_A_PRESS, *ways):
                    if self._is_first(gesture, *widget.touch_code):
                        yield Touch(widget.ref, gesture)

    def _taps_after_drags(self, state: State, takers: list[Widget]) -> Iterator[Series]:
        """Shows whether the app's own interceptor lets a child have its taps again."""
        for widget in takers:
            if not widget.view.clickable or widget.is_field or sense_of(widget.ref) != "other":
                continue
            for around in filter(self._has_own_touch_code, widget.ancestors()):
                intercepts = Hazard.INTERCEPTS in self._relevance.hazards_of(around, state.screen)
                if intercepts and self._is_first("derailed", *around.touch_code):
                    tap = Touch(widget.ref, TAP)
                    for drags in _DERAILING:
                        yield Series((*(Touch(widget.ref, each) for each in drags), tap))

    def _for_ancestors(self, state: State, takers: list[Widget]) -> Iterator[Touch]:
        """A parent sees other events when a child has taken the touch than when none has."""
        if self._relevance.offers_everything:
            return
        plain_ones: dict[int, set[object]] = defaultdict(set)
        for widget in sorted(takers, key=lambda each: -each.view.bounds.area):
            view = widget.view
            sort = (
                _sort_of(state, widget)
                if _reads_touches(widget)
                else (view.class_name, view.handlers)
            )
            for ancestor in widget.ancestors():
                if not (_reads_touches(ancestor) or _reads_touches(widget)):
                    continue
                if not _reads_touches(widget):
                    plain = plain_ones[id(ancestor)]
                    if len(plain) == _PLAIN_VIEWS_PER_HAZARD:
                        continue
                    plain.add(sort)
                code = self._code_of(state, ancestor)
                if self._is_first(sort, code):
                    # Libraries' parents share one round of gestures. The app's own get one each.
                    under = code if self._has_own_touch_code(ancestor) else None
                    ordinary = self._relevance.gestures_for(widget, state.screen)
                    for gesture in _for_hazards(self._relevance.hazards_of(ancestor, state.screen)):
                        if gesture not in ordinary and self._is_first((sort, under), gesture):
                            yield Touch(widget.ref, gesture)

    def _on_rows(
        self, state: State, takers: list[Widget], children: dict[int, list[Widget]]
    ) -> Iterator[Touch]:
        """Lists break at their ends, and while a row is on its way out."""
        alike: dict[object, list[Widget]] = defaultdict(list)
        for widget in takers:
            rows = children[id(widget)]
            if rows and self._handles_rows(state, widget):
                if self._is_first("rows", _sort_of(state, widget)):
                    yield from _row_touches(rows)
            elif _reads_touches(widget) and self._kinds(state, widget) - {Kind.CLICK}:
                alike[_sort_of(state, widget)].append(widget)
        for sort, peers in alike.items():
            if len(peers) > 1 and self._is_first("peers", sort):
                yield from _row_touches(peers)

    def _handles_rows(self, state: State, widget: Widget) -> bool:
        if Hazard.LIST_POSITION in self._relevance.hazards_of(widget, state.screen):
            return True
        has_code = widget.view.virtual or self._has_own_touch_code(widget)
        return widget.is_list and (has_code or Kind.DRAG in self._kinds(state, widget))

    def _on_pairs(self, state: State, takers: list[Widget]) -> Iterator[Touch]:
        """Two buttons pressed or two rows held at once, and a view dragged onto another like it."""
        groups: dict[tuple[Kind, object], list[Widget]] = defaultdict(list)
        for widget in takers:
            if widget.view.clickable and not widget.is_field and not _holds_any(widget, takers):
                groups[Kind.CLICK, id(widget.window)].append(widget)
            if widget.view.long_clickable and not widget.is_field and widget.view.handlers:
                groups[Kind.LONG_CLICK, widget.view.handlers].append(widget)
            if Kind.DRAG in self._kinds(state, widget) and widget.parent and not widget.is_list:
                groups[Kind.DRAG, id(widget.window)].append(widget)
        for (kind, _), group in groups.items():
            pairs = combinations(group, 2) if len(group) <= _MAX_FOR_ALL_PAIRS else pairwise(group)
            for first, second in pairs:
                if self._is_first(kind, _sort_of(state, first), _sort_of(state, second)):
                    yield Touch(first.ref, two_view_variants_of(kind)[0], second.ref)

    def _code_of(self, state: State, widget: Widget) -> object:
        """A library's touch code is the same on every screen, so one screen is enough."""
        if (
            not widget.touch_code
            or self._has_own_handler(widget)
            or self._relevance.offers_everything
        ):
            return _sort_of(state, widget)
        hazards = frozenset(self._relevance.hazards_of(widget, state.screen))
        return widget.view.class_name, tuple(widget.touch_code), hazards

    def _kinds(self, state: State, widget: Widget) -> set[Kind]:
        if widget.is_opaque and not self._has_own_handler(widget):
            return set(self._responsive[_sort_of(state, widget)])
        return {each.kind for each in self._relevance.gestures_for(widget, state.screen)}

    def _has_own_touch_code(self, widget: Widget) -> bool:
        return any(map(self._relevance.is_own, widget.touch_code))

    def _has_own_handler(self, widget: Widget) -> bool:
        if widget.view.virtual:
            return widget.view.clickable
        return any(self._relevance.is_own(each.class_name) for each in widget.view.handlers)

    def _is_first(self, *key: object) -> bool:
        is_first = key not in self._offered
        self._offered.add(key)
        return is_first


def _for_hazards(hazards: Iterable[Hazard]) -> list[Gesture]:
    return [gesture for hazard in sorted(hazards) for gesture in _FOR_HAZARD[hazard]]


def _row_touches(rows: list[Widget]) -> Iterator[Touch]:
    """The first and the last row may be a header and a footer, so their neighbours count too."""
    first, middle, last = rows[0], rows[(len(rows) - 1) // 2], rows[-1]
    for gestures in (_REORDERS, _SWIPES):
        yield from (Touch(row.ref, each) for row in (last, middle, first) for each in gestures)
    # Naming the last row asks for the whole list, which earlier swipes may have emptied.
    yield from (Touch(first.ref, each, last.ref) for each in _SWIPE_BURSTS)
    for kind in (Kind.FLING, Kind.DRAG):
        for other in reversed(rows[-2:]):
            if other is not middle:
                yield from (Touch(middle.ref, g, other.ref) for g in two_view_variants_of(kind))


def _sort_of(state: State, widget: Widget) -> object:
    """Equal for views that run the same code. Only a label tells nameless buttons apart."""
    view = widget.view
    in_list = any(each.is_list for each in widget.ancestors())
    label = "" if view.resource_id or in_list else steady(widget.ref.label)
    return state.screen.activity, view.class_name, view.resource_id, view.handlers, label


def _takes(widget: Widget) -> bool:
    usable = widget.view.enabled and widget.window.kind != "popup"
    return usable and (widget.view.clickable or _reads_touches(widget))


def _reads_touches(widget: Widget) -> bool:
    """Whether code from the APK sees its raw events."""
    return widget.is_opaque or bool(widget.touch_code)


def _holds_any(widget: Widget, others: list[Widget]) -> bool:
    """Whether a finger on its middle would press a clickable inside it instead."""
    centre = widget.view.bounds.centre
    covering = (
        each for each in others if each.view.clickable and each.view.bounds.contains(centre)
    )
    return any(ancestor is widget for each in covering for ancestor in each.ancestors())


def _is_square(widget: Widget) -> bool:
    bounds = widget.view.bounds
    return abs(bounds.width - bounds.height) <= 0.1 * bounds.width
