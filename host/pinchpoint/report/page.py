"""`report.html`: one file that asks nothing of the network, and runs no script but its own."""

import base64
import hashlib
from functools import partial
from importlib.resources import files

import jinja2
from markupsafe import Markup

from pinchpoint.report import coverage
from pinchpoint.report.findings import stories
from pinchpoint.report.marks import marks_by_component
from pinchpoint.report.outcome import Outcome
from pinchpoint.report.screens import screen_map
from pinchpoint.report.stack_lines import stack_lines
from pinchpoint.report.text import visible, webp_url, within
from pinchpoint.runs.reading import StoredRun
from pinchpoint.runs.thumbnails import thumbnail

_SCRIPTS = ("page.js", "viewer.js", "search.js", "screen.js", "keys.js", "map.js", "classes.js")


def page_html(run: StoredRun) -> bytes:
    summary = run.summary
    style, script = _asset("style.css"), "".join(map(_asset, _SCRIPTS))
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("pinchpoint.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters |= {
        "duration": coverage.duration,
        "thumbnail": lambda png: webp_url(thumbnail(png)),
        "short": partial(within, summary.package),
        "stack_lines": partial(stack_lines, package=summary.package, owners=run.owners),
    }
    templates.tests["library"] = run.owners.is_library
    html = templates.get_template("report.html").render(
        run=run,
        summary=summary,
        outcome=Outcome(summary),
        stories=stories(run),
        components=marks_by_component(run),
        charts=coverage.charts(run),
        units=coverage.UNITS,
        data={"screens": screen_map(run), "classes": coverage.class_rows(run)},
        style=Markup(style),
        script=Markup(script),
        policy="default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_allowed(style)}; script-src {_allowed(script)}; "
        "require-trusted-types-for 'script'",
    )
    return html.encode(errors="replace")


def _asset(name: str) -> str:
    return files("pinchpoint.report").joinpath("templates", name).read_text(encoding="utf-8")


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
