"""Gestures as pointer timelines. Everything here is pure: no device, no clock."""

from pinchpoint.gestures.geometry import Point, Rect, TouchProfile
from pinchpoint.gestures.library import DIRECTIONS, Gesture, timeline_for, variants_of
from pinchpoint.gestures.timeline import Frame, Pointer, Timeline, refit

__all__ = [
    "DIRECTIONS",
    "Frame",
    "Gesture",
    "Point",
    "Pointer",
    "Rect",
    "Timeline",
    "TouchProfile",
    "refit",
    "timeline_for",
    "variants_of",
]
