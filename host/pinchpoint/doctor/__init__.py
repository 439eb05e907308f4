"""Runs the device contract on a small app of ours, to tell whether a device works."""

from pinchpoint.doctor.checks import Check, check_with_hooks, check_without_hooks
from pinchpoint.doctor.patient import TRACED

__all__ = ["TRACED", "Check", "check_with_hooks", "check_without_hooks"]
