"""What the explorer can do in one step, and the record from which a step is done again."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pinchpoint.config.setup_steps import Value
from pinchpoint.devices import Device, Entrance, Input, Intent, Key, Outcome, Screen
from pinchpoint.explore.intent_words import intent_in_words
from pinchpoint.explore.widgets import ViewRef, Widget, find, widgets_of
from pinchpoint.gestures import Gesture, Rect, Timeline, refit
from pinchpoint.gestures.interfering import held_by, with_key
from pinchpoint.gestures.kinds import Kind
from pinchpoint.gestures.timeline import KeyInTouch, Tool

TAP = Gesture(Kind.CLICK)

_LONG_TEXT = 80


class Touch(Struct, frozen=True, tag="touch", cache_hash=True, omit_defaults=True):
    view: ViewRef
    gesture: Gesture
    other: ViewRef | None = None
    """The second view of a gesture that has two, or one that must still be there."""

    def __str__(self) -> str:
        return f"{self.gesture} on {self.view}" + (f", with {self.other}" if self.other else "")


class Interrupted(Struct, frozen=True, tag="interrupted"):
    """A gesture in the middle of which something else happens to the phone."""

    touch: Touch
    key: KeyInTouch

    def __str__(self) -> str:
        return f"press {self.key} during {self.touch}"

    def shaped(self, plain: Timeline) -> Timeline:
        return with_key(plain, self.key)


class Wielded(Struct, frozen=True, tag="tool"):
    """A mouse or a stylus, where the finger of this touch would have gone."""

    touch: Touch
    tool: Tool

    def __str__(self) -> str:
        return f"{self.tool.replace('_', ' ')} on {self.touch.view}"

    def shaped(self, plain: Timeline) -> Timeline:
        return held_by(plain, self.tool)


class Press(Struct, frozen=True, tag="key"):
    key: Key

    def __str__(self) -> str:
        return f"press {self.key}"


class Wait(Struct, frozen=True, tag="wait"):
    duration_ms: int

    def __str__(self) -> str:
        return f"wait {self.duration_ms / 1000:g} s"


class Type(Struct, frozen=True, tag="type"):
    """Taps a field and replaces its text."""

    view: ViewRef
    value: Value
    submit: bool = False

    def __str__(self) -> str:
        text = self.value.text or ""
        what = f"${self.value.env}" if self.value.env else f'"{text}"'
        if len(text) > _LONG_TEXT and text == text[0] * len(text):
            what = f'"{text[0]}" {len(text)} times'
        return f"type {what} into {self.view}{' and submit' * self.submit}"


class BlindTouch(Struct, frozen=True, tag="blind_touch"):
    """A gesture that is aimed at no view. Its bounds are the screen's."""

    gesture: Gesture

    def __str__(self) -> str:
        return f"{self.gesture} on the screen"


class Send(Struct, frozen=True, tag="input"):
    input: Input

    def __str__(self) -> str:
        name, intent = self.input.name, self.input.intent
        opening = intent_in_words(name, intent) if intent else "open it again"
        return {
            "key": f"press the key with code {self.input.key_code}",
            "trackball": f"roll the trackball{' and click it' * self.input.click}",
            "activity": f"open {name}",
            "intent": opening,
            "notification": f'tap "{name}" in the notifications',
            "shortcut": f'use the shortcut "{name}"',
            "back_swipe": "swipe in from the edge to go back",
            "back_swipe_cancelled": "begin to swipe in from the edge to go back, and swipe out",
            "refuse": "take the app's permissions away in Settings, return, and refuse when asked",
            "clear_data": "clear the app's data and permissions in Settings, and open it again",
            "turn_when_away": "get ready to turn the device while the next other app is in front",
            "reopen": f"leave the app, stop it by force, and {opening}",
        }.get(self.input.kind, f"{self.input.kind} {name}")

    @property
    def is_leap(self) -> bool:
        """It leads to the same place from anywhere, also after the app has left the screen."""
        intent = self.input.intent
        return self.input.kind == "intent" and intent is not None and intent.clears_task

    def is_possible_on(self, screen: Screen) -> bool:
        if self.input.kind == "notification" or self.input.kind == "shortcut":
            return Entrance(self.input.kind, self.input.name) in screen.entrances
        return True


class Start(NamedTuple):
    """Where the app's process is started, and by what if not by the launcher."""

    activity: str
    intent: Intent | None = None


Action = Touch | Press | Wait | Type | Send | Interrupted | Wielded
"""One step."""


class Fill(Struct, frozen=True):
    """A form is filled in at one go, since most buttons want all of it."""

    steps: tuple[Type, ...]


