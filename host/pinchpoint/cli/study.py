"""`pinchpoint study`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from pinchpoint.cli import flags
from pinchpoint.cli.console import ExitCode, fail, printable


@flags.options_of("study", triage_time={"panel": None}, reset_app={"panel": None})
def study(
    plan: Annotated[Path, Argument(metavar="PLAN", help="A TOML file, or paper or thesis.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder, or a study's to resume it.")],
    apps: Annotated[
        list[str] | None,
        Argument(metavar="[APPS]...", help="Files, folders or globs, in place of the plan's."),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler, in place of this machine.")
    ] = None,
    workers: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Runs at once here.", show_default="one for two cores"),
    ] = None,
    scale: Annotated[
        float, Option(metavar="FACTOR", help="Multiply every budget of the plan by this.")
    ] = 1,
    time: Annotated[
        str | None, Option(metavar="90s|5m|1h", help="Let no run explore for longer.")
    ] = None,
    max_steps: Annotated[
        int | None, Option(metavar="N", min=1, help="Let no run take more steps.")
    ] = None,
    seed: Annotated[
        list[int] | None, Option(metavar="N", help="In place of the plan's seeds. Repeat for more.")
    ] = None,
    only: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this configuration. Repeat for more.")
    ] = None,
    retry_failed: Annotated[
        bool, Option("--retry-failed", help="Run again whatever did not end as ok.")
    ] = False,
    **options: Any,
) -> None:
    """Run apps by configurations by seeds, and compare the results."""
    from pinchpoint.commands.study import study as run

    result = run(
        plan,
        out,
        apps=apps or (),
        scheduler=scheduler,
        workers=workers,
        retry_failed=retry_failed,
        only=only or (),
        seeds=seed or (),
        scale=scale,
        time=time,
        max_steps=max_steps,
        **options,
    )
    rows = result["rows"]
    good = sum(row["status"] == "ok" for row in rows)
    counts = f"{len(rows)} of {result['planned']} runs finished, {good} of them ok"
    for line in ["", *result["overview"], "", counts, f"Results are in {out / 'report.html'}"]:
        print(printable(line))
    if result["error"] or not good:
        cause = result["error"] or "no run was completed; results.csv has the reasons"
        raise typer.Exit(fail(cause, ExitCode.INCOMPLETE))
    raise typer.Exit(ExitCode.FINDING if any(r["confirmed"] for r in rows) else ExitCode.OK)
