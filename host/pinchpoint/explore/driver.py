"""Takes steps on one device for a strategy: keeps the history, and tells the observers."""

import logging
import zlib
from collections.abc import Sequence

from msgspec.structs import replace

from pinchpoint.config.setup_steps import Directions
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
from pinchpoint.explore.allowance import Allowance
from pinchpoint.explore.history import History, Moment, Observer, Purpose, Step, Steps
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.patience import Patience
from pinchpoint.explore.relevance import Relevance
from pinchpoint.explore.setup import set_up
from pinchpoint.explore.states import State, state_of
from pinchpoint.gestures import Gesture, Rect, Timeline
from pinchpoint.gestures.kinds import Kind

log = logging.getLogger(__name__)

_MAX_FAULTS_WITHOUT_PROGRESS = 3
_PROGRESS_STEPS = 20


class Driver:
    def __init__(
        self,
        device: Device,
        activity: str,
        relevance: Relevance,
        observers: Sequence[Observer],
        *,
        seed: int,
        allowance: Allowance,
        directions: Directions,
        waits: bool = True,
    ) -> None:
        """With `waits`, it adds the steps that let screens load and pending work fall due."""
        self.offers = Offers(relevance, directions)
        self.seed = seed
        self.state: State | None = None
        """None while the app is not in front."""
        self.history = History()
        self._device = device
        self._activity = activity
        self._relevance = relevance
        self._observers = observers
        self._allowance = allowance
        self._setup = directions.setup
        self._patience = Patience(self, self._step, enabled=waits)
        self._taken: Steps | None = None
        """Those of the move that is under way."""
        self._faults: list[int] = []

    @property
    def device(self) -> Device:
        return self._device

    @property
    def just_started(self) -> bool:
        return all(step.purpose == "setup" for step in self.history)

    async def restart(self, *, hurried: bool = False) -> None:
        self._allowance.check()
        await self._patience.before_restart()
        outcome = None
        while outcome is None:
            try:
                outcome = await self._device.launch(self._activity, hurried)
            except DeviceError as error:
                self._survive(error)
        self.history = History(outcome, hurried_start=hurried)
        self.state = state_of(outcome.screen)
        self._patience.note(self.history.scene)
        await self._tell(Moment("launch", self.history, self.state))
        if outcome.failure is None and not hurried:
            await self._patience.let_it_load("setup")
            await set_up(self._setup, self.state, self._setup_step)
            await self._patience.let_it_load("setup")

    async def act(self, move: Move, purpose: Purpose) -> Steps:
        """Returns the steps that it took, and none if the move's view is not on the screen."""
        taken = self._taken = Steps()
        start = self.state
        await self._patience.before(move, start, purpose)
        if isinstance(move, Hurry):
            acted = await self._hurry(move, purpose)
        else:
            actions = move.steps if isinstance(move, Fill | TurnAndBack) else [move]
            acted = any([await self._step(action, purpose) for action in actions])
        if acted:
            await self._patience.after(move, start, purpose)
        self._taken = None
        return taken if acted else Steps()

    async def take(self, performed: Performed, purpose: Purpose = "explore") -> None:
        """Takes a step that is ready to send. The app must be in front."""
        self._allowance.check()
        await self._count(await self._send(performed, purpose))

    async def record(self, performed: Performed, outcome: Outcome) -> None:
        """Counts a step that something else has taken. The app must have been in front."""
        self._allowance.check()
        await self._count(self._note(performed, "explore", outcome))

    async def finish(self) -> None:
        """Sees the end of what the last steps began. These waits lie outside the budget."""
        for wait in self._patience.last_waits():
            if self.state is None:
                return
            await self._send(Performed(wait, self.state.screen.activity), "back")
            await self._tell(Moment("last wait", self.history, self.state))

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
        self._allowance.check()
        performed = await self._prepare(action, self.state, purpose) if self.state else None
        if performed is None:
            return False
        await self.take(replace(performed, hurried=hurried), purpose)
        return True

    async def _send(self, performed: Performed, purpose: Purpose) -> Step:
        try:
            return self._note(performed, purpose, await performed.send(self._device))
        except DeviceError as error:
            self._survive(error)
            return self._note(performed, purpose, Outcome(), error)

    def _note(
        self,
        performed: Performed,
        purpose: Purpose,
        outcome: Outcome,
        error: DeviceError | None = None,
    ) -> Step:
        before, self.state = self.state, state_of(outcome.screen)
        assert before is not None
        self._relevance.learn(outcome.detectors)
        self.history.append(Step(purpose, performed, before, self.state, outcome, error))
        self._patience.note(self.history.scene)
        return self.history[-1]

    async def _count(self, step: Step) -> None:
        gained = await self._tell(Moment("step", self.history, self.state))
        self._allowance.spend_step(gained=gained)
        if self._taken is not None:
            self._taken.append(step)
            self._taken.gained |= gained

    async def _tell(self, moment: Moment) -> bool:
        return any([await each.see(moment) for each in self._observers])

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

    def _survive(self, error: DeviceError) -> None:
        """A device that fails now and then is restarted; one that keeps failing ends the run."""
        steps = self._allowance.steps
        self._faults = [*(at for at in self._faults if at > steps - _PROGRESS_STEPS), steps]
        if len(self._faults) >= _MAX_FAULTS_WITHOUT_PROGRESS:
            raise error
        log.warning("%s; starting the device again", error)
        for each in self._observers:
            each.device_failed(error)
