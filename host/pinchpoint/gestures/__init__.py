"""Gestures as pointer timelines. Nothing here needs a device or a clock."""

from pinchpoint.gestures.editing import refit
from pinchpoint.gestures.geometry import Point, Rect, TouchProfile
from pinchpoint.gestures.hands import DIRECTIONS
from pinchpoint.gestures.library import (
    Gesture,
    Library,
    hard_variants_of,
    timeline_for,
    two_view_variants_of,
    variants_of,
)
from pinchpoint.gestures.timeline import Frame, Pointer, Timeline
from pinchpoint.gestures.variants import Trait

__all__ = [
    "DIRECTIONS",
    "Frame",
    "Gesture",
    "Library",
    "Point",
    "Pointer",
    "Rect",
    "Timeline",
    "TouchProfile",
    "Trait",
    "hard_variants_of",
    "refit",
    "timeline_for",
    "two_view_variants_of",
    "variants_of",
]
