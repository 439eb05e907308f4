"""How soon the inspector shows a touch's result: `scripts/bench inspector [TOUCHES [APK]]`."""

import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from devtools.fixtures import fixture_apk

_GOAL_MS = 200
_WARM_UP = 3


def run(touches: str = "30", apk: str | None = None) -> None:
    with _inspector(apk or str(fixture_apk("vault"))) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(url)
        _time_taken(page)
        print("From the mouse's release until the page has the new picture and handlers")
        for name in ("tap", "pinch"):
            times = [_touch(page, name, each) for each in range(_WARM_UP + int(touches))]
            later = times[_WARM_UP:]
            print(
                f"  {name}: median {statistics.median(later):.0f} ms, slowest {max(later)} ms, "
                f"first {times[0]} ms (goal {_GOAL_MS} ms)"
            )


def _touch(page: Page, name: str, number: int) -> int:
    page.click(f"[data-mode={'pinch' if name == 'pinch' else 'touch'}]:is(button)")
    box = page.locator("#screen").bounding_box()
    assert box is not None
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.7
    page.mouse.move(x, y)
    page.mouse.down()
    if name == "pinch":
        page.mouse.move(x + (-90 if number % 2 else 90), y)
    page.mouse.up()
    return _time_taken(page)


def _time_taken(page: Page) -> int:
    return int(page.locator("#status", has_text="Done in").inner_text().split()[2])


@contextmanager
def _inspector(apk: str) -> Iterator[str]:
    command = [sys.executable, "-m", "pinchpoint", "inspect", apk, "--time", "10m"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            url = re.search(r"http://\S+", server.stdout.readline())
            if url is None:
                sys.exit("error: the inspector did not start")
            yield url[0]
        finally:
            server.terminate()


if __name__ == "__main__":
    run(*sys.argv[1:])
