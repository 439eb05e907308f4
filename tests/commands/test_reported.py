"""Faults from public reports whose kinds `guided` once missed. `scripts/bench reported` has all."""

import msgspec
import pytest

from devtools.reported_faults import FAULTS, screens_of
from pinchpoint.findings import run_replay
from pinchpoint.findings.replay import Replay
from pinchpoint.findings.words import steps_in_words
from pinchpoint.oracles import built_in_glitches
from tests.support.breadth import usually

STEPS = 300
# What the shrunk steps must say.
WORDS = {
    "views": {
        "TurnInCamera": "turn the device while the next other app is in front",
        "SavedThenHome": "s after that, go to the home screen",
        "TwoMenus": 'hold TextView "Deck 1" and TextView "Deck 2" at once',
        "FirstImport": "clear the app's data and permissions",
    },
    "compose": {
        "HeaderReorder": "drag it",
        "HangingCard": "have it cancelled",
        "BlankAfterBack": 'TextView "Back"',
    },
}


@pytest.mark.parametrize("app", usually(WORDS, "views"))
async def test_each_is_confirmed_and_told_in_words_and_its_steps_spare_the_twin(app):
    async with screens_of(app) as screens:
        for screen, words in WORDS[app].items():
            fault = FAULTS[app][screen]
            met = (await screens.pursue(screen, fault, STEPS)).findings.all()
            (found,) = [each for each in met if not each.dismissed]
            assert found.status == "confirmed", screen
            assert found.replay.signature.exception.endswith(fault), screen
            assert words in " ".join(steps_in_words(found.replay)), screen

            twin = msgspec.json.decode(
                msgspec.json.encode(found.replay).replace(
                    f'.{screen}"'.encode(), f'.{screen}$Mended"'.encode()
                ),
                type=Replay,
            )
            result = await run_replay(
                twin, screens.booted.device, built_in_glitches(), seeking=True
            )
            assert (result.recurred, result.steps_done) == (False, len(twin.steps)), screen
