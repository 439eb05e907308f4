"""`pinchpoint coverage`."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from pinchpoint.errors import InputError

coverage = typer.Typer(
    help="Collect and report an instrumented app's coverage.", no_args_is_help=True
)

_Probes = Annotated[
    Path,
    typer.Argument(metavar="PROBES", help="The folder of .hits files; on a phone, the package."),
]
_Phone = Annotated[
    str | None, typer.Option(metavar="SERIAL", help="Reach the files on this phone.")
]
_NewFolder = Annotated[Path, typer.Option(metavar="DIR", help="The coverage folder to create.")]
_UNITS = {
    "instruction": "Instructions",
    "branch": "Branches",
    "method": "Methods",
    "class": "Classes",
    "gesture_method": "Gesture methods",
}


@coverage.command()
def reset(probes: _Probes, device: _Phone = None) -> None:
    """Forget what has run so far. The app may keep running."""
    from pinchpoint.commands.coverage import reset_coverage

    print(f"Probe files reset: {reset_coverage(probes, device=device)}")


@coverage.command()
def pull(
    probes: _Probes,
    probe_map: Annotated[
        Path, typer.Option("--map", metavar="FILE", help="The .probemap that instrument wrote.")
    ],
    out: _NewFolder,
    device: _Phone = None,
) -> None:
    """Save what has run so far, in all the app's processes, as a coverage folder."""
    from pinchpoint.commands.coverage import pull_coverage

    _print_totals(pull_coverage(probes, probe_map, out, device=device).summary())


@coverage.command()
def merge(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Coverage folders or run folders.")
    ],
    out: _NewFolder,
) -> None:
    """Combine the coverage of several runs of one instrumented app."""
    from pinchpoint.commands.coverage import merge_coverage

    _print_totals(merge_coverage(folders, out).summary())


@coverage.command()
def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A coverage folder or run folder.")],
    out: Annotated[
        Path | None, typer.Option(metavar="PATH", help="The XML file or HTML folder to create.")
    ] = None,
    form: Annotated[
        Literal["jacoco", "acvtool", "html"] | None,
        typer.Option("--format", help="The format of --out.", show_default="jacoco"),
    ] = None,
    libraries: Annotated[
        bool, typer.Option("--with-libraries", help="Put library classes in the report too.")
    ] = False,
    own: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Count these classes as own code.")
    ] = None,
    library: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Count these classes as a library.")
    ] = None,
    app: Annotated[
        Path | None,
        typer.Option("--app", metavar="APP", help="The original app, to count gesture methods."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the totals as JSON.")] = False,
) -> None:
    """Print the totals, and with --out write a report."""
    from pinchpoint.commands.coverage import report_coverage

    if form is not None and out is None:
        raise InputError("--format needs somewhere to write; give --out too")
    summary = report_coverage(
        folder,
        out,
        format=form or "jacoco",
        libraries=libraries,
        own=own or (),
        library=library or (),
        app=app,
    )
    if as_json:
        print(json.dumps({"format": 1, **summary}, indent=2))
    else:
        _print_totals(summary)


def _print_totals(summary: dict[str, Any]) -> None:
    groups = (summary, summary["library"], summary["apk"])
    rows = [["", "Own code", "Libraries", "Whole APK"]]
    rows += [
        [label, *(_share(**group[unit]) for group in groups)]
        for unit, label in _UNITS.items()
        if summary[unit] is not None
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        print("   ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]))
    if summary["unwoven"]:
        print(f"Methods without probes, in no total: {len(summary['unwoven'])} (see --json)")


def _share(covered: int, total: int) -> str:
    return f"{covered:,} of {total:,} {covered / total:6.1%}" if total else "-"
