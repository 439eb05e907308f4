"""A comparison laid out for a terminal, and as Markdown for a pull request."""

import re
from collections.abc import Iterator

from pinchpoint.comparison import outline
from pinchpoint.comparison.outline import Line, Quoted, Section
from pinchpoint.comparison.records import Comparison
from pinchpoint.report.text import visible

_MINOR_ITEMS = 8
# A comment on a pull request holds 65,536 characters.
_MAJOR_ITEMS = 12


def as_text(comparison: Comparison) -> Iterator[str]:
    yield comparison.package
    yield from (f"  {''.join(each)}" for each in outline.run_lines(comparison))
    yield f"  Coverage: {outline.coverage_in_words(comparison.coverage)}"
    for section in outline.sections(comparison):
        yield from ("", f"{section.heading} ({len(section.items)})")
        shown, more = _cut(section)
        for item in shown:
            yield f"  {'worse: ' * item.worse}{''.join(item.line)}"
            yield from (f"    {''.join(each)}" for each in item.details)
        yield from (f"  {each}" for each in more)
    yield from [""] * bool(comparison.notes)
    yield from (f"Note: {each}" for each in comparison.notes)
    yield from ("", f"Verdict: {outline.verdict_in_words(comparison)}")
    yield from (f"  {each}" for each in comparison.verdict_reasons)


def as_markdown(comparison: Comparison) -> Iterator[str]:
    verdict = outline.verdict_in_words(comparison)
    yield from (f"## Pinchpoint: {_code(comparison.package)} is {verdict}", "")
    for each in comparison.verdict_reasons:
        yield from (f"**{each}**", "")
    yield from (f"- {_marked(each)}" for each in outline.run_lines(comparison))
    yield f"- Coverage: {outline.coverage_in_words(comparison.coverage)}"
    for each in comparison.notes:
        yield from ("", f"> {each}")
    for section in outline.sections(comparison):
        heading = f"{section.heading} ({len(section.items)})"
        opening = f"<details><summary>{heading}</summary>" if section.is_minor else f"### {heading}"
        yield from ("", opening, "")
        shown, more = _cut(section)
        for item in shown:
            yield f"- {'**Worse:** ' * item.worse}{_marked(item.line)}"
            yield from (f"  - {_marked(each)}" for each in item.details)
        yield from (f"- {each}" for each in more)
        yield from ["", "</details>"] * section.is_minor


def _cut(section: Section) -> tuple[list[outline.Item], list[str]]:
    most = _MINOR_ITEMS if section.is_minor else _MAJOR_ITEMS
    left = len(section.items) - most
    if left <= 1:
        return section.items, []
    return section.items[:most], [f"and {left} more, which --json lists"]


def _marked(line: Line) -> str:
    return "".join(_code(each) if isinstance(each, Quoted) else each for each in line)


def _code(text: str) -> str:
    """Escapes would not do: only in code does a host leave mentions, links and emoji alone."""
    line = visible(" ".join(text.split())) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    space = " " * (len(fence) > 1)
    return f"{fence}{space}{line}{space}{fence}"
