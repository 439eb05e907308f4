"""Takes traced calls and a script's messages aside, so that none is lost or kept for long."""

import json
import logging
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from pinchpoint.apk.made_up_names import short_name
from pinchpoint.devices.hooking import ScriptMessage, UserScript
from pinchpoint.devices.messages import Call, Exit, Outcome
from pinchpoint.devices.protocol import Device
from pinchpoint.devices.redacting import masked
from pinchpoint.devices.relay import Relay

log = logging.getLogger(__name__)

_MAX_WARNINGS = 5


@dataclass
class Heard:
    calls: list[Call] = field(default_factory=list)
    dropped_calls: int = 0
    messages: list[ScriptMessage] = field(default_factory=list)
    dropped_messages: int = 0


class Overhearing(Relay):
    """A device whose outcomes have no calls, and no failure that follows an error in the script."""

    def __init__(self, device: Device, script: UserScript | None) -> None:
        super().__init__(device)
        self._script = script
        self._heard = Heard()
        self._warned: set[str] = set()

    def take(self) -> Heard:
        """All since this was last asked."""
        heard, self._heard = self._heard, Heard()
        return heard

    def _noted(self, outcome: Outcome) -> Outcome:
        self._heard.calls += outcome.calls
        self._heard.dropped_calls += outcome.dropped_calls
        outcome = replace(outcome, calls=(), dropped_calls=0)
        return outcome if self._script is None else self._with_script(self._script, outcome)

    def _with_script(self, script: UserScript, outcome: Outcome) -> Outcome:
        said, dropped = script.take()
        causes = outcome.failure.causes if outcome.failure else ()
        # Frida also reports an exception of the app's that passes through a hook.
        passing = tuple(f"Error: {each.exception}" for each in causes)
        said = [
            replace(each, text=masked(each.text))
            for each in said
            if not (each.kind == "error" and each.text.startswith(passing))
        ]
        errors = [each.text for each in said if each.kind == "error"]
        if errors and causes:
            death = f"the app died of {causes[-1].exception} after that error ({script.name})"
            said.append(ScriptMessage("error", death))
            outcome = replace(outcome, failure=None, exit=Exit(orderly=True))
        for error in errors:
            if error not in self._warned and len(self._warned) < _MAX_WARNINGS:
                self._warned.add(error)
                log.warning("Your script failed: %s", error)
        self._heard.messages += said
        self._heard.dropped_messages += dropped
        return outcome


def value_of(text: str) -> Any:
    """The value of which this is the JSON, or the text itself if masking or a cut has broken it."""
    try:
        value = json.loads(text, parse_constant=str)
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        return text
    return value


def call_in_words(call: Call) -> str:
    """Such as `Zoom.onScale(ScaleGestureDetector{scale_factor=1.2}) = true`."""
    name = short_name(call.method)
    arguments = ", ".join(_in_words(value_of(each)) for each in call.arguments)
    if call.thrown or call.unfinished:
        return f"{name}({arguments}) " + (
            f"threw {call.thrown}" if call.thrown else "has not ended"
        )
    return f"{name}({arguments})" + (call.result and f" = {_in_words(value_of(call.result))}")


def _in_words(value: Any, depth: int = 0) -> str:
    if not isinstance(value, dict | list):
        return json.dumps(
            round(value, 3) if isinstance(value, float) else value, ensure_ascii=False
        )
    if depth > 3:
        return "…"
    if isinstance(value, list):
        return f"[{', '.join(_in_words(each, depth + 1) for each in value)}]"
    if value.keys() == {"id", "x", "y"}:
        return f"({_in_words(value['x'], depth + 1)}, {_in_words(value['y'], depth + 1)})"
    fields = value["fields"] if isinstance(value.get("fields"), dict) else value
    parts = [
        f"{key}={_in_words(each, depth + 1)}" for key, each in fields.items() if key != "class"
    ]
    name = str(value.get("class", "")).rpartition(".")[2]
    return name + (f"{{{', '.join(parts)}}}" if parts else "")
