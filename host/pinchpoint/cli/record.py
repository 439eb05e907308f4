"""`pinchpoint record`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pinchpoint.cli.console import printable


def record(
    out: Annotated[Path, Option(metavar="FILE", help="A new .json file for the gestures.")],
    app: Annotated[
        Path | None, Argument(metavar="[APP]", help="The app to open on the phone first.")
    ] = None,
    log: Annotated[
        Path | None,
        Option("--log", "--from", metavar="FILE", help="Import the output of getevent -lt."),
    ] = None,
    device: Annotated[
        str | None, Option(metavar="SERIAL", help="Record what a person does on this phone.")
    ] = None,
    time: Annotated[
        str | None, Option(metavar="90s|5m", help="Stop recording.", show_default="at Ctrl-C")
    ] = None,
) -> None:
    """Record a person's gestures, for explore --gestures."""
    from pinchpoint.commands.record import record as run

    for gesture in run(app, out, log=log, device=device, time=time)["gestures"]:
        strokes = gesture["strokes"]
        seconds = max(stroke[-1][0] for stroke in strokes) / 1000
        fingers = f"{len(strokes)} stroke{'s' * (len(strokes) > 1)}"
        print(printable(f"{gesture['name']}: {gesture['kind']}, {fingers} in {seconds:.1f} s"))
    print(printable(f"Use them with: pinchpoint explore APP --gestures {out}"))
