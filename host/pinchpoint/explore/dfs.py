"""Algorithm 2 of the gesture paper, with an explicit stack in place of its recursion."""

from dataclasses import dataclass

from pinchpoint.explore.actions import Move, Press, is_hard
from pinchpoint.explore.agenda import Agenda, Node
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.offers import Offer

_HARD_AT_ONCE = 200
_HARD_PER_ORDINARY = 0.25


@dataclass
class _Link:
    """One element of the paper's trace: a state, and the action that leads to it."""

    action: Move | None
    node: Node


class _Ration:
    """Hard gestures seldom find screens, so on a large app most wait until all have been seen."""

    def __init__(self) -> None:
        self.put_off: list[tuple[list[_Link], list[Offer]]] = []
        self._left = float(_HARD_AT_ONCE)

    def allows(self, move: Move) -> bool:
        if is_hard(move) and self._left < 1:
            return False
        self._left += -1 if is_hard(move) else _HARD_PER_ORDINARY
        return True


async def explore_depth_first(driver: Driver) -> None:
    """Returns when every state that can still be reached has been exhausted."""
    await driver.restart()
    if driver.state is None:
        return
    agenda, ration = Agenda(driver.offers), _Ration()
    await _exhaust(driver, agenda, [_Link(None, agenda.begin(driver.state))], ration)
    for trace, offers in ration.put_off:
        trace[-1].node.pending.extend(offers)
        await _exhaust(driver, agenda, trace, None)


async def _exhaust(
    driver: Driver, agenda: Agenda, trace: list[_Link], ration: _Ration | None
) -> None:
    while (depth := _deepest_with_work(trace)) is not None:
        node = trace[depth].node
        upcoming = node.pending[0][0]
        if ration is not None and not ration.allows(upcoming):
            ration.put_off.append((trace[: depth + 1], node.withdraw_hard()))
            continue
        arrived = driver.suits(upcoming, node.state) or await _backtrack(driver, trace, depth)
        if arrived and driver.needs_fresh_start(upcoming, node.state):
            arrived = await _start_over(driver, trace, depth)
        before = driver.state
        del trace[depth + 1 :]
        if not arrived or before is None:
            node.pending.clear()
            continue
        action = node.take()
        if not await driver.act(action, "explore"):
            continue
        if found := agenda.record(node, before, action, driver.state, had_effect=driver.gained):
            trace.append(_Link(action, found))


def _deepest_with_work(trace: list[_Link]) -> int | None:
    return next((i for i in reversed(range(len(trace))) if trace[i].node.has_work()), None)


async def _backtrack(driver: Driver, trace: list[_Link], depth: int) -> bool:
    """Brings the app to `trace[depth]`: by Back and a partial replay, else by a restart.

    The paper returns to each exhausted state on the way. Here Back is simply pressed again there,
    which visits the same states in the same order without the replays in between.
    """
    position = _position(driver, trace)
    presses_left = len(trace) - depth + 1
    while driver.state is not None and (position is None or position > depth) and presses_left:
        await driver.act(Press("back"), "back")
        previous, position = position, _position(driver, trace)
        if position is None or (previous is not None and position >= previous):
            break
        presses_left -= 1
    if position is not None and position <= depth:
        await _replay(driver, trace[position + 1 : depth + 1])
        if _position(driver, trace) == depth:
            return True
    return await _start_over(driver, trace, depth)


async def _start_over(driver: Driver, trace: list[_Link], depth: int) -> bool:
    await driver.restart()
    walked = await _replay(driver, trace[1 : depth + 1])
    # Labels can differ from one launch to the next. With the same layout, its views are tried.
    wanted = trace[depth].node.state.structure
    return walked and driver.state is not None and driver.state.structure == wanted


async def _replay(driver: Driver, links: list[_Link]) -> bool:
    """Returns False if a view on the way was missing."""
    for link in links:
        if link.action is None or not await driver.act(link.action, "replay"):
            return False
    return True


def _position(driver: Driver, trace: list[_Link]) -> int | None:
    keys = [link.node.state.key for link in trace]
    return keys.index(driver.state.key) if driver.state and driver.state.key in keys else None
