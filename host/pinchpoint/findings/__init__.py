"""Failures: telling them apart, telling the app's from ours, and confirming them."""

from pinchpoint.findings.collection import Ending, Finding, Findings, Limitation
from pinchpoint.findings.replay import Replay, ReplayResult, run_replay
from pinchpoint.findings.triage import triage
from pinchpoint.findings.words import steps_in_words

__all__ = [
    "Ending",
    "Finding",
    "Findings",
    "Limitation",
    "Replay",
    "ReplayResult",
    "run_replay",
    "steps_in_words",
    "triage",
]
