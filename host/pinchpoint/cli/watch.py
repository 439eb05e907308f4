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
    device={"help": "Where the app runs.", "metavar": "SERIAL|desktop", "shown": "the only phone"},
    time={"help": "Stop after this long.", "panel": None},
    hooks={"help": "How to hook the app.", "choices": ("auto", "frida", "woven")},
)
def watch(
    app: Annotated[str, typer.Argument(metavar="APP", help="An APK, or an installed package.")],
    **options: Any,
) -> None:
    """Print which handlers run on which view while you use the app."""
    from pinchpoint.commands.watch import watch as run
    from pinchpoint.oracles import stack_text

    failure = run(app, _print_hit, on_trace=_print_line, on_ready=_print_address, **options)
    if failure is not None:
        print("\n".join(map(printable, stack_text(failure).splitlines())))
        raise typer.Exit(ExitCode.FINDING)


def _print_hit(hit: "Hit") -> None:
    view = hit.view_class.rpartition(".")[2] + (f"#{hit.resource_id}" if hit.resource_id else "")
    method = hit.method.partition("(")[0] + (f" x{hit.calls}" if hit.calls > 1 else "")
    _print_line(f"{hit.kind or '-':11}  {view or '-':28}  {method}")


def _print_line(line: str) -> None:
    print(printable(f"{clock.strftime('%H:%M:%S')}  {line}"), flush=True)


def _print_address(url: str) -> None:
    print(f"Use the app at {url} and end with Ctrl-C", flush=True)
