"""A device that another machine's `serve` offers."""

from collections.abc import Collection

from pinchpoint.apk import App
from pinchpoint.errors import InputError
from pinchpoint.options import Options
from pinchpoint.provisioning.protocol import Devices


def remote_devices(app: App, options: Options, secrets: Collection[str]) -> Devices:
    raise InputError("gRPC devices are not built yet; use --device desktop")
