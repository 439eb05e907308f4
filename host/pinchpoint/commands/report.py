"""The `report` command as a function."""

from pathlib import Path

from pinchpoint.report import write_report


def report(folder: str | Path) -> Path:
    """Writes a run folder's `report.html`, `junit.xml` and tests again. Returns the page's path.

    The run may have been killed. Raises `InputError` if the folder is not a run's.
    """
    return write_report(Path(folder))
