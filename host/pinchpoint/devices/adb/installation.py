"""Puts the right APKs on the phone, and decides what may be done to an app that was there."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from pinchpoint.devices.adb import ownership
from pinchpoint.devices.adb.packages import Package
from pinchpoint.errors import InputError
from pinchpoint.toolchain.cache import sha256_of

log = logging.getLogger(__name__)

_FIRST_TARGET_THAT_ASKS = 23


class Installation:
    def __init__(self, package: Package, *, was_there: bool, reset_app: bool) -> None:
        self.package = package
        self.may_reset = reset_app or not was_there
        """Whether the app may be cleared or replaced: the user says so, or it is not theirs."""
        self._permissions: frozenset[str] = frozenset()
        self._is_clean = False
        self._to_install_again: Sequence[Path] = ()
        """The APKs of an app whose data must not go by `pm clear`."""
        self._holds_users_copy = self.is_users = was_there

    @classmethod
    async def of(cls, package: Package, *, reset_app: bool, attach: bool) -> Self:
        """Reads what is there, and arranges for it to be there again on exit."""

        async def remove() -> None:
            await package.uninstall()
            ownership.forget(package)

        owner = await ownership.owner_of(package)
        is_users = owner == "user" or (owner == "us" and attach)
        if is_users and await package.apks():
            granted = await package.granted()
            task = f"check the permissions of {package.name}"
            package.phone.on_exit(task, lambda: package.set_permissions(granted))
        elif reset_app or not is_users:
            package.phone.on_exit(f"uninstall {package.name}", remove)
        return cls(package, was_there=is_users, reset_app=reset_app)

    async def provide(self, apks: Sequence[Path]) -> None:
        package = self.package
        present = await package.apks()
        if sorted(present.values()) != sorted(map(sha256_of, apks)):
            if not self.may_reset:
                raise InputError(
                    f"the phone has another build of {package.name}; test that one by giving its "
                    "package name, or pass --reset-app to replace it and lose its data"
                    if present
                    else f"{package.name} is not installed, but the phone has data of it; "
                    "install it, or pass --reset-app to lose that data"
                )
            log.info("Installing %s", package.name)
            await self._install(apks, replacing=bool(present))
            # Data that was kept from an earlier installation is back now.
            self._is_clean = bool(present) or not self.is_users
        self._permissions = await package.granted()
        # Clearing makes Android ask for a review of such an app's permissions, in place of its
        # next launch. Only installing it with all of them granted spares it that.
        is_old = (await package.target_sdk() or _FIRST_TARGET_THAT_ASKS) < _FIRST_TARGET_THAT_ASKS
        self._to_install_again = apks if is_old else ()

    @property
    def keeps_its_user(self) -> bool:
        """Each installation has a user id of its own."""
        return not self._to_install_again

    async def start_clean(self, *, with_permissions: bool = True) -> None:
        await self.package.stop()
        if self.may_reset and not self._is_clean:
            if self._to_install_again:
                await self._install(self._to_install_again, replacing=True)
            else:
                await self.package.clear()
        self._is_clean = False
        await self.package.set_permissions(self._permissions if with_permissions else frozenset())

    async def _install(self, apks: Sequence[Path], *, replacing: bool) -> None:
        if replacing:
            await self._remove_until_exit()
        await self.package.install(apks)
        if not self.is_users:
            await ownership.note_as_ours(self.package)

    async def _remove_until_exit(self) -> None:
        package = self.package
        if self._holds_users_copy:
            self._holds_users_copy = False
            folder = await package.pull()

            async def put_back() -> None:
                await package.uninstall()
                await package.install(sorted(folder.iterdir()))

            package.phone.on_exit(f"install {package.name} again from {folder}", put_back)
        await package.uninstall()
