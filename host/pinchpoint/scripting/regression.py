"""What the tests that are written for findings call. See docs/findings.md."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from pinchpoint.devices import Device
from pinchpoint.errors import InputError
from pinchpoint.explore import History, Performed, ViewRef, find
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.findings import Replay, ReplayResult, run_replay
from pinchpoint.findings.glitch_triage import is_borne_out
from pinchpoint.findings.trails import HistoryTrail
from pinchpoint.oracles import Fault, Oracle
from pinchpoint.oracles.controlled import Controlled
from pinchpoint.scripting.plugins import glitch_oracles
from pinchpoint.scripting.rules import ScriptedRule
from pinchpoint.scripting.session import Session
from pinchpoint.scripting.views import View, printable, view_of

__tracebackhide__ = True

Event = tuple[int, str, int, Mapping[int, tuple[float, float]]]
"""Milliseconds, the action, the finger that lands or lifts, and each finger's place in pixels."""


def recorded(*, events: Sequence[Event] = (), **step: Any) -> Performed:
    """A step for `Session.play`, from the keys that it has in a replay file and its events."""
    frames = [
        {
            "time_ms": time_ms,
            "action": action.removeprefix("batched "),
            "batched": action.startswith("batched "),
            "pointer_id": finger,
            "pointers": [{"id": key, "x_px": x, "y_px": y} for key, (x, y) in places.items()],
        }
        for time_ms, action, finger, places in events
    ]
    if frames:
        step["timeline"] = {**step.get("timeline", {}), "frames": frames}
    try:
        return msgspec.convert(step, Performed)
    except msgspec.ValidationError as error:
        raise InputError(f"this is no step ({error}); docs/formats.md has its keys") from error


def nth_view(app: Session, class_name: str, nth: int, *, id: str = "", label: str = "") -> View:
    """Of the views with just this class, id and label, counted from 0 as they are drawn."""
    wanted = ViewRef(class_name, id, label, nth)
    if (widget := find(wanted, widgets_of(app.history.scene.outcome.screen))) is None:
        raise LookupError(printable(f"{wanted} is not on the screen"))
    return view_of(widget, ())


def expect_no_glitch(app: Session, check: str, *, plugin: str | Path | None = None) -> None:
    """Fails if the check finds fault with the last step. Its control takes a few starts."""
    oracle, stepper = _named(check, plugin), app._stepper
    if (fault := oracle.judge_trail(HistoryTrail(app.history))) is None:
        return
    if not isinstance(oracle, Controlled):
        raise AssertionError(printable(fault.message))
    if stepper.blocking(partial(_stands, fault, app.history, stepper.driver.device)):
        raise AssertionError(printable(f"{fault.message} {oracle.contrast}"))


def expect_rule(app: Session, name: str, *, plugin: str | Path) -> None:
    """Fails unless the plugin's rule applies to the screen, and holds."""
    if not isinstance(rule := _named(name, plugin), ScriptedRule):
        raise InputError(f"{name} is no rule; mark it with @rule, or use expect_no_glitch")
    if not rule.holds_before(app):
        raise AssertionError(f"the steps no longer lead to a screen where {name} applies")
    if rule(app) is False:
        raise AssertionError(f"{name} returned False")


def _named(name: str, plugin: str | Path | None) -> Oracle:
    known = glitch_oracles(None if plugin is None else str(plugin))
    if name not in known:
        raise InputError(
            f"there is no check {name!r}; give its plugin, or one of {', '.join(known)}"
        )
    return known[name]


async def _stands(fault: Fault, history: History, device: Device) -> bool:
    """A control is played on the bare device, since it is no step of the test's own."""
    assert history.start is not None
    steps, (activity, intent) = tuple(each.performed for each in history), history.start
    replay = Replay(
        package="",
        app="",
        app_sha256="",
        activity=activity,
        intent=intent,
        hurried_start=history.hurried_start,
        signature=fault.signature,
        steps=steps,
    )
    sighting = ReplayResult(len(steps), fault, None, trail=HistoryTrail(history))
    stands = await is_borne_out(replay, sighting, device)
    await run_replay(replay, device, ())  # Back to where the session has left the app.
    return stands
