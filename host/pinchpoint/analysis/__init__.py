"""Static analysis: which gestures each part of an app handles. It needs no device."""

from pinchpoint.analysis.gesture_map import Component, GestureMap
from pinchpoint.analysis.passes import analyze_app
from pinchpoint.analysis.reach import gesture_methods
from pinchpoint.analysis.terms import Hazard, Rules

__all__ = ["Component", "GestureMap", "Hazard", "Rules", "analyze_app", "gesture_methods"]
