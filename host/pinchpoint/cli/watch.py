"""`pinchpoint watch`."""

import time as clock
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pinchpoint.cli import flags
from pinchpoint.cli.console import ExitCode, printable

if TYPE_CHECKING:
    from pinchpoint.devices import Hit


@flags.options_of(
    "watch",
    device={"help": "The phone.", "metavar": "SERIAL", "shown": "the only one"},
    time={"help": "Stop after this long.", "panel": None},
    hooks={"help": "How to hook the app.", "choices": ("auto", "frida", "woven")},
)
def watch(
    app: Annotated[str, typer.Argument(metavar="APP", help="An APK, or an installed package.")],
    **options: Any,
) -> None:
    """Print which handlers run on which view while you use the app on a phone."""
    from pinchpoint.commands.watch import watch as run
    from pinchpoint.oracles import stack_text

    failure = run(app, _print_hit, **options)
    if failure is not None:
        print("\n".join(map(printable, stack_text(failure).splitlines())))
        raise typer.Exit(ExitCode.FINDING)


def _print_hit(hit: "Hit") -> None:
    view = hit.view_class.rpartition(".")[2] + (f"#{hit.resource_id}" if hit.resource_id else "")
    method = hit.method.partition("(")[0] + (f" x{hit.calls}" if hit.calls > 1 else "")
    line = f"{clock.strftime('%H:%M:%S')}  {hit.kind or '-':11}  {view or '-':28}  {method}"
    print(printable(line), flush=True)
