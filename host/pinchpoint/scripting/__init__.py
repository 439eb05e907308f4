"""The blocking API for scripted tests, and for oracles and strategies. See docs/api.md."""

from pinchpoint.scripting.expecting import Intent
from pinchpoint.scripting.held import Finger
from pinchpoint.scripting.plugins import Observation, oracle, rule, strategy
from pinchpoint.scripting.running import open_device, run_strategy
from pinchpoint.scripting.session import Session
from pinchpoint.scripting.steps import AppCrashed, Hit, Result
from pinchpoint.scripting.views import View

__all__ = [
    "AppCrashed",
    "Finger",
    "Hit",
    "Intent",
    "Observation",
    "Result",
    "Session",
    "View",
    "open_device",
    "oracle",
    "rule",
    "run_strategy",
    "strategy",
]
