"""`pinchpoint inspect`."""

import webbrowser
from typing import Annotated, Any

import typer

from pinchpoint.cli import flags


@flags.options_of("inspect", time={"help": "Stop after this long.", "panel": None})
def inspect(
    app: Annotated[str, typer.Argument(metavar="APP", help="An APK, or an installed package.")],
    port: Annotated[
        int, typer.Option(metavar="N", help="The port.", show_default="a free one")
    ] = 0,
    opens: Annotated[bool, typer.Option("--open", help="Open the page in your browser.")] = False,
    config: flags.Config = None,
    **options: Any,
) -> None:
    """Use the app in a browser, see what runs, and save your steps as a test."""
    from pinchpoint.commands.inspect import inspect as run

    def on_ready(url: str) -> None:
        print(f"Open {url} and end with Ctrl-C", flush=True)
        if opens:
            webbrowser.open(url)

    run(app, on_ready, port=port, config=config, **options)
