"""Copies a woven app's probe files off a phone. The app can put anything in them."""

import re
import zlib
from contextlib import aclosing
from pathlib import Path

import trio
from msgspec import Struct

from pinchpoint.devices.adb.packages import Package
from pinchpoint.devices.adb.ways_in import connect_to_woven
from pinchpoint.devices.channel import Channel
from pinchpoint.errors import DeviceError, InputError

_NAME = re.compile(r"\w[\w.-]{0,200}\.hits", re.ASCII)
_GREETING_S = 5
_MAX_FILES = 64
_MAX_FILE_BYTES = 32 << 20


class _Deflated(Struct):
    files: dict[str, bytes] = {}


async def copy_through_agent(agent: Channel, folder: Path, *, then_clear: bool = False) -> None:
    files = (await agent.call("probes", {"clear": then_clear}, _Deflated)).files
    for name in list(filter(_NAME.fullmatch, files))[:_MAX_FILES]:
        try:
            content = zlib.decompressobj().decompress(files[name], _MAX_FILE_BYTES)
        except zlib.error as error:
            raise DeviceError("the agent sent damaged probe data") from error
        (folder / name).write_bytes(content)


async def copy_probes(package: Package, folder: Path, *, then_clear: bool = False) -> None:
    """Through the agent while the app runs. Otherwise as the app's own user, or as root."""
    for process in await package.processes():
        await package.phone.unfreeze(process)
    agent = None
    # A frozen process's socket still takes a connection, and then says nothing.
    with trio.move_on_after(_GREETING_S):
        agent = await connect_to_woven(package)
    if agent is not None:
        async with aclosing(agent.channel):
            await copy_through_agent(agent.channel, folder, then_clear=then_clear)
        return
    if not await package.apks():
        raise InputError(f"{package.name} is not on the phone; install the instrumented app")
    path = f"{package.folder}/pinchpoint"
    names = (await _inside(package, f"ls {path}")).decode(errors="replace").split()
    names = list(filter(_NAME.fullmatch, names))[:_MAX_FILES]
    for name in names:
        (folder / name).write_bytes(await _inside(package, f"cat {path}/{name}"))
    if then_clear and names:
        await _inside(package, f"rm -r {path}")


async def _inside(package: Package, line: str) -> bytes:
    return (await package.phone.link.script(await package.inside(line))).stdout
