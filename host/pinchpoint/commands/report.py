"""The `report` command as a function."""

from pathlib import Path

from pinchpoint.report import write_report


def report(folder: str | Path) -> Path:
    """Writes `report.html` and `junit.xml` again in a run folder, and returns the page's path.

    The run may have been killed. Raises `InputError` if the folder is not a run's.
    """
    return write_report(Path(folder))
