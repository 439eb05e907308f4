"""`pinchpoint validate`."""

from pathlib import Path
from typing import Any

import typer

from pinchpoint.cli import flags
from pinchpoint.cli.console import printable

_COLUMNS = ("confirmed", "refuted", "missed", "not_reached", "precision", "recall")


@flags.options_of(
    "validate",
    max_steps={"help": "Steps for finding components.", "shown": "500"},
    time={"help": "Time for finding components and testing them."},
)
def validate(app: flags.App, out: flags.Out, config: flags.Config = None, **options: Any) -> None:
    """Test what analysis claims by performing every gesture on every component."""
    from pinchpoint.cli.summary import exit_code, finding_lines, summary_from, verdict_lines
    from pinchpoint.commands.validate import validate as run

    report, document = run(app, out, config=config, **options)
    summary = summary_from(document)
    run_lines = [*finding_lines(summary, out), *verdict_lines(summary)]
    for line in [*_lines(report), *run_lines, *_closing(out)]:
        print(printable(line))
    raise typer.Exit(exit_code(summary))


def _lines(report: dict[str, Any]) -> list[str]:
    wrong = [
        f"  {row['status']:<8} {row['gesture']:<12} "
        + (row["place"] or row["class"]).removeprefix(report["package"])
        + f" ({row['reason']})"
        for row in report["results"]
        if row["status"] in ("refuted", "missed")
    ]
    heading = "".join(f"{column.replace('_', ' '):>13}" for column in _COLUMNS)
    return [
        "",
        f"{report['package']}: the {report['map']} map against the running app",
        *(wrong or ["  No claim was refuted and no gesture missed"]),
        "",
        f"  {'map':<8}{heading}",
        *(
            f"  {name:<8}" + "".join(f"{_cell(score[column]):>13}" for column in _COLUMNS)
            for name, score in report["scores"].items()
        ),
    ]


def _cell(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)


def _closing(out: Path) -> list[str]:
    return [
        "",
        f"The evidence is in {out / 'validation.csv'}",
        f"To use the corrected map: explore --gesture-map {out / 'gesture-map.json'}",
    ]
