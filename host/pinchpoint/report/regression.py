"""A finding as a pytest file, which fails until the fault is mended."""

import re
from pathlib import Path
from textwrap import shorten
from typing import Any

import msgspec
from msgspec.structs import replace

from pinchpoint.devices.masking import MASK
from pinchpoint.explore import Performed, Press, Send, Touch, Type, ViewRef, Wait
from pinchpoint.findings import Replay, steps_in_words
from pinchpoint.findings.lasting import lasting_class
from pinchpoint.formats.python_source import INDENT, call, comment, keywords, literal
from pinchpoint.gestures import Frame, Gesture, variants_of
from pinchpoint.gestures.kinds import Kind
from pinchpoint.options import DESKTOP, Desktop
from pinchpoint.report.text import simple_name, within
from pinchpoint.runs.reading import StoredRun
from pinchpoint.runs.records import FindingRecord

_HELPERS = "pinchpoint.scripting.regression"
_MAX_NAME_CHARS = 85
_MAX_MESSAGE_CHARS = 400
_SHORT_FORMS = {
    Gesture(Kind.CLICK): "tap",
    Gesture(Kind.LONG_CLICK): "long_press",
    Gesture(Kind.DOUBLE_TAP): "double_tap",
}
_DOCSTRING = '''"""This test fails until a fault that Pinchpoint found is mended.

To run it on another build:  pytest {file} --pinchpoint-app APP.apk{device}
"""'''
_LEGEND = (
    "The fault may depend on the very events, so these steps are kept as they were played. An "
    "event has its time in milliseconds, its action, the finger that lands or lifts, and the "
    "place of each finger in pixels. The places are fitted to where the view now lies."
)


def regression_test(run: StoredRun, finding: FindingRecord, replay: Replay) -> str:
    body, recordings, counts_views = [_launch(replay)], [], False
    numbered = list(enumerate(zip(replay.steps, steps_in_words(replay), strict=True), 1))
    for number, (step, words) in numbered[: -1 if finding.is_rule else None]:
        # Even to look for a view would give the app time that it did not have.
        cuts_in = replay.steps[number - 2].hurried if number > 1 else replay.hurried_start
        if cuts_in or (line := _plain_call(step)) is None:
            recordings.append(_recording(f"STEP_{number}", step))
            line = f"{INDENT}app.play(STEP_{number})"
        elif isinstance(step.action, Touch | Type):
            counts_views |= _goes_by_place(step.action.view)
        body += [*comment(f"{number}. {words}", INDENT), line]
    helpers = ["nth_view"] * counts_views + ["recorded"] * bool(recordings)
    if finding.is_glitch:
        helpers.insert(0, "expect_rule" if finding.is_rule else "expect_no_glitch")
        plugin = keywords({"plugin": _plugin(run)}, INDENT) if finding.needs_plugin else []
        body.append(call(helpers[0], ["app", literal(finding.exception), *plugin], INDENT))
    device = " --pinchpoint-device SERIAL" * (replay.device != DESKTOP)
    lines = [
        _DOCSTRING.format(file=Path(finding.test).name, device=device),
        *("", "import pytest"),
        *["", f"from {_HELPERS} import {', '.join(helpers)}"] * bool(helpers),
        *("", ""),
        *comment(_in_words(finding)),
        call("@pytest.mark.pinchpoint", keywords(_options(run, replay))),
        f"def {_name(finding)}(app):",
        *body,
        *["", "", *comment(_LEGEND), *recordings] * bool(recordings),
    ]
    return "\n".join(lines) + "\n"


def _name(finding: FindingRecord) -> str:
    what = finding.wording.title if finding.kind == "anr" else simple_name(finding.exception)
    lead = "" if finding.is_rule else "no "
    words = f"{lead}{what}" + f" in {finding.short_place}" * bool(finding.short_place)
    parts = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", words)
    name = shorten(" ".join(["test", *parts]), _MAX_NAME_CHARS, placeholder="")
    return name.replace(" ", "_").lower()


def _in_words(finding: FindingRecord) -> str:
    place = f" in {finding.short_place}" * bool(finding.short_place)
    message = f": {finding.message[:_MAX_MESSAGE_CHARS]}" * bool(finding.message)
    doubt = f" It is {finding.status}, so this test may pass by luck."
    sentence = f"{finding.wording.subject}{place}{message}".rstrip(".") + "."
    return sentence + doubt * (finding.status != "confirmed")


