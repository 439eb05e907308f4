"""Phones and emulators, reached through the adb server."""

from pinchpoint.devices.adb.link import Link, Listed, connected, only_phone, shell_lines
from pinchpoint.devices.adb.touches import record_touches

__all__ = ["Link", "Listed", "connected", "only_phone", "record_touches", "shell_lines"]
