"""The `inspect` command as a function."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

import trio
from msgspec.structs import replace

from pinchpoint.analysis import GestureMap
from pinchpoint.config import Config, load_config
from pinchpoint.devices import Outcome
from pinchpoint.devices.overhearing import Heard
from pinchpoint.engine.groundwork import Groundwork
from pinchpoint.engine.start import start_of
from pinchpoint.inspector.live_app import Listener, LiveApp
from pinchpoint.inspector.server import Server
from pinchpoint.options import Counting, seconds_in
from pinchpoint.provisioning import open_target, provider_for
from pinchpoint.provisioning.interrupts import blocking, run_async

_POLL_S = 0.1
_MAX_HANDLERS = 400
_PLAIN_NAME = re.compile(r"[\w.$-]{1,200}", re.ASCII)
_STOCK = ("androidx.", "android.", "com.google.android.material.")
# They change nothing that a saved test does.
_NOT_SAVED = ("time", "trace")


def inspect(
    app: str | Path,
    on_ready: Callable[[str], None],
    *,
    port: int = 0,
    stop: Event | None = None,
    config: str | Path | None = None,
    **options: Any,
) -> None:
    """Serves a page with the running app, and calls `on_ready` with its address.

    `config` and `options` are those of `explore`. It returns once `stop` is set, when `time` is
    up, or on Ctrl-C.
    """
    chosen = load_config(None if config is None else Path(config)).overridden(options)
    saved = {"config": config} | {k: v for k, v in options.items() if k not in _NOT_SAVED}
    serve_page(app, chosen, saved, on_ready, port=port, stop=stop or Event(), traces_handlers=True)


def _ignore(_outcomes: Sequence[Outcome], _heard: Heard) -> None:
    return None


def serve_page(
    app: str | Path,
    config: Config,
    saved_options: dict[str, Any],
    on_ready: Callable[[str], None],
    *,
    port: int,
    stop: Event,
    listener: Listener = _ignore,
    traces_handlers: bool = False,
) -> None:
    # The page shows no coverage, and a touch is quicker without probes.
    config = replace(config, counting=Counting(probes=False))
    opened = open_target(app, config)
    start = start_of(opened, config)
    groundwork = Groundwork(opened, config)
    if traces_handlers and config.address.is_local_desktop and not config.tracing.trace:
        config = _tracing_handlers(config, blocking(groundwork.gesture_map))
    devices = provider_for(opened, config, config.directions.secrets())
    saved_as = _saved(app), _saved_options(config, saved_options)
    limit = math.inf if config.budget.time is None else seconds_in(config.budget.time)

    async def serve() -> None:
        analysis = groundwork.begin()
        async with devices.with_hooks() as booted:
            live = LiveApp(opened, config, start, booted, await analysis.wait(), saved_as, listener)
            await live.restart()
            token = trio.lowlevel.current_trio_token()
            with (
                server.serving(
                    lambda body: trio.from_thread.run(live.answer, body, trio_token=token)
                ),
                trio.move_on_after(limit),
            ):
                on_ready(server.url)
                while not stop.is_set():  # noqa: ASYNC110 (another thread sets it)
                    await trio.sleep(_POLL_S)

    with Server(port) as server, suppress(KeyboardInterrupt):
        blocking(devices.prepare)
        run_async(serve)


def _tracing_handlers(config: Config, gesture_map: GestureMap) -> Config:
    """So that a handler shows its arguments before the user knows its name."""
    names = {each.partition("(")[0] for each in gesture_map.handler_methods}
    names |= {each.handler for part in gesture_map.components for each in part.evidence}
    names = {each for each in names if _PLAIN_NAME.fullmatch(each) and not each.startswith(_STOCK)}
    own_first = sorted(
        names, key=lambda n: (gesture_map.libraries.is_library(n.rpartition(".")[0]), n)
    )
    return config.overridden({"trace": own_first[:_MAX_HANDLERS]})


def _saved_options(config: Config, given: dict[str, Any]) -> dict[str, Any]:
    paths = {"config"} | {key for key, each in config.declared().items() if each.flag.is_path}
    return {k: _saved(v) if k in paths else v for k, v in given.items() if v is not None}


def _saved(path: str | Path) -> str:
    """The test may be run from anywhere. An installed package is no path."""
    return str(Path(path).resolve() if Path(path).exists() else path)
