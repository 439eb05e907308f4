"""`pinchpoint replay`."""

from pathlib import Path
from typing import Annotated

import typer

from pinchpoint.cli import flags
from pinchpoint.cli.console import EXIT_CODES, printable

_STACK_LINES = 12


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A finding's replay.json.")],
    app: Annotated[
        Path | None,
        typer.Option("--app", metavar="APP", help="Another build than the one that was explored."),
    ] = None,
    device: flags.Device = None,
    screen: flags.Screen = None,
    api_level: flags.ApiLevel = None,
    mapping: Annotated[
        Path | None, typer.Option(metavar="FILE", help="R8's mapping.txt for the build played.")
    ] = None,
    attach: flags.Attach = None,
    reset_app: flags.ResetApp = None,
    sandbox: flags.Sandbox = None,
    allow_network: flags.AllowNetwork = None,
) -> None:
    """Play a finding's steps again. Exits with 1 if it recurs, and 3 if that stays unknown."""
    arguments = dict(locals())
    from pinchpoint.commands.replay import replay as run

    result = run(**arguments)
    stack = (result["stack"] or "").expandtabs(4).splitlines()[:_STACK_LINES]
    for line in [result["reason"], *stack]:
        print(printable(line))
    raise typer.Exit(EXIT_CODES[result["verdict"]])
