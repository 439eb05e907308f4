"""The `doctor` command as a function."""

import platform
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pinchpoint.apk import open_app
from pinchpoint.coverage import weave_cached
from pinchpoint.devices.adb.frida_server import FridaServer
from pinchpoint.devices.adb.phone import open_phone
from pinchpoint.doctor import TRACED, Check, check_with_hooks, check_without_hooks
from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.options import Options
from pinchpoint.provisioning import DeviceProvider, provider_for
from pinchpoint.provisioning.interrupts import blocking, run_async
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.jdk import java_home

_PROPERTIES = {"build": "ro.build.fingerprint", "abi": "ro.product.cpu.abi"}
# The kernel's switches for user namespaces, each with the value that blocks them and its cure.
_SWITCHES = {
    "kernel.apparmor_restrict_unprivileged_userns": ("1", 0),
    "kernel.unprivileged_userns_clone": ("0", 1),
    "user.max_user_namespaces": ("0", 15000),
}
_IN_A_CONTAINER = "start the container with --security-opt seccomp=unconfined, or with --privileged"


def doctor(on_check: Callable[[Check], None] = lambda _: None, **options: Any) -> dict[str, Any]:
    """Installs a small app of ours on a device, and runs the device contract on it.

    `options` are those of `explore`. The result has `passed`; the `checks`, each with its `name`
    and, if it failed, a `problem` and a `remedy`; and the `facts` to put into a bug report.
    """
    chosen = Options().overridden(options)
    checks: list[Check] = []
    facts = {name: version(name) for name in ("pinchpoint", "frida", "adbutils")}
    facts |= {"python": platform.python_version(), "host": platform.platform()}

    def note(check: Check) -> None:
        checks.append(check)
        on_check(check)

    try:
        if chosen.address.is_local_phone:
            facts |= run_async(lambda: _phone_facts(chosen.device))
        facts["java"] = java_home().name
        devices = _devices(chosen)
        blocking(devices.prepare)
        run_async(lambda: _examine(devices, note, facts))
    except InputError:
        raise
    except PinchpointError as error:
        problem, _, remedy = str(error).rpartition("; ")
        if "user namespaces" in remedy:
            remedy = f"{namespace_remedy()}; --no-sandbox is for apps that you trust"
        note(Check("device", problem or remedy, remedy if problem else "report this"))
    passed = not any(check.problem for check in checks)
    return {"passed": passed, "checks": [check._asdict() for check in checks], "facts": facts}


def namespace_remedy(settings: Path = Path("/proc/sys")) -> str:
    """How to let bubblewrap make user namespaces on this machine."""
    for name, (blocking_value, cure) in _SWITCHES.items():
        switch = settings / name.replace(".", "/")
        if switch.exists() and switch.read_text().strip() == blocking_value:
            return f"user namespaces are blocked, so run: sudo sysctl {name}={cure}"
    return f"user namespaces are blocked, probably by a container: {_IN_A_CONTAINER}"


def _devices(options: Options) -> DeviceProvider:
    app = open_app(built("doctor.apk"))
    if options.hooks != "off":
        options = options.overridden({"trace": (TRACED,)})
    if not options.address.is_local_desktop:
        app = open_app(weave_cached(app, probes=False, hooks=False, signed=True).apks[0])
    # The app is ours, so a copy that a killed check has left may go.
    leftover = {"reset_app": True} if options.address.is_local_phone else {}
    return provider_for(app, options.overridden(leftover), ())


async def _examine(
    devices: DeviceProvider, note: Callable[[Check], None], facts: dict[str, str]
) -> None:
    async with devices.with_hooks() as booted:
        note(Check("device"))
        async for check in check_with_hooks(booted, devices.hooks):
            note(check)
        info = await booted.device.describe()
        facts |= {"hooks": info.hooks, "api_level": str(info.api_level), "touch": repr(info.touch)}
    async with devices.without_hooks() as device:
        async for check in check_without_hooks(device):
            note(check)
    facts["replayed"] = devices.clean_start


async def _phone_facts(serial: str) -> dict[str, str]:
    async with open_phone(serial) as phone:
        facts = {fact: await phone.property(name) for fact, name in _PROPERTIES.items()}
        # From Android 12, ART is updated apart from the system, and Frida depends on its version.
        modules = await phone.link.attempt(
            "pm", "list", "packages", "--apex-only", "--show-versioncode"
        )
        art = (line.partition(":")[2] for line in modules.text.splitlines() if ".art " in line)
        serves = await FridaServer(phone, None).answers()
    return facts | {
        "art": next(art, "the system's"),
        "frida_server": "running" if serves else "none",
    }
