"""What to do first, so that a gesture meets the view in another state."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pinchpoint.analysis.effects import Effects
from pinchpoint.apk.dex import FieldRef
from pinchpoint.devices import Ability, Key
from pinchpoint.explore import Performed, Press, State, Touch, Widget
from pinchpoint.gestures import Gesture, Point, TouchProfile, timeline_for, variants_of
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation.branches import OpenBranch
from pinchpoint.validation.places import landing_at
from pinchpoint.validation.stage import Prior

_MAX_BUTTONS = 6
_MAX_PLACES = 2
_ON_CLICK = ".onClick(Landroid/view/View;)V"
_CHANGE_A_MODE = (Kind.CLICK, Kind.LONG_CLICK, Kind.DOUBLE_TAP, Kind.SCALE, Kind.SCROLL)


def less_room(state: State, abilities: Sequence[str]) -> Prior:
    """For a list whose rows all fit."""
    words = "turning the screen"
    keys: list[Key] = ["rotate"]
    if Ability.FONT in abilities:
        words += " and enlarging its text"
        keys.append("font")
    return Prior(words, tuple(Performed(Press(key), state.screen.activity) for key in keys))


def own_gestures(
    widget: Widget, state: State, places: Sequence[Point], touch: TouchProfile
) -> Iterator[Prior]:
    """Such as the tap that selects what can then be dragged, or the pinch that allows a pan."""
    for kind in _CHANGE_A_MODE:
        gestures = variants_of(kind)
        for gesture in gestures if kind is Kind.SCALE else gestures[:1]:
            for place in (*places[:_MAX_PLACES], None) if kind is not Kind.SCALE else (None,):
                yield _touching(widget, gesture, state, touch, place)


def buttons(
    widget: Widget,
    state: State,
    branches: Iterable[OpenBranch],
    effects_of: Callable[[str], Effects],
    touch: TouchProfile,
) -> Iterator[Prior]:
    """First those whose listeners write a field that one of the branches reads."""
    read = set[FieldRef]()
    for branch in branches:
        read |= branch.fields.union(*(effects_of(str(each)).reads for each in branch.calls))

    def writes_one(button: Widget) -> bool:
        listeners = (each.class_name + _ON_CLICK for each in button.view.handlers)
        return any(not read.isdisjoint(effects_of(each).writes) for each in listeners)

    others = [
        each
        for each in state.widgets
        if each.view.clickable and each.view.enabled and not each.is_field and each is not widget
    ]
    for button in sorted(others, key=lambda each: not writes_one(each))[:_MAX_BUTTONS]:
        yield _touching(button, Gesture(Kind.CLICK), state, touch, None)


def _touching(
    widget: Widget, gesture: Gesture, state: State, touch: TouchProfile, place: Point | None
) -> Prior:
    action, bounds = Touch(widget.ref, gesture), widget.view.bounds
    timeline = timeline_for(gesture, bounds, touch, seed=0)
    if place is not None:
        timeline = landing_at(timeline, place, touch.screen)
    return Prior(str(action), (Performed(action, state.screen.activity, bounds, timeline),))
