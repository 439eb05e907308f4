"""Finds the processes that a run has started."""

import time
from contextlib import suppress
from pathlib import Path

_DEADLINE_S = 300


def child_of(run, word):
    """Waits for a child, of any of the run's threads, that has this in its command. Its pid."""
    deadline = time.monotonic() + _DEADLINE_S
    while run.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            for children in Path(f"/proc/{run.pid}/task").glob("*/children"):
                for pid in children.read_text().split():
                    if word.encode() in Path(f"/proc/{pid}/cmdline").read_bytes():
                        return int(pid)
        time.sleep(0.01)
    raise AssertionError(f"the run started no {word}")
