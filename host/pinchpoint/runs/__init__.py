"""The run folder: the only code that knows its files."""

from pinchpoint.runs.folder import RunFolder, read_known, read_replay
from pinchpoint.runs.records import Summary
from pinchpoint.runs.summary import StopReason

__all__ = ["RunFolder", "StopReason", "Summary", "read_known", "read_replay"]
