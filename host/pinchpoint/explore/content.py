"""Notices steps that have added an item to a list, and repeats them until the list scrolls."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pinchpoint.config.setup_steps import Value
from pinchpoint.explore.actions import Action, BlindTouch, Series, Touch, Type, Wait
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.history import History, Step, without_detours
from pinchpoint.explore.labels import is_search
from pinchpoint.explore.states import State, is_same_screen
from pinchpoint.explore.values import SAMPLES
from pinchpoint.explore.widgets import find, steady
from pinchpoint.gestures.kinds import Kind

_LOOK_BACK = 80
_MAX_STEPS = 12
_MAX_ITEMS = 14
# Once the app has a long list, the rest are worth less time.
_FEW_ITEMS = 3
_TRIES_PER_BUTTON = 2


class Recipe(NamedTuple):
    begins_in: State
    steps: tuple[Action, ...]


class Recipes:
    def __init__(self) -> None:
        self._tries = Counter[object]()
        self._made = 0
        self._has_long_list = False

    def noticed_in(self, history: History) -> Recipe | None:
        """The steps since this screen was last seen, if it has more items now and room for more."""
        now = history[-1].after if history else None
        if now is None or not (items := _items(now)) or _scrolls(now):
            return None
        recent = history[max(history.kept, len(history) - _LOOK_BACK) :]
        seen = (n for n in reversed(range(len(recent))) if is_same_screen(recent[n].before, now))
        if (first := next(seen, None)) is None or _items(recent[first].before) >= items:
            return None
        while first and _fills_a_form(recent[first - 1].performed.action):
            first -= 1
        steps = _essentials(recent[first:])
        opener = steps[0] if 0 < len(steps) <= _MAX_STEPS else None
        is_tap = isinstance(opener, Touch) and opener.gesture.kind is Kind.CLICK
        if not isinstance(opener, Touch | Type) or not (is_tap or isinstance(opener, Type)):
            return None
        if (
            not find(opener.view, now.widgets)
            or self._tries[_name(now, opener)] >= _TRIES_PER_BUTTON
        ):
            return None
        self._tries[_name(now, opener)] += 1
        if self._tries[_name(now, opener)] == 1:  # Other gestures were mostly tried in passing.
            steps = tuple(
                s for s in steps if not isinstance(s, Touch) or s.gesture.kind is Kind.CLICK
            )
        return Recipe(recent[first].before, steps)

    async def repeat(self, recipe: Recipe, driver: Driver, *, once: bool = False) -> int:
        """Returns how many items it added."""
        most = 1 if once else _FEW_ITEMS if self._has_long_list else _MAX_ITEMS
        self._has_long_list |= not once
        for added in range(most):
            if (before := driver.state) is None or _scrolls(before):
                return added
            self._made += 1
            steps = tuple(_numbered(each, self._made + 1) for each in recipe.steps)
            await driver.act(Series(steps), "explore")
            if (after := driver.state) is None or not is_same_screen(before, after):
                return added
            if _items(after) <= _items(before) and (once or not _scrolls(after)):
                return added
            assert isinstance(recipe.steps[0], Touch | Type)
            self._tries[_name(after, recipe.steps[0])] = _TRIES_PER_BUTTON
        return most


def _name(state: State, opener: Touch | Type) -> object:
    return state.screen.activity, replace(opener.view, label=steady(opener.view.label))


def _fills_a_form(action: Action | BlindTouch) -> bool:
    return isinstance(action, Wait) or (isinstance(action, Type) and not is_search(action.view))


def _essentials(steps: Sequence[Step]) -> tuple[Action, ...]:
    """The straight way, with all that was typed on it."""
    straight = {id(each) for each in without_detours(steps)}
    on_the_way = {each.before.structure for each in steps if id(each.performed) in straight}
    kept = (
        each.performed.action
        for each in steps
        if id(each.performed) in straight
        or (isinstance(each.performed.action, Type) and each.before.structure in on_the_way)
    )
    return tuple(each for each in kept if not isinstance(each, BlindTouch | Wait))


def _numbered(action: Action, number: int) -> Action:
    """An app may refuse a second item of the same name."""
    if isinstance(action, Type) and action.value.text in (SAMPLES["text"], SAMPLES["url"]):
        gap = " " * (action.value.text == SAMPLES["text"])
        return replace(action, value=Value(text=f"{action.value.text}{gap}{number}"))
    return action


def _items(state: State) -> int:
    """The rows of its longest list, or else the places where it shows what was typed."""
    rows = Counter(id(each.parent) for each in state.lasting if each.parent and each.parent.is_list)
    typed = (each.view for each in state.lasting if each.view.text.startswith(SAMPLES["text"]))
    return max(rows.values(), default=0) + sum(not each.input_type for each in typed)


def _scrolls(state: State) -> bool:
    """Whether the items are in something that has more than it shows."""
    for each in state.lasting:
        is_row = each.parent is not None and each.parent.is_list
        is_typed = each.view.text.startswith(SAMPLES["text"]) and not each.view.input_type
        if (is_row or is_typed) and any(w.view.scrolls_vertically for w in each.ancestors()):
            return True
    return False
