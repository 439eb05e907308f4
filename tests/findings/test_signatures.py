from pinchpoint.devices import Failure, StackFrame, Thrown
from pinchpoint.findings import stack_text
from pinchpoint.findings.signatures import signature_of


def frames(*names, line=10):
    return tuple(StackFrame(*name.rsplit(".", 1), "File.java", line) for name in names)


def crash(*causes, kind="crash"):
    return Failure(kind, "main", causes)


PLAIN = Thrown("a.Oops", "index 3", frames("a.Zoom.onScale", "android.view.View.go", "a.Zoom.on"))


def test_hooks_lines_and_messages_do_not_change_a_signature():
    hooked = Thrown(
        "a.Oops",
        "index 4",
        frames("a.Zoom.onScale", "a.Zoom.onScale", "org.robolectric.Shadow.call", line=-2)
        + frames("android.view.View.go", "a.Zoom.on", "a.Zoom.on", line=-2),
    )
    assert signature_of(crash(hooked)) == signature_of(crash(PLAIN))
    assert stack_text(crash(hooked)).count("\tat ") == 3


def test_the_root_cause_names_the_failure():
    wrapper = Thrown("java.lang.RuntimeException", "", frames("android.app.ActivityThread.run"))
    signature = signature_of(crash(wrapper, PLAIN))
    assert (signature.exception, signature.frames) == ("a.Oops", ("a.Zoom.onScale",))


def test_another_place_is_another_failure():
    elsewhere = Thrown("a.Oops", "index 3", frames("a.Pan.onScroll"))
    assert signature_of(crash(elsewhere)).id != signature_of(crash(PLAIN)).id


def test_a_busy_loop_is_one_anr_wherever_it_is_caught():
    here, there = (
        crash(Thrown("ANR", "", frames(inner, "a.Page.onClick")), kind="anr")
        for inner in ("a.Sum.add", "a.Sum.carry")
    )
    assert signature_of(here) == signature_of(there)
