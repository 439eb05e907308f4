"""Learns from the system's records whether any of an app's processes has crashed or hung."""

from typing import Literal

from pinchpoint.devices.adb.crash_log import Death, deaths_in, exit_reason, hang_with_stack
from pinchpoint.devices.adb.phone import Phone
from pinchpoint.devices.adb.polling import until
from pinchpoint.devices.messages import Failure, Thrown
from pinchpoint.errors import DeviceError

_LOGS = ("-b", "crash", "-b", "events", "-v", "epoch", "-s", "AndroidRuntime", "DEBUG", "am_anr")
_STACK_WAIT_S = 20
_EXIT_INFO_API_LEVEL = 30
_REASONS: dict[str, Literal["crash", "native", "anr"]] = {"4": "crash", "5": "native", "6": "anr"}
_LOW_MEMORY = "3"


class Deaths:
    """The log is read from a time, and never cleared: it is the user's too."""

    def __init__(self, phone: Phone, package: str) -> None:
        self._phone = phone
        self._package = package
        self._since: str | None = None

    async def forget(self) -> None:
        """Ignores all that has happened so far."""
        self._since = (await self._phone.link.script("echo $EPOCHREALTIME")).text.strip()

    async def has_any(self) -> bool:
        return await self._first() is not None

    async def failure(self) -> Failure | None:
        if (death := await self._first()) is None:
            return None
        is_hang = death.failure.kind == "anr"
        return (await self._stack_of_hang(death.pid) if is_hang else None) or death.failure

    async def unlogged(self, pid: int) -> Failure | None:
        """For a process that has gone and left nothing in the log, which a vendor may silence."""
        if self._phone.api_level < _EXIT_INFO_API_LEVEL:
            return None
        dump = await self._phone.link.run("dumpsys", "activity", "exit-info", self._package)
        code, name = exit_reason(dump, pid) or ("", "")
        if code == _LOW_MEMORY:
            raise DeviceError("the phone ran out of memory and ended the app")
        if code not in _REASONS:
            return None
        return Failure(_REASONS[code], "", (Thrown(name, "the phone's log has no stack for it"),))

    async def _first(self) -> Death | None:
        if self._since is None:
            return None
        log = (await self._phone.link.attempt("logcat", "-d", "-T", self._since, *_LOGS)).text
        ours = (each for each in deaths_in(log) if each.process.partition(":")[0] == self._package)
        return next(ours, None)

    async def _stack_of_hang(self, pid: int) -> Failure | None:
        """The system logs the hang first, and takes some seconds to file the stacks."""

        async def filed() -> Failure | None:
            done = await self._phone.link.attempt("dumpsys", "dropbox", "--print", "data_app_anr")
            return hang_with_stack(done.text, pid)

        return await until(filed, _STACK_WAIT_S, every_s=1)
