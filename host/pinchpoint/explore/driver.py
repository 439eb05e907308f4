"""Takes steps on one device for a strategy: keeps the history, and tells the observers."""

import dataclasses
import logging
import zlib
from collections.abc import Sequence
from itertools import islice
from typing import Protocol, runtime_checkable

from msgspec.structs import replace

from pinchpoint.devices import Device, Input, Outcome
from pinchpoint.errors import DeviceError
from pinchpoint.explore.actions import (
    TAP,
    Action,
    BlindTouch,
    ColdStart,
    Fill,
    Hurry,
    Interrupted,
    Move,
    Performed,
    Press,
    Repeat,
    Send,
    Series,
    Start,
    Touch,
    TurnAndBack,
    Upset,
    Wait,
    Wielded,
    is_leap,
    places_of,
)
from pinchpoint.explore.allowance import Allowance
from pinchpoint.explore.history import (
    Checkpoint,
    History,
    Moment,
    Observer,
    Purpose,
    Scene,
    Step,
    Steps,
)
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.patience import Patience
from pinchpoint.explore.setup import set_up
from pinchpoint.explore.states import State, state_of
from pinchpoint.gestures import Rect, Timeline

log = logging.getLogger(__name__)

_MAX_FAULTS_WITHOUT_PROGRESS = 3
_PROGRESS_STEPS = 20


@runtime_checkable
class Interlude(Protocol):
    """An observer that may take steps of its own between a strategy's moves."""

    async def cut_in(self, driver: "Driver") -> bool:
        """Returns whether it took any."""


