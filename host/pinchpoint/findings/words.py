"""A replay's steps as instructions for a person, in the simplest words that are true."""

from collections.abc import Sequence
from itertools import groupby

from pinchpoint.explore import Action, BlindTouch, Performed, Press, Send, Touch
from pinchpoint.explore.actions import Interrupted, Wielded
from pinchpoint.explore.intent_words import intent_in_words
from pinchpoint.findings.aiming import view_at, views_of
from pinchpoint.findings.plain import PlainTouch, plain_touches, way
from pinchpoint.findings.replay import Replay
from pinchpoint.gestures import Gesture, Point, Rect, Timeline
from pinchpoint.gestures.editing import finger_count, numbered, touches_of
from pinchpoint.gestures.kinds import Kind

_MAX_NARRATED_FINGERS = 6
_MAX_RULE_STEPS = 8
# What "hold" is taken to mean. Any other length is given.
_USUAL_HOLD_MS = range(500, 1000)
_LOADING = ", while it is still loading"
_KEYS = {
    "back": "press Back",
    "menu": "press Menu",
    "rotate": "turn the device the other way",
    "leave": "go to the home screen and come back",
    "restore": "go to the home screen, have the system kill the app's process, and come back",
    "dark": "switch dark mode the other way",
    "font": "switch the font size between large and usual",
    "resize": "change the size of the screen, as by folding or unfolding it",
}
_TOOLS = {
    "wheel_down": "turn a mouse wheel down over {}",
    "wheel_up": "turn a mouse wheel up over {}",
    "hover": "move a mouse pointer across {}",
    "secondary_click": "click the secondary mouse button on {}",
}


def steps_in_words(replay: Replay, taken: Sequence[Performed] = ()) -> list[str]:
    """`taken` are the steps of a broken rule."""
    moments = [_LOADING * replay.hurried_start, *map(_moment_after, replay.steps)]
    words = [_sentence(step, moment) for step, moment in zip(replay.steps, moments, strict=False)]
    if replay.rule_seed is not None and words:
        activity = replay.steps[-1].activity.rpartition(".")[2]
        words[-1] = " ".join(f"In {activity}, {last_step_in_words(replay, taken)}".split())
    return words


def last_step_in_words(replay: Replay, taken: Sequence[Performed] = ()) -> str | None:
    if replay.rule_seed is None:
        return step_in_words(replay.steps[-1]) if replay.steps else None
    deeds = ", then ".join(map(step_in_words, taken[:_MAX_RULE_STEPS]))
    deeds += ", and so on" * (len(taken) > _MAX_RULE_STEPS)
    return f"check the rule {replay.signature.exception}" + f": {deeds}" * bool(deeds)


def _moment_after(step: Performed) -> str:
    if step.hurried and step.pause_ms:
        return f", {step.pause_ms / 1000:g} s after that"
    return _LOADING * step.hurried


def _sentence(step: Performed, moment: str) -> str:
    words = step_in_words(step)
    if isinstance(step.action, Send) and (
        step.action.is_leap or step.action.input.kind == "reopen"
    ):
        return words[0].upper() + words[1:]  # It is the same from any screen.
    place = f"In {step.activity.rpartition('.')[2]}{moment}"
    return " ".join(f"{place}, {words}".split())


def start_in_words(replay: Replay) -> str:
    if replay.intent is None:
        return f"Start {replay.activity}"
    words = intent_in_words(replay.activity, replay.intent)
    return " ".join(f"Before the app has ever run, {words}".split())


def step_in_words(step: Performed) -> str:
    """One step on one line, without its activity."""
    return " ".join(_instruction(step).split())


def action_in_words(action: Action | BlindTouch) -> str:
    """An action as the library performs it."""
    match action:
        case Press(key):
            return _KEYS[key]
        case Touch(view, gesture, other):
            return gesture.in_words(str(view), str(other))
        case Interrupted(touch, key):
            return f"{action_in_words(touch)}, and half way, without lifting, {_KEYS[key]}"
        case Wielded(touch, "stylus"):
            return f"with a stylus, {action_in_words(touch)}"
        case Wielded(touch, tool):
            return _TOOLS[tool].format(touch.view)
        case BlindTouch(gesture):
            return gesture.in_words("the screen", "")
    return str(action)


def _instruction(step: Performed) -> str:
    action, timeline = step.action, step.timeline
    is_own_shape = isinstance(action, BlindTouch) or (step.shrunk and views_of(step))
    if timeline is None or not is_own_shape:
        return action_in_words(action)
    if touches := plain_touches(timeline):
        runs = groupby(_touch_in_words(each, step) for each in touches)
        counted = ((words, len(list(run))) for words, run in runs)
        return ", and at once ".join(
            words if times == 1 else f"{words} {times} times without a pause"
            for words, times in counted
        )
    if isinstance(action, BlindTouch):
        x, y = timeline.frames[0].pointers[0].point
        return f"touch the screen at {x:.0f}, {y:.0f}: {_narration(timeline)}"
    if finger_count(timeline) > _MAX_NARRATED_FINGERS:
        return action_in_words(action)
    return f"{action_in_words(action)}. This much is enough: {_narration(timeline)}"


def _touch_in_words(touch: PlainTouch, step: Performed) -> str:
    gesture = touch.gesture
    if isinstance(step.action, Touch):
        view, bounds = view_at(step, touch.start)
        where = f"{view}{'' if gesture.direction else _part_of(bounds, touch.start)}"
        # Once its frames are thinned out, only its origin tells a fling from a swipe.
        if (gesture.kind, step.action.gesture.kind) == (Kind.SCROLL, Kind.FLING):
            gesture = Gesture(Kind.FLING, gesture.variant)
    else:
        where = f"the screen at {touch.start.x:.0f}, {touch.start.y:.0f}"
    words = gesture.in_words(where, "")
    if gesture.kind is Kind.LONG_CLICK and touch.duration_ms not in _USUAL_HOLD_MS:
        return f"{words} for {touch.duration_ms / 1000:.1f} s"
    return words


def _part_of(bounds: Rect, point: Point) -> str:
    """Nothing for the middle, which is where a person would touch it anyway."""
    low, high = bounds.at(0.25, 0.25), bounds.at(0.75, 0.75)
    row = "top" * (point.y < low.y) + "bottom" * (point.y > high.y)
    column = "left" * (point.x < low.x) + "right" * (point.x > high.x)
    return f" near its {row} {column}".rstrip() if row or column else ""


def _narration(timeline: Timeline) -> str:
    names = {finger: touch.index(finger) + 1 for touch in touches_of(timeline) for finger in touch}
    events: list[str] = []
    places: dict[int, Point] = {}
    for is_move, run in groupby(
        ((frame, dict(fingers)) for frame, fingers in numbered(timeline.frames)),
        lambda each: each[0].action == "move",
    ):
        frames = list(run)
        for frame, fingers in frames[-1:] if is_move else frames:
            now = {fingers[each.id]: each.point for each in frame.pointers}
            if is_move:
                ways = ((names[each], way(places[each], now[each])) for each in now)
                moves = ", ".join(f"{name} moves {to}" for name, to in ways if to)
                events.append(moves or "a slight move")
            elif frame.action == "cancel":
                events.append("the system cancels")
            else:
                verb = "lands" if frame.action == "down" else "lifts"
                events.append(f"{names[fingers[frame.pointer_id]]} {verb}")
            places |= now
    return "finger " + "; ".join(events)
