"""The default device: the APK on a local JVM, inside a sandbox."""

from pinchpoint.devices.desktop.device import DesktopDevice
from pinchpoint.devices.desktop.jvm import DesktopApp
from pinchpoint.devices.desktop.sandbox import Isolation, check_isolation
from pinchpoint.devices.desktop.setup import Setup

__all__ = ["DesktopApp", "DesktopDevice", "Isolation", "Setup", "check_isolation"]
