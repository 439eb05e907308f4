"""`pinchpoint analyze`."""

import gc
import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pinchpoint.cli.console import printable
from pinchpoint.errors import InputError

if TYPE_CHECKING:
    from pinchpoint.analysis import Component, GestureMap
    from pinchpoint.analysis.gesture_map import Evidence


def analyze(
    app: Annotated[
        Path, typer.Argument(metavar="APP", help="An APK, .aab, .apks, .xapk or folder of splits.")
    ],
    rules: Annotated[
        Literal["refined", "paper"],
        typer.Option(help="Read what the code does, or follow the paper exactly."),
    ] = "refined",
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole map as JSON.")] = False,
    explain: Annotated[
        str | None, typer.Option(metavar="CLASS", help="Print the evidence for one class.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file with overrides.")
    ] = None,
    mapping: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="R8's mapping.txt, to tell the app's own code exactly."),
    ] = None,
) -> None:
    """Show which gestures each part of an app handles, without running it."""
    from pinchpoint.commands.analyze import analyze as run

    if as_json and explain is not None:
        raise InputError("--json already holds all the evidence; leave out --explain or --json")
    gesture_map = run(app, rules=rules, config=config, mapping=mapping)
    gc.freeze()  # Or the interpreter spends a tenth of the run taking the analysis apart at exit.
    if as_json:
        print(json.dumps(gesture_map.to_json(), indent=2))
    elif explain is not None:
        for component in _components_named(gesture_map, explain):
            _print_evidence(component)
    else:
        _print_table(gesture_map)


def _print_table(gesture_map: "GestureMap") -> None:
    own = [each for each in gesture_map.components if not each.library]
    print(printable(f"{gesture_map.package}, by the {gesture_map.rules} rules"))
    if own:
        rows = [
            (
                _shown_name(each, gesture_map.package),
                each.category.name.lower().replace("_", "-"),
                " ".join(each.gestures) or "-",
                " ".join(each.hazards),
            )
            for each in own
        ]
        print()
        _print_columns([("CLASS", "CATEGORY", "GESTURES", "HAZARDS"), *rows])
        print()
    in_libraries = len(gesture_map.components) - len(own)
    print(f"Components: {len(own)} in the app's own code, {in_libraries} in libraries (see --json)")
    if gesture_map.libraries.ownership.basis != "names":
        print(f"Own code: {gesture_map.libraries.ownership}")


def _shown_name(component: "Component", package: str) -> str:
    name = component.original or component.name
    name = name.removeprefix(package) if name.startswith(f"{package}.") else name
    return f"{name} ({component.name})" if component.original else name


def _components_named(gesture_map: "GestureMap", wanted: str) -> list["Component"]:
    """A class may be given by its full name or its last parts, and may be a listener."""
    endings = (f".{wanted.lstrip('.')}", f"${wanted}")
    found = [each for each in gesture_map.components if each.name == wanted] or [
        each
        for each in gesture_map.components
        if any(
            name == wanted or name.endswith(endings)
            for name in (each.name, *each.listeners, *(each.original or "").split(", "))
        )
    ]
    if not found:
        raise InputError(f"no component or listener is named {wanted}; run analyze to list them")
    return found


def _print_evidence(component: "Component") -> None:
    print(printable(f"{component.name}: {' '.join(component.gestures) or 'no gestures'}"))
    view_ids = sorted({name for binding in component.bindings for name in binding.view_ids})
    facts = {"listeners": component.listeners, "view ids": view_ids}
    for label, names in facts.items():
        if names:
            print(printable(f"  {label}: {', '.join(names)}"))
    _print_columns(
        [
            (f"  {each.gesture or each.hazard or '-'}", each.basis, each.rule, _place(each))
            for each in component.evidence
        ]
    )


def _place(evidence: "Evidence") -> str:
    call = "" if evidence.at is None else f" at {evidence.at}"
    return evidence.method + call + (f", handled by {evidence.handler}" if evidence.handler else "")


def _print_columns(rows: list[tuple[str, str, str, str]]) -> None:
    """Never wraps or cuts a name, so that each row can be searched and copied."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(printable("  ".join(map(str.ljust, row, widths))).rstrip())
