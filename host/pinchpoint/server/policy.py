"""What the server's owner allows, and how a client's order becomes a device under those rules."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import trio

from pinchpoint.apk import open_app
from pinchpoint.devices.grpc.messages import ORDERED_OPTIONS, Order
from pinchpoint.errors import InputError
from pinchpoint.options import DESKTOP, Options
from pinchpoint.options.declaration import flag_name
from pinchpoint.provisioning import DeviceProvider, provider_for
from pinchpoint.provisioning.remote_data import unpack_data
from pinchpoint.server import uploads


@dataclass(frozen=True)
class Policy:
    devices: tuple[str, ...] = (DESKTOP,)
    desktops: int = 1
    """How many desktop devices may run at once."""
    allow_network: bool = False
    reset_app: bool = False
    frida_server: str | None = None
    gadget: str | None = None

    def options_for(self, order: Order) -> Options:
        """How the order would be filled. Refuses what is not allowed."""
        name = order.device or self.devices[0]
        if name not in self.devices:
            raise InputError(f"{name} is not offered; choose from {', '.join(self.devices)}")
        if unknown := order.options.keys() - ORDERED_OPTIONS.keys():
            raise InputError(
                f"this server takes no order for {flag_name(min(unknown))[:80]}; "
                "leave it out, or upgrade the server"
            )
        options = Options(device=name).overridden(order.options)
        for flag, wanted, allowed in (
            ("--allow-network", options.confinement.allow_network, self.allow_network),
            ("--reset-app", options.phone.reset_app, self.reset_app),
        ):
            if wanted and not allowed:
                raise InputError(f"{flag} is not allowed; leave it out, or give it to `serve` too")
        if options.address.is_local_phone and options.hooks in ("auto", "frida"):
            return options.overridden({"frida_server": self.frida_server, "gadget": self.gadget})
        return options

    def capacity(self, name: str) -> int:
        return self.desktops if name == DESKTOP else 1

    @asynccontextmanager
    async def prepared(self, order: Order) -> AsyncIterator[DeviceProvider]:
        """The order's files stay in a folder of their own until the block ends."""
        with tempfile.TemporaryDirectory(prefix="pinchpoint-") as name:
            try:
                devices = await trio.to_thread.run_sync(self._prepare, order, Path(name))
            except InputError as error:
                raise InputError(str(error).replace(f"{name}/", "")) from error
            yield devices

    def _prepare(self, order: Order, folder: Path) -> DeviceProvider:
        options = self.options_for(order)
        (apks := folder / "app").mkdir()
        files = {apks / f"{number}.apk": digest for number, digest in enumerate(order.apks)}
        uploads.copy_out(files | ({folder / "data.zip": order.data} if order.data else {}))
        if order.data:
            unpack_data(folder / "data.zip", folder / "data")
            options = options.overridden({"data": str(folder / "data")})
        devices = provider_for(open_app(apks), options, secrets=())
        devices.prepare()
        return devices
