"""Times the report of a run grown to 1,000 screens: `python -m devtools.bench.report RUN`."""

import itertools
import shutil
import sys
import tempfile
import time
from pathlib import Path

import msgspec
from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from pinchpoint.report import write_report
from pinchpoint.runs import folder as files
from pinchpoint.runs.reading import StoredRun

_SCREENS = 1000
_EXITS = 8


def _grow(run: StoredRun, folder: Path) -> None:
    """Repeats the run's pictured screens, and joins them in a tree."""
    pictured = itertools.cycle(each for each in run.screens.values() if run.picture(each.state))
    screens, steps = [], []
    for number, screen, step in zip(range(_SCREENS), pictured, itertools.cycle(run.steps)):
        key = f"{number:x}"
        screens.append(replace(screen, state=key))
        steps.append(replace(step, state=f"{number // _EXITS:x}", next_state=key))
        files.replace_file(folder, files.picture_path(key), run.picture(screen.state))
    files.replace_file(folder, files.SCREENS, msgspec.json.Encoder().encode_lines(screens))
    files.replace_file(folder, files.STEPS, msgspec.json.Encoder().encode_lines(steps))


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = shutil.copytree(source, Path(scratch, "run"))
        _grow(StoredRun(Path(source)), folder)
        started = time.process_time()
        file = write_report(folder)
        written_s = time.process_time() - started

        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(file.as_uri())
        page.locator("#map .node").last.scroll_into_view_if_needed()
        page.locator("#map .node").last.locator("img").wait_for()
        metrics = {
            m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]
        }
        print(f"{_SCREENS} screens: {file.stat().st_size / 1e6:.1f} MB")
        print(f"CPU to write it: {written_s:.2f} s")
        print(f"Main-thread CPU to open it and scroll to its end: {metrics['TaskDuration']:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
