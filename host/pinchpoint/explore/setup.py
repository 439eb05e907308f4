"""Carries out a config's set-up steps, such as a login."""

from collections.abc import Awaitable, Callable, Sequence

from pinchpoint.config.setup_steps import SetupStep, Value
from pinchpoint.errors import PinchpointError
from pinchpoint.explore.actions import TAP, Action, Touch, Type, Wait
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import Widget, find
from pinchpoint.options import seconds_in

_PATIENCE = (Wait(2000), Wait(8000))
_NAMES_SHOWN = 8

Act = Callable[[Action], Awaitable[State | None]]


class _Failed(Exception):
    pass


async def set_up(steps: Sequence[SetupStep], state: State | None, act: Act) -> None:
    for number, step in enumerate(steps, 1):
        try:
            state = await _carry_out(step, state, act)
        except _Failed as cause:
            message = f"set-up step {number} failed: {cause}; correct that step of the config"
            raise PinchpointError(message) from None


async def _carry_out(step: SetupStep, state: State | None, act: Act) -> State | None:
    if step.wait is not None:
        return await act(Wait(round(seconds_in(step.wait) * 1000)))
    name = step.tap or step.type or step.expect or ""
    for wait in _PATIENCE:
        if state is not None and _named(name, state, field=step.type is not None) is None:
            state = await act(wait)
    if state is None:
        raise _Failed("the app is no longer on the screen")
    if (widget := _named(name, state, field=step.type is not None)) is None:
        shown = [each.ref.label or each.ref.resource_id for each in state.widgets if each.ref.label]
        names = ", ".join(list(dict.fromkeys(shown))[:_NAMES_SHOWN]) or "no label"
        raise _Failed(f"{state.screen.activity} has no {name!r} (it has {names})")
    if step.expect is not None:
        return state
    if step.tap is not None:
        return await act(Touch(widget.ref, TAP))
    state = await act(Type(widget.ref, Value(text=step.text, env=step.env), step.submit))
    field = find(widget.ref, state.widgets) if state else None
    if field is not None and not field.view.text and not step.submit and step.text != "":
        raise _Failed(f"{name!r} is still empty after typing")
    return state


def _named(name: str, state: State, *, field: bool) -> Widget | None:
    """A button wins over a title with the same words."""
    matches = [w for w in state.widgets if w.is_named(name) and (w.view.input_type or not field)]
    return min(matches, key=lambda widget: not widget.view.clickable, default=None)
