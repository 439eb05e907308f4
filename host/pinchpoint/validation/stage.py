"""Plays gestures on one view, each from the same picture.

A new process is slow, so the picture is first sought by undoing the last gesture, and then by
opening the screen again.
"""

import hashlib
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Container, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from pinchpoint.devices import Ability, Device, DeviceInfo, Hit, Outcome, Screen
from pinchpoint.explore import Performed, State, Widget, perform_again, state_of
from pinchpoint.explore.actions import is_leap
from pinchpoint.explore.entries import leap_to
from pinchpoint.gestures import Timeline, TouchProfile
from pinchpoint.validation.callbacks import Callbacks
from pinchpoint.validation.code import CodeWatch, Ran
from pinchpoint.validation.controls import undoing
from pinchpoint.validation.subjects import Subject, Subjects
from pinchpoint.validation.ways import Path, Way, Ways

log = logging.getLogger(__name__)

# Long enough for ripples, scroll bars and edge glows to fade.
_FADE_MS = 2000
# Every trial is this long, or a timer would fire in a slow gesture and not in its control.
_TRIAL_MS = 4400
_MAX_FAILURES = 2

Sense = Literal["views", "pixels"]


class Lost(Exception):
    """The way to the view no longer leads there."""


class Rig(NamedTuple):
    device: Device
    info: DeviceInfo
    code: CodeWatch
    subjects: Subjects
    ways: Ways
    callbacks: Callbacks
    exported: Container[str]
    """The activities that an intent can open."""

    @property
    def touch(self) -> TouchProfile:
        return self.info.touch


class Prior(NamedTuple):
    """What is done on the view's screen before each trial."""

    words: str = ""
    steps: Path = ()


@dataclass(frozen=True)
class Look:
    state: State | None
    views: str
    pixels: str = ""
    picture: bytes = field(default=b"", repr=False)

    def by(self, sense: Sense) -> str:
        return self.views if sense == "views" else self.views + self.pixels


class Trial(NamedTuple):
    hits: tuple[Hit, ...]
    ran: Ran
    lifted: State | None
    """As the last finger left the screen."""
    end: Look


