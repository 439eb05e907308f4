"""Faults that need known actions in a new order, with the phone's doings between them."""

from pinchpoint.config.setup_steps import Directions
from pinchpoint.devices import Outcome
from pinchpoint.explore.pace import Pace
from tests.support.fake_device import CRASH, FakeDevice, Notes, explore

PAGES = {
    "home": {"Play": "", "Settings": "settings", "About": "about"},
    "settings": {"Sound": "", "Theme": "", "Units": ""},
    "about": {"Licences": "", "Version": ""},
}


class Player(FakeDevice):
    """Play crashes if the app was left on its first screen since the sound was set."""

    def __init__(self):
        super().__init__(PAGES)
        self.has_sound = self.has_lost_player = False

    async def launch(self, *arguments):
        self.has_sound = self.has_lost_player = False
        return await super().launch(*arguments)

    async def press(self, key):
        self.has_lost_player |= key == "leave" and self.has_sound and self.stack == ["home"]
        return await super().press(key)

    async def perform(self, timeline, hurried=False):
        outcome = await super().perform(timeline, hurried)
        self.has_sound |= self.log[-1] == "Sound"
        if self.log[-1] == "Play" and self.has_lost_player:
            self.stack = []
            return Outcome(failure=CRASH)
        self.has_lost_player &= self.log[-1] != "Settings"
        return outcome


async def run(device, directions):
    seen = set()

    def ran_new_code():
        known = len(seen)
        seen.add(device.log[-1])
        return len(seen) > known

    notes = Notes(ran_new_code=ran_new_code)
    return await explore(device, "guided", 1500, directions, hard=True, notes=notes)


async def test_a_setting_then_leaving_then_a_known_button_is_met_the_same_way_each_time():
    one, other = Player(), Player()
    notes = await run(one, Directions())
    await run(other, Directions())
    assert notes.failures and len(notes.steps) < 1500
    assert one.disturbances.count("leave") > len(PAGES)
    assert (one.log, one.disturbances) == (other.log, other.disturbances)


async def test_strolls_keep_to_the_directions():
    device = Player()
    await run(device, Directions(lifecycle=False, avoid_views=("Units",)))
    assert not device.disturbances
    assert not any("Units" in each for each in device.log)


def test_strolls_get_no_step_while_new_code_comes_and_every_other_one_after_that():
    pace = Pace()
    for _ in range(1000):
        pace.note_step(5, strolled=False, was_hard=False)
    assert not pace.is_slack and not pace.owes(1)
    strolled = 0
    for _ in range(1150):
        strolled += (is_owed := pace.owes(1))
        pace.note_step(0, strolled=is_owed, was_hard=False)
    assert 495 <= strolled <= 510


def test_strolls_take_no_steps_from_hard_gestures():
    pace = Pace()
    for _ in range(1000):
        pace.note_step(0, strolled=False, was_hard=True)
    assert pace.is_slack and not pace.owes(1)
