"""Learns from the system's records whether any of an app's processes has crashed, hung or ended."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import trio
from msgspec.structs import replace

from pinchpoint.devices.adb.crash_log import (
    OFFLINE,
    Death,
    deaths_in,
    filed_causes,
    hang_with_stack,
)
from pinchpoint.devices.adb.exit_log import (
    ACTIVITY_EVENTS,
    ExitInfo,
    LastAct,
    exit_info,
    last_act,
    touch_times,
    was_finishing,
)
from pinchpoint.devices.adb.packages import Package
from pinchpoint.devices.adb.polling import until
from pinchpoint.devices.messages import Exit, Failure, FailureKind, Thrown
from pinchpoint.errors import DeviceError

_LOGS = ("-b", "crash", "-b", "events", "-v", "epoch", "-s", "AndroidRuntime", "DEBUG", "am_anr")
_ACTIVITY_LOG = ("-b", "events", "-v", "epoch", "-s", *ACTIVITY_EVENTS)
_STACK_WAIT_S = 20
_CRASH_WAIT_S = 2
_EXIT_INFO_API_LEVEL = 30
_EXIT_INFO_WAIT_S = 2
_FAILURES = {4: FailureKind.CRASH, 5: FailureKind.NATIVE, 6: FailureKind.ANR}
_EXIT_SELF, _LOW_MEMORY = 1, 3
# Longer than a long press or a confirmed single tap takes to arrive.
_ANSWER_S = 0.6


class Deaths:
    """The log is read from a time, and never cleared: it is the user's too."""

    def __init__(self, package: Package) -> None:
        self._phone = package.phone
        self._package = package
        self._since: str | None = None
        self._clock_offset_s = 0.0
        self._inputs: deque[tuple[float, float]] = deque(maxlen=2)

    async def forget(self) -> str:
        """Ignores all that has happened so far, and returns the phone's time."""
        self._since = (await self._phone.link.script("echo $EPOCHREALTIME")).text.strip()
        self._inputs.clear()
        with suppress(ValueError):
            self._clock_offset_s = float(self._since) - trio.current_time()
        return self._since

    async def has_any(self) -> bool:
        return await self._first() is not None

    async def failure(self) -> Failure | None:
        if (death := await self._first()) is None:
            return None
        if death.failure.causes == (OFFLINE,):
            return await self._with_stack(death)
        is_hang = death.failure.kind == FailureKind.ANR
        return (await self._stack_of_hang(death.pid) if is_hang else None) or death.failure

    @contextmanager
    def sending_input(self) -> Iterator[None]:
        """Around a touch or Back from outside. The agent notes its own touches in the log."""
        began = self._phones_time()
        try:
            yield
        finally:
            self._inputs.append((began, self._phones_time()))

    async def end_of(self, pid: int) -> Failure | Exit:
        """For a process that has gone and left nothing in the crash log."""
        info = await self._exit_info(pid)
        own_log = await self._log("-b", "main", "-v", "epoch", "--pid", str(pid))
        if seen_by_agent := deaths_in(own_log):
            return seen_by_agent[0].failure
        if info and info.reason == _LOW_MEMORY:
            raise DeviceError("the phone ran out of memory and ended the app")
        if info and info.reason in _FAILURES:
            unknown = Thrown(info.name, "the phone's log has no stack for it")
            return Failure(_FAILURES[info.reason], "", (unknown,))
        act = last_act(own_log, pid)
        status = act.status if act else info.status if info and info.reason == _EXIT_SELF else None
        orderly = (
            status == 0
            or (act is not None and self._answers_input(act, own_log))
            or was_finishing(await self._log(*_ACTIVITY_LOG), self._package.name, pid)
        )
        return Exit(status=status, orderly=orderly)

    def _answers_input(self, act: LastAct, own_log: str) -> bool:
        """A status other than 0 is the app's own word that something went wrong."""
        spans = [*self._inputs, *((time, time) for time in touch_times(own_log))]
        follows = any(began <= act.time <= ended + _ANSWER_S for began, ended in spans)
        return follows and act.on_main_thread and act.status is None

    async def _exit_info(self, pid: int) -> ExitInfo | None:
        """The system files it a moment after the death."""

        async def filed() -> ExitInfo | None:
            command = "dumpsys", "activity", "exit-info", self._package.name
            return exit_info(await self._phone.link.run(*command), pid)

        has_records = self._phone.api_level >= _EXIT_INFO_API_LEVEL
        return await until(filed, _EXIT_INFO_WAIT_S, every_s=0.3) if has_records else None

    def _phones_time(self) -> float:
        return trio.current_time() + self._clock_offset_s

    async def _log(self, *selection: str) -> str:
        if self._since is None:
            return ""
        return await self._phone.log_since(self._since, *selection)

    async def _first(self) -> Death | None:
        log = await self._log(*_LOGS)
        ours = (each for each in deaths_in(log) if self._package.names_process(each.process))
        return next(ours, None)

    async def _with_stack(self, death: Death) -> Failure:
        """The drop box has it, unless the app has crashed so often that the system files no more.

        The log may also have been read between the report's heading and its stack.
        """

        async def filed() -> tuple[Thrown, ...]:
            if (again := await self._first()) and again.failure.causes != (OFFLINE,):
                return again.failure.causes
            return filed_causes(await self._dropbox("data_app_crash"), death.pid)

        causes = await until(filed, _CRASH_WAIT_S, every_s=0.5)
        return replace(death.failure, causes=causes) if causes else death.failure

    async def _dropbox(self, tag: str) -> str:
        return (await self._phone.link.attempt("dumpsys", "dropbox", "--print", tag)).text

    async def _stack_of_hang(self, pid: int) -> Failure | None:
        """The system logs the hang first, and takes some seconds to file the stacks."""

        async def filed() -> Failure | None:
            return hang_with_stack(await self._dropbox("data_app_anr"), pid)

        return await until(filed, _STACK_WAIT_S, every_s=1)
