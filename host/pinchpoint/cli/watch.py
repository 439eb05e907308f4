"""`pinchpoint watch`."""

import time as clock
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pinchpoint.cli import flags
from pinchpoint.cli.console import ExitCode, printable

if TYPE_CHECKING:
    from pinchpoint.devices import Hit


def watch(
    app: Annotated[str, typer.Argument(metavar="APP", help="An APK, or an installed package.")],
    device: Annotated[
        str | None, typer.Option(metavar="SERIAL", help="The phone.", show_default="the only one")
    ] = None,
    time: Annotated[
        str | None, typer.Option(metavar="90s|5m|1h", help="Stop after this long.")
    ] = None,
    hooks: Annotated[
        Literal["auto", "frida", "woven"], typer.Option(help="How to hook the app.")
    ] = "auto",
    attach: flags.Attach = None,
    trace: flags.Trace = None,
    frida_server: flags.FridaServer = None,
    gadget: flags.Gadget = None,
    reset_app: flags.ResetApp = None,
) -> None:
    """Print which handlers run on which view while you use the app on a phone."""
    from pinchpoint.commands.watch import watch as run
    from pinchpoint.findings import stack_text

    failure = run(
        app,
        _print_hit,
        device=device,
        time=time,
        hooks=hooks,
        attach=attach,
        trace=trace,
        frida_server=frida_server,
        gadget=gadget,
        reset_app=reset_app,
    )
    if failure is not None:
        print("\n".join(map(printable, stack_text(failure).splitlines())))
        raise typer.Exit(ExitCode.FINDING)


def _print_hit(hit: "Hit") -> None:
    view = hit.view_class.rpartition(".")[2] + (f"#{hit.resource_id}" if hit.resource_id else "")
    method = hit.method.partition("(")[0] + (f" x{hit.calls}" if hit.calls > 1 else "")
    line = f"{clock.strftime('%H:%M:%S')}  {hit.kind or '-':11}  {view or '-':28}  {method}"
    print(printable(line), flush=True)
