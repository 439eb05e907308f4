from pinchpoint.analysis import GestureMap
from pinchpoint.devices import Screen, View, Window
from pinchpoint.explore import Relevance, Touch, state_of
from pinchpoint.explore.stress import StressGestures
from pinchpoint.gestures import Rect
from tests.support.fake_device import FakeDevice, explore

PAGES = {"home": {"A": "", "B": "", "C": ""}}


async def touches(strategy, hard=True):
    notes = await explore(FakeDevice(PAGES), strategy, hard=hard)
    return [step.performed.action for step in notes.steps if type(step.performed.action) is Touch]


async def test_plain_buttons_get_taps_then_bursts_then_presses_in_pairs():
    done = [
        (each.gesture.variant, each.view.label + (each.other.label if each.other else ""))
        for each in await touches("dfs-rg")
    ]
    assert done == [
        *(("", name) for name in "ABC"),
        *(("burst", name) for name in "ABC"),
        *(("together", names) for names in ("AB", "AC", "BC")),
    ]


async def test_every_gesture_everywhere_includes_all_that_is_relevant():
    relevant, every = set(await touches("dfs-rg")), set(await touches("dfs-eg"))
    assert relevant < every
    assert {each.view.label for each in every if each.gesture.variant == "to_zero"} == set("ABC")


async def test_taps_alone_and_the_papers_library_have_no_hard_variants():
    done = await touches("dfs") + await touches("dfs-eg", hard=False)
    assert all(not each.gesture.is_hard and each.gesture.variant != "twist" for each in done)


async def test_on_a_large_app_screens_come_first_and_no_hard_gesture_is_lost():
    names = [a + b for a in "abcdefghij" for b in "klmn"]
    pages = {name: {f"{name} {each}": "" for each in "WXYZ"} for name in names}
    notes = await explore(FakeDevice(pages | {"home": {n: n for n in names}}), "dfs-rg", hard=True)
    done = [step.performed.action for step in notes.steps if step.purpose == "explore"]
    done = [each for each in done if type(each) is Touch]
    last_ordinary = max(n for n, each in enumerate(done) if not each.gesture.is_hard)
    early = sum(each.gesture.is_hard for each in done[:last_ordinary])
    assert 200 < early < 300
    bursts = {each.view.label for each in done if each.gesture.variant == "burst"}
    assert bursts >= {label for page in pages.values() for label in page}


def test_a_forms_button_gets_its_quick_taps_again_once_the_form_is_filled():
    def state(text):
        whole = View(-1, "a.Column", Rect(0, 0, 800, 800), enabled=True)
        field = View(0, "a.Field", Rect(0, 0, 800, 99), text=text, enabled=True, input_type="text")
        buttons = [
            View(
                0, "a.Button", Rect(0, top, 800, top + 99), text=label, enabled=True, clickable=True
            )
            for top, label in ((100, "Cancel"), (200, "Post"))
        ]
        return state_of(Screen("a.Main", (Window("activity", (whole, field, *buttons)),)))

    def bursts(state):
        offered = stress.in_state(state, state.widgets)
        return [each.view.label for each in offered if each.gesture.variant == "burst"]

    stress = StressGestures(Relevance(GestureMap(package="a", components=()), refine=True))
    assert [bursts(state(text)) for text in ("", "Hi", "Ho")] == [["Cancel", "Post"], ["Post"], []]
