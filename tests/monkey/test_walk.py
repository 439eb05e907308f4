"""How our Monkey spends its budget, on a device that only takes notes."""

from contextlib import suppress

import trio.lowlevel

from pinchpoint.devices import Outcome
from pinchpoint.explore import StepsSpent, Wait
from pinchpoint.monkey import Monkey, Targets
from pinchpoint.options import Options
from tests.support.fake_device import CRASH, FakeDevice, Notes, driver_for

MENU = 82


class Phone(FakeDevice):
    """The Menu key crashes its app."""

    def __init__(self):
        super().__init__({"home": {}})

    async def perform(self, timeline, hurried=False):
        return await self._done("touch")

    async def send(self, input):
        assert self.stack, "the app is not running"
        if input.key_code == MENU:
            self.stack = []
            return Outcome(failure=CRASH)
        return await self._done(input.kind)


async def walk(device, *, stop_at_a_crash=False, **chosen):
    options, notes = Options(strategy="monkey").overridden(chosen), Notes()
    driver = driver_for(device, [notes], "monkey", options.budget.max_steps)
    monkey = Monkey(options, Targets(("home",)), lambda: stop_at_a_crash and bool(notes.failures))
    with suppress(StepsSpent):
        await monkey.walk(driver)
    return notes, monkey.summary()


async def test_the_count_includes_the_launch_and_two_events_for_a_tap():
    notes, summary = await walk(Phone(), count=21, pct_touch=100)
    assert (len(notes.steps), summary["events"], summary["drawn"]["touch"]) == (10, 21, 10)


async def test_a_seed_fixes_the_events():
    runs = [(await walk(Phone(), max_steps=50, seed=seed))[0] for seed in (1, 1, 2)]
    first, again, other = ([step.performed for step in notes.steps] for notes in runs)
    assert first == again != other


async def test_it_starts_the_app_again_after_each_crash_unless_told_to_stop():
    device = Phone()
    notes, _ = await walk(device, max_steps=200)
    assert len(notes.steps) == 200
    assert device.launches >= len(notes.failures) > 5
    notes, _ = await walk(Phone(), stop_at_a_crash=True, max_steps=200)
    assert [step.outcome.failure for step in notes.steps if step.outcome.failure] == [CRASH]
    assert notes.steps[-1].outcome.failure


async def test_a_throttle_pauses_after_each_event_and_costs_none():
    notes, summary = await walk(Phone(), count=11, pct_nav=100, throttle=300)
    assert [step.performed.action for step in notes.steps[1::2]] == [Wait(300)] * 5
    assert summary["events"] == 11
    notes, _ = await walk(Phone(), count=200, pct_nav=100, throttle=3, randomize_throttle=True)
    assert {step.performed.action.duration_ms for step in notes.steps[1::2]} == {1, 2, 3}


async def test_events_that_deliver_nothing_still_use_up_the_steps():
    notes, _ = await walk(Phone(), max_steps=5, pct_flip=100)
    assert len(notes.steps) == 5


async def test_an_app_that_never_starts_ends_the_run():
    class Stillborn(Phone):
        async def launch(self, activity, hurried=False, intent=None, checkpoint=0):
            await trio.lowlevel.checkpoint()
            return Outcome(failure=CRASH)

    notes, _ = await walk(Stillborn(), max_steps=5)
    assert (notes.steps, len(notes.failures)) == ([], 3)
