"""The refined rules for code that parses events itself.

A gesture is claimed when a touch of that kind has an effect that a simpler touch does not.
"""

from collections.abc import Iterable

from pinchpoint.analysis.behaviour import touches
from pinchpoint.analysis.behaviour.reading import Reading
from pinchpoint.analysis.behaviour.touches import Action, Does, Effect, Touch
from pinchpoint.analysis.behaviour.values import Tag
from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.terms import Category
from pinchpoint.gestures.kinds import Kind

MOVING = {Kind.SCROLL, Kind.FLING, Kind.DRAG, Kind.SCALE, Kind.MULTI_TOUCH, Kind.SHAPE}

_SHORTEST_HOLD_MS = 200
_CLICKS = ("performClick", "callOnClick", "performItemClick", "onClick")


def refined_claims(reading: Reading, besides: set[Kind]) -> Claims:
    """`besides` is what the component handles by other means, such as detectors."""
    return _Rules(reading, besides).apply()


class _Rules:
    def __init__(self, reading: Reading, besides: set[Kind]) -> None:
        self._reading, self._besides = reading, besides
        self._survey = reading.survey
        self._claims = Claims()

    def apply(self) -> Claims:
        if self._survey.effects:
            self._scroll()
            self._fling_drag_and_shape()
            if self._survey.seen & (Tag.ACTION | Tag.COUNT | Tag.SPAN | Tag.POINTERS & ~Tag.FIRST):
                self._two_fingers()
                if (
                    self._reading.run(touches.TWO_FINGERS).counts_further
                    or self._survey.seen & Tag.THIRD
                ):
                    self._three_fingers()
            for kind, rule in (
                (Kind.LONG_CLICK, self._long_click),
                (Kind.DOUBLE_TAP, self._double_tap),
                (Kind.CLICK, self._click),
            ):
                if not self._has({kind}):
                    rule()
            self._escapes()
        return self._claims

    def _scroll(self) -> None:
        moves = self._on(touches.SWIPE, Action.MOVE)
        rule = "a coordinate of a move reaches an effect"
        self._claim(Kind.SCROLL, rule, self._noticed(Tag.POSITION, moves))
        if not self._has({Kind.SCROLL}):
            new = self._acts_only_in(touches.SWIPE, touches.TAP)
            on_move = (each for each in new if each.event.action is Action.MOVE)
            self._claim(Kind.SCROLL, "a move has an effect of its own", on_move)
            rule = "the distance moved decides an effect"
            self._claim(Kind.SCROLL, rule, self._noticed(Tag.MOTION, new))

    def _fling_drag_and_shape(self) -> None:
        swipe = self._on(touches.SWIPE)
        flung = self._noticed(Tag.VELOCITY, swipe)
        self._claim(Kind.FLING, "a velocity reaches an effect", flung)
        moves = self._on(touches.SWIPE, Action.MOVE)
        placed = (e for e in moves if e.does is Does.MOVE_VIEW and e.tags & Tag.POSITION)
        self._claim(Kind.DRAG, "the touched view follows the finger", placed)
        handed_over = filter(_hands_over_collection, self._on(touches.SWIPE, Action.UP))
        rule = "what is collected on MOVE is handed over on UP"
        self._claim(Kind.SHAPE, rule, filter(self._reading.matters, handed_over))

    def _two_fingers(self) -> None:
        two = self._on(touches.TWO_FINGERS)
        rule = "an angle between two pointers reaches an effect"
        self._claim(Kind.MULTI_TOUCH, rule, self._noticed(Tag.ANGLE, two))
        # A rotation detector tests the span too, to see that the fingers are far enough apart.
        rotates = Kind.MULTI_TOUCH in self._claims.gestures
        spans = self._noticed(Tag.SPAN, [e for e in two if e.tags & Tag.SPAN or not rotates])
        self._claim(Kind.SCALE, "a distance between two pointers reaches an effect", spans)
        if Kind.SCALE not in self._claims.gestures:
            # Beside a pinch detector, the middle of all the pointers is only how a pan goes on.
            pointers = Tag.SECOND if self._has({Kind.SCALE}) else Tag.SECOND | Tag.EACH
            second = self._noticed(pointers, _without_handovers(two))
            self._claim(Kind.MULTI_TOUCH, "a second pointer reaches an effect", second)
        # In code that follows a finger or a pinch, what a second one does is part of that.
        if self._claims.gestures.isdisjoint(MOVING) and not self._has({Kind.SCALE}):
            new = self._acts_only_in(touches.TWO_FINGERS, touches.SWIPE)
            self._claim(Kind.MULTI_TOUCH, "a second pointer has an effect of its own", new)

    def _three_fingers(self) -> None:
        new = self._acts_only_in(touches.THREE_FINGERS, touches.TWO_FINGERS, touches.SWIPE)
        self._claim(Kind.MULTI_TOUCH, "a third pointer has an effect of its own", new)
        three = _without_handovers(self._on(touches.THREE_FINGERS))
        singled_out = self._noticed(Tag.THIRD, [e for e in three if not e.sources & Tag.EACH])
        self._claim(Kind.MULTI_TOUCH, "a third pointer reaches an effect", singled_out)

    def _long_click(self) -> None:
        if any(each.does is Does.SCHEDULE for each in self._survey.effects):
            self._claim(Kind.LONG_CLICK, "DOWN starts a timer that UP cancels", self._hold_timers())
        is_timed = self._reading.run(touches.SWIPE).tested & Tag.DURATION
        if is_timed and not self._has({Kind.LONG_CLICK}):
            held = self._acts_only_in(touches.HOLD, touches.BRIEF_HOLD, touches.QUICK_SWIPE)
            self._claim(Kind.LONG_CLICK, "the time held decides an effect", held)

    def _hold_timers(self) -> list[Effect]:
        on_up = self._on(touches.TAP, Action.UP)
        if all(each.does is not Does.CANCEL for each in on_up):
            return []
        restarted = {each.site for each in on_up}
        on_down = self._on(touches.TAP, Action.DOWN)
        timers = [e for e in on_down if e.does is Does.SCHEDULE and e.site not in restarted]
        return [each for each in timers if not _is_brief(each.constants[-1])]

    def _double_tap(self) -> None:
        if self._survey.seen & Tag.CLOCK and self._reading.run(touches.TAP).tested & Tag.INTERVAL:
            again = self._acts_only_in(touches.SECOND_TAP, touches.TAP)
            self._claim(Kind.DOUBLE_TAP, "the time since the last tap decides an effect", again)

    def _click(self) -> None:
        tap = self._on(touches.TAP)
        if self._has(MOVING):
            # What such a handler does on every DOWN and UP only begins and ends its movement.
            rule = "a touch that does not move has an effect"
            if self._grabs():
                tap = self._beyond_grabbing(tap)
            self._claim(Kind.CLICK, rule, filter(_is_tap_act, tap))
            self._claim(Kind.CLICK, rule, filter(self._reading.matters, self._marks(tap)))
        elif self._has({Kind.LONG_CLICK, Kind.DOUBLE_TAP}):
            self._claim(Kind.CLICK, "a short touch has an effect", filter(_acts, tap))
        else:
            self._claim(Kind.CLICK, "a touch has an effect", filter(self._reading.matters, tap))

    def _grabs(self) -> bool:
        """Whether DOWN picks something up by where it lands, MOVE uses it, and UP lets it go."""
        swipe = self._reading.run(touches.SWIPE)
        picked = {
            field
            for event, field, value in swipe.stores
            if event.action is Action.DOWN
            and value.sources & Tag.POSITION
            and field.type != "float"
        }
        dropped = {
            field
            for event, field, value in swipe.stores
            if event.action is Action.UP and value.constant in (0, -1) and field in picked
        }
        return any(event.action is Action.MOVE and field in dropped for event, field in swipe.loads)

    def _beyond_grabbing(self, tap: list[Effect]) -> list[Effect]:
        """Without what begins and ends a swipe too. What a move also does, like paint, stays."""
        swipe = self._on(touches.SWIPE)
        places = {
            action: {(e.site.frame.method, e.site.at) for e in swipe if e.event.action is action}
            for action in Action
        }

        def is_more(effect: Effect) -> bool:
            place = effect.site.frame.method, effect.site.at
            if effect.conditions & Tag.STILL or (effect.called and effect.called.name in _CLICKS):
                return True
            if effect.event.action is Action.UP and effect.conditions & Tag.HERE:
                return True  # As a button does, it asks whether the finger is still on it.
            is_painted = (
                place in places[Action.MOVE] and _acts(effect) and effect.tags & Tag.POSITION
            )
            return bool(is_painted) or place not in places[effect.event.action or Action.DOWN]

        return list(filter(is_more, tap))

    def _marks(self, tap: list[Effect]) -> list[Effect]:
        """Stores of where a tap landed or what it hit, as against a move's starting point."""
        redrawn = {each.event for each in tap if each.does is Does.REDRAW}
        on_move = {each.site for each in self._on(touches.SWIPE, Action.MOVE)}
        stores = [each for each in tap if each.field and each.sources & Tag.POSITION]
        placed = (each for each in stores if _depends_on(Tag.POSITION, each))
        selected = [e for e in stores if e.event.action is Action.UP and e.event in redrawn]
        return [e for e in placed if e.event in redrawn or e.site in on_move] + selected

    def _escapes(self) -> None:
        rule = "the event goes to code that cannot be followed"
        for each in self._on(touches.SWIPE):
            if each.does is Does.ESCAPE:
                moves = each.event.action is Action.MOVE
                if moves or not self._has(MOVING - {Kind.SCROLL}):
                    self._claim(Kind.SCROLL if moves else Kind.CLICK, rule, [each], assumed=True)

    def _on(self, touch: Touch, action: Action | None = None) -> list[Effect]:
        effects = self._reading.run(touch).effects
        return [each for each in effects if action in (None, each.event.action)]

    def _acts_only_in(self, touch: Touch, *simpler: Touch) -> list[Effect]:
        acts = list(filter(_acts, self._on(touch)))
        for each in simpler:
            acts = acts and self._reading.lacking_in(each, touch, acts)
        return acts

    def _noticed(self, tag: int, effects: list[Effect]) -> Iterable[Effect]:
        """The effects that depend on `tag` and matter. Calls come first, as they cost less."""
        for effect in sorted(effects, key=lambda each: each.field is not None):
            if _depends_on(tag, effect) and (_settles(effect) or self._reading.matters(effect)):
                yield effect

    def _has(self, kinds: set[Kind]) -> bool:
        return not kinds.isdisjoint(self._besides | self._claims.gestures)

    def _claim(
        self, kind: Kind, rule: str, effects: Iterable[Effect], assumed: bool = False
    ) -> None:
        if kind not in self._claims.gestures and (effect := next(iter(effects), None)):
            self._claims.add(Category.CUSTOM, kind, effect.site.frame.method, rule, assumed=assumed)


