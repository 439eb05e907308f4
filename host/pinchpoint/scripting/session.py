"""What a script sees and does: one app on one device."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, get_args

import msgspec

from pinchpoint.apk import App
from pinchpoint.config.setup_steps import Value
from pinchpoint.devices import Ability, Input, Intent, Key
from pinchpoint.engine.start import start_activity, start_of
from pinchpoint.errors import InputError
from pinchpoint.explore import Driver, History, Performed, Press, Send, Start, Type, Wait
from pinchpoint.options import Options
from pinchpoint.scripting.expecting import Expecting, Pictures
from pinchpoint.scripting.finding import MAX_WAIT_S
from pinchpoint.scripting.steps import Blocking, Hit, Result, Stepper, result_of
from pinchpoint.scripting.touching import Touching
from pinchpoint.scripting.views import Target, View, view_of

__all__ = ["Hit", "Result", "Session", "View", "result_of", "view_of"]
__tracebackhide__ = True

T = TypeVar("T")


class Session(Touching, Expecting):
    """The pytest fixture, `open_device` and `run_strategy` make it."""

    def __init__(
        self,
        driver: Driver,
        blocking: Blocking,
        coverage: Callable[[], dict[str, Any]],
        *,
        survives_faults: bool,
        app: App | None = None,
    ) -> None:
        super().__init__(Stepper(driver, blocking, survives_faults=survives_faults))
        self._coverage = coverage
        self._app = app

    @property
    def history(self) -> History:
        """For Pinchpoint's own code: every step since the launch."""
        return self._stepper.driver.history

    def launch(
        self,
        *,
        activity: str | None = None,
        link: str | None = None,
        extra: Sequence[str] | Mapping[str, object] = (),
        intent: Mapping[str, Any] | None = None,
        hurried: bool = False,
    ) -> Result:
        """Starts the app afresh, and carries out the config's set-up steps."""
        start = self._start(activity, link, extra)
        if intent is not None:
            start = Start(start.activity, _converted(intent, Intent, "an intent"))
        if start.intent is not None:
            self._stepper.needs(Ability.INTENTS)
        self._expected.clear()
        return self._stepper.launch(start, hurried=hurried)

    def enter_text(self, view: Target, text: str, *, submit: bool = False) -> Result:
        """Taps a field and replaces its text. `submit` then presses the keyboard's action key."""
        return self._stepper.act(Type(self._view(view)._ref, Value(text=text), submit))

    def press(self, key: Key) -> Result:
        if key not in get_args(Key):
            raise InputError(f"{key!r} is not a key; choose from {', '.join(get_args(Key))}")
        return self._stepper.act(Press(key))

    def wait(self, seconds: float) -> Result:
        if not 0 <= seconds <= MAX_WAIT_S:
            raise InputError(f"cannot wait {seconds} s in one step; give 0 to {MAX_WAIT_S}")
        return self._stepper.act(Wait(round(seconds * 1000)))

    def send(self, kind: str, name: str = "", **fields: Any) -> Result:
        """An input that is no touch, such as "notification" with its title, or "reopen"."""
        if kind not in (kinds := get_args(Input.__annotations__["kind"])):
            raise InputError(f"{kind!r} is not an input; choose from {', '.join(kinds)}")
        if kind in ("reopen", "clear_data", "intent", "activity"):
            name = self._start(name or None, None, ()).activity
        given = _converted({"kind": kind, "name": name, **fields}, Input, "an input")
        return self._stepper.act(Send(given))

    def play(self, *steps: Mapping[str, Any] | Performed) -> Result:
        """Takes steps as a replay file has them, until the app fails."""
        done = len(self.history)
        for step in [_converted(each, Performed, "a step of a replay file") for each in steps]:
            needs_fingers = not isinstance(step.action, Press | Wait | Send)
            if needs_fingers and (step.bounds is None or step.timeline is None):
                raise InputError("a step lacks its bounds or its timeline; copy the whole of it")
            if self._stepper.again(step).failure:
                break
        return result_of([each.outcome for each in self.history[done:]])

    def coverage(self) -> dict[str, Any]:
        """So far, as the `coverage` object of `summary.json`."""
        return self._coverage()

    def _begin_test(self, pictures: Pictures, timeout: float) -> None:
        self.pictures, self.timeout = pictures, timeout
        self._stepper.raises_crashes = True
        self._stepper.forget()

    def _end_test(self) -> None:
        """A crash may come a while after its cause."""
        self._stepper.finish()

    def _start(
        self, activity: str | None, link: str | None, extra: Sequence[str] | Mapping[str, object]
    ) -> Start:
        usual = self._stepper.driver.start
        if not (link or extra):
            name = activity and self._app and start_activity(self._app, activity)
            return usual if activity is None else Start(name or activity)
        if self._app is None:
            raise InputError("a strategy starts where its run does; give the run --link or --extra")
        pairs = [f"{k}={v}" for k, v in extra.items()] if isinstance(extra, Mapping) else extra
        given = {"activity": activity or (None if link else usual.activity), "link": link}
        return start_of(self._app, Options().overridden(given | {"extra": pairs}))


def _converted(given: object, shape: type[T], what: str) -> T:
    try:
        return msgspec.convert(msgspec.to_builtins(given), shape)
    except (msgspec.ValidationError, TypeError) as error:
        raise InputError(f"that is not {what} ({error}); docs/formats.md has its fields") from error
