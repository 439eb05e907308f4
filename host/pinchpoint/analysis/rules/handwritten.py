"""The refined rules for code that parses events itself.

A gesture is claimed when a touch of that kind has an effect that a simpler touch does not.
"""

from collections.abc import Callable, Iterable, Iterator

from pinchpoint.analysis.behaviour import touches
from pinchpoint.analysis.behaviour.reading import Reading
from pinchpoint.analysis.behaviour.touches import Action, Does, Effect, Touch
from pinchpoint.analysis.behaviour.values import Tag
from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.terms import Category
from pinchpoint.kinds import Kind

MOVING = {Kind.SCROLL, Kind.FLING, Kind.DRAG, Kind.SCALE, Kind.MULTI_TOUCH, Kind.SHAPE}

_SHORTEST_HOLD_MS = 200
_ACTS = (Does.ACT, Does.MOVE_VIEW)
_CLICKS = ("performClick", "callOnClick", "performItemClick", "onClick")


def refined_claims(reading: Reading, besides: set[Kind]) -> Claims:
    """`besides` is what the component handles by other means, such as detectors."""
    return _Rules(reading, besides).apply()


class _Rules:
    def __init__(self, reading: Reading, besides: set[Kind]) -> None:
        self._reading, self._besides = reading, besides
        self._claims = Claims()

    def apply(self) -> Claims:
        if self._reading.survey.effects:
            self._escapes()
            self._one_finger()
            self._several_fingers()
            self._timed()
            self._click()
        return self._claims

    def _escapes(self) -> None:
        rule = "the event goes to code that cannot be followed"
        escapes = [each for each in self._on(touches.SWIPE) if each.does is Does.ESCAPE]
        moves = [each for each in escapes if each.event.action is Action.MOVE]
        self._claim(Kind.SCROLL, rule, moves, assumed=True)
        if not self._has(MOVING - {Kind.SCROLL}):
            self._claim(Kind.CLICK, rule, _besides(escapes, moves), assumed=True)

    def _one_finger(self) -> None:
        swipe = self._on(touches.SWIPE)
        moves, ups = self._on(touches.SWIPE, Action.MOVE), self._on(touches.SWIPE, Action.UP)
        followed = _depending_on(Tag.POSITION, moves)
        self._claim(Kind.SCROLL, "a coordinate of a move reaches an effect", followed)
        if not self._has({Kind.SCROLL}):
            new_acts = self._only_in(touches.SWIPE, touches.TAP, _acts)
            on_move = (each for each in new_acts if each.event.action is Action.MOVE)
            self._claim(Kind.SCROLL, "a move has an effect of its own", on_move)
            moved = _depending_on(Tag.MOTION, new_acts)
            self._claim(Kind.SCROLL, "the distance moved decides an effect", moved)
        self._claim(Kind.FLING, "a velocity reaches an effect", _depending_on(Tag.VELOCITY, swipe))
        placed = (e for e in moves if e.does is Does.MOVE_VIEW and e.tags & Tag.POSITION)
        self._claim(Kind.DRAG, "the touched view follows the finger", placed)
        handed_over = filter(_hands_over_collection, ups)
        self._claim(Kind.SHAPE, "what is collected on MOVE is handed over on UP", handed_over)

    def _several_fingers(self) -> None:
        if not self._reading.survey.seen & (Tag.ACTION | Tag.POINTERS & ~Tag.FIRST):
            return
        two = self._on(touches.TWO_FINGERS)
        angles = list(_depending_on(Tag.ANGLE, two))
        self._claim(Kind.MULTI_TOUCH, "an angle between two pointers reaches an effect", angles)
        # A rotation detector also tests the span, to tell whether the fingers are far enough apart.
        spans = (e for e in two if (e.tags if angles else e.sources) & Tag.SPAN)
        self._claim(Kind.SCALE, "a distance between two pointers reaches an effect", spans)
        if not self._has({Kind.SCALE}):
            second = (e for e in two if e.sources & (Tag.SECOND | Tag.EACH) and not _is_handover(e))
            self._claim(Kind.MULTI_TOUCH, "a second pointer reaches an effect", second)
            added = self._only_in(touches.TWO_FINGERS, touches.SWIPE, _acts)
            if not self._has(MOVING):
                self._claim(Kind.MULTI_TOUCH, "a second pointer has an effect of its own", added)
        if any(
            call.instruction.operand.name == "getPointerCount"
            for call in self._reading.survey.calls
        ):
            third = self._only_in(touches.THREE_FINGERS, touches.TWO_FINGERS, _acts)
            self._claim(
                Kind.MULTI_TOUCH,
                "a third pointer has an effect of its own",
                _besides(third, self._on(touches.SWIPE)),
            )
            third_read = (
                e
                for e in self._on(touches.THREE_FINGERS)
                if e.tags & Tag.THIRD and not e.tags & Tag.EACH and not _is_handover(e)
            )
            self._claim(Kind.MULTI_TOUCH, "a third pointer reaches an effect", third_read)

    def _timed(self) -> None:
        survey = self._reading.survey
        if any(each.does is Does.SCHEDULE for each in survey.effects):
            rule = "DOWN starts a timer that UP cancels"
            self._claim(Kind.LONG_CLICK, rule, self._hold_timers())
        if survey.seen & Tag.CLOCK:
            held = self._only_in(touches.HOLD, touches.BRIEF_HOLD, _acts)
            self._claim(Kind.LONG_CLICK, "the time held decides an effect", held)
            again = self._only_in(touches.SECOND_TAP, touches.TAP, _acts)
            self._claim(Kind.DOUBLE_TAP, "the time since the last tap decides an effect", again)

    def _hold_timers(self) -> list[Effect]:
        on_up = {each.does for each in self._on(touches.TAP, Action.UP)}
        if Does.CANCEL not in on_up:
            return []
        timers = [e for e in self._on(touches.TAP, Action.DOWN) if e.does is Does.SCHEDULE]
        restarted = {each.site.at for each in self._on(touches.TAP, Action.UP)}
        return [
            timer
            for timer in timers
            if timer.site.at not in restarted
            and not (isinstance(delay := timer.constants[-1], int) and delay < _SHORTEST_HOLD_MS)
        ]

    def _click(self) -> None:
        tap = self._on(touches.TAP)
        if self._has(MOVING):
            # What such a handler does on any DOWN and UP only begins and ends its movement.
            self._claim(
                Kind.CLICK, "a touch that does not move has an effect", filter(_is_tap, tap)
            )
        elif not self._has({Kind.LONG_CLICK, Kind.DOUBLE_TAP}):
            self._claim(Kind.CLICK, "a touch has an effect", tap)
        else:
            self._claim(Kind.CLICK, "a short touch has an effect", filter(_acts, tap))

    def _on(self, touch: Touch, action: Action | None = None) -> list[Effect]:
        effects = self._reading.run(touch).effects
        return [each for each in effects if action in (None, each.event.action)]

    def _only_in(
        self, touch: Touch, simpler: Touch, wanted: Callable[[Effect], bool]
    ) -> list[Effect]:
        effects = list(filter(wanted, self._on(touch)))
        return _besides(effects, self._on(simpler)) if effects else []

    def _has(self, kinds: set[Kind]) -> bool:
        return not kinds.isdisjoint(self._besides | self._claims.gestures)

    def _claim(
        self, kind: Kind, rule: str, effects: Iterable[Effect], assumed: bool = False
    ) -> None:
        """Claims `kind` if one of the effects matters. Calls are tried first, as they cost less."""
        if kind in self._claims.gestures:
            return
        for effect in sorted(effects, key=lambda each: each.field is not None):
            if (
                self._reading.matters(effect)
                or _is_timer_for(kind, effect)
                or _moves_picture(kind, effect)
            ):
                method = effect.site.frame.method
                self._claims.add(Category.CUSTOM, kind, method, rule, assumed=assumed)
                return


