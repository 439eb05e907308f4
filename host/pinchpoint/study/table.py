"""A table, and its forms as text. Names and messages come from apps, and stay text in each."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

Cell = str | int | float | None

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r\n]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&!~$]")


class P(float):
    """A probability or an effect size, which is shown with more digits than a percentage."""


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    note: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    links: dict[tuple[int, int], str] = field(default_factory=dict)
    """By row and column, a path inside the study's folder."""
    is_detail: bool = False

    def markdown(self) -> str:
        def line(cells: Iterable[Cell]) -> str:
            texts = (_MARKDOWN.sub(r"\\\g<0>", " ".join(shown(cell).split())) for cell in cells)
            return f"| {' | '.join(texts)} |"

        body = [line(self.header), "|---" * len(self.header) + "|", *map(line, self.rows)]
        return "\n".join([f"## {self.title}", "", self.note, "", *body, ""])

    def plain(self) -> list[str]:
        lines = [[shown(cell) for cell in row] for row in [self.header, *self.rows]]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return [
            "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
            for first, *rest in lines
        ]


def shown(cell: Cell) -> str:
    if isinstance(cell, P):
        return "<0.001" if 0 < cell < 0.001 else f"{cell:.3f}"
    if isinstance(cell, float):
        return f"{cell:z,.1f}"
    return "" if cell is None else str(cell)


def as_csv(header: Sequence[str], rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_for_spreadsheet(cell) for cell in row] for row in [header, *rows])
    return text.getvalue()


def _for_spreadsheet(cell: Cell) -> Cell:
    if isinstance(cell, str) and _FORMULA.match(cell):
        return f"'{cell}"
    return float(f"{cell:.7g}") if isinstance(cell, float) else cell
