"""`pinchpoint report`."""

from pathlib import Path
from typing import Annotated

import typer

from pinchpoint.cli.console import printable


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A run folder, finished or not.")],
) -> None:
    """Write a run's report.html, junit.xml and findings' tests again."""
    from pinchpoint.commands.report import report as run

    print(printable(f"Open {run(folder)}"))
