"""Finding one's way in the page, by mouse, by keyboard and on a phone."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from pinchpoint.commands.report import report
from tests.report.pages import DESK, PHONE, opened, write_finding
from tests.support.run_folders import screen, step, touch, widget, write_run

BACK = {"type": "key", "key": "back"}
ROWS = 30
CLASSES = 40
FRAMES = {
    "a.Main.onClick(Main.java:3)": "own",
    "b.c.d(Unknown Source:2)": "own",
    "com.android.calculator2.Pad.press(Pad.java:2)": "own",
    "androidx.fragment.app.Fragment.performStart(Fragment.java:9)": "library",
    "com.android.internal.policy.DecorView.dispatchTouchEvent(DecorView.java:4)": "other",
    "com.android.org.conscrypt.Platform.setup(Native Method)": "other",
    "java.base/jdk.internal.util.Preconditions.check(Preconditions.java:1)": "other",
    "libcore.io.IoBridge.open(IoBridge.java:5)": "other",
    "org.json.JSONObject.get(JSONObject.java:6)": "other",
    "org.robolectric.shadows.ShadowView.draw(ShadowView.java:7)": "other",
}


def typing(label):
    return {
        "type": "type",
        "view": {"class_name": "a.Field", "label": label},
        "value": {"text": "x"},
    }


def showing(state, *texts, widgets=()):
    placed = [[[0, 100 * row, 500, 80], text] for row, text in enumerate(texts)]
    return screen(state, list(widgets)) | {"texts": placed}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    """One activity: home (0), settings (1), a form (2), its end (3), and many rows' pages."""
    folder = tmp_path_factory.mktemp("run")
    ran = {"method": "a.L.on()V", "handler_class": "a.L", "view_class": "a.View", "kind": "click"}
    steps = [
        step(0, 1, touch("Next", "fling")),
        step(1, 0, BACK),
        step(0, 1, touch("Next"), hits=[ran]),
        step(1, 2, BACK),
        step(2, 1, BACK),
        step(1, 2, touch("Account")),
        step(2, 2, typing("Name")),
        step(2, 3, typing("Town"), failure="crash", finding="ab"),
        step(3, 2, BACK),
        *(step(0, 4 + row, touch(f"Row {row}")) for row in range(ROWS)),
    ]
    board = widget("Board", ["drag", "long_click"], components=["a.ui.Board"])
    screens = [
        showing(0, "Notes", widgets=[widget("Next")]),
        showing(1, "Notes", "Back", "12:30", "Settings", widgets=[widget("Next")]),
        showing(2, "Your account"),
        showing(3, "Your account", widgets=[board]),
    ]
    finding = write_finding(folder, "a.Oops\n" + "".join(f"\tat {each}\n" for each in FRAMES))
    write_run(folder, steps, screens, findings=[finding], confirmed={"a.ui.C7$1": ["drag"]})
    counter = '<counter type="INSTRUCTION" covered="1" missed="1"/>'
    rows = "".join(f'<class name="a/ui/C{n}">{counter}</class>' for n in range(CLASSES))
    (folder / "coverage.xml").write_text(f"<report>{rows}</report>")
    return report(folder)


@pytest.fixture
def page(browser, file):
    with opened(browser, file, **DESK) as page:
        yield page


def card(page, number):
    return page.locator(f"#map .node[value='{number}']")


def test_a_widget_has_only_the_evidence_of_its_own_screen(page):
    viewer = page.get_by_role("dialog")
    card(page, 0).click()
    expect(viewer.locator("td")).to_have_text("click a.L.on ran")
    viewer.get_by_role("button", name="Settings").click()
    expect(viewer.locator("td")).to_have_text("click not tried on this screen")
    expect(viewer.locator("td .mark")).to_have_class("mark inferred")


def test_a_screen_has_a_route_from_the_start_without_back(page):
    card(page, 3).click()
    assert page.locator(".route li").all_inner_texts() == [
        "start the app → Main",
        'tap View "Next" → Settings',
        'tap View "Account" → Your account',
        'type "x" into Field "Name"',
        'type "x" into Field "Town"',
    ]
    page.locator(".route").get_by_role("button", name="Your account").click()
    headings = page.get_by_role("dialog").locator("h4").all_text_contents()
    assert headings[-2:] == ["Leads to", "Back leads to"]


def test_the_screens_of_one_activity_have_titles_of_their_own(page):
    titles = page.locator("#map .node b").all_text_contents()
    assert titles[:4] == ["Main", "Settings", "Your account", "Your account (2)"]
    assert len(set(titles)) == len(titles)


