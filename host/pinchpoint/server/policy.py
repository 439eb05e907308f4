"""What the server's owner allows, and how a client's order becomes a device under those rules."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import trio

from pinchpoint.apk import open_app
from pinchpoint.devices import Hooks
from pinchpoint.devices.grpc.messages import ORDERED_OPTIONS, Order
from pinchpoint.errors import InputError
from pinchpoint.options import Options
from pinchpoint.provisioning import DeviceProvider, provider_for
from pinchpoint.provisioning.remote_data import unpack_data
from pinchpoint.server import uploads

DESKTOP = "desktop"


@dataclass(frozen=True)
class Policy:
    devices: tuple[str, ...] = (DESKTOP,)
    desktops: int = 1
    """How many desktop devices may run at once."""
    allow_network: bool = False
    reset_app: bool = False
    frida_server: str | None = None
    gadget: str | None = None

    def device_for(self, order: Order) -> str:
        """The name of the device that would fill the order. Refuses what is not allowed."""
        name = order.device or self.devices[0]
        if name not in self.devices:
            raise InputError(f"{name} is not offered; choose from {', '.join(self.devices)}")
        for option in ("allow_network", "reset_app"):
            if getattr(order, option) and not getattr(self, option):
                flag = "--" + option.replace("_", "-")
                raise InputError(f"{flag} is not allowed; leave it out, or give it to `serve` too")
        return name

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
        device = self.device_for(order)
        chosen = {name: getattr(order, name) for name in ORDERED_OPTIONS}
        chosen |= {"device": device, "hooks": order.hooks.value, "sandbox": True}
        if device != DESKTOP and order.hooks in (Hooks.AUTO, Hooks.FRIDA):
            chosen |= {"frida_server": self.frida_server, "gadget": self.gadget}
        (apks := folder / "app").mkdir()
        files = {apks / f"{number}.apk": digest for number, digest in enumerate(order.apks)}
        uploads.copy_out(files | ({folder / "data.zip": order.data} if order.data else {}))
        if order.data:
            unpack_data(folder / "data.zip", folder / "data")
            chosen["data"] = str(folder / "data")
        devices = provider_for(open_app(apks), Options().overridden(chosen), secrets=())
        devices.prepare()
        return devices
