"""`pinchpoint replay`."""

from pathlib import Path
from typing import Annotated

import typer

from pinchpoint.cli import flags
from pinchpoint.cli.console import ExitCode, printable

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
    reset_app: flags.ResetApp = None,
    sandbox: flags.Sandbox = None,
    allow_network: flags.AllowNetwork = None,
) -> None:
    """Play a finding's steps again. Exits with 1 if it recurs."""
    arguments = dict(locals())
    from pinchpoint.commands.replay import replay as run

    result = run(**arguments)
    done = f"{result['steps_done']} of {result['steps']} steps"
    if result["recurred"]:
        verdict = f"The finding recurred after {done}:"
    elif result["stack"]:
        verdict = f"The finding did not recur, but the app failed in another way after {done}:"
    elif result["blocked_at"]:
        verdict = (
            f"The finding did not recur. Step {result['steps_done'] + 1} could not be performed, "
            f"as its view is not on the screen: {result['blocked_at']}"
        )
    else:
        verdict = f"The finding did not recur in {done}."
    for line in [verdict, *(result["stack"] or "").expandtabs(4).splitlines()[:_STACK_LINES]]:
        print(printable(line))
    raise typer.Exit(ExitCode.FINDING if result["recurred"] else ExitCode.OK)
