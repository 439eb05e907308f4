"""The blocking API for scripted tests and for strategies of your own. See docs/api.md."""

from pinchpoint.scripting.running import open_device, run_strategy
from pinchpoint.scripting.session import Hit, Result, Session, View

__all__ = ["Hit", "Result", "Session", "View", "open_device", "run_strategy"]
