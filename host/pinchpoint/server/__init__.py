"""Lends this machine's devices to clients over gRPC."""

from pinchpoint.server.listener import Listener
from pinchpoint.server.offer import Offer

__all__ = ["Listener", "Offer"]
