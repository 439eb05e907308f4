"""Progress and errors on standard error, and the exit codes."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum


class ExitCode(IntEnum):
    OK = 0
    FINDING = 1
    BAD_INPUT = 2
    INCOMPLETE = 3


EXIT_CODES = {"passed": ExitCode.OK, "failed": ExitCode.FINDING, "incomplete": ExitCode.INCOMPLETE}


def printable(text: str) -> str:
    """One line with no control characters: text from an app must not steer the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def fail(message: str, code: ExitCode) -> ExitCode:
    print(f"error: {printable(message)}", file=sys.stderr)
    return code


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        return prefix + printable(record.getMessage())


@contextmanager
def progress() -> Iterator[None]:
    """Shows the package's log, which is how it reports progress."""
    handler = _live_view() if sys.stderr.isatty() else logging.StreamHandler()
    handler.setFormatter(_OneLine())
    logger = logging.getLogger("pinchpoint")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        handler.close()


def _live_view() -> logging.Handler:
    from pinchpoint import status
    from pinchpoint.cli.live import LiveHandler

    handler = LiveHandler()
    if not handler.can_redraw:
        return logging.StreamHandler()
    status.log.setLevel(logging.DEBUG)
    return handler
