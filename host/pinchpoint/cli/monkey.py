"""`pinchpoint monkey`."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

from pinchpoint.cli import flags
from pinchpoint.options import MonkeyOptions

_COUNT = MonkeyOptions.declared()["count"].flag


@flags.options_of("monkey", seed={"short": "-s", "help": "Seeds the events."})
def monkey(
    app: flags.App,
    count: Annotated[int, Argument(metavar=_COUNT.metavar, help=_COUNT.help)],
    out: flags.Out,
    system_monkey: flags.SystemMonkey = False,
    config: flags.Config = None,
    # These change nothing here, and are taken so that a Monkey command line can be pasted.
    _verbose: Annotated[int, Option("-v", count=True, hidden=True)] = 0,
    _package: Annotated[list[str] | None, Option("-p", hidden=True)] = None,
    _always_so: Annotated[
        bool,
        Option(
            "--ignore-security-exceptions",
            "--monitor-native-crashes",
            "--kill-process-after-error",
            hidden=True,
        ),
    ] = False,
    **options: Any,
) -> None:
    """Send an app Monkey's random events, and report its crashes and the coverage reached."""
    from pinchpoint.cli.summary import exit_code, print_summary, summary_from
    from pinchpoint.commands.monkey import monkey as run

    summary = summary_from(
        run(app, count, out, config=config, system_monkey=system_monkey, **options)
    )
    print_summary(summary, out)
    raise typer.Exit(exit_code(summary))
