"""`pinchpoint devices`."""

import json
from typing import Annotated

import typer

from pinchpoint.cli.console import printable


def devices(
    as_json: Annotated[bool, typer.Option("--json", help="Print the list as JSON.")] = False,
) -> None:
    """List what --device can name on this machine."""
    from pinchpoint.commands.devices import list_devices

    found = list_devices()
    if as_json:
        print(json.dumps({"format": 1, "devices": found}, indent=2))
        return
    width = max(len(each["name"]) for each in found)
    for each in found:
        state = f"unusable: {each['problem']}" if each["problem"] else each["description"]
        print(printable(f"{each['name']:{width}}   {state}"))
