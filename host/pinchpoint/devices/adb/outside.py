"""Sees and touches an app from outside it, with UiAutomator and our shell helper."""

import secrets

from pinchpoint.devices.adb.focus import Focus
from pinchpoint.devices.adb.link import SWITCHES
from pinchpoint.devices.adb.phone import SCRATCH, Phone
from pinchpoint.devices.adb.view_classes import with_real_classes
from pinchpoint.devices.adb.view_dump import Dump, read_dump
from pinchpoint.devices.channel import LineChannel, greet_agent
from pinchpoint.errors import DeviceError
from pinchpoint.toolchain.built import built

_HELPER = f"{SCRATCH}input.dex"
_DUMP = f"{SCRATCH}views.xml"


class InjectionRefused(DeviceError):
    """The phone does not let the shell inject input."""


class Outside:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._helper: LineChannel | None = None

    async def dump(self, focus: Focus) -> Dump | None:
        """None if the screen never stood still, or if its app does not answer."""
        link = self._phone.link
        self._phone.run_on_exit("rm", "-f", _DUMP)
        # It ends with status 0 when it fails too, and would leave the last file in place.
        if "dumped to" not in (await link.attempt("uiautomator", "dump", _DUMP)).text:
            return None
        dump = read_dump((await link.attempt("cat", _DUMP)).stdout, focus)
        own = await link.attempt("dumpsys", "activity", f"{focus.package}/{focus.activity}")
        return dump._replace(screen=with_real_classes(dump.screen, own.text))

    async def inject(self, name: str, body: object) -> None:
        """Has the helper do a `perform` or an `enter_text`."""
        try:
            self._helper = self._helper or await self._start_helper()
            await self._helper.call(name, body, dict)
        except BaseException as error:
            await self.aclose()
            # From Android 10, the refusal has the system's own stack as its cause.
            if "SecurityException" in str(error) or "Remote stack trace" in str(error):
                refusal = f"the phone lets adb inject no input; {SWITCHES}"
                raise InjectionRefused(refusal) from error
            raise

    async def aclose(self) -> None:
        helper, self._helper = self._helper, None
        if helper is not None:
            await helper.aclose()

    async def _start_helper(self) -> LineChannel:
        self._phone.run_on_exit("rm", "-f", _HELPER)
        await self._phone.link.push(built("core.dex"), _HELPER)
        token = secrets.token_hex(8)
        program = f"app_process / pinchpoint.core.SystemInput {token}"
        stream = await self._phone.link.start(f"CLASSPATH={_HELPER} {program} 2>/dev/null")
        return await greet_agent(stream, token)
