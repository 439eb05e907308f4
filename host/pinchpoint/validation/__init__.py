"""Tests the claims of static analysis against the running app."""

from pinchpoint.validation.code import CodeWatch, Probing
from pinchpoint.validation.laboratory import Laboratory, Verdicts
from pinchpoint.validation.scores import COLUMNS, Scores
from pinchpoint.validation.scouting import Scout
from pinchpoint.validation.stage import Rig
from pinchpoint.validation.subjects import Subjects

__all__ = [
    "COLUMNS",
    "CodeWatch",
    "Laboratory",
    "Probing",
    "Rig",
    "Scores",
    "Scout",
    "Subjects",
    "Verdicts",
]
