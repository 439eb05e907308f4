"""The `serve` command as a function."""

import logging
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pinchpoint.errors import InputError, SetupError
from pinchpoint.options import DESKTOP, DeviceAddress, seconds_in
from pinchpoint.provisioning.interrupts import run_async
from pinchpoint.server import Listener, Policy

log = logging.getLogger(__name__)

_LEASE_LIMITS_S = 1, 3600


def serve(
    listen: str = "127.0.0.1:50051",
    *,
    devices: Sequence[str] = (DESKTOP,),
    desktops: int | None = None,
    lease: str | float = "30s",
    token_file: str | Path | None = None,
    tls_cert: str | Path | None = None,
    tls_key: str | Path | None = None,
    allow_network: bool = False,
    reset_app: bool = False,
    frida_server: str | None = None,
    gadget: str | None = None,
    on_ready: Callable[[str], object] | None = None,
) -> None:
    """Lends devices to gRPC clients until Ctrl-C or SIGTERM. The arguments are the command's flags.

    `on_ready` is called with the server's URL once it listens.
    """
    files = (None if each is None else Path(each) for each in (token_file, tls_cert, tls_key))
    listener = Listener.parse(listen, *files)
    lease_s = _lease_seconds(lease)
    if not devices or any(not name or DeviceAddress.parse(name).server for name in devices):
        raise InputError("a server lends its own devices; give --device desktop or a serial")
    if desktops is not None and desktops < 1:
        raise InputError("--desktops must be at least 1; to lend phones alone, name only them")
    for file in filter(None, (frida_server, gadget)):
        if not Path(file).is_file():
            raise InputError(f"{file} is not a file; check the path")
    if DESKTOP in devices:
        _check_sandbox()
    at_once = desktops or os.cpu_count() or 1
    policy = Policy(tuple(devices), at_once, allow_network, reset_app, frida_server, gadget)

    def ready(url: str) -> None:
        log.info("Offering %s at %s", ", ".join(devices), url)
        if on_ready is not None:
            on_ready(url)

    try:
        run_async(lambda: listener.serve(policy, lease_s, ready))
    except* KeyboardInterrupt:  # It comes in a group if it finds a lease at work.
        log.info("Stopped")


def _lease_seconds(lease: str | float) -> float:
    shortest, longest = _LEASE_LIMITS_S
    with suppress(ValueError):
        if shortest <= (seconds := seconds_in(lease)) <= longest:
            return seconds
    raise InputError(f"a lease cannot last {lease!r}; give a time from 1s to 1h")


def _check_sandbox() -> None:
    from pinchpoint.devices.desktop import Isolation, check_isolation

    try:
        check_isolation(Isolation.FULL)
    except SetupError as error:
        # A server has no --no-sandbox to suggest.
        raise SetupError(str(error).partition(", or pass --no-sandbox")[0]) from error
