"""Runs a plugin's rule on a session, and says what a failed assertion met."""

import linecache
import re
import traceback
from collections.abc import Callable
from types import FrameType

import trio

from pinchpoint.devices.masking import Mask
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.explore import Driver, StepsSpent, TimeSpent
from pinchpoint.oracles.rules import Rule, Ruling
from pinchpoint.scripting.session import Session

Script = Callable[[Session], object]

_PLAIN = (bool, int, float, str, tuple, list, set, dict, type(None))
_MAX_VALUE_CHARS = 200


class ScriptedRule(Rule):
    def __init__(self, body: Script, when: str | Script) -> None:
        super().__init__(body.__name__)
        self._body, self._when = body, when

    def __call__(self, app: Session) -> object:
        """Still the function, so that its author can call it in a test."""
        return self._body(app)

    def holds_before(self, app: Session) -> bool:
        """A precondition that looks for a view and does not find it is simply false."""
        try:
            return bool(app.find(self._when) if isinstance(self._when, str) else self._when(app))
        except LookupError:
            return False

    async def applies(self, driver: Driver, mask: Mask) -> bool:
        history, length = driver.history, len(driver.history)
        holds = await self._run(self.holds_before, driver, mask)
        if driver.history is not history or len(history) != length:
            raise InputError(f"the precondition of {self.name} takes a step; let it only look")
        return bool(holds)

    async def play(self, driver: Driver, mask: Mask) -> Ruling:
        def ruled(app: Session) -> Ruling:
            try:
                returned = self._body(app)
            except LookupError as error:
                return Ruling("unfinished", mask(f"{type(error).__name__}: {error}"))
            except AssertionError as error:
                return Ruling("broken", mask(str(error)) or self._assertion(error, mask))
            return Ruling("broken", "It returned False.") if returned is False else Ruling("held")

        ruling = await self._run(ruled, driver, mask)
        assert isinstance(ruling, Ruling)
        return ruling

    async def _run(self, script: Script, driver: Driver, mask: Mask) -> object:
        session = Session(driver, trio.from_thread.run, dict, survives_faults=True)
        try:
            return await trio.to_thread.run_sync(script, session)
        except (StepsSpent, TimeSpent, DeviceError):
            raise
        except Exception as error:
            line = "".join(f" at line {number}" for _, number in self._own_frames(error)[-1:])
            cause = mask(f"{type(error).__name__}: {error}")
            first = cause.partition("\n")[0]
            raise InputError(f"the rule {self.name} failed{line} ({first}); correct it") from error

    def _assertion(self, error: AssertionError, mask: Mask) -> str:
        """A bare `assert` has no message, so it is quoted with the values that it names."""
        for frame, number in self._own_frames(error)[-1:]:
            source = linecache.getline(frame.f_code.co_filename, number).strip()
            named = dict.fromkeys(re.findall(r"(?<![\w.])[^\W\d]\w*", source))
            # Masked before it is cut, or half a secret would show.
            values = [
                f"{name} is {_cut(mask(repr(frame.f_locals[name])))}"
                for name in named
                if name in frame.f_locals and isinstance(frame.f_locals[name], _PLAIN)
            ]
            return f"{mask(source)} fails" + f", as {' and '.join(values)}" * bool(values)
        return "An assertion failed."

    def _own_frames(self, error: Exception) -> list[tuple[FrameType, int]]:
        file = self._body.__code__.co_filename
        frames = traceback.walk_tb(error.__traceback__)
        return [(frame, line) for frame, line in frames if frame.f_code.co_filename == file]


def _cut(text: str) -> str:
    return text if len(text) <= _MAX_VALUE_CHARS else f"{text[:_MAX_VALUE_CHARS]}..."