def _options(run: StoredRun, replay: Replay) -> dict[str, object]:
    """What the device was like. How far to trust the app is never a stored run's to say."""
    options: dict[str, object] = {"app": replay.app, "launch": False, "hooks": "off"}
    options |= Desktop.taken_from(replay).changed()
    if run.summary.options.get("activity"):
        options["activity"] = replay.activity  # The app may have no launcher.
    if replay.rule_seed not in (None, 1):
        options["seed"] = replay.rule_seed
    if any(each.purpose == "setup" and not isinstance(each.action, Wait) for each in run.steps):
        options["setup"] = []  # Those that are needed are among its steps.
    if fields := _secret_fields(replay):
        options["field"] = fields
    return options


def _secret_fields(replay: Replay) -> list[dict[str, str]]:
    """A field's variable is a secret, so it is masked in the test as it was in the run."""
    names_masked_view = any(MASK in str(each.action) for each in replay.steps)
    views = dict.fromkeys(replay.secret_names if names_masked_view else (), "")
    for action in (each.action for each in replay.steps):
        if isinstance(action, Type) and action.value.env:
            views[action.value.env] = action.view.resource_id or action.view.label
    return [{"view": view, "env": name} for name, view in views.items()]


def _plugin(run: StoredRun) -> str:
    given = Path(str(run.summary.options.get("plugin")))
    return str(given.resolve() if given.is_file() else given)


def _launch(replay: Replay) -> str:
    given = {
        "activity": within(replay.package, replay.activity),
        "intent": msgspec.to_builtins(replay.intent),
        "hurried": replay.hurried_start,
    }
    return call("app.launch", keywords({k: v for k, v in given.items() if v}, INDENT), INDENT)


def _plain_call(step: Performed) -> str | None:
    """None unless a script's call comes to the same events."""
    if step.hurried or step.shrunk:
        return None
    match step.action:
        case Press(key):
            function, arguments = "press", [literal(key)]
        case Wait(duration_ms):
            function, arguments = "wait", [literal(duration_ms / 1000)]
        case Send(given):
            fields = msgspec.to_builtins(given)
            function, arguments = "send", [literal(fields.pop("kind")), *keywords(fields, INDENT)]
        case Type(view, value, submit) if value.env is None:
            function = "enter_text"
            arguments = [_finder(view), literal(value.read()), *["submit=True"] * submit]
        case Touch(view, gesture, None) if _is_everyday(step, gesture):
            function = _SHORT_FORMS.get(gesture, "perform")
            arguments = [_finder(view), *[literal(str(gesture))] * (function == "perform")]
        case _:
            return None
    return call(f"app.{function}", arguments, INDENT)


def _is_everyday(step: Performed, gesture: Gesture) -> bool:
    if step.timeline is None or step.bounds is None or step.timeline.glimpses_ms:
        return False
    if gesture in _SHORT_FORMS:
        x, y = step.timeline.frames[0].pointers[0].point
        return max(abs(x - step.bounds.centre.x), abs(y - step.bounds.centre.y)) <= 1
    return gesture.kind is not Kind.MULTI_TOUCH and gesture in variants_of(gesture.kind)


def _goes_by_place(view: ViewRef) -> bool:
    """`find` counts subclasses too, and in another order."""
    return view.nth > 0 or (not view.is_named and view.class_name.startswith("android"))


def _finder(view: ViewRef) -> str:
    names = {"id": view.resource_id, "label": view.label}
    given = keywords({key: name for key, name in names.items() if name}, 2 * INDENT)
    if _goes_by_place(view):
        arguments = ["app", literal(view.class_name), literal(view.nth), *given]
        return call("nth_view", arguments, 2 * INDENT).lstrip()
    # A class that the next build may rename is left out, if the view can do without it.
    if lasting_class(view.class_name) == view.class_name or not view.is_named:
        given.insert(0, f"class_name={literal(simple_name(view.class_name))}")
    return call("app.find", given, 2 * INDENT).lstrip()


def _recording(name: str, step: Performed) -> str:
    fields: dict[str, Any] = msgspec.to_builtins(replace(step, timeline=None))
    if step.timeline is not None:
        rest = msgspec.to_builtins(step.timeline)
        del rest["frames"]
        fields |= {"timeline": rest} if rest else {}
        fields["events"] = list(map(_event, step.timeline.frames))
    return call(f"{name} = recorded", keywords(fields))


def _event(frame: Frame) -> tuple[object, ...]:
    places = {each.id: (each.x_px, each.y_px) for each in frame.pointers}
    return (
        frame.time_ms,
        "batched move" if frame.batched else frame.action,
        frame.pointer_id,
        places,
    )
