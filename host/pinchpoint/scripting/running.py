"""Puts a script in the place of a strategy, in an ordinary run."""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

import trio
from msgspec.structs import replace

from pinchpoint.apk import App
from pinchpoint.config import Config, load_config
from pinchpoint.engine.run import Run
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.explore import Driver
from pinchpoint.options import Budget
from pinchpoint.provisioning import open_target
from pinchpoint.scripting.expecting import Pictures
from pinchpoint.scripting.plugins import load_plugin, scripted_walk
from pinchpoint.scripting.session import Session

_BUDGETS = ("max_steps", "time", "plateau")


def run_strategy(
    strategy: Callable[[Session], object],
    app: str | Path,
    out: str | Path,
    *,
    config: str | Path | None = None,
    **options: Any,
) -> dict[str, Any]:
    """As `explore`, with your function choosing the steps. Returns the run's `summary.json`.

    The function runs on another thread, until it returns or the budget is spent. Then the step
    that it asks for raises an exception, which it must let through.
    """
    chosen = _config(config, options)
    oracles = load_plugin(chosen.plugin).oracles
    run = Run(open_target(app, chosen), Path(out), chosen, oracles)
    return run.execute(scripted_walk(strategy, run)).to_json()


@contextmanager
def open_device(
    app: str | Path,
    out: str | Path | None = None,
    *,
    config: str | Path | None = None,
    **options: Any,
) -> Iterator[Session]:
    """Boots a device with the app on it, and closes it when the block ends.

    `config` and `options` are those of `explore`, without the budgets. With `out`, the steps are
    written to a run folder, and any finding is confirmed before the block is left.
    """
    if given := [name for name in _BUDGETS if options.get(name) is not None]:
        raise InputError(f"a script ends by itself; leave out {given[0]}, or use run_strategy")
    chosen = _config(config, options)
    triage_time = 0 if out is None else chosen.budget.triage_time
    chosen = replace(chosen, budget=Budget(triage_time=triage_time))
    with tempfile.TemporaryDirectory(prefix="pinchpoint-") as scratch:
        folder, oracles = Path(scratch if out is None else out), load_plugin(chosen.plugin).oracles
        opened = open_target(app, chosen)
        held = _HeldRun(Run(opened, folder, chosen, oracles), opened)
        try:
            session = held.session.result()
            session.pictures = Pictures(
                failures=Path(out or "pinchpoint-out", "failures", "script")
            )
            yield session
        finally:
            held.finish()


class _HeldRun:
    """A run on a thread of its own, which keeps the device open for the caller's thread."""

    def __init__(self, run: Run, app: App) -> None:
        self.session: Future[Session] = Future()
        self._run = run
        self._app = app
        self._finished: Future[None] = Future()
        self._ended: Future[None] = Future()
        Thread(target=self._execute, daemon=True).start()

    def finish(self) -> None:
        self._finished.set_result(None)
        self._ended.result()

    def _execute(self) -> None:
        try:
            summary = self._run.execute(self._hold)
            if not self.session.done():
                raise DeviceError(summary.error)
        except BaseException as error:
            if self.session.done():
                self._ended.set_exception(error)
                return
            self.session.set_exception(error)
        self._ended.set_result(None)

    async def _hold(self, driver: Driver) -> None:
        token, finished = trio.lowlevel.current_trio_token(), trio.Event()
        turn = trio.Lock()

        async def in_turn(work: Any) -> Any:
            # A test that was cut off by its time limit leaves its step under way.
            async with turn:
                return await work()

        def blocking(work: Any) -> Any:
            if self._finished.done():
                raise DeviceError("the device is closed; use the session inside its `with` block")
            return trio.from_thread.run(in_turn, work, trio_token=token)

        self._finished.add_done_callback(lambda _: token.run_sync_soon(finished.set))
        session = Session(
            driver, blocking, self._run.coverage, survives_faults=False, app=self._app
        )
        self.session.set_result(session)
        await finished.wait()


def _config(path: str | Path | None, options: dict[str, Any]) -> Config:
    if "strategy" in options:
        raise InputError("the script is the strategy; leave out `strategy`")
    chosen = load_config(None if path is None else Path(path)).overridden(options)
    # The summary then names no strategy of ours, and views are offered their relevant gestures.
    return replace(chosen, strategy="script", jobs=options.get("jobs"))
