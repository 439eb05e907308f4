"""Takes steps on a device for a strategy: counts them, keeps the history, reports what happens."""

import logging
import math
import zlib
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import trio
from msgspec.structs import replace

from pinchpoint.config.setup_steps import Guidance
from pinchpoint.devices import Device, Outcome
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
from pinchpoint.explore.waiting import (
    LAST_WAIT,
    LOADING_WAITS,
    USUAL_WAIT,
    Backlog,
    looks_unfinished,
    targets_in,
    wait_for,
)
from pinchpoint.explore.widgets import count_alike
from pinchpoint.gestures import Gesture, Rect, Timeline
from pinchpoint.gestures.kinds import Kind

log = logging.getLogger(__name__)

Purpose = Literal["explore", "back", "replay", "setup"]

_MAX_FAULTS_WITHOUT_PROGRESS = 3
_PROGRESS_STEPS = 20
_MAX_WAITS_IN_A_ROW = 3
_DISTURBANCES = (Press("back"), Press("leave"), TurnAndBack())


class StepsSpent(Exception):
    """The run has taken all the steps that it was given."""


class TimeSpent(Exception):
    """The run has used the time that it was given."""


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

    @property
    def met_pending_work(self) -> bool:
        """Whether the last step began while the work of an earlier one was still to come."""
        is_wait = bool(self) and isinstance(self[-1].performed.action, Wait)
        return len(self) > 1 and bool(self[-2].outcome.pending) and not is_wait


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

    async def answered(self, outcome: Outcome, history: History) -> None:
        """Follows every launch, step and wait."""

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
        waits: bool = True,
    ) -> None:
        """With `waits`, it adds the steps that let screens load and pending work fall due."""
        self.deadline = math.inf
        """On trio's clock. No step begins after it."""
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
        self._waits = waits
        self._backlog = Backlog()
        self._is_loading: dict[str, bool] = {}
        """By state, whether waiting has been seen to bring more to touch."""
        self._pauses: dict[tuple[str, Move, str], Wait] = {}
        """The waits before or after a move that changed the screen, and so belong to that move."""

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
        if self._waits and self.state is not None and (wait := self._backlog.wait()):
            await self._step(wait, "back")
        outcome = None
        while outcome is None:
            outcome = await self._survive(self.device.launch(self._activity, hurried))
        self._history = History(hurried_start=hurried)
        self._backlog.clear()
        self._backlog.note(outcome, waited=False)
        self.state = state_of(outcome.screen)
        self._observer.launched(self.state)
        await self._observer.answered(outcome, self._history)
        if outcome.failure is None and not hurried:
            await self._let_it_load("setup")
            await set_up(self._setup, self.state, self._setup_step)
            await self._let_it_load("setup")

    async def act(self, move: Move, purpose: Purpose) -> bool:
        """Returns False, having done nothing, if the move's view is not on the screen."""
        self.gained = False
        start = self.state.key if self.state else ""
        if move in _DISTURBANCES:  # The app may drop its pending work for these, or start it over.
            await self._pause((start, move, "before"), purpose, may_be_new=True)
        if isinstance(move, Hurry):
            acted = await self._hurry(move, purpose)
        else:
            actions = move.steps if isinstance(move, Fill | TurnAndBack) else [move]
            acted = any([await self._step(action, purpose) for action in actions])
        if acted:
            # What a move has just brought up, such as an Undo bar, might not outlast a wait.
            stayed = self.state is not None and self.state.key == start
            await self._pause((start, move, "after"), purpose, may_be_new=stayed)
            await self._let_it_load(purpose)
        return acted

    async def finish(self) -> None:
        """Sees the end of what the last steps began. These waits lie outside the budget."""
        for number in range(_MAX_WAITS_IN_A_ROW):
            wait = self._backlog.wait() or (None if number else LAST_WAIT)
            if (before := self.state) is None or wait is None:
                return
            await self._send(Performed(wait, before.screen.activity), "back", before)
            await self._observer.answered(self._history[-1].outcome, self._history)

    async def _pause(
        self, place: tuple[str, Move, str], purpose: Purpose, *, may_be_new: bool
    ) -> None:
        if not self._waits or (before := self.state) is None:
            return
        if (wait := self._pauses.get(place)) is None and may_be_new:
            wait = self._backlog.wait(before.screen.activity)
        if wait is not None:
            await self._step(wait, purpose)
            if self.state is not None and self.state.key != before.key:
                self._pauses[place] = wait

    async def _let_it_load(self, purpose: Purpose) -> None:
        """One splash screen may lead to another."""
        for _ in range(_MAX_WAITS_IN_A_ROW):
            if (first := self.state) is None or not self._may_be_loading(first):
                return
            for wait in (*LOADING_WAITS, wait_for(self._backlog.pending)):
                await self._step(wait, purpose)
                if self.state is None or self.state.key != first.key:
                    break
            if (now := self.state) is None:
                return
            moved_on = now.screen.activity != first.screen.activity
            more = now.key != first.key and targets_in(now) >= targets_in(first)
            self._is_loading[first.key] = moved_on or more

    def _may_be_loading(self, state: State) -> bool:
        if not self._waits:
            return False
        if state.key in self._is_loading:
            return self._is_loading[state.key]
        pending = bool(self._backlog.pending)
        return looks_unfinished(state, has_pending_work=pending, is_first=self.just_started)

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
        performed = await self._prepare(action, self.state, purpose) if self.state else None
        if performed is None:
            return False
        await self.take(replace(performed, hurried=hurried), purpose)
        return True

    async def take(self, performed: Performed, purpose: Purpose = "explore") -> None:
        """Takes a step that is ready to send. The app must be in front."""
        self._check_budget()
        before = self.state
        assert before is not None
        await self._send(performed, purpose, before)
        self._steps += 1
        self.gained |= self._observer.stepped(self._history)
        await self._observer.answered(self._history[-1].outcome, self._history)

    async def _send(self, performed: Performed, purpose: Purpose, before: State) -> None:
        outcome = await self._survive(performed.send(self.device)) or Outcome()
        self.state = state_of(outcome.screen)
        self._relevance.learn(outcome.detectors)
        action = performed.action
        waited = isinstance(action, Wait) and action.duration_ms >= USUAL_WAIT.duration_ms
        self._backlog.note(outcome, waited=waited)
        self._history.append(Step(purpose, performed, before, self.state, outcome))

    async def _prepare(self, action: Action, state: State, purpose: Purpose) -> Performed | None:
        avoidance = self.offers.avoidance
        if avoidance.avoids(state) and isinstance(action, Press) and purpose != "explore":
            return None  # Even Back runs its code, so an avoided activity is left by a restart.
        if isinstance(action, Press | Wait):
            return Performed(action, state.screen.activity)
        if (places := places_of(action, state.widgets)) is None:
            return None
        # The same action always gets the same fingers, so that a path can be walked again.
        seed = zlib.crc32(f"{self.seed} {action}".encode())
        touch = (await self.device.describe()).touch
        gesture = action.gesture if isinstance(action, Touch) else Gesture(Kind.CLICK)
        bounds, other = places[0], places[1] if places[1:] else None

        def fit(room: Rect, other_room: Rect | None) -> Timeline:
            return self._relevance.library.timeline_for(gesture, room, touch, seed, other_room)

        timeline = fit(bounds, other) if purpose == "setup" else avoidance.steer(action, state, fit)
        if timeline is None:
            return None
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
        if trio.current_time() >= self.deadline:
            raise TimeSpent
