"""Adds waits to a driver's moves: for screens that load, and for work that the app has put off."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Protocol

from pinchpoint.explore.actions import Move, Press, TurnAndBack, Wait
from pinchpoint.explore.history import Purpose, Scene
from pinchpoint.explore.states import State
from pinchpoint.explore.waiting import (
    LAST_WAIT,
    LOADING_WAITS,
    USUAL_WAIT,
    Backlog,
    looks_unfinished,
    targets_in,
    wait_for,
)

_MAX_WAITS_IN_A_ROW = 3
# The app may drop its pending work for these, or start it over.
_DISTURBANCES = (Press("back"), Press("leave"), TurnAndBack())


class _Place(Protocol):
    state: State | None

    @property
    def just_started(self) -> bool: ...


class Patience:
    def __init__(
        self, place: _Place, take: Callable[[Wait, Purpose], Awaitable[bool]], *, enabled: bool
    ) -> None:
        """If it is not `enabled`, only the last waits are left."""
        self._place = place
        self._take = take
        self._enabled = enabled
        self._backlog = Backlog()
        self._is_loading: dict[str, bool] = {}
        """By state, whether waiting has been seen to bring more to touch."""
        self._pauses: dict[tuple[str, Move, str], Wait] = {}
        """The waits before or after a move that changed the screen, and so belong to that move."""

    def note(self, scene: Scene) -> None:
        if scene.performed is None:
            self._backlog.clear()
        action = scene.performed and scene.performed.action
        waited = isinstance(action, Wait) and action.duration_ms >= USUAL_WAIT.duration_ms
        self._backlog.note(scene.outcome, waited=waited)

    async def before_restart(self) -> None:
        if self._enabled and self._place.state is not None and (wait := self._backlog.wait()):
            await self._take(wait, "back")

    async def before(self, move: Move, start: State | None, purpose: Purpose) -> None:
        if move in _DISTURBANCES:
            await self._pause((_key(start), move, "before"), purpose, may_be_new=True)

    async def after(self, move: Move, start: State | None, purpose: Purpose) -> None:
        # What a move has just brought up, such as an Undo bar, might not outlast a wait.
        stayed = _key(self._place.state) == _key(start)
        await self._pause((_key(start), move, "after"), purpose, may_be_new=stayed)
        await self.let_it_load(purpose)

    def last_waits(self) -> Iterator[Wait]:
        """Each depends on what the one before it left pending."""
        yield self._backlog.wait() or LAST_WAIT
        for _ in range(_MAX_WAITS_IN_A_ROW - 1):
            if wait := self._backlog.wait():
                yield wait

    async def let_it_load(self, purpose: Purpose) -> None:
        """One splash screen may lead to another."""
        for _ in range(_MAX_WAITS_IN_A_ROW):
            if (first := self._place.state) is None or not self._may_be_loading(first):
                return
            for wait in (*LOADING_WAITS, wait_for(self._backlog.pending)):
                await self._take(wait, purpose)
                if _key(self._place.state) != first.key:
                    break
            if (now := self._place.state) is None:
                return
            moved_on = now.screen.activity != first.screen.activity
            more = now.key != first.key and targets_in(now) >= targets_in(first)
            self._is_loading[first.key] = moved_on or more

    async def _pause(
        self, where: tuple[str, Move, str], purpose: Purpose, *, may_be_new: bool
    ) -> None:
        if not self._enabled or (before := self._place.state) is None:
            return
        if (wait := self._pauses.get(where)) is None and may_be_new:
            wait = self._backlog.wait(before.screen.activity)
        if wait is not None:
            await self._take(wait, purpose)
            if _key(self._place.state) not in ("", before.key):
                self._pauses[where] = wait

    def _may_be_loading(self, state: State) -> bool:
        if not self._enabled:
            return False
        if state.key in self._is_loading:
            return self._is_loading[state.key]
        pending = bool(self._backlog.pending)
        return looks_unfinished(state, has_pending_work=pending, is_first=self._place.just_started)


def _key(state: State | None) -> str:
    return state.key if state else ""
