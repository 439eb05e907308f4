"""The `devices` command as a function."""

import logging
from typing import Any

from pinchpoint.devices.adb import Listed, connected
from pinchpoint.devices.adb.frida_server import FridaServer
from pinchpoint.devices.adb.phone import open_phone
from pinchpoint.devices.desktop import Isolation, check_isolation
from pinchpoint.errors import DeviceError, PinchpointError, SetupError
from pinchpoint.options import DESKTOP
from pinchpoint.provisioning.interrupts import run_async
from pinchpoint.toolchain.jdk import java_home

log = logging.getLogger(__name__)


def list_devices() -> list[dict[str, Any]]:
    """The desktop device, then each phone and emulator that adb knows.

    Each has its `name` for `--device`, a `description`, and the `problem` that keeps it from being
    used, or None. A phone that can be used also has `model`, `api_level`, `abi` and `frida_server`.
    """
    try:
        phones = connected()
    except DeviceError as error:
        log.warning("No phone can be listed: %s", error)
        phones = []
    return [_desktop(), *map(_phone, phones)]


def _desktop() -> dict[str, Any]:
    problem = None
    try:
        check_isolation(Isolation.FULL)
        java_home()
    except SetupError as error:
        problem = str(error)
    return {"name": DESKTOP, "description": "a sandboxed JVM on this machine", "problem": problem}


def _phone(listed: Listed) -> dict[str, Any]:
    row = {"name": listed.serial, "description": "a phone", "problem": listed.problem}
    try:
        return row if listed.problem else row | run_async(lambda: _facts(listed.serial))
    except PinchpointError as error:
        return row | {"problem": str(error)}


async def _facts(serial: str) -> dict[str, Any]:
    async with open_phone(serial) as phone:
        model = await phone.property("ro.product.model")
        abi = await phone.property("ro.product.cpu.abi")
        serves = await FridaServer(phone, None).answers()
    return {
        "description": f"{model}, API {phone.api_level}, {abi}{', with frida-server' * serves}",
        "model": model,
        "api_level": phone.api_level,
        "abi": abi,
        "frida_server": serves,
    }
