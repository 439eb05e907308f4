"""`pinchpoint compare`."""

import json
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from typer import Argument, Option

from pinchpoint.cli import flags
from pinchpoint.cli.console import ExitCode, printable
from pinchpoint.errors import InputError

_EXIT_CODES = {
    "not_worse": ExitCode.OK,
    "worse": ExitCode.FINDING,
    "incomplete": ExitCode.INCOMPLETE,
}
_Build = Annotated[
    Path | None,
    Option(
        metavar="APP", help="That run's build, if it has moved since.", rich_help_panel="Replays"
    ),
]


@flags.options_of(
    "compare",
    fail_on={"help": "Which new faults make the run worse.", "shown": "glitch", "panel": None},
    triage_time={"help": "Time for replays on a build. 0 starts no device.", "panel": "Replays"},
    plugin={"help": "The runs' plugin, to replay what it found.", "panel": "Replays"},
    sandbox={"panel": "Replays"},
    allow_network={"panel": "Replays"},
)
def compare(
    old: Annotated[Path, Argument(metavar="OLD", help="The run folder to go by.")],
    new: Annotated[Path, Argument(metavar="NEW", help="A later run of the same app.")],
    as_json: Annotated[bool, Option("--json", help="Print every difference as JSON.")] = False,
    markdown: Annotated[bool, Option("--markdown", help="Print it for a pull request.")] = False,
    old_app: _Build = None,
    new_app: _Build = None,
    **options: Any,
) -> None:
    """Say what differs between two runs. Exits with 1 if the new one is worse."""
    from pinchpoint.commands.compare import compare as run
    from pinchpoint.comparison import Comparison
    from pinchpoint.comparison.layouts import as_markdown, as_text

    if as_json and markdown:
        raise InputError("only one form can be printed; leave out --json or --markdown")
    document = run(old, new, old_app=old_app, new_app=new_app, **options)
    if as_json:
        print(json.dumps(document, indent=2))
    else:
        for line in (as_markdown if markdown else as_text)(msgspec.convert(document, Comparison)):
            print(printable(line))
    raise typer.Exit(_EXIT_CODES[document["verdict"]])
