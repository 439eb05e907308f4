"""Faults of timing, of the lifecycle and of other inputs, and their mended twins."""

from contextlib import suppress

import msgspec
import pytest

from devtools.corpus_runs import hunting_ground
from devtools.fixtures import fixture_apk
from pinchpoint.analysis import Rules
from pinchpoint.analysis.stored import stored_analysis
from pinchpoint.config.setup_steps import Directions
from pinchpoint.explore import Allowance, Campaign, Driver, Offers, Relevance, Start, StepsSpent
from pinchpoint.findings import Findings, run_replay, triage
from pinchpoint.findings.replay import Replay
from pinchpoint.findings.words import steps_in_words
from pinchpoint.options import Budget, Desktop
from tests.support.live import live_device

STEPS = 200
# What the shrunk steps must say.
FAULTS = {
    "LateCallback": '0.2 s after that, tap Button "Options"',
    "UpdateInDrag": "s after that, ",
    "BackInDrag": "without lifting, press Back",
    "StaticChoice": "kill the app's process",
    "OrphanDialog": "switch dark mode",
    "Refused": "refuse when asked",
    "BackPreview": "and swipe out",
    "WheelZoom": "turn a mouse wheel down",
    "ContextClick": "secondary mouse button",
    "PenWidth": "with a stylus",
}


class _Found(Exception):
    pass


class _UntilFound:
    def __init__(self, findings):
        self.findings = findings

    async def see(self, moment):
        if self.findings.judge(moment.history, "desktop"):
            raise _Found
        return 0


async def findings_in(ground, screen, directions=None):
    start = Start(f"example.upsets.{screen}")
    findings = Findings(ground.app, start, Desktop())
    relevance = Relevance(stored_analysis(ground.app, Rules.REFINED), refine=True)
    driver = Driver(
        *(ground.device, start, Offers(relevance, directions or Directions())),
        [_UntilFound(findings)],
        seed=1,
        allowance=Allowance(Budget(max_steps=STEPS)),
    )
    with suppress(_Found, StepsSpent):
        await Campaign(may_leap=False).walk(driver)
    await triage(findings.all(), ground.device)
    return findings.all()


async def test_each_fault_is_confirmed_and_told_in_words_and_none_shows_in_its_twin():
    async with hunting_ground(fixture_apk("upsets")) as ground:
        wrong = {}
        for screen, words in FAULTS.items():
            found = await findings_in(ground, screen)
            told = [(each.status, steps_in_words(each.replay)) for each in found]
            if [(s, words in " ".join(w), len(w) <= 4) for s, w in told] != [
                ("confirmed", True, True)
            ]:
                wrong[screen] = told
                continue
            stored = msgspec.json.decode(msgspec.json.encode(found[0].replay), type=Replay)
            stored.check()
            assert (await run_replay(stored, ground.device)).recurred, screen
            if in_twin := await findings_in(ground, f"{screen}$Mended"):
                wrong[f"{screen}'s twin"] = [each.replay.signature for each in in_twin]
        assert wrong == {}
        assert not await findings_in(ground, "StaticChoice", Directions(lifecycle=False))
        assert not await findings_in(ground, "LateCallback", Directions(avoid_views=("Options",)))


def noted(live):
    return dict(each.split("=") for each in live.view("TextView").text.split())


@pytest.mark.parametrize("api_level", [26, 35])
def test_a_task_outlasts_its_process_and_the_phone_changes_its_look(api_level):
    with live_device(fixture_apk("upsets"), api_level=api_level, hooks="off") as live:
        live.launch()
        live.touch("Deeper")
        assert noted(live).items() >= {"depth": "1", "created": "2", "saved": "false"}.items()
        live.press("restore")
        assert noted(live).items() >= {"depth": "1", "created": "1", "saved": "true"}.items()
        live.press("restore")
        live.press("back")
        assert noted(live).items() >= {"depth": "0", "created": "2", "saved": "true"}.items()
        for key, name, other in (
            ("dark",) * 2 + ("true",),
            ("font", "font", "1.3"),
            ("resize", "wide", "true"),
        ):
            usual, width = noted(live)[name], live.view("TextView").bounds.width
            live.press(key)
            assert noted(live)[name] == other != usual
            assert (live.view("TextView").bounds.width > width) == (key == "resize")
            live.press(key)
            assert noted(live)[name] == usual
        live.launch()
        assert noted(live)["saved"] == "false"
