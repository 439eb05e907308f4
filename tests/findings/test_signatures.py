from pinchpoint.devices import Failure, StackFrame, Thrown
from pinchpoint.oracles import Signature, signature_of, stack_text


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


def thrown_in(*names, exception="a.Oops"):
    return crash(Thrown(exception, "", frames(*names)))


def test_the_caller_of_a_fault_does_not_count():
    one, other = (thrown_in("java.util.List.get", "a.Notes.first", by) for by in ("a.A.x", "a.B.y"))
    assert signature_of(one) == signature_of(other)


def test_a_library_only_reports_its_callers_mistake():
    library = "androidx.fragment.app.FragmentManager.checkStateLoss"
    one, other = (thrown_in(library, by, "a.Main.onClick") for by in ("a.A.show", "a.B.show"))
    assert not signature_of(one).is_same_fault(signature_of(other))


def test_a_stored_signature_that_goes_on_into_callers_names_the_same_fault():
    stored = Signature("crash", "a.Oops", ("a.Notes.first", "a.A.open", "a.A.onClick"))
    assert signature_of(thrown_in("a.Notes.first", "a.B.print")).is_same_fault(stored)
    assert not signature_of(thrown_in("a.Notes.last", "a.A.open")).is_same_fault(stored)


def test_an_overflow_is_one_fault_wherever_the_stack_ran_out():
    circle = ["a.A.ping", "a.B.pong"] * 20
    one, other = (
        thrown_in(*names, exception="java.lang.StackOverflowError")
        for names in (circle, ["a.Log.note", *circle[1:]])
    )
    assert signature_of(one) == signature_of(other)
