"""The blocking API for scripted tests, and for oracles and strategies. See docs/api.md."""

from pinchpoint.scripting.plugins import Observation, oracle, strategy
from pinchpoint.scripting.running import open_device, run_strategy
from pinchpoint.scripting.session import Hit, Result, Session, View

__all__ = [
    "Hit",
    "Observation",
    "Result",
    "Session",
    "View",
    "open_device",
    "oracle",
    "run_strategy",
    "strategy",
]
