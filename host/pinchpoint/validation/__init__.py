"""Tests the claims of static analysis against the running app."""

from pinchpoint.validation.code import CodeWatch
from pinchpoint.validation.scores import Verdicts, refined_map, validation_report
from pinchpoint.validation.subjects import Subjects
from pinchpoint.validation.trials import Laboratory

__all__ = ["CodeWatch", "Laboratory", "Subjects", "Verdicts", "refined_map", "validation_report"]
