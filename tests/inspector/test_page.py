"""The inspector in Chromium, on a minified app. The tests share one device and go in order."""

import http.client
import json
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from threading import Event
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from devtools.fixtures import fixture_apk
from pinchpoint.commands.inspect import inspect
from pinchpoint.config import load_config

PASSWORD = "902611"
PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def url():
    ready, stop = Future(), Event()
    apk = fixture_apk("vault", minified=True)
    with ThreadPoolExecutor(1) as pool:
        serving = pool.submit(inspect, apk, ready.set_result, stop=stop)
        serving.add_done_callback(
            lambda done: ready.done() or ready.set_exception(done.exception())
        )
        try:
            yield ready.result(timeout=500)
        finally:
            stop.set()


@pytest.fixture(scope="module")
def page(url):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        troubles = []
        page.on("pageerror", troubles.append)
        page.on("console", lambda said: said.type == "error" and troubles.append(said.text))
        page.on("request", lambda each: each.url.startswith(url) or troubles.append(each.url))
        page.goto(url)
        expect(page.locator("#status")).to_contain_text("Done")
        yield page
        assert troubles == []
    expect.set_options(timeout=None)


def middle_of(page, name):
    """Picks the view in the tree, and reads where the page marks it."""
    page.locator("#tree button", has_text=name).click()
    expect(page.locator("#details h3")).to_contain_text(name)
    return page.evaluate(
        """() => {
          const box = document.querySelector("#marks .picked").getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        }"""
    )


def zoom_view(page):
    box = page.locator("#screen").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.7


def drag(page, start, across):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + across, start[1], steps=3)
    page.mouse.up()


def test_picking_shows_a_views_listeners_and_gestures_with_evidence(page):
    page.mouse.click(*zoom_view(page), button="right")
    details = page.locator("#details")
    expect(details.locator(".gesture", has_text="scale out")).to_contain_text("analysis")
    expect(details).to_contain_text("detector")
    expect(page.locator("#count")).to_have_text("0")


def test_a_pinch_shows_its_handler_with_its_arguments(page):
    before = page.locator("#picture").get_attribute("src")
    page.keyboard.down("Shift")
    drag(page, zoom_view(page), 90)
    page.keyboard.up("Shift")
    expect(page.locator("#tree")).to_contain_text("Zoomed in")
    expect(page.locator("#log article").first).to_contain_text(
        "onScale(ScaleGestureDetector{scale_f"
    )
    expect(page.locator("#details .gesture", has_text="scale out")).to_contain_text("seen to run")
    assert page.locator("#picture").get_attribute("src") != before


def test_a_drag_reaches_the_app(page):
    drag(page, zoom_view(page), -120)
    expect(page.locator("#log article").first).to_contain_text("drag on")
    expect(page.locator("#log article").first).to_contain_text("onTouchEvent")


def test_the_apps_text_stays_text(page):
    page.mouse.click(*middle_of(page, "Open"))
    expect(page.locator("#tree")).to_contain_text("<img src=x onerror=alert(1)>Locked")
    assert page.locator("img").count() == 1


def test_the_saved_steps_run_and_hold_no_password(page, tmp_path, monkeypatch):
    middle_of(page, "EditText")
    page.fill("#text", PASSWORD)
    page.press("#text", "Enter")
    expect(page.locator("#log article").first).to_contain_text("$APP_PASSWORD")
    page.mouse.click(*middle_of(page, "Open"))
    expect(page.locator("#activity")).to_have_text(".Inside")
    page.click("#save")
    for kind in ("python", "setup"):
        with page.expect_download() as download:
            page.click(f"#{kind}-file")
        download.value.save_as(tmp_path / download.value.suggested_filename)
    test, setup = tmp_path / "test_recorded.py", tmp_path / "setup.toml"
    assert PASSWORD not in test.read_text() + setup.read_text() + page.content()
    steps = [each for each in tomllib.loads(setup.read_text())["setup"] if "wait" not in each]
    assert steps == [{"tap": "Open"}, {"type": "Password", "env": "APP_PASSWORD"}, {"tap": "Open"}]
    assert load_config(setup).directions.secret_names == ("APP_PASSWORD",)
    assert '"scale", at=' in test.read_text() and "app.touch(" in test.read_text()
    monkeypatch.setenv("APP_PASSWORD", PASSWORD)
    command = [sys.executable, "-m", "pytest", "-p", "pinchpoint.pytest_plugin", test.name]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout


def ask(url, path, body=None, **headers):
    address = urlsplit(url)
    with closing(http.client.HTTPConnection(address.hostname, address.port, timeout=60)) as link:
        names = {name.replace("_", "-"): value for name, value in headers.items()}
        link.request("GET" if body is None else "POST", path, body, names)
        reply = link.getresponse()
        return reply.status, reply.read()


def test_a_request_with_no_token_or_from_elsewhere_gets_nothing(url):
    own, save = urlsplit(url).path, '{"do": "save"}'
    assert urlsplit(url).hostname == "127.0.0.1"
    assert ask(url, own)[0] == 200 and b"pytest.mark" in ask(url, own + "do", save)[1]
    refused = [
        *(ask(url, path) for path in ("/", "/main.js", "/wrong/", own[:-2] + "/", own + "../x")),
        ask(url, "/do", save),
        ask(url, own + "do", save, Origin="http://other.invalid"),
        ask(url, own + "do", save, Origin="null"),
        ask(url, own + "do", save, Host="other.invalid"),
        ask(url, own + "main.js", Sec_Fetch_Site="cross-site"),
    ]
    assert set(refused) == {(403, b"")}


@pytest.mark.parametrize("body", ["", "[", '{"do": "fly"}', '{"do": "drag", "path": []}'])
def test_a_malformed_request_gets_an_error(url, body):
    assert json.loads(ask(url, urlsplit(url).path + "do", body)[1]).keys() == {"error"}
