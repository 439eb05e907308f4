"""adb has no events for most of what we wait for."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import trio

T = TypeVar("T")


async def until(ask: Callable[[], Awaitable[T]], seconds: float, every_s: float = 0.1) -> T:
    """The first answer that is true, or the last one when the time is up."""
    end = trio.current_time() + seconds
    while True:
        if (answer := await ask()) or trio.current_time() >= end:
            return answer
        await trio.sleep(every_s)
