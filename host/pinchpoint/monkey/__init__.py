"""Android's UI/Application Exerciser Monkey: our implementation, and the phone's own."""

from pinchpoint.monkey.events import Event, Events
from pinchpoint.monkey.system import SystemMonkey
from pinchpoint.monkey.targets import Targets, targets_of
from pinchpoint.monkey.walk import Monkey

__all__ = ["Event", "Events", "Monkey", "SystemMonkey", "Targets", "targets_of"]
