"""Ties objects to the places that instantiate them."""

from pinchpoint.analysis.tracing.objects import Frame, Object, Site, may_be_same
from pinchpoint.analysis.tracing.tracer import Tracer

__all__ = ["Frame", "Object", "Site", "Tracer", "may_be_same"]
