"""Turns what a handler does into claims of gestures and hazards."""

from pinchpoint.analysis.rules.examiner import Examiner

__all__ = ["Examiner"]
