"""Prepares an app for the device that the options name, and opens that device."""

from collections.abc import Collection
from pathlib import Path

from pinchpoint.apk import App, open_app
from pinchpoint.options import Options
from pinchpoint.provisioning.desktop import DesktopDevices
from pinchpoint.provisioning.protocol import Booted, Devices, Probes

__all__ = ["Booted", "Devices", "Probes", "devices_for", "open_target"]


def open_target(app: str | Path, options: Options) -> App:
    """The app that the user named."""
    return open_app(Path(app))


def devices_for(app: App, options: Options, secrets: Collection[str]) -> Devices:
    if options.device.startswith(("grpc://", "grpcs://")):
        from pinchpoint.provisioning.remote import remote_devices

        return remote_devices(app, options, secrets)
    return DesktopDevices(app, options, secrets)