def _acts(effect: Effect) -> bool:
    return effect.does in (Does.ACT, Does.MOVE_VIEW)


def _depends_on(tag: int, effect: Effect) -> bool:
    """A flag that a branch on `tag` sets is the handler's own state, so it does not count."""
    return bool((effect.tags if effect.does is Does.STORE else effect.sources) & tag)


def _settles(effect: Effect) -> bool:
    """Whether it starts a scroller that a motion or a velocity steers."""
    is_steered = effect.tags & Tag.MOTION or effect.sources & Tag.VELOCITY
    return effect.does is Does.REDRAW and bool(is_steered)


def _without_handovers(effects: list[Effect]) -> list[Effect]:
    """One-finger code notes the position of whichever finger takes over."""
    return [each for each in effects if each.event.action is Action.MOVE or _acts(each)]


def _is_brief(delay: object) -> bool:
    return isinstance(delay, int) and delay < _SHORTEST_HOLD_MS


def _hands_over_collection(effect: Effect) -> bool:
    if effect.called is None or effect.sources & (Tag.VELOCITY | Tag.CLOCK | Tag.DURATION):
        return False  # Samples that are kept with their times are for working out a velocity.
    if effect.does is Does.ACT:
        is_drawing = effect.called.owner == "android.graphics.Canvas"
        return bool(effect.sources & Tag.COLLECTED) and not is_drawing
    return effect.does is Does.COLLECT and bool(effect.tags & Tag.COLLECTED)


def _is_tap_act(effect: Effect) -> bool:
    if not _acts(effect):
        return False
    if effect.called and effect.called.name in _CLICKS:
        return True
    if effect.event.action is Action.UP:
        return bool(effect.tags & Tag.POSITION or effect.conditions & (Tag.POSITION | Tag.STILL))
    return bool(effect.tags & Tag.POSITION)