class TurnAndBack(Struct, frozen=True):
    """Paths are walked again without it, so it leaves the screen the way up that it was."""

    steps: tuple[Press, ...] = (Press("rotate"), Press("rotate"))


class Hurry(Struct, frozen=True):
    """A touch on a screen that is still loading. With no way in, the screen is the app's first."""

    way_in: Touch | None
    touch: Touch


class Series(Struct, frozen=True):
    """Steps that only work together, such as ticking a box and then agreeing."""

    steps: tuple[Action, ...]


class Ordeal(Series, frozen=True):
    """A series that looks for a fault rather than for a way on."""


Family = Literal["interruption", "lifecycle", "new process", "tool"]


class Upset(Ordeal, frozen=True):
    """An ordeal by the phone, or by another input than a finger."""

    family: Family
    pause_ms: int = 0
    """The second step comes so long after the first, which is a touch, whatever is under way."""


class Repeat(Struct, frozen=True):
    """A touch until the state changes. The pages of an introduction are often one state."""

    touch: Touch
    most: int = 8


class ColdStart(Struct, frozen=True):
    """An intent that meets the app before it has ever run."""

    start: Start


Move = Action | Fill | TurnAndBack | Hurry | Series | Repeat | ColdStart
"""What a strategy chooses."""


def is_leap(move: Move | BlindTouch) -> bool:
    return isinstance(move, Send) and move.is_leap


def is_input(move: Move | BlindTouch, *kinds: str) -> bool:
    return isinstance(move, Send) and move.input.kind in kinds


def turns_the_phone(action: Action | BlindTouch) -> bool:
    is_key = isinstance(action, Press | Interrupted) and action.key == "rotate"
    return is_key or is_input(action, "turn_when_away")


def is_hard(move: Move) -> bool:
    if isinstance(move, Series):
        return isinstance(move, Ordeal) or any(map(is_hard, move.steps))
    return isinstance(move, Hurry) or (isinstance(move, Touch) and move.gesture.is_hard)


class Performed(Struct, frozen=True, omit_defaults=True):
    """An action as it was sent. It keeps its frames, so no change to the library can alter it."""

    action: Action | BlindTouch
    activity: str
    bounds: Rect | None = None
    timeline: Timeline | None = None
    other_bounds: Rect | None = None
    hurried: bool = False
    """The next step follows before the app has settled."""
    shrunk: bool = False
    """The timeline has fewer fingers or movements than its gesture."""
    pause_ms: int = 0
    """For a hurried step: the next comes just so long after its last finger has lifted."""

    async def send(self, device: Device) -> Outcome:
        match self.action:
            case Press(key):
                return await device.press(key)
            case Wait(duration_ms):
                return await device.observe(duration_ms)
            case Send(given):
                return await device.send(given)
        assert self.timeline is not None
        timeline = replace(self.timeline, pause_ms=self.pause_ms)
        outcome = await device.perform(timeline, self.hurried)
        if isinstance(self.action, Type) and outcome.screen.windows:
            typed = await device.enter_text(self.action.value.read(), self.action.submit)
            return replace(typed, hits=outcome.hits + typed.hits)
        return outcome


async def fitted(step: Performed, device: Device, screen: Screen) -> Performed | None:
    """The step on its views as they lie now. None if one of them is not on the screen."""
    action = step.action
    if isinstance(action, Press | Wait | Send):
        return step if not isinstance(action, Send) or action.is_possible_on(screen) else None
    assert step.bounds is not None and step.timeline is not None
    whole = (await device.describe()).touch.screen
    places = [whole] if isinstance(action, BlindTouch) else places_of(action, widgets_of(screen))
    if places is None:
        return None
    moves = list(zip((step.bounds, step.other_bounds or step.bounds), places, strict=False))
    return replace(
        step,
        bounds=places[0],
        other_bounds=places[1] if places[1:] else None,
        timeline=refit(step.timeline, moves, whole),
    )


async def perform_again(step: Performed, device: Device, screen: Screen) -> Outcome | None:
    """None if the step's view is not on the screen."""
    ready = await fitted(step, device, screen)
    return None if ready is None else await ready.send(device)


def places_of(
    action: Touch | Type | Interrupted | Wielded, widgets: list[Widget]
) -> list[Rect] | None:
    action = action.touch if isinstance(action, Interrupted | Wielded) else action
    refs = [action.view, action.other] if isinstance(action, Touch) else [action.view]
    found = [find(ref, widgets) for ref in refs if ref is not None]
    return [each.view.bounds for each in found if each] if all(found) else None
