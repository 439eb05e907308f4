"""What a reader learns without scrolling: the verdict, the reach, and what shut the way."""

import pytest
from playwright.sync_api import expect

from pinchpoint.commands.report import report
from tests.report.pages import DESK, PHONE, opened, write_finding
from tests.support.run_folders import step, touch, write_run

MARKUP = "<img src=x onerror=alert(1)>"
RUN = {
    "package": "org.example.a.rather.long.name",
    "started": "2026-03-01T23:30:00-02:00",
    "strategy": "dfs-rg",
    "device": "desktop",
    "hooks": "frida",
    "stop_reason": "exhausted",
    "states": 2,
    "gestures": {"click": 12},
    "activities": {"visited": ["a.Main"], "total": 9},
    "coverage": {
        "source": "probes",
        "instruction": {"covered": 70, "total": 1000},
        "gesture_method": {"covered": 1, "total": 10},
    },
}
NATIVE = {
    "id": "cd",
    "explanation": "the desktop device runs no native code",
    "detail": MARKUP,
    "activity": "a.Player",
    "occurrences": 12,
    "last_step": 'tap Button "Play"',
    "stack": "java.lang.UnsatisfiedLinkError\n\tat a.Player.onCreate(Player.java:1)\n",
}
EXIT = {"id": "ef", "activity": "a.Main", "status": 2, "last_step": f"tap {MARKUP}"}


def page_of(folder, **summary):
    write_run(folder, [step(0, 1, touch("Play"))], **RUN | summary)
    return report(folder)


def sections(page):
    return page.locator("section").evaluate_all("all => all.map((each) => each.id)")


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["1280", "390"])
@pytest.mark.parametrize("verdict", ["Incomplete", "Failed"])
def test_a_blocked_run_says_so_in_the_first_screenful(browser, tmp_path, size, verdict):
    findings = [write_finding(tmp_path)] * 7 if verdict == "Failed" else []
    with opened(
        browser, page_of(tmp_path, limitations=[NATIVE], findings=findings), **size
    ) as page:
        top = page.locator("#top")
        expect(top.locator(".verdict")).to_have_text(verdict)
        expect(top.locator(".reach")).to_contain_text("1 of 9 activities, 2 screens and 7% of")
        reason = top.get_by_role("listitem").filter(has_text="runs no native code")
        expect(reason).to_contain_text("Player")
        for each in (top.locator(".verdict"), top.locator(".reach"), reason):
            expect(each).to_be_in_viewport(ratio=1)
        expect(top).not_to_contain_text("nothing was left to try")

        assert sections(page)[0] == "limitations"
        for words in ("in a.Player", "12 times", 'tap Button "Play"', "limitations/cd", MARKUP):
            expect(page.locator("#limitations").get_by_text(words)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == size["viewport"]["width"]


def test_a_pass_says_its_reach_its_date_what_was_accepted_and_what_its_terms_mean(
    browser, tmp_path
):
    file = page_of(
        tmp_path,
        limitations=[NATIVE | {"known": True}],
        exits=[EXIT | {"orderly": True}],
        notices=["No view matched Setings."],
    )
    with opened(browser, file, **PHONE) as page:
        expect(page.locator(".verdict")).to_have_text("Passed")
        for words in ("1 of 9 activities", "2026-03-02 01:30 UTC", "did not count", "Setings"):
            expect(page.locator("#top").get_by_text(words)).to_be_in_viewport(ratio=1)
        expect(page.get_by_text("Gesture methods are the app's touch handlers")).to_be_visible()
        assert sections(page)[-2:] == ["limitations", "exits"]
        expect(page.locator("#exits summary")).to_contain_text("no fault")
        expect(page.locator(".stop[open]")).to_have_count(0)


def test_an_unexplained_exit_and_an_unconfirmed_crash_are_no_pass(browser, tmp_path):
    unsure = write_finding(tmp_path, status="unconfirmed")
    with opened(browser, page_of(tmp_path, exits=[EXIT], findings=[unsure], started=None)) as page:
        expect(page.locator(".verdict")).to_have_text("Incomplete")
        expect(page.locator(".reasons li")).to_have_count(2)
        expect(page.locator("#top")).to_contain_text("does not give the run's date")
        assert sections(page)[0] == "exits"
        expect(page.locator("#exits").get_by_text(f"{MARKUP}. Exit status 2.")).to_be_visible()
        expect(page.locator(".finding")).to_contain_text("The run cannot pass until")
