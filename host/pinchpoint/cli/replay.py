"""`pinchpoint replay`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pinchpoint.cli import flags
from pinchpoint.cli.console import EXIT_CODES, printable
from pinchpoint.options import Desktop

_STACK_LINES = 12


@flags.options_of(
    "replay",
    mapping={"help": "R8's mapping.txt for the build played."},
    **{key: {"shown": "as when found"} for key in Desktop.declared()},
)
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A finding's replay.json.")],
    app: Annotated[
        Path | None,
        typer.Option("--app", metavar="APP", help="Another build than the one that was explored."),
    ] = None,
    **options: Any,
) -> None:
    """Play a finding's steps again. Exits with 1 if it recurs, and 3 if that stays unknown."""
    from pinchpoint.commands.replay import replay as run

    result = run(file, app=app, **options)
    stack = (result["stack"] or "").expandtabs(4).splitlines()[:_STACK_LINES]
    for line in [result["reason"], *stack]:
        print(printable(line))
    raise typer.Exit(EXIT_CODES[result["verdict"]])
