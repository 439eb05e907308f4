"""Reports in a real browser."""

import io
from contextlib import contextmanager

from PIL import Image

DESK = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 664}}


@contextmanager
def opened(browser, file, **settings):
    """The page must ask for nothing, and cause no message and no dialog."""
    with browser.new_context(offline=True, **settings) as context:
        page, events = context.new_page(), []
        for name in ("console", "pageerror", "dialog"):
            page.on(name, lambda event: events.append(event))
        page.on("request", lambda each: each.resource_type == "document" or events.append(each))
        page.goto(file.as_uri())
        yield page
        assert events == []


def write_finding(folder, stack="a.Oops", **more):
    """Writes its files, and returns its record."""
    files = folder / "findings/ab"
    files.mkdir(parents=True)
    (files / "stack.txt").write_text(stack)
    (files / "steps.txt").write_text("Start a.Main\n1. In Main, tap View\n")
    (files / "replay.json").write_text("{}")
    png = io.BytesIO()
    Image.new("RGB", (90, 160), "teal").save(png, "PNG")
    for name in ("step-001.png", "screenshot.png"):
        (files / name).write_bytes(png.getvalue())
    return {"id": "ab", "kind": "crash", "exception": "a.Oops", "status": "confirmed"} | more
