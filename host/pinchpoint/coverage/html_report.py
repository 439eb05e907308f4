"""Coverage as pages that open offline: packages, then classes, then each method's instructions."""

from pathlib import Path
from typing import NamedTuple

import jinja2

from pinchpoint.coverage.counting import Count, MethodResult, total
from pinchpoint.coverage.folder import Coverage
from pinchpoint.coverage.listing import disassemble
from pinchpoint.errors import InputError


class _Row(NamedTuple):
    text: str
    line: int
    ran: bool | None
    """None if only methods were measured."""
    branches: Count | None


def write_html(coverage: Coverage, folder: Path, *, libraries: bool) -> None:
    """Fills `folder`, starting at `index.html`. Pages are numbered, as names come from the app."""
    packages = coverage.packages(libraries=libraries)
    names = (each.name for package in packages for each in package.classes)
    listings = disassemble(coverage.map_file, names)
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("pinchpoint.coverage"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )

    def page(name: str, template: str, **values: object) -> None:
        text = templates.get_template(template).render(app=coverage.probe_map.package, **values)
        (folder / name).write_text(text, encoding="utf-8")

    def rows(owner: str, result: MethodResult) -> list[_Row]:
        method = result.method
        listing = listings.get(owner, {}).get(method.name + method.descriptor, [])
        if not listing or len(result.ran) not in (0, len(listing)):
            raise InputError(f"{coverage.map_file} is damaged; instrument the app again")
        return [
            _Row(
                text,
                method.lines[i] if method.lines else 0,
                result.ran[i] if result.ran else None,
                result.branches.get(i),
            )
            for i, text in enumerate(listing)
        ]

    page("style.css", "style.css")
    counts = total(package.counts for package in packages)
    page("index.html", "index.html", packages=packages, counts=counts, summary=coverage.summary())
    for number, package in enumerate(packages):
        page(f"p{number}.html", "package.html", package=package, number=number)
        for position, each in enumerate(package.classes):
            methods = [(result, rows(each.name, result)) for result in each.methods]
            page(
                f"p{number}c{position}.html",
                "class.html",
                type=each,
                number=number,
                methods=methods,
            )
