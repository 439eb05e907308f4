"""`pinchpoint serve`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from pinchpoint.cli import flags
from pinchpoint.options import DESKTOP


@flags.options_of("serve")
def serve(
    listen: Annotated[
        str, Option(metavar="HOST:PORT", help="Beyond loopback, this needs TLS and a token.")
    ] = "127.0.0.1:50051",
    device: Annotated[
        list[str] | None,
        Option(metavar="desktop|SERIAL", help="A device to offer.", show_default="desktop"),
    ] = None,
    desktops: Annotated[
        int | None,
        Option(metavar="N", help="Desktop devices at once.", show_default="one for each core"),
    ] = None,
    lease: Annotated[
        str, Option(metavar="90s|5m|1h", help="How long a vanished client keeps its device.")
    ] = "30s",
    token_file: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Holds the token to demand; or set PINCHPOINT_TOKEN.",
            show_default="a new one, which your own clients find",
        ),
    ] = None,
    tls_cert: Annotated[
        Path | None, Option(metavar="FILE", help="The server's certificate chain, as PEM.")
    ] = None,
    tls_key: Annotated[Path | None, Option(metavar="FILE", help="Its key, as PEM.")] = None,
    allow_network: Annotated[
        bool, Option("--allow-network", help="Let clients ask that their app reach the network.")
    ] = False,
    reset_app: Annotated[
        bool, Option("--reset-app", help="Let clients clear or replace an app that a phone has.")
    ] = False,
    **options: Any,
) -> None:
    """Offer this machine's devices to others over gRPC. Prints the URL for their --device."""
    from pinchpoint.commands.serve import serve as run

    run(
        listen,
        devices=device or [DESKTOP],
        desktops=desktops,
        lease=lease,
        token_file=token_file,
        tls_cert=tls_cert,
        tls_key=tls_key,
        allow_network=allow_network,
        reset_app=reset_app,
        on_ready=lambda url: print(url, flush=True),
        **options,
    )