def test_a_served_page_says_where_to_run_its_command_and_offers_the_replay(browser, file):
    handler = partial(SimpleHTTPRequestHandler, directory=file.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/report.html")
            replay = page.locator(".replay")
            expect(replay.locator("code")).to_have_text("pinchpoint replay findings/ab/replay.json")
            expect(replay.get_by_text("Run it in the run folder")).to_be_visible()
            with page.expect_download() as download:
                replay.get_by_role("link").click()
            assert download.value.path().read_text() == "{}"
        finally:
            server.shutdown()


def test_only_frames_from_the_apk_are_marked_as_the_apps(page):
    lines = page.locator(".stack span").all()[1:]
    assert [each.get_attribute("class") for each in lines] == list(FRAMES.values())


def test_dragging_the_map_by_a_card_pans_and_opens_nothing(page):
    card(page, 4).hover()
    box = card(page, 4).bounding_box()
    before = page.locator("#map-pane").evaluate("pane => pane.scrollTop")
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - 80, steps=4)
    page.mouse.up()
    after = page.locator("#map-pane").evaluate("pane => pane.scrollTop")
    assert after - before == pytest.approx(80, abs=2)
    expect(page.get_by_role("dialog")).to_be_hidden()
    card(page, 4).click()
    expect(page.get_by_role("dialog")).to_be_visible()


@pytest.mark.parametrize("width", [320, 390, 761])
def test_all_of_the_navigation_is_in_sight_on_a_narrow_screen(browser, file, width):
    with opened(browser, file, viewport=PHONE["viewport"] | {"width": width}) as page:
        for link in page.locator("nav a").all():
            expect(link).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        page.locator("nav").get_by_text("Screens").click()
        nav, heading = (page.locator(each).bounding_box() for each in ("nav", "#screens h2"))
        assert heading["y"] >= nav["height"]


def test_the_keyboard_enlarges_a_picture_of_the_film(page):
    page.locator(".command button").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_alt_text("The screen at step 1")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".film button").first).to_be_focused()


@pytest.mark.parametrize(("choice", "holder"), [("", "#map"), ("all", "#grid")])
def test_the_cards_are_one_tab_stop_and_arrows_reach_them_all(page, choice, holder):
    def after(key):
        page.keyboard.press(key)
        return page.evaluate("document.activeElement.closest('.node')?.value")

    page.get_by_label("Which screens").select_option(choice)
    page.locator("#screen-filter" if choice else "#zoom-in").focus()
    reached = {after("Tab")} | {after("ArrowRight") for _ in range(ROWS + 3)}
    assert reached == {str(number) for number in range(ROWS + 4)}
    last, above = after("End"), after("ArrowUp")
    assert above != last
    assert (after("Tab"), after("Shift+Tab")) == (None, above)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(f"{holder} .node[value='{above}']")).to_be_focused()


def test_the_last_show_more_hands_the_focus_to_the_first_new_row(page):
    rows = page.locator("#classes tbody tr")
    shown = rows.count()
    page.get_by_role("button", name="Show more").press("Enter")
    expect(rows).to_have_count(CLASSES)
    expect(rows.nth(shown)).to_be_focused()


def test_screens_are_found_by_gesture_and_by_full_class_name(page):
    search, found = page.get_by_label("Find a screen"), page.locator("#grid .node b")
    for wanted in ("drag", "long press", "long_click", "a.ui.Board"):
        search.fill(wanted)
        expect(found).to_have_text(["Your account (2)"])
    search.fill("a.Main")
    expect(found).to_have_count(ROWS + 4)
    expect(page.get_by_text("No screen matches")).to_be_hidden()
    search.fill("pinch")
    expect(page.get_by_text("No screen matches")).to_be_visible()


def test_classes_are_found_by_full_name_and_by_gesture(page):
    search = page.get_by_label("Find a class")
    for wanted in ("a.ui.C7", "a/ui/C7$1", "drag"):
        search.fill(wanted)
        expect(page.locator("#classes tbody th")).to_have_text([".ui.C7"])
    expect(page.get_by_text("No class matches")).to_be_hidden()
    search.fill("nothing")
    expect(page.get_by_text("No class matches")).to_be_visible()


def test_back_retraces_the_viewer_and_then_closes_it(page):
    viewer = page.get_by_role("dialog")
    card(page, 0).click()
    viewer.get_by_role("button", name="Settings").click()
    page.go_back()
    expect(viewer.locator("h3")).to_contain_text("Main .Main")
    page.go_back()
    expect(viewer).to_be_hidden()
    page.go_forward()
    expect(viewer).to_be_visible()


def test_back_does_not_open_a_viewer_that_was_closed(page):
    page.locator("nav").get_by_text("Screens").click()
    card(page, 0).click()
    page.get_by_role("dialog").get_by_role("button", name="Settings").click()
    with page.expect_event("framenavigated"):
        page.keyboard.press("Escape")
    page.go_back()
    assert page.url.endswith("report.html")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_search_boxes_that_the_browser_restores_still_filter(page):
    page.get_by_label("Find a screen").fill("drag")
    page.get_by_label("Find a class").fill("C7")
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_label("Find a screen")).to_have_value("drag")
    expect(page.locator("#grid .node")).to_have_count(1)
    expect(page.locator("#classes tbody tr")).to_have_count(1)
