"""`pinchpoint explore`."""

from typing import Any

import typer

from pinchpoint.cli import flags


@flags.options_of("explore")
def explore(
    app: flags.App,
    out: flags.Out,
    system_monkey: flags.SystemMonkey = False,
    config: flags.Config = None,
    **options: Any,
) -> None:
    """Explore an app with gestures, and report its crashes and the coverage reached."""
    from pinchpoint.cli.summary import exit_code, print_summary, summary_from
    from pinchpoint.commands.explore import explore as run

    summary = summary_from(run(app, out, config=config, system_monkey=system_monkey, **options))
    print_summary(summary, out)
    raise typer.Exit(exit_code(summary))
