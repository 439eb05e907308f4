"""Algorithm 2 of the gesture paper, with an explicit stack in place of its recursion."""

from pinchpoint.explore.actions import Move, is_hard
from pinchpoint.explore.agenda import Agenda
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.navigator import Link, Navigator
from pinchpoint.explore.offers import Offer

_HARD_AT_ONCE = 200
_HARD_PER_ORDINARY = 0.25


class _Ration:
    """Hard gestures seldom find screens, so on a large app most wait until all have been seen."""

    def __init__(self) -> None:
        self.put_off: list[tuple[list[Link], list[Offer]]] = []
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
    await _exhaust(driver, agenda, [Link(None, agenda.begin(driver.state))], ration)
    for trace, offers in ration.put_off:
        trace[-1].node.pending.extend(offers)
        await _exhaust(driver, agenda, trace, None)


async def _exhaust(
    driver: Driver, agenda: Agenda, trace: list[Link], ration: _Ration | None
) -> None:
    navigator = Navigator(driver)
    while (depth := _deepest_with_work(trace)) is not None:
        node = trace[depth].node
        upcoming = node.pending[0][0]
        if ration is not None and not ration.allows(upcoming):
            ration.put_off.append((trace[: depth + 1], node.withdraw_hard()))
            continue
        await driver.between_moves()
        arrived = navigator.suits(upcoming, node.state) or await navigator.back_along(trace, depth)
        if arrived and navigator.needs_fresh_start(upcoming, node.state):
            arrived = await navigator.start_over(trace[: depth + 1])
        before = driver.state
        del trace[depth + 1 :]
        if not arrived or before is None:
            node.pending.clear()
            continue
        action = node.take()
        if not (steps := await driver.act(action, "explore")):
            continue
        if found := agenda.record(node, before, action, driver.state, had_effect=steps.gained > 0):
            trace.append(Link(action, found))


def _deepest_with_work(trace: list[Link]) -> int | None:
    return next((i for i in reversed(range(len(trace))) if trace[i].node.has_work()), None)
