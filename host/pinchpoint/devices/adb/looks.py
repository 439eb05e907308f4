"""How the phone is held, dark mode and the font's size.

A run switches them to and fro. Each launch begins with those that the run began with.
"""

from typing import Literal

from pinchpoint.devices.adb.phone import Phone
from pinchpoint.devices.messages import Ability
from pinchpoint.errors import InputError

_FIRST_WITH_DARK_MODE = 29
_LARGE_FONT, _USUAL_FONT = "1.3", "1.0"

Look = Literal["rotate", "dark", "font"]


class Looks:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._usual: dict[Look, str] = {}
        """Of those that are switched now, the values to go back to."""

    @property
    def abilities(self) -> list[Ability]:
        has_dark_mode = self._phone.api_level >= _FIRST_WITH_DARK_MODE
        return [Ability.FONT, *[Ability.DARK] * has_dark_mode] * self._phone.takes_settings

    async def begin_with(self, *, dark: bool, font_scale: float | None) -> None:
        """What is not given stays as the phone's owner has it."""
        if dark:
            if self._phone.api_level < _FIRST_WITH_DARK_MODE:
                raise InputError("--dark needs Android 10 or later; leave it out")
            await self._read("dark")
            await self._write("dark", "yes")
        if font_scale is not None:
            await self._read("font")
            await self._write("font", str(font_scale))

    async def switch(self, look: Look) -> None:
        if look in self._usual:
            await self._write(look, self._usual[look])
            del self._usual[look]
        else:
            usual = self._usual[look] = await self._read(look)
            await self._write(look, _other_than(look, usual))

    async def reset(self) -> None:
        """A crash may have come between a switch and its undoing."""
        for look in list(self._usual):
            await self.switch(look)

    async def _read(self, look: Look) -> str:
        """The first value that is read is the one that the phone gets back on exit."""
        phone = self._phone
        if look == "dark":
            mode = (await phone.link.run("cmd", "uimode", "night")).rpartition(" ")[2]
            phone.run_on_exit("cmd", "uimode", "night", mode)
            return mode
        if look == "font":
            return await phone.keep_setting("system", "font_scale") or _USUAL_FONT
        # The app's width would not tell, since an activity may keep to one orientation.
        follows_sensor, turns = await phone.keep_rotation()
        return turns if follows_sensor == "0" and turns in ("1", "2", "3") else "0"

    async def _write(self, look: Look, value: str) -> None:
        run = self._phone.link.run
        if look == "dark":
            await run("cmd", "uimode", "night", value)
        elif look == "font":
            await run("settings", "put", "system", "font_scale", value)
        else:
            await run("settings", "put", "system", "user_rotation", value)
            await run("settings", "put", "system", "accelerometer_rotation", "0")


def _other_than(look: Look, value: str) -> str:
    if look == "dark":
        return "no" if value == "yes" else "yes"
    if look == "font":
        return _USUAL_FONT if value == _LARGE_FONT else _LARGE_FONT
    return str(int(value) ^ 1)
