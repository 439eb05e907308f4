"""Gestures that only press buttons, shrunk on a real device."""

from devtools.fixtures import fixture_apk
from pinchpoint.explore import Performed, Touch
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.findings import Finding, Replay, steps_in_words, triage
from pinchpoint.gestures import Gesture, timeline_for
from pinchpoint.gestures.kinds import Kind
from pinchpoint.oracles import oracle_of, signature_of
from tests.support.live import live_app


def test_a_fling_on_a_button_and_fingers_on_its_parent_become_taps_on_the_buttons():
    def take(widget, gesture, on):
        timeline = timeline_for(gesture, on.view.bounds, touch, seed=1)
        action, activity = Touch(widget.ref, gesture), live.outcome.screen.activity
        live.perform(timeline)
        return Performed(action, activity, widget.view.bounds, timeline)

    def buttons():
        return [each for each in widgets_of(live.outcome.screen) if each.view.clickable]

    with live_app(fixture_apk("postcards")) as live:
        touch, home = live.run(live.device.describe).touch, live.launch().screen.activity
        inbox = buttons()[1]
        fling = take(inbox, Gesture(Kind.FLING, "right"), on=inbox)
        letter = buttons()[0]
        fingers = take(letter.parent, Gesture(Kind.MULTI_TOUCH, "tap_2"), on=letter)
        failure = live.outcome.failure
        about = {"package": live.app.package, "app": "", "app_sha256": "", "activity": home}
        replay = Replay(**about, signature=signature_of(failure), steps=(fling, fingers))
        finding = Finding(oracle_of(failure).fault_of(failure), replay, (replay,))
        live.run(triage, [finding], live.device)
    assert finding.status == "confirmed"
    assert steps_in_words(finding.replay) == [
        'In Home, tap Button "Inbox"',
        f"In Inbox, tap {letter.ref}",
    ]
