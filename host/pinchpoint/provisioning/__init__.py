"""Prepares an app for the device that the options name, and opens that device."""

from collections.abc import Collection, Iterable
from pathlib import Path

from msgspec.structs import replace

from pinchpoint.apk import App, open_app
from pinchpoint.errors import InputError
from pinchpoint.options import Group, Options
from pinchpoint.options.declaration import flag_name
from pinchpoint.provisioning.protocol import Booted, DeviceProvider, OwnersApp, ProbeFiles
from pinchpoint.provisioning.source_names import SourceNames

__all__ = [
    "Booted",
    "DeviceProvider",
    "OwnersApp",
    "ProbeFiles",
    "open_target",
    "provider_for",
]


def open_target(app: str | Path, options: Options) -> App:
    """The app that the user named: by its files, or on a phone by its package too."""
    if options.address.is_local_phone:
        # adbutils and gRPC are slow to load, and the desktop needs neither.
        from pinchpoint.provisioning.phone import files_of

        return open_app(files_of(app, options.devices[0]))
    return open_app(Path(app))


def provider_for(
    app: App, options: Options, secrets: Collection[str], *, sends_input: bool = True
) -> DeviceProvider:
    """Unless a person does all the touching, an app of the phone's owner needs a flag."""
    if options.devices[1:]:
        raise InputError("only explore takes several devices; give one to --device")
    if options.mapping is not None and options.tracing.trace:
        renamed = SourceNames.read(app, options.mapping).patterns_for(options.tracing.trace)
        options = options.overridden({"trace": renamed})
    if options.address.is_local_desktop:
        # The sandbox needs POSIX modules, which a client of other devices may lack.
        from pinchpoint.provisioning.desktop import DesktopProvider

        _refuse([options.phone], "a phone", "name one with --device")
        return DesktopProvider(app, options, secrets)
    if options.address.is_local_phone:
        from pinchpoint.provisioning.phone import PhoneProvider

        # A phone can be given these two as well.
        desktop = replace(options.desktop, dark=False, font_scale=None)
        _refuse([desktop, options.confinement], "the desktop device", "use --device desktop")
        return PhoneProvider(app, options, secrets, sends_input=sends_input)
    from pinchpoint.provisioning.remote import RemoteProvider

    return RemoteProvider(app, options, secrets)


def _refuse(groups: Iterable[Group], device: str, remedy: str) -> None:
    for group in groups:
        for key, value in group.changed().items():
            flag = group.declared()[key].flag.off if value is False else flag_name(key)
            raise InputError(f"{flag} is only for {device}; leave it out, or {remedy}")
