"""The command line. Commands import their work when they run, so that `--help` is quick."""

import gc
import sys

import typer

from pinchpoint.cli.analyze import analyze
from pinchpoint.cli.compare import compare
from pinchpoint.cli.console import ExitCode, fail
from pinchpoint.cli.coverage import coverage
from pinchpoint.cli.devices import devices
from pinchpoint.cli.doctor import doctor
from pinchpoint.cli.explore import explore
from pinchpoint.cli.inspect import inspect
from pinchpoint.cli.instrument import instrument
from pinchpoint.cli.monkey import monkey
from pinchpoint.cli.progress import progress
from pinchpoint.cli.record import record
from pinchpoint.cli.replay import replay
from pinchpoint.cli.report import report
from pinchpoint.cli.serve import serve
from pinchpoint.cli.study import study
from pinchpoint.cli.validate import validate
from pinchpoint.cli.watch import watch
from pinchpoint.errors import InputError, PinchpointError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(
    help="Finds which gestures an Android app handles, performs them and reports crashes.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(analyze)
app.command()(explore)
app.command()(replay)
app.command()(report)
app.command()(compare)
app.command()(validate)
app.command()(instrument)
app.command()(record)
app.command()(monkey)
app.command()(study)
app.command()(inspect)
app.command()(watch)
app.command()(devices)
app.command()(doctor)
app.command()(serve)
app.add_typer(coverage, name="coverage")


@app.callback()
def _commands() -> None:
    # Without a callback, Typer would drop the name of a lone command.
    pass


def main() -> None:
    # Imports and an app's tables make many objects and no garbage.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with progress():
            app(prog_name="pinchpoint")
    except InputError as error:
        sys.exit(fail(str(error), ExitCode.BAD_INPUT))
    except PinchpointError as error:
        sys.exit(fail(str(error), ExitCode.INCOMPLETE))
    except MemoryError:
        sys.exit(
            fail("out of memory; raise the limit or use a larger machine", ExitCode.INCOMPLETE)
        )
