"""Uses the app as a person would for a while, with the phone's doings in between.

The agenda tries each action once. Many faults need a known action after another one: a row after
a setting has changed, a screen after its item is deleted, a button after the app was left.
"""

from pinchpoint.explore.actions import TAP, Move, Press, Touch, Upset, Wait
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.graph import BACK
from pinchpoint.explore.history import Steps
from pinchpoint.explore.labels import sense_of
from pinchpoint.explore.shared import Shared
from pinchpoint.explore.states import State, content_of
from pinchpoint.explore.stress import QUICK_TAPS
from pinchpoint.explore.traveller import Traveller

MOVES_PER_STROLL = 30

_MAX_STEPS_TO_BEGIN = 8
_MAX_FLIPS = 6
_BACK_CHANCE_PER_MOVE, _MOST_BACK_CHANCE = 0.04, 0.4
_SEQUENCE_CHANCE, _QUICK_TAPS_CHANCE = 0.35, 0.04
_UPSET_CHANCE, _UPSET_CHANCE_AFTER_DELETING, _TURN_BACK_CHANCE = 0.1, 0.4, 0.4
_TURN = Upset((Press("rotate"),), "lifecycle")
# Leaving takes no longer than a tap, and a new process as long as ten or more.
_UPSETS = {
    Upset((Press("leave"),), "lifecycle"): 4,
    _TURN: 3,
    Upset((Press("dark"), Press("dark")), "lifecycle"): 1,
    Upset((Press("restore"),), "new process"): 1,
}


class Stroller:
    def __init__(self, driver: Driver, traveller: Traveller, shared: Shared) -> None:
        self._driver = driver
        self._traveller = traveller
        self._shared = shared
        self._random = shared.random
        self._is_sideways = False
        self._moves_here = 0
        self._has_edited = False
        self._moves_since_deleting = MOVES_PER_STROLL

    async def stroll(self) -> None:
        driver, traveller = self._driver, self._traveller
        await self._begin()
        self._moves_here, self._has_edited = 0, False
        for _ in range(MOVES_PER_STROLL):
            if driver.state is None or traveller.must_restart:
                break
            if (move := self._upset_in(driver.state) or self._move_in(driver.state)) is None:
                break
            await self._make(move)
            if self._is_sideways and move == BACK:
                await self._make(_TURN)
        if self._is_sideways:
            await self._make(_TURN)

    async def _begin(self) -> None:
        """After a change of settings, where an action has run new code, or on the first screen."""
        shared, traveller = self._shared, self._traveller
        if traveller.must_restart:
            await traveller.restart(shared.latest)
        beginning = self._random.choice(("settings", "new code", "first screen"))
        if beginning == "settings" and (screen := shared.switches.next_screen()):
            await self._flip(*screen)
        elif beginning != "first screen" and shared.sequences:
            page = shared.sequences.any_beginning().page
            await traveller.walk(lambda node: node.page is page, _MAX_STEPS_TO_BEGIN)
        wants_home = beginning == "first screen" or self._driver.state is None
        if wants_home and shared.graph.home is not None and not traveller.must_restart:
            await traveller.go(shared.graph.home)

    async def _flip(self, layout: str, switches: list[Touch]) -> None:
        """Some of them. Then it leaves the screen in the way that keeps the change."""
        traveller = self._traveller
        if not await traveller.walk(lambda n: n.state.structure == layout, _MAX_STEPS_TO_BEGIN):
            return
        for each in self._random.sample(switches, min(len(switches) // 2 + 1, _MAX_FLIPS)):
            await self._make(each)
        if (state := self._driver.state) is not None:
            buttons = (w.ref for w in self._driver.offers.allowed_on_top(state) if w.view.clickable)
            if onward := [each for each in buttons if sense_of(each) == "onward"]:
                await self._make(Touch(onward[-1], TAP))
            elif traveller.can_go_back:
                await self._make(BACK)

    def _upset_in(self, state: State) -> Upset | None:
        luck = self._random.random()
        if self._is_sideways:
            return _TURN if luck < _TURN_BACK_CHANCE else None
        # One move may go to the question whether to delete.
        has_deleted = self._moves_since_deleting < 2 and state.on_top[0].window.kind == "activity"
        if luck >= (_UPSET_CHANCE_AFTER_DELETING if has_deleted else _UPSET_CHANCE):
            return None
        (upset,) = self._random.choices(list(_UPSETS), list(_UPSETS.values()))
        return upset if self._shared.upsets.allows(upset, state) else None

    def _move_in(self, state: State) -> Move | None:
        offers, random = self._driver.offers, self._random
        moves = [move for move, _ in offers.in_state(state) if not isinstance(move, Wait)]
        back_chance = min(_BACK_CHANCE_PER_MOVE * (1 + self._moves_here), _MOST_BACK_CHANCE)
        if self._traveller.can_go_back and (not moves or random.random() < back_chance):
            return BACK
        if not moves:
            return None
        # These get to the items of menus, which single moves seldom do.
        here = self._traveller.here if random.random() < _SEQUENCE_CHANCE else None
        if here and (known := self._shared.sequences.any_on(here)):
            return known
        move = self._shared.habits.choose(state, moves, random, has_edited=self._has_edited)
        if isinstance(move, Touch) and move.gesture == TAP and random.random() < _QUICK_TAPS_CHANCE:
            quick = Touch(move.view, QUICK_TAPS)
            return move if offers.avoidance.is_blind(quick, state) else quick
        return move

    async def _make(self, move: Move) -> None:
        """The graph is of the upright phone, and is told nothing while that lies on its side."""
        if self._is_sideways or move == _TURN:
            steps = await self._driver.act(move, "explore")
            self._is_sideways ^= move == _TURN
            if not self._is_sideways:
                self._traveller.find_itself()
        else:
            steps = await self._traveller.go(move, "explore")
        if steps.gained:
            self._shared.note_gain()
        if steps and not isinstance(move, Upset):
            self._note(steps)

    def _note(self, steps: Steps) -> None:
        before, after = steps[0].before, steps[-1].after
        actions = (each.performed.action for each in steps)
        senses = {sense_of(each.view) for each in actions if isinstance(each, Touch)}
        self._moves_since_deleting = 0 if "destroys" in senses else self._moves_since_deleting + 1
        if after is None or after.top_window != before.top_window:
            self._moves_here, self._has_edited = 0, False
        else:
            self._moves_here += 1
            has_changed = after.structure == before.structure and content_of(after) != content_of(
                before
            )
            is_sent = not senses.isdisjoint(("onward", "adds"))
            self._has_edited = (self._has_edited or has_changed) and not is_sent