def _is_timer_for(kind: Kind, effect: Effect) -> bool:
    return kind is Kind.LONG_CLICK and effect.does is Does.SCHEDULE


def _moves_picture(kind: Kind, effect: Effect) -> bool:
    """A scroller that is given a coordinate or chosen by a velocity shows the gesture."""
    return effect.does is Does.REDRAW and bool(
        effect.sources & Tag.VELOCITY
        if kind is Kind.FLING
        else kind is Kind.SCROLL and effect.tags & Tag.MOTION
    )


def _acts(effect: Effect) -> bool:
    return effect.does in _ACTS


def _depending_on(tag: int, effects: Iterable[Effect]) -> Iterator[Effect]:
    """A flag that a branch on `tag` sets is the handler's own state, so it does not count."""
    return (e for e in effects if (e.tags if e.does is Does.STORE else e.sources) & tag)


def _besides(effects: list[Effect], others: list[Effect]) -> list[Effect]:
    common = {each.identity for each in others}
    return [each for each in effects if each.identity not in common]


def _is_handover(effect: Effect) -> bool:
    """One-finger code notes the position of whichever finger takes over."""
    return effect.event.action is not Action.MOVE and not _acts(effect)


def _hands_over_collection(effect: Effect) -> bool:
    if effect.does is Does.ACT:
        operand = effect.site.instruction.operand
        is_drawing = operand is not None and operand.owner == "android.graphics.Canvas"
        return bool(effect.sources & Tag.COLLECTED) and not is_drawing
    return bool(effect.tags & Tag.COLLECTED)


def _is_tap(effect: Effect) -> bool:
    if not _acts(effect):
        return (
            effect.does is Does.COLLECT
            and bool(effect.sources & Tag.POSITION)
            or bool(effect.tags & Tag.POSITION)
            and effect.does is Does.STORE
        )
    if effect.site.instruction.operand and effect.site.instruction.operand.name in _CLICKS:
        return True
    if effect.event.action is Action.UP:
        return bool(effect.sources & (Tag.POSITION | Tag.STILL))
    return bool(effect.tags & Tag.POSITION)
