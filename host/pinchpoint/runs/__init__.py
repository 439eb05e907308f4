"""The run folder: the only code that knows its files."""

from pinchpoint.runs.folder import RunFolder
from pinchpoint.runs.summary import Seconds, StopReason, summary_of

__all__ = ["RunFolder", "Seconds", "StopReason", "summary_of"]
