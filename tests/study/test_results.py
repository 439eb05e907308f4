"""Tables and the page, from runs whose figures are chosen to be worked out by hand."""

import csv
import shutil

import pytest
from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from pinchpoint.study.folder import StudyFolder
from pinchpoint.study.output import write_results
from pinchpoint.study.plan import Adjustments, load_plan
from pinchpoint.study.records import Gain, Record
from pinchpoint.study.statistics import paired, spread, unpaired

HOSTILE = "=cmd|<img src=x onerror=alert(1)>$\\frac$"
PLAN = """
apps = ["*.apk"]
strategies = ["monkey", "dfs", "dfs-eg", "dfs-rg"]
seeds = [1, 2, 3, 4]
measures = ["method"]
compare = [
  { configuration = "dfs-rg", baseline = "dfs", ceiling = "dfs-eg", measure = "method" },
  { configuration = "dfs-eg", baseline = "monkey", measure = "method" },
]
"""
# Why it ended, and its gains as steps, seconds and percent.
COURSES = {
    "monkey": ("time", [(1, 1, 10), (500, 50, 40)]),
    "dfs": ("exhausted", [(20, 2, 30)]),
    "dfs-eg": ("exhausted", [(100, 10, 35), (1000, 100, 70)]),
    "dfs-rg": ("exhausted", [(50, 5, 50), (150, 15, 67), (200, 20, 68)]),
}


def record_for(run):
    if run.app == "broken":
        return Record(status="not_woven", reason=HOSTILE)
    strategy = run.config.strategy
    stop_reason, course = COURSES[strategy]
    luck = run.config.seed - 1 if strategy == "monkey" else 0
    gains = tuple(Gain(step, at, {"method": covered + luck}) for step, at, covered in course)
    finding = {"id": "f1", "exception": HOSTILE, "frames": [], "status": "confirmed"}
    summary = {
        "stop_reason": stop_reason,
        "steps": gains[-1].step,
        "seconds": {"explore": gains[-1].seconds},
        "coverage": {"method": {"covered": gains[-1].covered["method"], "total": 100}},
        "findings": [finding] if strategy == "dfs-rg" or (luck == 3 and run.app == "b") else [],
    }
    return Record(status="ok", seconds=36, summary=summary, gains=gains)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    root = tmp_path_factory.mktemp("study")
    for name in (HOSTILE, "b", "broken"):
        (root / f"{name}.apk").touch()
    (root / "plan.toml").write_text(PLAN)
    plan, folder = load_plan(root / "plan.toml", Adjustments()), StudyFolder(root / "out")
    for run in plan.runs():
        folder.save(run, record_for(run), None)
    write_results(plan, folder)
    return folder.path


def table(out, name):
    with (out / f"{name}.csv").open(newline="") as file:
        return list(csv.reader(file))


def test_results_have_a_row_for_each_run_and_no_formula(out):
    header, *rows = table(out, "results")
    assert header[:4] == ["app", "strategy", "seed", "status"]
    assert len(rows) == 3 * 4 * 4
    cells = [c for f in out.rglob("*.csv") for row in table(f.parent, f.stem) for c in row]
    assert f"'{HOSTILE}" in cells
    assert not [cell for cell in cells if cell.startswith("=")]


def test_the_share_of_the_gain_and_of_the_steps(out):
    row = table(out, "tables/comparison-1")[2]
    assert row[0] == "b"
    assert [float(cell) for cell in row[1:11]] == [30, 70, 68, 40, 38, 95, 1000, 200, 20, 150]


def test_equal_time_reads_the_longer_run_where_the_shorter_was_cut(out):
    *_, row, total = table(out, "tables/comparison-2")
    assert (row[0], float(row[1])) == ("b", 50)
    assert (row[2:], total[-1]) == (["41.5", "35.0", "-6.5", "monkey"], "dfs-eg on 0 of 2")


def test_seeds_are_tested_against_the_baseline(out):
    rows = {row[1]: row[2:] for row in table(out, "tables/method-over-seeds") if row[0] == "b"}
    assert [float(cell) for cell in rows["monkey"][:3]] == pytest.approx([4, 41.5, 1.290994])
    assert (rows["dfs"][-1], rows["dfs-rg"][-1]) == ("0.0", "1.0")
    assert float(rows["dfs-rg"][-2]) < 0.05


def test_crashes_and_failed_apps_are_counted(out):
    crashes = {row[0]: row[1:] for row in table(out, "tables/crashes")}
    assert crashes["monkey"] == ["8", "1", "2", "1", "1", "1"]
    assert crashes["dfs-rg"] == ["8", "8", "2", "2", "2", "2"]
    assert table(out, "tables/failures")[1:] == [["broken", "not_woven", "16", f"'{HOSTILE}"]]
    assert float(table(out, "tables/set-up")[1][-1]) == 36 * 4 * 1000 / 3600


def test_the_page_stands_alone_and_shows_hostile_names_as_text(out, tmp_path):
    alone = shutil.copy(out / "report.html", tmp_path)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"file://{alone}")
        assert [url for url in requests if not url.startswith("data:")] == [f"file://{alone}"]
        assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True, True]
        assert page.locator("#method-by-app td").first.inner_text() == HOSTILE


def test_statistics_agree_with_cases_worked_by_hand():
    # Of the 20 ways to choose three ranks of six, two are as extreme.
    assert vars(unpaired([4, 5, 6], [1, 2, 3])) == pytest.approx({"p": 2 / 20, "effect": 1})
    # Differences 1, 2, 3, -4: six rank points against four.
    assert paired([1, 2, 3, 0], [0, 0, 0, 4]).effect == pytest.approx(0.2)
    assert vars(paired([2, 3, 4, 5, 6], [1] * 5)) == pytest.approx({"p": 2 / 32, "effect": 1})
    assert (paired([1, 1], [1, 1]).p, unpaired([1, 1], [1]).effect) == (1, 0.5)
    wide = spread(list(range(100)))
    assert (wide.low, wide.high) == pytest.approx((49.5 - 5.66, 49.5 + 5.66), abs=0.5)
    assert (spread([3, 3]).low, spread([3]).low) == (3, None)


def test_a_study_of_validate_sums_each_maps_verdicts(tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.apk").touch()
    (tmp_path / "plan.toml").write_text('apps = ["*.apk"]\n[[configuration]]\nvalidate = true')
    plan, folder = load_plan(tmp_path / "plan.toml", Adjustments()), StudyFolder(tmp_path / "out")
    for run, refuted in zip(plan.runs(), (0, 2), strict=True):
        assert run.validates
        score = {"confirmed": 3, "refuted": refuted, "missed": 1, "not_reached": 4}
        folder.save(run, replace(record_for(run), scores={"refined": score}), None)
    write_results(plan, folder)
    assert table(folder.path, "tables/validation")[1:] == [
        ["validate", "refined", "a", "3", "0", "1", "4", "1.0", "0.75"],
        ["validate", "refined", "b", "3", "2", "1", "4", "0.6", "0.75"],
        ["validate", "refined", "All apps", "6", "2", "2", "8", "0.75", "0.75"],
    ]
