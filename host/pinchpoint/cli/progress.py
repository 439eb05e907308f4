"""Progress on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pinchpoint.cli.console import printable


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
    from pinchpoint.cli.live import LiveHandler
    from pinchpoint.engine import status

    handler = LiveHandler()
    if not handler.can_redraw:
        return logging.StreamHandler()
    status.log.setLevel(logging.DEBUG)
    return handler
