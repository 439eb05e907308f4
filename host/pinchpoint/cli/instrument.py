"""`pinchpoint instrument`."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from pinchpoint.cli.console import printable
from pinchpoint.errors import InputError

# Passwords stay off the command line, which other users of the machine can read.
_STORE_PASSWORD = "PINCHPOINT_KEYSTORE_PASSWORD"
_KEY_PASSWORD = "PINCHPOINT_KEY_PASSWORD"


def instrument(
    app: Annotated[
        Path, typer.Argument(metavar="APP", help="An APK, .aab, .apks, .xapk or folder of splits.")
    ],
    out: Annotated[Path, typer.Option(metavar="APK", help="The new APK, or a folder for splits.")],
    granularity: Annotated[
        Literal["instruction", "method"], typer.Option(help="What the probes tell apart.")
    ] = "instruction",
    include: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Probe only these classes.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Do not probe these classes.")
    ] = None,
    hooks: Annotated[bool, typer.Option("--hooks", help="Also weave the gesture hooks.")] = False,
    keystore: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=f"Sign with this store; set {_STORE_PASSWORD}."),
    ] = None,
    key_alias: Annotated[
        str | None, typer.Option(metavar="NAME", help="The key, if the store has several.")
    ] = None,
    mapping: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="R8's mapping.txt, to tell own code from libraries."),
    ] = None,
) -> None:
    """Make a signed copy of an app that records its coverage under any test tool."""
    from pinchpoint.commands.instrument import instrument as run
    from pinchpoint.coverage.signing import Key

    key = None
    if keystore is not None:
        if _STORE_PASSWORD not in os.environ:
            raise InputError(f"--keystore needs its password; put it in {_STORE_PASSWORD}")
        key = Key(keystore, os.environ[_STORE_PASSWORD], key_alias, os.environ.get(_KEY_PASSWORD))
    elif key_alias is not None:
        raise InputError("--key-alias names a key in a store; give --keystore too")
    woven = run(
        app,
        out,
        granularity=granularity,
        include=include or (),
        exclude=exclude or (),
        hooks=hooks,
        key=key,
        mapping=mapping,
    )
    for path in (*woven.apks, woven.probe_map):
        print(printable(str(path)))
