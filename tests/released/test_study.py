"""The release's plan and its study folder, which has two good runs and two failed ones."""

import csv
import shutil
from pathlib import Path

from pinchpoint.commands.study import study


def rows_in_the_folder():
    with Path("study/results.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def files_of_runs():
    return {file: file.read_bytes() for file in Path("study/runs").rglob("*") if file.is_file()}


def test_a_finished_study_runs_nothing_and_gives_the_same_results(project):
    rows, files = rows_in_the_folder(), files_of_runs()
    Path("study/results.csv").unlink()
    assert study("plan.toml", "study")["error"] is None
    assert files_of_runs() == files
    for stored, again in zip(rows, rows_in_the_folder(), strict=True):
        assert stored.items() <= again.items()


def test_an_unfinished_study_runs_only_what_it_lacks(project):
    shutil.rmtree("study/runs/pinch/mostly-taps-dc11a2/seed-2")
    files = files_of_runs()
    result = study("plan.toml", "study", workers=1)
    assert files.items() < files_of_runs().items()
    assert [(row["app"], row["status"]) for row in result["rows"]] == [
        *[("broken", "unreadable")] * 2,
        *[("pinch", "ok")] * 2,
    ]
