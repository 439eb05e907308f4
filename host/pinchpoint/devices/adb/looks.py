"""Dark mode and the font's size, which a run switches to and fro and leaves as they were."""

from typing import Literal

from pinchpoint.devices.adb.phone import Phone
from pinchpoint.devices.messages import Ability

_FIRST_WITH_DARK_MODE = 29
_LARGE_FONT, _USUAL_FONT = "1.3", "1.0"

Look = Literal["dark", "font"]


class Looks:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._usual: dict[Look, str] = {}
        """The owner's values of those that are switched now."""

    @property
    def abilities(self) -> list[Ability]:
        return [Ability.FONT, *[Ability.DARK] * (self._phone.api_level >= _FIRST_WITH_DARK_MODE)]

    async def switch(self, look: Look) -> None:
        phone = self._phone
        if look in self._usual:
            value = self._usual.pop(look)
        elif look == "dark":
            usual = (await phone.link.run("cmd", "uimode", "night")).rpartition(" ")[2]
            phone.run_on_exit("cmd", "uimode", "night", usual)
            self._usual[look], value = usual, "no" if usual == "yes" else "yes"
        else:
            await phone.keep_setting("system", "font_scale")
            usual = await phone.setting("system", "font_scale") or _USUAL_FONT
            self._usual[look], value = usual, _USUAL_FONT if usual == _LARGE_FONT else _LARGE_FONT
        if look == "dark":
            await phone.link.run("cmd", "uimode", "night", value)
        else:
            await phone.link.run("settings", "put", "system", "font_scale", value)

    async def reset(self) -> None:
        """A crash may have come between a switch and its undoing."""
        for look in list(self._usual):
            await self.switch(look)