class Stage:
    def __init__(self, rig: Rig, subject: Subject, prior: Prior) -> None:
        self.prior = prior
        self.senses: list[Sense] = ["views", "pixels"]
        """Those by which one start looks like the next."""
        self.ran_in_trials: Ran = frozenset()
        self._rig, self._device, self._subject = rig, rig.device, subject
        self._trials: dict[Timeline | None, Trial] = {}
        self._now: Look | None = None
        self._last: Timeline | None = None
        self._failures = Counter[str]()

    async def open(self) -> None:
        """Starts the app afresh, and finds a way to the view."""
        shortest = self._rig.ways.from_a_start(self._subject.spots)
        for way in dict.fromkeys([*filter(None, [shortest]), *self._subject.ways]):
            self._way = way
            self._rig.code.begin()
            look = await self._relaunch()
            if look.state and (widget := self._rig.subjects.locate(self._subject, look.state)):
                self.start = self._now = look
                self.state: State = look.state
                self.widget: Widget = widget
                self.ran_on_the_way = self._rig.code.ran()
                return
        raise Lost

    def leave(self) -> None:
        """The device is about to be used for something else."""
        self._now = None

    @property
    def trials(self) -> Sequence[Trial]:
        return list(self._trials.values())

    async def trial(self, timeline: Timeline | None) -> Trial:
        """None stands for doing nothing. Each is played only once."""
        if timeline not in self._trials:
            self._trials[timeline] = await self.play(timeline)
        return self._trials[timeline]

    async def play(self, timeline: Timeline | None) -> Trial:
        await self._restore()
        self._rig.code.begin()
        first, left_ms = Outcome(self.state.screen), _TRIAL_MS
        if timeline is not None:
            first = await self._device.perform(replace(timeline, pause_ms=1), True)
            left_ms = max(left_ms - timeline.frames[-1].time_ms, _FADE_MS)
        last = first if first.failure else await self._device.observe(left_ms)
        ran = self._rig.code.ran()
        self.ran_in_trials |= ran
        self._last, self._now = timeline, await self._look(last, first.toasts + last.toasts)
        end = Look(self._now.state, self._now.views, self._now.pixels)
        return Trial(first.hits + last.hits, ran, state_of(first.screen), end)

    async def all_code_of(self, timeline: Timeline) -> int:
        """Plays it afresh. The result is too large to keep with every trial."""
        await self.play(timeline)
        return self._rig.code.ran_anywhere()

    async def before_lifting(self, timeline: Timeline) -> bytes:
        """A small picture from while the fingers are still down."""
        await self._restore()
        watched = replace(timeline, glimpses_ms=(timeline.frames[-1].time_ms - 1,))
        outcome = await self._device.perform(watched)
        self._last, self._now = timeline, await self._settled(outcome)
        return b"".join(outcome.glimpses[1:2])

    def shows_the_same_views(self) -> bool:
        """As at the start."""
        return self._now is not None and self._now.views == self.start.views

    async def later(self) -> Look:
        """How the screen looks a while after the last trial."""
        self._now = await self._look(await self._device.observe(_FADE_MS))
        return self._now

    async def _restore(self) -> None:
        shortcuts: dict[str, Callable[[], Awaitable[Look | None]]]
        shortcuts = {"undo": self._undo, "back": self._back, "leap": self._leap}
        for name, shortcut in shortcuts.items():
            if self._now is None or self._is_at_start():
                break
            if self._failures[name] < _MAX_FAILURES and (look := await shortcut()):
                self._now = look
                log.debug("Tried %s, which worked: %s", name, self._is_at_start())
                self._failures[name] = 0 if self._is_at_start() else self._failures[name] + 1
        if self._is_at_start():
            return
        self._now = look = await self._relaunch()
        if look.state is None or self._rig.subjects.locate(self._subject, look.state) is None:
            raise Lost
        self.senses = [each for each in self.senses if look.by(each) == self.start.by(each)]

    def _is_at_start(self) -> bool:
        now = self._now
        if now is None or now.state is None or now.state.key != self.state.key:
            return False
        return all(now.by(each) == self.start.by(each) for each in self.senses)

    async def _undo(self) -> Look | None:
        state = self._now.state if self._now else None
        is_there = state and self._rig.subjects.locate(self._subject, state)
        back = undoing(self._last, self._rig.touch) if self._last and is_there else None
        return await self._settled(await self._device.perform(back)) if back else None

    async def _back(self) -> Look | None:
        state = self._now.state if self._now else None
        if state is None or state.key == self.state.key:
            return None
        return await self._settled(await self._device.press("back"))

    async def _leap(self) -> Look | None:
        start, path = self._way
        leaps = [n for n, each in enumerate(path) if is_leap(each.action)]
        is_open = (
            Ability.INTENTS in self._rig.info.abilities and start.activity in self._rig.exported
        )
        if not (leaps or is_open):
            return None
        leap = path[leaps[-1]] if leaps else Performed(leap_to(start), start.activity)
        outcome = await leap.send(self._device)
        state = state_of(outcome.screen)
        route = self._rig.ways.route(state, self._subject.spots) if state else None
        rest = path[leaps[-1] + 1 :] if leaps else path
        return await self._walk(outcome, rest if route is None else route)

    async def _relaunch(self) -> Look:
        way: Way = self._way
        log.debug("Starting afresh, %d steps from %s", len(way.path), self._subject.view)
        launched = await self._device.launch(way.start.activity, intent=way.start.intent)
        return await self._walk(launched, way.path)

    async def _walk(self, outcome: Outcome, path: Path) -> Look:
        """A step whose view is not there is left out, as an introduction is shown only once."""
        for step in (*path, *self.prior.steps):
            if outcome.failure is None and (outcome.screen.windows or is_leap(step.action)):
                outcome = await perform_again(step, self._device, outcome.screen) or outcome
        return await self._settled(outcome)

    async def _settled(self, outcome: Outcome) -> Look:
        is_gone = outcome.failure or not outcome.screen.windows
        return await self._look(outcome if is_gone else await self._device.observe(_FADE_MS))

    async def _look(self, outcome: Outcome, toasts: tuple[str, ...] = ()) -> Look:
        if outcome.failure:
            return Look(None, outcome.failure.causes[-1].exception)
        picture = await self._device.screenshot() if outcome.screen.windows else b""
        views = _digest(repr((_shown(outcome.screen), toasts)).encode())
        return Look(state_of(outcome.screen), views, _digest(picture), picture)


def _shown(screen: Screen) -> list[object]:
    return [replace(v, lambdas=(), handlers=()) for each in screen.windows for v in each.views]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
