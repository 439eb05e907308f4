"""Writes the pytest files of findings as a run would, and runs them on a build."""

import subprocess
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from lxml import etree

from pinchpoint.findings import Finding
from pinchpoint.report import write_report
from pinchpoint.runs import RunFolder, Summary
from pinchpoint.runs.summary import finding_record

_DEADLINE_S = 1800


def write_tests(findings: Collection[Finding], folder: Path) -> None:
    run, records = RunFolder(folder), [finding_record(each, "") for each in findings]
    for finding in findings:
        run.write_finding(finding)
    run.write_summary(
        Summary(
            package=next(iter(findings)).replay.package,
            findings=[each for each in records if not each.is_glitch],
            glitches=[each for each in records if each.is_glitch],
        )
    )
    write_report(folder)


def run_tests(folder: Path, apk: Path) -> dict[str, str]:
    """By the id of its finding, why each test in a run folder failed. Empty if it passed."""
    with tempfile.TemporaryDirectory(prefix="pinchpoint-") as scratch:
        results = Path(scratch, "junit.xml")
        command: list[str | Path] = [
            *(sys.executable, "-B", "-m", "pytest", "-p", "pinchpoint.pytest_plugin", folder),
            *("--rootdir", folder, "-p", "no:cacheprovider"),
            *(
                f"--pinchpoint-app={apk}",
                f"--pinchpoint-out={scratch}/out",
                f"--junitxml={results}",
            ),
        ]
        done = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, timeout=_DEADLINE_S
        )
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stdout + done.stderr)
        return {
            case.get("classname", "").rpartition("test_")[2]: "".join(
                f"{each.tag}: {each.get('message')}" for each in case
            )
            for case in etree.parse(results).iter("testcase")
        }
