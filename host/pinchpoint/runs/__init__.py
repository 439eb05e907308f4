"""The run folder: the only code that knows its files."""

from pinchpoint.runs.folder import RunFolder, read_known, read_replay
from pinchpoint.runs.summary import Seconds, StopReason, summary_of

__all__ = ["RunFolder", "Seconds", "StopReason", "read_known", "read_replay", "summary_of"]
