"""Lends this machine's devices to clients over gRPC."""

from pinchpoint.server.listener import Listener
from pinchpoint.server.policy import Policy

__all__ = ["Listener", "Policy"]
