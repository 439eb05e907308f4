"""The observer that writes traced calls and a script's messages to the run folder."""

from collections.abc import Iterable
from typing import Any

import msgspec

from pinchpoint.devices import Device
from pinchpoint.devices.hooking import ScriptMessage
from pinchpoint.devices.messages import Call
from pinchpoint.devices.overhearing import Overhearing, value_of
from pinchpoint.explore import Moment, Observer, Tally
from pinchpoint.options.groups import Tracing
from pinchpoint.provisioning import Booted
from pinchpoint.provisioning.source_names import SourceNames
from pinchpoint.runs import RunFolder

TRACE = "trace.jsonl"
SCRIPT = "script.jsonl"

_MAX_BYTES = 100_000_000
_MAX_ERRORS = 5


class _Lines:
    """A file that takes only so much."""

    def __init__(self, folder: RunFolder, name: str) -> None:
        self.dropped = 0
        self._path = folder.path / name
        self._room = _MAX_BYTES
        self._path.touch()

    def add(self, records: Iterable[dict[str, Any]], dropped: int) -> None:
        lines = [msgspec.json.encode(each) + b"\n" for each in records]
        self._room -= sum(map(len, lines))
        self.dropped += dropped + (len(lines) if self._room < 0 else 0)
        if lines and self._room >= 0:
            with self._path.open("ab") as file:
                file.writelines(lines)


class TraceLog(Observer):
    def __init__(
        self, folder: RunFolder, tally: Tally, tracing: Tracing, names: SourceNames | None
    ) -> None:
        """An observer before this one counts the steps in `tally`."""
        self._tally = tally
        self._names = names
        self._devices: dict[int, Overhearing] = {}
        self._calls = _Lines(folder, TRACE) if tracing.trace else None
        self._messages = _Lines(folder, SCRIPT) if tracing.script else None
        self._has_calls = False
        self._last_steps: dict[int, int] = {}
        self._errors: dict[str, None] = {}

    def listen_to(self, job: int, booted: Booted) -> Device:
        """The device that the job must then use."""
        if self._calls is None and self._messages is None:
            return booted.device
        self._devices[job] = Overhearing(booted.device, booted.script)
        return self._devices[job]

    async def see(self, moment: Moment) -> int:
        if moment.job not in self._devices:
            return 0
        if moment.kind != "last wait":
            self._last_steps[moment.job] = self._tally.steps if moment.kind == "step" else 0
        step, heard = self._last_steps[moment.job], self._devices[moment.job].take()
        self._has_calls |= bool(heard.calls)
        if self._calls is not None:
            self._calls.add(
                (_call(step, each, self._names) for each in heard.calls), heard.dropped_calls
            )
        if self._messages is not None:
            said = (_message(step, each) for each in heard.messages)
            self._messages.add(said, heard.dropped_messages)
        for each in heard.messages:
            if each.kind == "error" and len(self._errors) < _MAX_ERRORS:
                self._errors[f"Your script failed: {each.text[:300]}"] = None
        return 0

    def notices(self) -> list[str]:
        notices = list(self._errors)
        if self._calls and self._calls.dropped:
            notices.append(f"{TRACE} leaves out {self._calls.dropped:,} calls; narrow --trace.")
        elif self._calls and not self._has_calls:
            notices.append("No method that --trace names was called.")
        if self._messages and self._messages.dropped:
            notices.append(f"{SCRIPT} leaves out {self._messages.dropped:,} messages.")
        return notices


def _call(step: int, call: Call, names: SourceNames | None) -> dict[str, Any]:
    return {
        "step": step,
        "method": call.method,
        **({"source": names.of(call.method)} if names else {}),
        "arguments": [value_of(each) for each in call.arguments],
        "result": value_of(call.result) if call.result else None,
        "exception": call.thrown or None,
        "this": call.receiver_class or None,
        "thread": call.thread,
        "caller": call.caller,
    } | ({"unfinished": True} if call.unfinished else {})


def _message(step: int, message: ScriptMessage) -> dict[str, Any]:
    content = value_of(message.text) if message.kind == "send" else message.text
    return {"step": step, "type": message.kind, "message": content}
