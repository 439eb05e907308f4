"""Looks for a place and a state in which one view handles a gesture, before refuting that."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from pinchpoint.analysis.effects import Effects
from pinchpoint.explore import Relevance
from pinchpoint.gestures import Gesture, Point, Rect, Timeline
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation import motion, places, priors
from pinchpoint.validation.attempts import Attempt, attempts_for, towards_middle
from pinchpoint.validation.branches import OpenBranch, open_branches
from pinchpoint.validation.claims import Verdict
from pinchpoint.validation.code import Ran
from pinchpoint.validation.comparison import CONTESTED, UNDELIVERED, Comparison
from pinchpoint.validation.short_lists import judge_short_list
from pinchpoint.validation.stage import Lost, Prior, Rig, Stage
from pinchpoint.validation.subjects import Subject

log = logging.getLogger(__name__)

_MAX_PLACES, _FEW_PLACES = 100, 12
# Over all states. On a canvas each place may cost a new start.
_LONG_SEARCH = 200
_ANOTHERS = Verdict("unknown", "a view like its own took the gesture, but none of its code ran")


class Examination:
    def __init__(
        self,
        rig: Rig,
        subject: Subject,
        stock: Relevance,
        effects_of: Callable[[str], Effects],
        seed: int,
    ) -> None:
        self.subject = subject
        self._rig, self._stock = rig, stock
        self._effects_of, self._seed = effects_of, seed
        self._scenes: list[Comparison] = []
        self._verdicts: dict[Kind, list[Verdict]] = defaultdict(list)
        self._ran: dict[Kind, Ran] = defaultdict(frozenset)
        self._telling: list[Point] = []
        """The places at which a gesture ran new code."""
        self._places_tried = Counter[Kind]()

    async def open(self) -> bool:
        """False if the view was only guessed, and none of the component's code has run."""
        stage = (await self._enter(Prior())).stage
        return not self._needs_its_code or self._has_its_code(stage.ran_on_the_way)

    def leave(self) -> None:
        for each in self._scenes:
            each.stage.leave()

    async def try_plainly(self, kind: Kind) -> Verdict | None:
        """Each variant, at the usual place. None if none of them is handled."""
        await self._try_variants(self._scenes[0], kind)
        return self._proof(kind)

    async def search(self, kinds: Collection[Kind]) -> dict[Kind, Verdict]:
        """For gestures that have been tried plainly."""
        first = self._scenes[0]
        if self._may_be_short_list(kinds):
            found = await judge_short_list(first.stage, kinds, self._rig.touch)
            for kind, verdict in found.items():
                self._keep(kind, verdict)
        for kind in kinds:
            if kind in (Kind.SCROLL, Kind.SCALE) and not self.is_stock:
                await self._try_in_passing(first, kind)
            await self._try_places(first, kind)
        for prior in self._priors(kinds):
            if not (left := [each for each in kinds if self._is_worth_more(each)]):
                break
            with suppress(Lost):
                await self._try_after(prior, left)
        return {kind: self._proof(kind) or self._failure(kind) for kind in kinds}

    @property
    def _needs_its_code(self) -> bool:
        """A guessed view is the component's only if the component's code runs."""
        return self.subject.bond == "guess" and not self._rig.code.is_blind

    def _has_its_code(self, ran: Ran) -> bool:
        owners = {each.method.ref.owner for each in self._rig.code.methods(ran)}
        return not owners.isdisjoint(self.subject.classes)

    async def _enter(self, prior: Prior) -> Comparison:
        self.leave()
        stage = Stage(self._rig, self.subject, prior)
        await stage.open()
        self._scenes.append(Comparison(self._rig, stage, self.subject, self._stock))
        return self._scenes[-1]

    async def _try_after(self, prior: Prior, kinds: list[Kind]) -> None:
        scene = await self._enter(prior)
        for kind in kinds:
            known = self._all_ran()
            await self._try_variants(scene, kind)
            is_new = self._has_hints() and not self._all_ran() <= known
            await self._try_places(scene, kind, None if is_new else list(self._telling))

    async def _try_variants(self, scene: Comparison, kind: Kind) -> None:
        for gesture, timeline in self._attempts(scene.stage, kind):
            if self._proof(kind) is None:
                await self._judge(scene, kind, gesture, timeline)

    async def _try_in_passing(self, scene: Comparison, kind: Kind) -> None:
        along_each_axis = {
            abs(motion.travel(timeline).x) > abs(motion.travel(timeline).y): (gesture, timeline)
            for gesture, timeline in self._attempts(scene.stage, kind)
        }
        for gesture, timeline in along_each_axis.values():
            if self._proof(kind) is None:
                self._note(kind, await scene.judge_in_passing(gesture, timeline), str(gesture))

    async def _try_places(
        self, scene: Comparison, kind: Kind, only: list[Point] | None = None
    ) -> None:
        """Where a gesture runs new code, the search goes on from there."""
        stage, touch = scene.stage, self._rig.touch
        bounds = stage.widget.view.bounds
        needs_another = any(each in (CONTESTED, UNDELIVERED) for each in self._verdicts[kind])
        if self.is_stock and not needs_another:
            return
        pending = only
        if pending is None:
            pending = [*self._telling, *places.drawn_places(stage.start.picture, bounds)]
            pending += self._at_limits(bounds.centre, kind, bounds) + places.spread_over(bounds)
        attempts = self._attempts(stage, kind)
        tried: set[Point] = set()
        effects = {each.end.by("pixels") for each in stage.trials}
        is_covered = True  # As when the prior step opened a menu over the view.
        while pending and len(tried) < self._places_worth_trying(kind):
            if is_covered and len(tried) >= _FEW_PLACES:
                break
            if (place := pending.pop(0)) in tried:
                continue
            tried.add(place)
            self._places_tried[kind] += 1
            likeliest = towards_middle(attempts, place, bounds)
            trial = await stage.trial(places.landing_at(likeliest[1], place, touch.screen))
            is_covered &= not scene.was_delivered(kind, trial)
            is_new, effect = not trial.ran <= self._ran[kind], trial.end.by("pixels")
            if not is_new and effect in effects and not needs_another:
                continue
            effects.add(effect)
            for gesture, plain in attempts if is_new else [likeliest]:
                if self._proof(kind) is None:
                    timeline = places.landing_at(plain, place, touch.screen)
                    await self._judge(scene, kind, gesture, timeline, place)
            if is_new and self._has_hints():
                self._telling.insert(0, place)
                nearby = self._at_limits(place, kind, bounds) + places.in_line_with(place, bounds)
                pending[:0] = nearby

    async def _judge(
        self,
        scene: Comparison,
        kind: Kind,
        gesture: Gesture,
        timeline: Timeline,
        place: Point | None = None,
    ) -> None:
        verdict, stage = await scene.judge(gesture, timeline), scene.stage
        trial = await stage.trial(timeline)
        self._ran[kind] |= trial.ran
        self._rig.callbacks.note(gesture, trial.hits)
        where = f" at ({place.x:.0f}, {place.y:.0f})" if place else ""
        when = f" after {stage.prior.words}" if stage.prior.words else ""
        self._note(kind, verdict, f"{gesture}{where}{when}")

    def _note(self, kind: Kind, verdict: Verdict, done: str) -> None:
        log.debug("%s: %s", done, verdict.reason)
        if verdict.result == "handled":
            verdict = replace(verdict, reason=f"{done}: {verdict.reason}")
        self._keep(kind, verdict)

    def _keep(self, kind: Kind, verdict: Verdict) -> None:
        if verdict.result == "handled" and self._needs_its_code:
            ran = frozenset().union(*(each.stage.ran_in_trials for each in self._scenes))
            verdict = verdict if self._has_its_code(ran) else _ANOTHERS
        self._verdicts[kind].append(verdict)

    def _attempts(self, stage: Stage, kind: Kind) -> list[Attempt]:
        return attempts_for(
            *(kind, stage.widget, stage.state, self._stock.library, self._rig.touch, self._seed),
            is_stock=self.is_stock,
        )

    def _priors(self, kinds: Collection[Kind]) -> Iterator[Prior]:
        stage, touch = self._scenes[0].stage, self._rig.touch
        widget, state = stage.widget, stage.state
        if self.is_stock:
            if self._may_be_short_list(kinds):
                yield priors.less_room(state, self._rig.info.abilities)
            return
        branches = [branch for kind in kinds for branch in self._in_the_way_of(kind)]
        if branches := [each for each in branches if each.reads_state]:
            yield from priors.buttons(widget, state, branches, self._effects_of, touch)
        if branches or not self._has_hints():
            yield from priors.own_gestures(widget, state, self._telling, touch)

    @property
    def is_stock(self) -> bool:
        """Whether a library or Android tells its gestures apart, and no code of the app's."""
        scene = self._scenes[0]
        is_scroller = scene.has_anyway(Kind.FLING)
        return self.subject.bond != "lambda" and (is_scroller or not scene.reads_events)

    def _may_be_short_list(self, kinds: Collection[Kind]) -> bool:
        is_scroller = motion.is_scroller(self._scenes[0].stage.widget)
        return self.is_stock and is_scroller and not motion.SWIPES.isdisjoint(kinds)

    def _has_hints(self) -> bool:
        """Compose's lambdas are state machines, whose branches say little of the gesture."""
        return self._scenes[0].reads_events and not self._rig.code.is_blind

    def _is_worth_more(self, kind: Kind) -> bool:
        if self._proof(kind) is not None:
            return False
        if not self._has_hints() or self._scenes[0].has_anyway(kind):
            return True
        is_missed = all(each in (CONTESTED, UNDELIVERED) for each in self._verdicts[kind])
        return is_missed or bool(self._in_the_way_of(kind))

    def _places_worth_trying(self, kind: Kind) -> int:
        """Where a tap lands may decide its effect with no branch at all."""
        if self._is_worth_more(kind):
            is_hinted = any(e.numbers or e.reads_state for e in self._in_the_way_of(kind))
            is_early = self._places_tried[kind] < _LONG_SEARCH
            return _MAX_PLACES if is_hinted and is_early else _FEW_PLACES
        return _FEW_PLACES if kind is Kind.CLICK and self._proof(kind) is None else 0

    def _all_ran(self) -> Ran:
        return frozenset().union(*(t.ran for each in self._scenes for t in each.stage.trials))

    def _in_the_way_of(self, kind: Kind) -> list[OpenBranch]:
        """The branches behind which code for this gesture could still lie."""
        if not self._has_hints():
            return []
        simpler = frozenset().union(*(e.ran_in_controls.get(kind, ()) for e in self._scenes))
        is_press = kind in (Kind.CLICK, Kind.LONG_CLICK)
        return [
            each
            for each in open_branches(self._rig.code, self._all_ran())
            if each.probe in self._ran[kind]
            and (is_press or each.hides_touch_code or each.probe not in simpler)
        ]

    def _at_limits(self, start: Point, kind: Kind, bounds: Rect) -> list[Point]:
        numbers = dict.fromkeys(n for each in self._in_the_way_of(kind) for n in each.numbers)
        return places.at_limits(start, numbers, bounds, self._rig.touch)

    def _proof(self, kind: Kind) -> Verdict | None:
        return next((each for each in self._verdicts[kind] if each.result == "handled"), None)

    def _failure(self, kind: Kind) -> Verdict:
        # One variant that was delivered to no effect outweighs those that missed the view.
        telling = [each for each in self._verdicts[kind] if each is not UNDELIVERED]
        doubts = (
            [each for each in telling if each.result == "unknown"] if telling else [UNDELIVERED]
        )
        if reason := doubts[0].reason if doubts else self._why_not_refuted(kind):
            return Verdict("unknown", reason)
        states, tried = len(self._scenes), self._places_tried[kind]
        where = f", at {tried + 1} places" if tried else ""
        return replace(
            telling[0], reason=telling[0].reason + where + f" in {states} states" * (states > 1)
        )

    def _why_not_refuted(self, kind: Kind) -> str:
        scene, code, bond = self._scenes[0], self._rig.code, self.subject.bond
        inherits = scene.has_anyway(kind) and kind not in (Kind.CLICK, Kind.LONG_CLICK)
        if self.subject.is_stock_node or inherits:
            return "nothing moved, but it may have too little in it"
        if bond == "lambda" and kind is Kind.SHAPE:
            return "nothing happened, but it may wait for a path that was not drawn"
        if bond == "guess":
            return "nothing happened, but the view that was found may be another component's"
        if bond == "subclass":
            return "nothing happened, but only a subclass of it was found"
        if code.is_blind and scene.reads_events:
            return "nothing showed, and without probes its code cannot be watched"
        if branches := self._in_the_way_of(kind):
            method = branches[0].method
            name = f"{method.owner.rpartition('.')[2]}.{method.name}"
            return f"no place or state that was tried meets a condition in {name}"
        if bond == "lambda" and not self._has_its_code(self._all_ran()):
            return UNDELIVERED.reason
        return ""
