"""Prepares an app for the device that the options name, and opens that device."""

from collections.abc import Collection
from pathlib import Path

from pinchpoint.apk import App, open_app
from pinchpoint.errors import InputError
from pinchpoint.options import Options
from pinchpoint.provisioning.protocol import Booted, DeviceProvider, OwnersApp, ProbeFiles

__all__ = [
    "Booted",
    "DeviceProvider",
    "OwnersApp",
    "ProbeFiles",
    "is_phone",
    "open_target",
    "provider_for",
]

_DESKTOP = "desktop"
_SERVED = ("grpc://", "grpcs://")
_DESKTOP_ONLY = ("data", "screen", "locale", "api_level", "allow_network", "sandbox")
_PHONE_ONLY = ("attach", "trace", "frida_server", "gadget", "reset_app")


def is_phone(device: str) -> bool:
    """Whether this `--device` is the serial of a phone or an emulator."""
    return device != _DESKTOP and not device.startswith(_SERVED)


def open_target(app: str | Path, options: Options) -> App:
    """The app that the user named: by its files, or on a phone by its package too."""
    if is_phone(options.device):
        # adbutils and gRPC are slow to load, and the desktop needs neither.
        from pinchpoint.provisioning.phone import files_of

        return open_app(files_of(app, options.device))
    return open_app(Path(app))


def provider_for(
    app: App, options: Options, secrets: Collection[str], *, sends_input: bool = True
) -> DeviceProvider:
    """Unless a person does all the touching, an app of the phone's owner needs a flag."""
    if options.device == _DESKTOP:
        # The sandbox needs POSIX modules, which a client of other devices may lack.
        from pinchpoint.provisioning.desktop import DesktopProvider

        _refuse(options, _PHONE_ONLY, "a phone", "name one with --device")
        return DesktopProvider(app, options, secrets)
    if is_phone(options.device):
        from pinchpoint.provisioning.phone import PhoneProvider

        _refuse(options, _DESKTOP_ONLY, "the desktop device", "use --device desktop")
        return PhoneProvider(app, options, secrets, sends_input=sends_input)
    from pinchpoint.provisioning.remote import RemoteProvider

    return RemoteProvider(app, options, secrets)


def _refuse(options: Options, keys: tuple[str, ...], device: str, remedy: str) -> None:
    defaults = Options()
    for key in keys:
        if (value := getattr(options, key)) != getattr(defaults, key):
            flag = f"--{'no-' * (value is False)}{key.replace('_', '-')}"
            raise InputError(f"{flag} is only for {device}; leave it out, or {remedy}")
