"""Work that goes on beside the caller's, and that ends with the programs that it has started."""

import atexit
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Generic, TypeVar

import trio

T = TypeVar("T")

_STOP_DEADLINE_S = 10

_stop: ContextVar[Future[None] | None] = ContextVar("stop", default=None)


@contextmanager
def when_stopped(end: Callable[[], object]) -> Iterator[None]:
    """In the background, `end` is called if the work is stopped before the block is left."""
    ends = [end]
    if (stop := _stop.get()) is not None:
        stop.add_done_callback(lambda _: [each() for each in ends])
    try:
        yield
    finally:
        ends.clear()


class Background(Generic[T]):
    """Starts at once. The work must end by a deadline of its own."""

    def __init__(self, work: Callable[[], T], *, clears_up: bool = True) -> None:
        """Python waits, as it exits, for work that `clears_up`."""
        self._result: Future[T] = Future()
        self._stop: Future[None] = Future()
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        if clears_up:
            atexit.register(self.stop)
        self._thread.start()

    @property
    def is_done(self) -> bool:
        return self._result.done()

    def result(self) -> T:
        """Waits for it, and raises what the work raised."""
        return self._result.result()

    async def wait(self) -> T:
        """As `result`. Cancelling leaves the work running."""
        token, done = trio.lowlevel.current_trio_token(), trio.Event()

        def wake(_: object) -> None:
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(done.set)

        self._result.add_done_callback(wake)
        await done.wait()
        return self.result()

    def stop(self) -> None:
        """Returns once the work has cleared up after itself."""
        with suppress(InvalidStateError):  # It has been stopped before.
            self._stop.set_result(None)
        self._thread.join(_STOP_DEADLINE_S)

    def _run(self, work: Callable[[], T]) -> None:
        _stop.set(self._stop)
        try:
            self._result.set_result(work())
        except BaseException as error:
            self._result.set_exception(error)
        finally:
            atexit.unregister(self.stop)