class Driver:
    def __init__(
        self,
        device: Device,
        start: Start,
        offers: Offers,
        observers: Sequence[Observer],
        *,
        seed: int,
        allowance: Allowance,
        waits: bool = True,
        job: int = 0,
        saved: dict[int, Checkpoint] | None = None,
    ) -> None:
        """With `waits`, it adds the steps that let screens load and pending work fall due.

        Drivers whose devices read each other's checkpoints are given the same `saved`.
        """
        self.offers = offers
        self.seed = seed
        self.start = start
        self.state: State | None = None
        """None while the app is not in front."""
        self.history = History()
        self.origin: Checkpoint | None = None
        """The data with which the app was last started. None for a clean start."""
        self._device = device
        self._job = job
        self._relevance = offers.relevance
        self._observers = observers
        self._allowance = allowance
        self._patience = Patience(self, self._step, enabled=waits)
        self._taken: Steps | None = None
        """Those of the move that is under way."""
        self._faults: list[int] = []
        self._saved = {} if saved is None else saved
        """The checkpoints that this device can start from."""

    @property
    def device(self) -> Device:
        return self._device

    @property
    def just_started(self) -> bool:
        since = islice(self.history, self.history.kept, None)
        return all(step.purpose == "setup" for step in since)

    @property
    def is_alive(self) -> bool:
        """Whether the app is in front, or has only left the screen."""
        if self.state is not None or not self.history:
            return self.state is not None
        last = self.history[-1]
        return not (last.error or last.outcome.failure or last.outcome.exit)

    async def restart(self, origin: Checkpoint | None = None, *, hurried: bool = False) -> None:
        """With the checkpoint's data, or else with none."""
        if origin is None:
            await self._launch(self.start, hurried=hurried)
            if self.history.launch.failure is None and not hurried:
                await self._settle_in(needs_setup=True)
        elif origin.number in self._saved:
            await self._launch(self.start, self._saved[origin.number])
            await self._resume(origin)
        else:
            await self._make_again(origin)

    async def save(self, number: int) -> Checkpoint | None:
        """Reopens the app, and keeps the data that it then has. None if it did not survive that."""
        activity, intent = self.start
        reopen = Send(Input("reopen", name=activity, intent=intent, checkpoint=number))
        await self._patience.before_restart()
        if not await self._step(reopen, "replay") or self.state is None:
            return None
        made = self._saved[number] = Checkpoint(number, self.history.launch, tuple(self.history))
        await self._resume(made)
        return made

    async def act(self, move: Move, purpose: Purpose) -> Steps:
        """Returns the steps that it took, and none if the move's view is not on the screen."""
        taken = self._taken = Steps()
        start = self.state
        await self._patience.before(move, start, purpose)
        if acted := await self._carry_out(move, purpose):
            await self._patience.after(move, start, purpose)
        self._taken = None
        return taken if acted else Steps()

    async def between_moves(self) -> bool:
        """Call it before choosing a move. If it returns True, the app may now be anywhere."""
        interludes = (each for each in self._observers if isinstance(each, Interlude))
        return any([await each.cut_in(self) for each in interludes])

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
            await self._tell(Moment("last wait", self.history, self.state, self._job))

    async def _launch(
        self, start: Start, saved: Checkpoint | None = None, *, hurried: bool = False
    ) -> None:
        self._allowance.check()
        await self._patience.before_restart()
        outcome, number = None, saved.number if saved else 0
        while outcome is None:
            try:
                outcome = await self._device.launch(start.activity, hurried, start.intent, number)
            except DeviceError as error:
                self._survive(error)
                # A server's device is another one after a fault, and has none of them.
                self._saved.clear()
                saved, number = None, 0
        self.state, self.origin = state_of(outcome.screen), None
        self.history = History(
            saved.launch if saved else outcome, hurried_start=hurried, start=start
        )
        if saved is not None:
            *earlier, reopening = saved.steps
            self.history += [
                *earlier,
                dataclasses.replace(reopening, after=self.state, outcome=outcome),
            ]
        self._patience.note(Scene(outcome))
        await self._tell(Moment("launch", self.history, self.state, self._job))

    async def _resume(self, origin: Checkpoint) -> None:
        """A login may not outlast the process, and then the app shows what it showed at first."""
        is_clean = not self.history
        self.origin, self.history.kept = None if is_clean else origin, len(self.history)
        first = next(s.before for s in origin.steps if not isinstance(s.performed.action, Wait))
        await self._patience.let_it_load("setup")
        if self.state is not None:
            await self._settle_in(needs_setup=is_clean or self.state.structure == first.structure)

    async def _settle_in(self, *, needs_setup: bool) -> None:
        await self._patience.let_it_load("setup")
        if needs_setup:
            await set_up(self.offers.directions.setup, self.state, self._setup_step)
            await self._patience.let_it_load("setup")

    async def _make_again(self, origin: Checkpoint) -> None:
        """For a checkpoint that another device has made."""
        await self._launch(self.start)
        for step in origin.steps[:-1]:
            await self._step(
                step.performed.action, "setup" if step.purpose == "setup" else "replay"
            )
        if await self.save(origin.number):
            self.origin = origin

    async def _carry_out(self, move: Move, purpose: Purpose) -> bool:
        match move:
            case Hurry():
                return await self._hurry(move, purpose)
            case ColdStart(start):
                await self._launch(start)
                return await self._step(Wait(0), purpose)
            case Repeat():
                return await self._repeat(move, purpose)
            case Upset():
                return await self._upset(move, purpose)
            case Fill(steps) | TurnAndBack(steps) | Series(steps):
                return await self._in_turn(steps, purpose)
        return await self._step(move, purpose)

    async def _repeat(self, move: Repeat, purpose: Purpose) -> bool:
        first, times = self.state, 0
        while times < move.most and first and self.state and self.state.key == first.key:
            if not await self._step(move.touch, purpose):
                break
            times += 1
        return times > 0

    async def _hurry(self, move: Hurry, purpose: Purpose) -> bool:
        if move.way_in is None:
            await self.restart(hurried=True)
        elif not await self._step(move.way_in, "replay", hurried=True):
            return False
        # A view that is not there while the screen loads cannot be touched too early.
        return await self._step(move.touch, purpose) or await self._step(Wait(0), purpose)

    async def _upset(self, move: Upset, purpose: Purpose) -> bool:
        first, *rest = move.steps
        pause_ms = move.pause_ms
        if not await self._step(first, purpose, hurried=pause_ms > 0, pause_ms=pause_ms):
            return False
        await self._in_turn(rest, purpose)
        return True

    async def _in_turn(self, actions: Sequence[Action], purpose: Purpose) -> bool:
        """One of them may lead into an avoided activity, which the others must leave alone."""
        acted = False
        for each in actions:
            is_avoided = self.state is not None and self.offers.avoidance.avoids(self.state)
            if isinstance(each, Wait) or is_leap(each) or not is_avoided:
                acted |= await self._step(each, purpose)
        return acted

    async def _setup_step(self, action: Action) -> State | None:
        await self._step(action, "setup")
        return self.state

    async def _step(
        self,
        action: Action | BlindTouch,
        purpose: Purpose,
        *,
        hurried: bool = False,
        pause_ms: int = 0,
    ) -> bool:
        self._allowance.check()
        comes_back = is_leap(action) and self.is_alive
        state = self._last_shown() if comes_back else self.state
        performed = await self._prepare(action, state, purpose) if state else None
        if performed is None:
            return False
        await self.take(replace(performed, hurried=hurried, pause_ms=pause_ms), purpose)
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
        before, self.state = self._last_shown(), state_of(outcome.screen)
        self._relevance.learn(outcome.detectors)
        self.history.append(Step(purpose, performed, before, self.state, outcome, error))
        self._patience.note(self.history.scene)
        return self.history[-1]

    def _last_shown(self) -> State:
        return self.state or self.history[-1].before

    async def _count(self, step: Step) -> None:
        gained = await self._tell(Moment("step", self.history, self.state, self._job))
        self._allowance.spend_step(gained=gained > 0)
        if gained:
            self.history.gains[len(self.history) - 1] = gained
        if self._taken is not None:
            self._taken.append(step)
            self._taken.gained += gained

    async def _tell(self, moment: Moment) -> int:
        return sum([await each.see(moment) for each in self._observers])

    async def _prepare(
        self, action: Action | BlindTouch, state: State, purpose: Purpose
    ) -> Performed | None:
        avoidance = self.offers.avoidance
        if avoidance.avoids(state) and isinstance(action, Press | Send) and purpose != "explore":
            return None  # Even Back runs its code, so an avoided activity is left by a restart.
        if isinstance(action, Press | Wait | Send):
            possible = not isinstance(action, Send) or action.is_possible_on(state.screen)
            return Performed(action, state.screen.activity) if possible else None
        if isinstance(action, Interrupted | Wielded):
            plain = await self._prepare(action.touch, state, purpose)
            if plain is None or plain.timeline is None:
                return None
            return replace(plain, action=action, timeline=action.shaped(plain.timeline))
        if isinstance(action, BlindTouch) or (places := places_of(action, state.widgets)) is None:
            return None
        # The same action always gets the same fingers, so that a path can be walked again.
        seed = zlib.crc32(f"{self.seed} {action}".encode())
        touch = (await self.device.describe()).touch
        gesture = action.gesture if isinstance(action, Touch) else TAP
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
