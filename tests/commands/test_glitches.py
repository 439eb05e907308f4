"""The corpus of glitches, its mended twin, and what a run says of a glitch."""

import json

import pytest
from lxml import etree

from devtools.corpus import GLITCH_PACKAGE, GLITCHES, corpus_apk
from devtools.corpus_runs import hunting_ground
from pinchpoint.config.setup_steps import Value
from pinchpoint.explore import TAP, Press, Touch, Type, ViewRef
from pinchpoint.findings import run_replay
from pinchpoint.oracles import built_in_glitches
from tests.support.cli import pinchpoint

STEPS, TWIN_STEPS = 300, 80
TURN = Press("rotate")
# What there is to lose.
FIRST = {
    "LostDraft": [Type(ViewRef("android.widget.EditText", label="Draft"), Value(text="Hi")), TURN],
    "LostChoice": [Touch(ViewRef("android.widget.CheckBox", "checkbox", "Gift wrap"), TAP), TURN],
    "LostDialog": [Touch(ViewRef("android.widget.Button", label="Ask"), TAP), TURN],
}


async def glitches_in(ground, screen, steps, until=""):
    found = await ground.glitches(f"{GLITCH_PACKAGE}.{screen}", steps, FIRST.get(screen, ()), until)
    assert not found.of_app, screen
    return list(found.glitches.values())


@pytest.mark.full
async def test_every_glitch_is_confirmed_and_shrunk_and_none_shows_in_its_twin():
    found = {}
    async with hunting_ground(corpus_apk(fixed=False, app="glitches")) as ground:
        for screen, check in GLITCHES.items():
            glitches = await glitches_in(ground, screen, STEPS, until=check)
            kinds = [(each.replay.signature.exception, each.status) for each in glitches]
            assert kinds == [(check, "confirmed")], screen
            (found[screen],) = glitches
            assert len(found[screen].replay.steps) <= 2, screen
            assert all(found[screen].before_and_after), screen
        assert await glitches_in(ground, "Lookalikes", 2 * TWIN_STEPS) == []

    async with hunting_ground(corpus_apk(fixed=True, app="glitches")) as twin:
        for screen, glitch in found.items():
            result = await run_replay(glitch.replay, twin.device, built_in_glitches(), seeking=True)
            assert (result.recurred, result.steps_done) == (False, len(glitch.replay.steps)), screen
            assert await glitches_in(twin, screen, TWIN_STEPS) == [], screen


def test_a_run_lists_a_glitch_with_its_pictures_and_a_replay_that_needs_no_plugin(tmp_path):
    apk = corpus_apk(fixed=False, app="glitches")
    flags = ("--activity", ".TwoDialogs", "--hooks", "woven", "--max-steps", 40)
    run = pinchpoint("explore", apk, *flags, "--fail-on", "glitch", out=tmp_path / "run")
    (glitch,) = run.summary["glitches"]
    assert (run.code, glitch["check"], glitch["status"]) == (1, "done-twice", "confirmed")
    assert "copies of a dialog" in run.stdout and "--plugin" not in run.stdout
    (failure,) = etree.parse(run.out / "junit.xml").iter("failure")
    assert glitch["message"] in failure.text
    page = (run.out / "report.html").read_text(encoding="utf-8")
    assert "<figcaption>Before</figcaption>" in page and "<figcaption>After</figcaption>" in page
    assert json.loads((run.out / glitch["replay"]).read_text())["signature"]["kind"] == "glitch"
    assert pinchpoint("replay", run.out / glitch["replay"]).code == 1
