"""The log at a terminal: its lines scroll above a view of the run that keeps itself up to date."""

import logging

from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from pinchpoint.cli.console import printable
from pinchpoint.engine.status import Status


class LiveHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._status: Status | None = None
        self._console = Console(stderr=True)
        self.can_redraw = self._console.is_interactive
        self._live = Live(
            console=self._console, get_renderable=self._view, transient=True, redirect_stdout=False
        )

    def emit(self, record: logging.LogRecord) -> None:
        if not hasattr(record, "status"):
            self._console.print(Text(self.format(record)), soft_wrap=True)
            return
        self._status = record.status
        if self._status is None:
            self._live.stop()
        else:
            self._live.start(refresh=True)

    def close(self) -> None:
        self._live.stop()
        super().close()

    def _view(self) -> RenderableType:
        if (status := self._status) is None:
            return ""
        minutes, seconds = divmod(int(status.seconds), 60)
        rate = status.steps / max(status.seconds, 1)
        view = Table.grid(padding=(0, 2))
        view.add_column(style="dim", no_wrap=True)
        view.add_column(no_wrap=True, overflow="ellipsis", max_width=self._console.width - 14)
        view.add_row()
        view.add_row("Steps", f"{status.steps:,} in {minutes}:{seconds:02}, {rate:.0f} a second")
        view.add_row("Screens", f"{status.screens:,}")
        activities = f"{status.activities} of {status.all_activities}"
        view.add_row(
            "Activities", _bar(status.activities / max(status.all_activities, 1), activities)
        )
        if status.coverage is not None:
            view.add_row("Coverage", _bar(status.coverage, f"{status.coverage:.1%}"))
        view.add_row("Findings", Text(str(status.findings), "bold red" if status.findings else ""))
        view.add_row("Last step", Text(printable(status.doing)))
        return view


def _bar(share: float, label: str) -> RenderableType:
    row = Table.grid(padding=(0, 1))
    row.add_row(ProgressBar(1, share, width=24, complete_style="cyan"), label)
    return row
