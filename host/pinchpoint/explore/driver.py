"""Takes steps on a device for a strategy: counts them, keeps the history, reports what happens."""

import logging
import zlib
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from msgspec.structs import replace

from pinchpoint.devices import Device, Failure, Outcome
from pinchpoint.errors import DeviceError
from pinchpoint.explore.actions import (
    Action,
    Fill,
    Hurry,
    Move,
    Performed,
    Press,
    Touch,
    TurnAndBack,
    Wait,
    places_of,
)
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.relevance import Relevance
from pinchpoint.explore.setup import set_up
from pinchpoint.explore.states import State, state_of
from pinchpoint.explore.widgets import count_alike
from pinchpoint.gestures import Gesture
from pinchpoint.guidance import Guidance
from pinchpoint.kinds import Kind

log = logging.getLogger(__name__)

Purpose = Literal["explore", "back", "replay", "setup"]

_MAX_FAULTS_WITHOUT_PROGRESS = 3
_PROGRESS_STEPS = 20


class StepsSpent(Exception):
    """The run has taken all the steps that it was given."""


@dataclass(frozen=True)
class Step:
    purpose: Purpose
    performed: Performed
    before: State
    after: State | None
    outcome: Outcome


class History(list[Step]):
    """Every step since the last launch."""

    def __init__(self, *, hurried_start: bool) -> None:
        self.hurried_start = hurried_start


def without_detours(history: Sequence[Step]) -> tuple[Performed, ...]:
    """Leaves out every run of steps that came back to the state where it began."""
    path: dict[object, Performed] = {}
    for number, step in enumerate(history):
        filled = sum(1 for each in step.before.widgets if each.is_field and each.view.text)
        place = number if step.purpose == "setup" else (step.before.key, filled)
        while place in path:
            path.popitem()
        path[place] = step.performed
    return tuple(path.values())


class Observer(Protocol):
    def launched(self, state: State | None) -> None: ...

    def stepped(self, history: History) -> bool:
        """Returns whether new code ran."""

    async def failed(self, failure: Failure, history: History) -> None: ...

    def device_failed(self, error: DeviceError) -> None: ...


class Driver:
    def __init__(
        self,
        device: Device,
        activity: str,
        relevance: Relevance,
        observer: Observer,
        *,
        seed: int,
        max_steps: int | None,
        guidance: Guidance,
    ) -> None:
        self.offers = Offers(relevance, guidance)
        self.gained = False
        """Whether the last move ran code that had not run before."""
        self._relevance = relevance
        self._setup = guidance.setup
        self.state: State | None = None
        """None while the app is not in front."""
        self.device = device
        self._activity = activity
        self._observer = observer
        self.seed = seed
        self._max_steps = max_steps
        self._history = History(hurried_start=False)
        self._steps = 0
        self._faults: list[int] = []

    @property
    def just_started(self) -> bool:
        return all(step.purpose == "setup" for step in self._history)

    def suits(self, move: Move, offered_in: State) -> bool:
        """A hard gesture is aimed at a view's code, so any variation of its screen will do."""
        here = self.state
        return (
            isinstance(move, Touch)
            and move.gesture.is_hard
            and here is not None
            and here.structure == offered_in.structure
            and places_of(move, here.widgets) is not None
        )

    def needs_fresh_start(self, move: Move, offered_in: State) -> bool:
        """Rows are not part of a state, so a list can run out of them without leaving it."""
        if not isinstance(move, Touch) or self.state is None or self.just_started:
            return False
        left = count_alike(move.other or move.view, self.state.widgets)
        needed = count_alike(move.other, offered_in.widgets) if move.other else move.view.nth + 1
        return 0 < left < needed

    async def restart(self, *, hurried: bool = False) -> None:
        self._check_budget()
        outcome = None
        while outcome is None:
            outcome = await self._survive(self.device.launch(self._activity, hurried))
        self._history = History(hurried_start=hurried)
        self.state = state_of(outcome.screen)
        self._observer.launched(self.state)
        if outcome.failure is not None:
            await self._observer.failed(outcome.failure, self._history)
        else:
            await set_up(self._setup, self.state, self._setup_step)

    async def act(self, move: Move, purpose: Purpose) -> bool:
        """Returns False, having done nothing, if the move's view is not on the screen."""
        self.gained = False
        if isinstance(move, Hurry):
            return await self._hurry(move, purpose)
        actions = move.steps if isinstance(move, Fill | TurnAndBack) else [move]
        return any([await self._step(action, purpose) for action in actions])

    async def _hurry(self, move: Hurry, purpose: Purpose) -> bool:
        if move.way_in is None:
            await self.restart(hurried=True)
        elif not await self._step(move.way_in, "replay", hurried=True):
            return False
        # A view that is not there while the screen loads cannot be touched too early.
        return await self._step(move.touch, purpose) or await self._step(Wait(0), purpose)

    async def _setup_step(self, action: Action) -> State | None:
        await self._step(action, "setup")
        return self.state

    async def _step(self, action: Action, purpose: Purpose, *, hurried: bool = False) -> bool:
        self._check_budget()
        performed = await self._prepare(action, self.state) if self.state else None
        if performed is None:
            return False
        await self.take(replace(performed, hurried=hurried), purpose)
        return True

    async def take(self, performed: Performed, purpose: Purpose = "explore") -> None:
        """Takes a step that is ready to send. The app must be in front."""
        self._check_budget()
        before = self.state
        assert before is not None
        outcome = await self._survive(performed.send(self.device)) or Outcome()
        self._steps += 1
        self.state = state_of(outcome.screen)
        self._relevance.learn(outcome.detectors)
        self._history.append(Step(purpose, performed, before, self.state, outcome))
        self.gained |= self._observer.stepped(self._history)
        if outcome.failure is not None:
            await self._observer.failed(outcome.failure, self._history)

    async def _prepare(self, action: Action, state: State) -> Performed | None:
        if isinstance(action, Press | Wait):
            return Performed(action, state.screen.activity)
        if (places := places_of(action, state.widgets)) is None:
            return None
        # The same action always gets the same fingers, so that a path can be walked again.
        seed = zlib.crc32(f"{self.seed} {action}".encode())
        touch = (await self.device.describe()).touch
        gesture = action.gesture if isinstance(action, Touch) else Gesture(Kind.CLICK)
        bounds, other = places[0], places[1] if places[1:] else None
        timeline = self._relevance.library.timeline_for(gesture, bounds, touch, seed, other)
        return Performed(action, state.screen.activity, bounds, timeline, other)

    async def _survive(self, call: Awaitable[Outcome]) -> Outcome | None:
        """A device that fails now and then is restarted; one that keeps failing ends the run."""
        try:
            return await call
        except DeviceError as error:
            self._faults = [at for at in self._faults if at > self._steps - _PROGRESS_STEPS]
            self._faults.append(self._steps)
            if len(self._faults) >= _MAX_FAULTS_WITHOUT_PROGRESS:
                raise
            log.warning("%s; starting the device again", error)
            self._observer.device_failed(error)
            return None

    def _check_budget(self) -> None:
        if self._max_steps is not None and self._steps >= self._max_steps:
            raise StepsSpent
