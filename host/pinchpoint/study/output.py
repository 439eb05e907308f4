"""Writes a study's results: `results.csv`, its tables, its plots and one page with all of them."""

import base64
import warnings
from pathlib import Path
from typing import Any

import jinja2

from pinchpoint.study import tables
from pinchpoint.study.comparisons import comparison_table
from pinchpoint.study.folder import StudyFolder
from pinchpoint.study.plan import Plan
from pinchpoint.study.plots import Plot, plots_of
from pinchpoint.study.results import MEASURE_NAMES, Results
from pinchpoint.study.table import Table, as_csv, shown

_FIRST_COLUMNS = ("app", "strategy", "seed", "status")


def write_results(plan: Plan, folder: StudyFolder) -> dict[str, Any]:
    runs = plan.runs()
    results = Results(plan, [(run, record) for run in runs if (record := folder.record_of(run))])
    rows = results.rows()
    header = list(rows[0]) if rows else _FIRST_COLUMNS
    folder.write("results.csv", as_csv(header, (row.values() for row in rows)))
    with warnings.catch_warnings():
        # Text is left to the browser's fonts, so it does not matter what matplotlib's lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        sections = _sections(results)
    parts = [part for section in sections.values() for part in section]
    for stale in [*folder.path.glob("tables/*.csv"), *folder.path.glob("plots/*.svg")]:
        stale.unlink()
    for part in parts:
        if isinstance(part, Table):
            folder.write(f"tables/{part.name}.csv", as_csv(part.header, part.rows))
        else:
            folder.write(f"plots/{part.name}.svg", part.svg)
    folder.write("tables.md", "\n".join(p.markdown() for p in parts if isinstance(p, Table)))
    folder.write("report.html", _page(plan, sections, rows, len(runs)))
    return {"rows": rows, "planned": len(runs), "overview": tables.overview(results).plain()}


def _sections(results: Results) -> dict[str, list[Table | Plot]]:
    plan = results.plan
    sections: dict[str, list[Table | Plot]] = {
        "Summary": [tables.overview(results), tables.failures(results)],
        "Validation": [tables.validation(results)],
        "Comparisons": [
            comparison_table(results, each, number)
            for number, each in enumerate(plan.comparisons, 1)
        ],
    }
    for measure in plan.measures:
        name = MEASURE_NAMES[measure].capitalize()
        if any(
            record.percent(measure, plan.coverage) is not None for _, record in results.finished
        ):
            sections[f"{name} coverage"] = [
                tables.by_configuration(results, measure),
                *plots_of(results, measure),
                tables.by_app(results, measure, f"{name} %", results.coverage(measure)),
                tables.by_seed(results, measure),
            ]
    sections["Bugs"] = [
        tables.crashes(results),
        tables.by_app(results, "bugs", "Confirmed findings", tables.confirmed),
        tables.findings(results),
    ]
    sections["Effort"] = [
        tables.by_app(results, "seconds", "Seconds of exploring", tables.seconds),
        tables.by_app(results, "steps", "Steps", tables.steps),
        tables.set_up(results),
    ]
    filled = {
        title: [part for part in parts if isinstance(part, Plot) or part.rows]
        for title, parts in sections.items()
    }
    return {title: parts for title, parts in filled.items() if parts}


def _page(
    plan: Plan, sections: dict[str, list[Table | Plot]], rows: list[dict[str, Any]], planned: int
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters["shown"] = shown
    environment.filters["base64"] = lambda text: base64.b64encode(text.encode()).decode()
    template = environment.get_template("page.html")
    return template.render(plan=plan, sections=sections, runs=rows, planned=planned)
