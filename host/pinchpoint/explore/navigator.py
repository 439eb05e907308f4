"""Gets one device back along a trace: by Back if it can, and else by a restart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pinchpoint.explore.actions import Move, Touch, places_of
from pinchpoint.explore.agenda import Node
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.graph import BACK
from pinchpoint.explore.states import State
from pinchpoint.explore.widgets import count_alike


class Link(NamedTuple):
    """One element of the paper's trace: a state, and the move that leads to it."""

    move: Move | None
    node: Node


class Navigator:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def suits(self, move: Move, offered_in: State) -> bool:
        """A hard gesture is aimed at a view's code, so any variation of its screen will do."""
        here = self._driver.state
        return (
            isinstance(move, Touch)
            and move.gesture.is_hard
            and here is not None
            and here.structure == offered_in.structure
            and places_of(move, here.widgets) is not None
        )

    def needs_fresh_start(self, move: Move, offered_in: State) -> bool:
        """Rows are not part of a state, so a list can run out of them without leaving it."""
        here = self._driver.state
        if not isinstance(move, Touch) or here is None or self._driver.just_started:
            return False
        left = count_alike(move.other or move.view, here.widgets)
        needed = count_alike(move.other, offered_in.widgets) if move.other else move.view.nth + 1
        return 0 < left < needed

    async def back_along(self, trace: Sequence[Link], depth: int) -> bool:
        """To `trace[depth]`, by Back and a partial replay.

        The paper returns to each exhausted state on the way. Here Back is simply pressed again
        there, which visits the same states in the same order without the replays in between.
        """
        position = self._position(trace)
        presses_left = len(trace) - depth + 1
        while self._driver.state and (position is None or position > depth) and presses_left:
            await self._driver.act(BACK, "back")
            previous, position = position, self._position(trace)
            if position is None or (previous is not None and position >= previous):
                break
            presses_left -= 1
        if position is not None and position <= depth:
            await self._replay(_moves(trace[position + 1 : depth + 1]))
            if self._position(trace) == depth:
                return True
        return await self.start_over(trace[: depth + 1])

    async def start_over(self, trace: Sequence[Link]) -> bool:
        """To the end of the trace, from a new launch."""
        await self._driver.restart()
        return await self._arrive(_moves(trace[1:]), trace[-1].node)

    async def _arrive(self, moves: Iterable[Move], target: Node) -> bool:
        """Labels can differ from one launch to the next. The same layout is near enough."""
        walked, here = await self._replay(moves), self._driver.state
        return walked and here is not None and here.structure == target.state.structure

    async def _replay(self, moves: Iterable[Move]) -> bool:
        """Returns False if a view on the way was missing."""
        for move in moves:
            if not await self._driver.act(move, "replay"):
                return False
        return True

    def _position(self, trace: Sequence[Link]) -> int | None:
        keys, here = [link.node.state.key for link in trace], self._driver.state
        return keys.index(here.key) if here and here.key in keys else None


def _moves(links: Sequence[Link]) -> list[Move]:
    return [each.move for each in links if each.move is not None]
