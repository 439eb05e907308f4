"""What the built-in glitches share: a suspicion counts only once a control has borne it out."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from pinchpoint.devices import Outcome, Screen
from pinchpoint.explore import TAP as TAP
from pinchpoint.explore import Performed, Scene, Touch, ViewRef, Wait, Widget, find
from pinchpoint.explore.widgets import steady, widgets_of
from pinchpoint.gestures import Frame, Pointer, Rect, Timeline
from pinchpoint.gestures.hands import TAP_MS
from pinchpoint.oracles.glitches import GLITCH
from pinchpoint.oracles.oracle import Fault, Oracle, Trail
from pinchpoint.oracles.signatures import Signature

Play = Callable[[Sequence[Performed]], Awaitable[Trail]]
"""Takes steps from a clean start. The trail is cut short where a step's view is missing."""


class Act(NamedTuple):
    """A step, together with the waits that followed it."""

    number: int
    """Its place in the trail."""
    step: Performed
    before: Screen
    outcomes: tuple[Outcome, ...]

    @property
    def now(self) -> Screen:
        return self.outcomes[-1].screen

    @property
    def toasts(self) -> list[str]:
        return [each for outcome in self.outcomes for each in outcome.toasts]

    @property
    def span(self) -> int:
        return len(self.outcomes)


def last_act(trail: Trail) -> Act | None:
    """None if there were only waits, or if the app is not settled and in front."""
    number, scene = len(trail) - 1, trail[-1]
    if not (scene.settled and scene.outcome.screen.windows):
        return None
    outcomes = [scene.outcome]
    while scene.performed and isinstance(scene.performed.action, Wait) and number:
        number -= 1
        scene = trail[number]
        outcomes.insert(0, scene.outcome)
    if scene.performed is None or not scene.before.windows:
        return None
    return Act(number, scene.performed, scene.before, tuple(outcomes))


class Controlled(Oracle):
    name: str
    contrast: str
    """What its control has shown, once it stands."""
    needs_control = False
    """Whether a sighting says so little that each try at shrinking needs the control too."""
    epilogue: Wait | None = None
    """A wait with which its replays end, and which exploring has no time for."""

    def judge(self, scene: Scene) -> Fault | None:
        return self.judge_trail([scene])

    def judge_trail(self, trail: Trail) -> Fault | None:
        act = last_act(trail)
        return self.suspect(act, trail) if act else None

    @abstractmethod
    def suspect(self, act: Act, trail: Trail) -> Fault | None: ...

    @abstractmethod
    async def stands(self, act: Act, trail: Trail, play: Play) -> bool:
        """Plays the controls for a trail that ends in one of its faults."""

    @property
    def family(self) -> str:
        """Equal for oracles that may see one fault in different ways."""
        return self.name.partition("-")[0]

    def cause_of(self, fault: Fault) -> object:
        """Of the confirmed faults for which this is equal, one is enough to report."""
        return fault.signature.frames[:2]

    def signature(self, act: Act, *subject: str) -> Signature:
        return Signature(GLITCH, self.name, (act.before.activity, *subject))


def steps_of(trail: Trail, start: int = 1, end: int | None = None) -> list[Performed]:
    scenes = (trail[at] for at in range(start, len(trail) if end is None else end))
    return [each.performed for each in scenes if each.performed]


async def instead(act: Act, trail: Trail, play: Play, *steps: Performed) -> Act | None:
    """How it ends with these steps in the act's place. None if they could not all be taken."""
    others = [*steps_of(trail, end=act.number), *steps]
    played = await play(others)
    return last_act(played) if len(played) > len(others) else None


def tap_on(view: ViewRef, bounds: Rect, activity: str) -> Performed:
    finger = (Pointer(0, *bounds.centre),)
    tap = Timeline((Frame(0, "down", 0, finger), Frame(TAP_MS, "up", 0, finger)))
    return Performed(Touch(view, TAP), activity, bounds, tap)


def touched_in(act: Act) -> Widget | None:
    action = act.step.action
    return find(action.view, widgets_of(act.before)) if isinstance(action, Touch) else None


def subject_of(widget: Widget) -> str:
    """Equal for views that run the same code, as the rows of a list do."""
    ref = widget.ref
    is_row = any(each.is_list for each in widget.ancestors())
    label = "" if ref.resource_id or is_row else steady(ref.label)
    return str(ViewRef(ref.class_name, ref.resource_id, label))
