"""Ctrl-C and SIGTERM end a run in order: the device is closed and the folder is completed."""

import signal
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeVar

import trio

T = TypeVar("T")

_Handler = Callable[[int, FrameType | None], object]


@contextmanager
def _handling(handler: _Handler) -> Iterator[None]:
    # Signals belong to the main thread; a caller on another keeps its own arrangements.
    on_main = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if on_main else ()
    previous = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, restored in previous.items():
            signal.signal(number, restored)


def blocking(work: Callable[[], T]) -> T:
    """Runs work that cannot be cancelled. A signal raises KeyboardInterrupt inside it."""
    with _handling(signal.default_int_handler):
        return work()


def uninterrupted(work: Callable[[], T]) -> T:
    with _handling(lambda _number, _frame: None):
        return work()


def run_async(work: Callable[[], Awaitable[T]]) -> T:
    """A signal cancels the work at its next wait, and then raises KeyboardInterrupt."""
    scope = trio.CancelScope()
    results: list[T] = []

    async def main() -> None:
        token = trio.lowlevel.current_trio_token()
        with _handling(lambda _number, _frame: token.run_sync_soon(scope.cancel)), scope:
            results.append(await work())

    trio.run(main)
    if scope.cancel_called:
        raise KeyboardInterrupt
    return results[0]
