"""Gets windows that are not the app's out of its way."""

import trio

from pinchpoint.devices.adb import keys
from pinchpoint.devices.adb.focus import FULL_SCREEN_NOTICE, Focus
from pinchpoint.devices.adb.installation import Installation
from pinchpoint.devices.adb.outside import Outside

# The ids are the same in every language.
_ALLOW = ("permission_allow_button", "permission_allow_foreground_only_button")
_DENY = ("permission_deny_button", "permission_deny_and_dont_ask_again_button")
_OK = ("button1", "ok")
_CLOSING_S = 0.3


class Foreign:
    def __init__(self, installation: Installation, outside: Outside) -> None:
        self._installation = installation
        self._phone = installation.package.phone
        self._outside = outside
        self._home: str | None = None
        self.refuses_permissions = False

    async def dismiss(self, focus: Focus) -> bool:
        """Returns False, having done nothing, if no window lies over the app."""
        if focus.package in ("", self._installation.package.name):
            return False
        self._home = self._home or await self._phone.home_package()
        # With no default launcher, Android names its own chooser.
        if focus.package == self._home and not focus.is_system:
            return False
        if focus.title == FULL_SCREEN_NOTICE:
            await self._phone.keep_setting("secure", "immersive_mode_confirmations")
        buttons = self._buttons_for(focus)
        if not (buttons and await self._tap(focus, buttons)):
            await self._phone.press(keys.BACK)
        await trio.sleep(_CLOSING_S)
        return True

    def _buttons_for(self, focus: Focus) -> tuple[str, ...]:
        if not focus.asks_permission:
            return _OK if focus.is_notice else ()
        # Only for an app that may be reset do we answer in its user's place.
        if not self._installation.may_reset:
            return ()
        return _DENY if self.refuses_permissions else _ALLOW

    async def _tap(self, focus: Focus, buttons: tuple[str, ...]) -> bool:
        dump = await self._outside.dump(focus)
        for window in dump.screen.windows if dump else ():
            for view in window.views:
                if view.resource_id in buttons:
                    x, y = view.bounds.centre
                    await self._phone.link.run("input", "tap", str(round(x)), str(round(y)))
                    return True
        return False
