"""Runs the phone's own Monkey, and records what its log says that it did.

Monkey is left to end at each failure. The app is then started afresh and Monkey again with the
next seed, so that every finding has all its steps from a clean start.
"""

import shlex
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import Any

import trio
from msgspec.structs import replace

from pinchpoint.devices import (
    Failure,
    Hit,
    Outcome,
    Screen,
    View,
    Window,
)
from pinchpoint.devices.redacting import masked
from pinchpoint.errors import DeviceError
from pinchpoint.explore import Driver, Performed, StepsSpent, TimeSpent, Wait
from pinchpoint.explore.actions import Send
from pinchpoint.gestures import Rect
from pinchpoint.monkey.log import Log
from pinchpoint.monkey.walk import bring_to_front
from pinchpoint.options import Options
from pinchpoint.options.monkey_mix import shares_from

_ENDLESS = 2**31 - 1
_SILENCE_S = 120
_FETCH_COVERAGE_EVERY_S = 10
_CLEAN_UP_S = 20
_MAX_LINE_BYTES = 1 << 20
_UNSEEN = Window("activity", (View(-1, "android.view.View", Rect(0, 0, 0, 0)),))
_NO_SYSTEM_KEYS = "SYS_KEYS has no physical keys"


class SystemMonkey:
    def __init__(self, options: Options, package: str, must_stop: Callable[[], bool]) -> None:
        # adbutils is slow to load, and our own Monkey does not need it.
        from pinchpoint.devices.adb import Link

        self._link = Link(options.device)
        self._options = options
        self._package = package
        self._must_stop = must_stop
        self._given = options.monkey.given_shares
        self._commands: list[str] = []
        self._injected = 0

    async def walk(self, driver: Driver) -> None:
        from pinchpoint.devices.adb.phone import open_phone

        async with open_phone(self._options.device) as phone:
            # Monkey releases the rotation lock as it ends, whether or not it has turned the screen.
            await phone.keep_rotation()
            await self._walk(driver)

    async def _walk(self, driver: Driver) -> None:
        while await bring_to_front(driver, self._must_stop):
            if self._injected >= (self._options.monkey.count or _ENDLESS):
                raise StepsSpent
            log = await self._round(driver)
            if _NO_SYSTEM_KEYS in log.last_complaint and "syskeys" not in self._given:
                self._given["syskeys"] = 0
            elif not log.events:
                raise DeviceError(f"the phone's Monkey sent nothing: {log.last_complaint}")

    def summary(self) -> dict[str, Any]:
        return {
            "implementation": "system",
            "events": self._injected,
            "shares": {name: round(share, 3) for name, share in shares_from(self._given).items()},
            "commands": self._commands,
        }

    async def _round(self, driver: Driver) -> Log:
        log = Log(self._package, (await driver.device.describe()).touch.screen)
        witness = _Witness(driver)
        try:
            fetched = trio.current_time()
            async with aclosing(self._lines(self._command())) as lines:
                async for line in lines:
                    for step in log.read(line):
                        await witness.record(step, log)
                    if trio.current_time() > fetched + _FETCH_COVERAGE_EVERY_S:
                        await witness.look()
                        fetched = trio.current_time()
            for step in log.unfinished():
                await witness.record(step, log)
            await witness.look()
            # The phone's account of an ANR has a stack, which Monkey's lacks.
            failure = witness.failure or masked(log.failure)
            if failure or witness.hits:
                await witness.record(Performed(Wait(0), ""), log, failure)
        except (trio.Cancelled, StepsSpent, TimeSpent):
            with trio.move_on_after(_CLEAN_UP_S, shield=True):
                await witness.look()
            raise
        finally:
            self._injected += log.events
        return log

    def _command(self) -> str:
        options = self._options
        # To Monkey, seed 0 means the clock.
        seed = options.seed + len(self._commands) or _ENDLESS
        words = ["monkey", "-p", self._package, "-s", seed, "-v", "-v"]
        words += ["--ignore-security-exceptions", "--kill-process-after-error"]
        words += ["--throttle", options.monkey.throttle]
        words += ["--randomize-throttle"] * options.monkey.randomize_throttle
        words += [word for name, share in self._given.items() for word in (f"--pct-{name}", share)]
        words.append((options.monkey.count or _ENDLESS) - self._injected)
        self._commands.append(shlex.join(map(str, words)))
        return self._commands[-1]

    async def _lines(self, command: str) -> AsyncGenerator[str, None]:
        """Monkey ignores a hang-up, so it is ended by its process id."""
        pid, pending = None, b""
        stream = await self._link.start(f"echo $$; exec {command} 2>&1")
        try:
            while received := await _receive(stream):
                *lines, pending = (pending[-_MAX_LINE_BYTES:] + received).split(b"\n")
                for line in lines:
                    if pid is None:
                        pid = line.strip().decode(errors="replace")
                    else:
                        yield line.decode(errors="replace").removesuffix("\r")
            pid = None
        finally:
            with trio.move_on_after(_CLEAN_UP_S, shield=True), suppress(DeviceError):
                await stream.aclose()
                if pid is not None and pid.isdecimal():
                    await self._link.attempt("kill", pid)


async def _receive(stream: trio.SocketStream) -> bytes:
    try:
        with trio.fail_after(_SILENCE_S):
            return await stream.receive_some()
    except (trio.TooSlowError, trio.BrokenResourceError) as error:
        raise DeviceError("the phone's Monkey has gone silent; check the cable") from error


class _Witness:
    """Tells the driver of the steps that Monkey has taken, with what the phone saw of them."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.failure: Failure | None = None
        self.hits: tuple[Hit, ...] = ()

    async def record(self, step: Performed, log: Log, failure: Failure | None = None) -> None:
        assert self._driver.state is not None
        before = self._driver.state.screen.activity
        screen = Screen() if failure else Screen(log.activity or before, (_UNSEEN,))
        # They are no gesture's in particular, so a touch must not get the credit.
        hits = self.hits if isinstance(step.action, Wait | Send) else ()
        self.hits = self.hits[len(hits) :]
        outcome = Outcome(screen, hits, failure=failure)
        await self._driver.record(replace(step, activity=before), outcome)

    async def look(self) -> None:
        """Any answer from the phone brings its coverage with it."""
        with suppress(DeviceError):
            outcome = await self._driver.device.observe(hurried=True)
            self.failure = self.failure or outcome.failure
            self.hits += outcome.hits
