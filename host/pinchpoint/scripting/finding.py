"""The part of a session that reads the screen and finds views on it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, TypeVar

from msgspec.structs import replace

from pinchpoint.devices import Ability, Input, Outcome
from pinchpoint.errors import InputError
from pinchpoint.explore import State, Touch, Wait, Widget
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.scripting.queries import Query, Shown
from pinchpoint.scripting.steps import NOT_IN_FRONT, Stepper
from pinchpoint.scripting.views import Target, View, view_of, widget_named

__tracebackhide__ = True

T = TypeVar("T")

MAX_WAIT_S = 600
_NAMES_SHOWN = 12
_DRAWING = ("scale_x", "translation_x_px", "translation_y_px", "rotation", "image")
# Every step lets this much time pass.
_SHORTEST_WAIT_MS = 600


@dataclass(frozen=True)
class _Reading:
    of: Outcome
    """That of the last step."""
    details: Outcome
    shown: list[Shown]


class Finding:
    def __init__(self, stepper: Stepper) -> None:
        self.timeout: float = 0
        """How many seconds of the app's time a view is waited for."""
        self._stepper = stepper
        self._reading: _Reading | None = None

    @property
    def activity(self) -> str | None:
        """None unless the app is in front."""
        state = self._stepper.driver.state
        return state.screen.activity if state else None

    def views(self) -> list[View]:
        """Those that a finger can reach: the lowest window first, parents before children."""
        return [each.view for each in self._read().shown]

    def find(self, name: Target | None = None, **conditions: Any) -> View:
        """The view with this id, text, hint or class. Raises `LookupError` if none is shown."""
        return self.wait_for(name, timeout=self.timeout, **conditions)

    def wait_for(
        self, name: Target | None = None, *, timeout: float = 30, **conditions: Any
    ) -> View:
        """As `find`, for up to so many seconds of the app's time."""
        query = self._query(name, conditions)
        if (found := self._until(lambda: query.first(self._read().shown), timeout)) is None:
            raise self._missing(query)
        return found.view

    def find_all(self, name: Target | None = None, **conditions: Any) -> list[View]:
        """Those that are shown now, from the top down and then from left to right."""
        return [each.view for each in self._query(name, conditions).all(self._read().shown)]

    def exists(self, name: Target | None = None, **conditions: Any) -> bool:
        return bool(self.find_all(name, **conditions))

    def texts(self, name: Target | None = None, **conditions: Any) -> list[str]:
        """What `find_all`'s views say."""
        return [each.text or each.label for each in self.find_all(name, **conditions)]

    def _query(self, name: Target | None, conditions: dict[str, Any]) -> Query:
        query = Query.of(name, conditions)
        if query.needs_details:
            self._stepper.needs(Ability.DETAILS)
        return query

    def _view(self, target: Target) -> View:
        """Most names can be found without asking the device for details."""
        if isinstance(target, View):
            return target
        state = self._stepper.driver.state
        is_plain = state and isinstance(target, str)
        widget = widget_named(target, state.widgets) if state and is_plain else None
        return view_of(widget, ()) if widget else self.find(target)

    def _until(self, look: Callable[[], T], timeout: float | None) -> T:
        """Lets the app run until `look` gives something true, and returns the last that it gave."""
        timeout = self.timeout if timeout is None else timeout
        if not 0 <= timeout <= MAX_WAIT_S:
            raise InputError(f"cannot wait {timeout} s; give a timeout from 0 to {MAX_WAIT_S}")
        waited_ms = 0
        while not (seen := look()) and waited_ms < timeout * 1000 and self.activity:
            # Steps grow, but stay shorter than a snackbar's life.
            step_ms = min(max(_SHORTEST_WAIT_MS, waited_ms // 3), max(1500, waited_ms // 20))
            self._stepper.act(Wait(step_ms))
            waited_ms += step_ms
        return seen

    def _missing(self, query: Query) -> LookupError:
        views = self.views()
        names = [view.text or view.hint for view in views] + [view.id for view in views]
        alike = get_close_matches(query.name, names) if isinstance(query.name, str) else []
        listed = list(dict.fromkeys(filter(None, alike + names)))
        there = f"{self.activity} has {listed[:_NAMES_SHOWN]}"
        what = "matches" if query.conditions or query.index is not None else "is named"
        return LookupError(f"no view {what} {query}: {there if self.activity else NOT_IN_FRONT}")

    def _read(self) -> _Reading:
        stepper, driver = self._stepper, self._stepper.driver
        last = driver.history[-1].outcome if driver.history else driver.history.launch
        if self._reading is None or self._reading.of is not last:
            is_alive = driver.is_alive and Ability.DETAILS in stepper.info.abilities
            ask = Input("details")
            details = stepper.blocking(lambda: driver.device.send(ask)) if is_alive else Outcome()
            shown = self._shown(driver.state, details) if driver.state else []
            self._reading = _Reading(last, details, shown)
        return self._reading

    def _shown(self, state: State, details: Outcome) -> list[Shown]:
        offered = defaultdict(list)
        for move, *_ in self._stepper.driver.offers.in_state(state):
            if isinstance(move, Touch) and not move.gesture.is_hard:
                offered[move.view].append(str(move.gesture))
        told = {each.ref: each.view.details for each in widgets_of(details.screen)}
        # A photo zooms inside the frame that takes its taps, and a script knows both by one name.
        for widget in reversed(state.widgets):
            for button in _named_after(widget):
                if (inner := told.get(widget.ref)) and (outer := told.get(button.ref)):
                    told[button.ref] = replace(outer, **{k: getattr(inner, k) for k in _DRAWING})
        return [
            Shown(each, view_of(each, tuple(offered[each.ref]), told.get(each.ref)))
            for each in state.widgets
        ]


def _named_after(widget: Widget) -> list[Widget]:
    """The buttons around it that have no text of their own, and go by its text."""
    around = widget.ancestors() if widget.view.text else ()
    return [each for each in around if each.ref.label == widget.view.text and not each.view.text]
