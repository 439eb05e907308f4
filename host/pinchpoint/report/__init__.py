"""`report.html`, `junit.xml` and a test for each finding, made from a run folder alone."""

from pathlib import Path

from pinchpoint.report.junit import junit_xml
from pinchpoint.report.page import page_html
from pinchpoint.report.regression import regression_test
from pinchpoint.runs.folder import JUNIT, REPORT, replace_file
from pinchpoint.runs.reading import StoredRun

__all__ = ["write_report"]


def write_report(folder: Path) -> Path:
    run = StoredRun(folder)
    for finding in run.summary.findings + run.summary.glitches:
        if not finding.is_untried and (replay := run.replay_in(finding.folder)):
            replace_file(folder, finding.test, regression_test(run, finding, replay).encode())
    replace_file(folder, JUNIT, junit_xml(run))
    replace_file(folder, REPORT, page_html(run))
    return folder / REPORT
