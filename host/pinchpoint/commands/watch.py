"""The `watch` command as a function."""

import logging
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

import trio

from pinchpoint.commands.inspect import serve_page
from pinchpoint.config import Config
from pinchpoint.devices import Failure, Hit, Hooks, Outcome
from pinchpoint.devices.adb import only_phone
from pinchpoint.devices.overhearing import Heard, Overhearing, call_in_words
from pinchpoint.errors import InputError
from pinchpoint.inspector.live_app import Listener
from pinchpoint.options import Counting, seconds_in
from pinchpoint.provisioning import open_target, provider_for
from pinchpoint.provisioning.interrupts import blocking, run_async

log = logging.getLogger(__name__)

_POLL_S = 0.15


def watch(
    app: str | Path,
    on_hit: Callable[[Hit], None],
    *,
    on_trace: Callable[[str], None] = lambda _line: None,
    on_ready: Callable[[str], None] = lambda url: log.info("Use the app at %s", url),
    **options: Any,
) -> Failure | None:
    """Hooks an app, and reports the handlers that run while a person uses it.

    `on_trace` gets a line for each traced call and each message of a script. On the desktop the
    person uses the inspector's page, whose address `on_ready` gets.

    `options` are those of `explore`; `device` defaults to the only phone. It returns when `time`
    is up or on Ctrl-C, or with the app's failure.
    """
    options["device"] = options.get("device") or only_phone()
    chosen = Config(counting=Counting(probes=False)).overridden(options)
    failures: list[Failure] = []
    stop = Event()

    def report(outcomes: Sequence[Outcome], heard: Heard) -> None:
        for outcome in outcomes:
            for hit in outcome.hits:
                on_hit(hit)
            if outcome.failure is not None:
                failures.append(outcome.failure)
                stop.set()
        for call in heard.calls:
            on_trace(f"{call_in_words(call)}  [{call.thread}, from {call.caller}]")
        if heard.dropped_calls:
            on_trace(f"{heard.dropped_calls:,} more calls are left out")
        for message in heard.messages:
            on_trace(f"script {message.kind}: {message.text}")

    if chosen.address.is_local_desktop:
        serve_page(
            app,
            chosen,
            {"script": chosen.tracing.script},
            on_ready,
            port=0,
            stop=stop,
            listener=report,
        )
    else:
        _follow_phone(app, chosen, report)
    return failures[0] if failures else None


def _follow_phone(app: str | Path, chosen: Config, report: Listener) -> None:
    opened = open_target(app, chosen)
    if opened.launcher is None:
        raise InputError(f"{opened.package} has no launcher activity; give an app with a screen")
    launcher, devices = opened.launcher, provider_for(opened, chosen, (), sends_input=False)
    blocking(devices.prepare)

    async def follow() -> None:
        async with devices.with_hooks() as booted:
            if devices.hooks is Hooks.OFF:
                raise InputError("there is no way to hook this app; docs/phones.md lists three")
            device = Overhearing(booted.device, booted.script)
            outcome = await device.launch(launcher)
            log.info("Watching %s; use it on the phone, and end with Ctrl-C", opened.package)
            report([outcome], device.take())
            with trio.move_on_after(
                math.inf if chosen.budget.time is None else seconds_in(chosen.budget.time)
            ):
                while outcome.failure is None:
                    # In a hurry, so that a new screen is hooked before the next finger lands.
                    outcome = await device.observe(hurried=True)
                    report([outcome], device.take())
                    await trio.sleep(_POLL_S)

    with suppress(KeyboardInterrupt):
        run_async(follow)
