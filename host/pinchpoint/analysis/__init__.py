"""Static analysis: which gestures each part of an app handles. It needs no device."""

from pinchpoint.analysis.gesture_map import Component, GestureMap, Hazard, Rules
from pinchpoint.analysis.passes import analyze_app, gesture_methods

__all__ = ["Component", "GestureMap", "Hazard", "Rules", "analyze_app", "gesture_methods"]
