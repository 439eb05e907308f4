"""The command line. Commands import their work when they run, so that `--help` is quick."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from pinchpoint.cli.analyze import analyze
from pinchpoint.cli.console import ExitCode, fail, progress
from pinchpoint.cli.coverage import coverage
from pinchpoint.cli.explore import explore
from pinchpoint.cli.instrument import instrument
from pinchpoint.cli.replay import replay
from pinchpoint.cli.validate import validate
from pinchpoint.errors import InputError, PinchpointError

app = typer.Typer(
    help="Finds which gestures an Android app handles, performs them and reports crashes.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(analyze)
app.command()(explore)
app.command()(replay)
app.command()(validate)
app.command()(instrument)
for _name in ("record", "monkey", "study", "report", "watch", "serve", "devices", "doctor"):
    if find_spec(f"pinchpoint.cli.{_name}"):
        app.command()(getattr(import_module(f"pinchpoint.cli.{_name}"), _name))
app.add_typer(coverage, name="coverage")


@app.callback()
def _commands() -> None:
    # Without a callback, Typer would drop the name of a lone command.
    pass


def main() -> None:
    try:
        with progress():
            app(prog_name="pinchpoint")
    except InputError as error:
        sys.exit(fail(str(error), ExitCode.BAD_INPUT))
    except PinchpointError as error:
        sys.exit(fail(str(error), ExitCode.INCOMPLETE))
