"""The `watch` command as a function."""

import logging
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import trio

from pinchpoint.devices import Failure, Hit, Hooks
from pinchpoint.devices.adb import only_phone
from pinchpoint.errors import InputError
from pinchpoint.options import Counting, Options, seconds_in
from pinchpoint.provisioning import open_target, provider_for
from pinchpoint.provisioning.interrupts import blocking, run_async

log = logging.getLogger(__name__)

_POLL_S = 0.15


def watch(app: str | Path, on_hit: Callable[[Hit], None], **options: Any) -> Failure | None:
    """Hooks an app on a phone, and reports the handlers that run while a person uses it.

    `options` are those of `explore`; `device` defaults to the only phone. It returns when `time`
    is up or on Ctrl-C, or with the app's failure.
    """
    chosen = Options(counting=Counting(probes=False)).overridden(
        options | {"device": options.get("device") or only_phone()}
    )
    if chosen.address.is_local_desktop:
        raise InputError("nobody can touch the desktop device; name a phone with --device")
    opened = open_target(app, chosen)
    if opened.launcher is None:
        raise InputError(f"{opened.package} has no launcher activity; give an app with a screen")
    launcher, devices = opened.launcher, provider_for(opened, chosen, (), sends_input=False)
    blocking(devices.prepare)

    async def follow() -> Failure | None:
        async with devices.with_hooks() as booted:
            if devices.hooks is Hooks.OFF:
                raise InputError("there is no way to hook this app; docs/phones.md lists three")
            outcome = await booted.device.launch(launcher)
            log.info("Watching %s; use it on the phone, and end with Ctrl-C", opened.package)
            with trio.move_on_after(
                math.inf if chosen.budget.time is None else seconds_in(chosen.budget.time)
            ):
                while outcome.failure is None:
                    # In a hurry, so that a new screen is hooked before the next finger lands.
                    outcome = await booted.device.observe(hurried=True)
                    for hit in outcome.hits:
                        on_hit(hit)
                    await trio.sleep(_POLL_S)
            return outcome.failure

    with suppress(KeyboardInterrupt):
        return run_async(follow)
    return None
