"""`report.html` and `junit.xml`, made from a run folder alone."""

from pathlib import Path

from pinchpoint.report.junit import junit_xml
from pinchpoint.report.page import page_html
from pinchpoint.runs.folder import JUNIT, REPORT, replace_file
from pinchpoint.runs.reading import StoredRun

__all__ = ["write_report"]


def write_report(folder: Path) -> Path:
    run = StoredRun(folder)
    replace_file(folder, JUNIT, junit_xml(run))
    replace_file(folder, REPORT, page_html(run))
    return folder / REPORT
