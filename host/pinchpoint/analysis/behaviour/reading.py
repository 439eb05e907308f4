"""Runs a set of handlers on any touch, and tells which of their effects matter."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from pinchpoint.analysis.behaviour.callees import SCALE_DETECTOR, Callees
from pinchpoint.analysis.behaviour.interpreter import Interpreter
from pinchpoint.analysis.behaviour.touches import ANYTHING, SWIPE, Action, Does, Effect, Run, Touch
from pinchpoint.analysis.behaviour.values import UNKNOWN, Constant, Size, Tag, Value
from pinchpoint.analysis.tracing import Frame
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.dex import FieldRef
from pinchpoint.apk.framework import MOTION_EVENT, VIEW
from pinchpoint.apk.program import Method

_LONGEST_GETTER = 3
_MAX_READERS = 20


class Reading:
    def __init__(
        self,
        callees: Callees,
        frames: list[Frame],
        floats: Value = UNKNOWN,
        event_type: str = MOTION_EVENT,
    ) -> None:
        """`floats` is what float parameters are given. A lambda's event is an `Object`."""
        self._event_type = event_type
        self._callees, self._program = callees, callees.program
        self.frames = frames
        self._entries = [(frame, self._arguments(frame.method, floats)) for frame in frames]
        self._runs: dict[Touch, Run] = {}
        self._read_elsewhere: dict[FieldRef, bool] = {}

    @property
    def survey(self) -> Run:
        """The run that takes every branch."""
        return self.run(ANYTHING)

    def run(self, touch: Touch) -> Run:
        if touch not in self._runs:
            stored = self._at_rest if touch.still else None
            self._runs[touch] = Interpreter(self._callees, touch, stored).run(self._entries)
        return self._runs[touch]

    def lacking_in(self, simpler: Touch, touch: Touch, effects: list[Effect]) -> list[Effect]:
        """Those of a touch's effects that a simpler touch does not have.

        Two runs may read the same call to different depths, which is no difference in the app.
        """
        other = self.run(simpler)
        identities = {each.identity for each in other.effects}
        read_through = (self.run(touch).unread & other.calls.keys()) - {
            each.site for each in other.effects
        }

        def is_new(effect: Effect) -> bool:
            if effect.identity in identities or effect.site in read_through:
                return False
            frame = effect.site.frame
            while frame.caller and frame.caller not in other.unread:
                frame = frame.caller.frame
            return frame in self.frames

        return list(filter(is_new, effects))

    def matters(self, effect: Effect) -> bool:
        """Whether a user, or any code but the handlers, could notice it."""
        if effect.field is None:
            return effect.does in (Does.ACT, Does.MOVE_VIEW)
        if effect.field not in self._read_elsewhere:
            readers = {each.method for each in self._program.accesses(effect.field, Op.GET)}
            self._read_elsewhere[effect.field] = len(readers) > _MAX_READERS or any(
                self._runs_elsewhere(reader, depth=2) for reader in readers
            )
        return self._read_elsewhere[effect.field]

    def _runs_elsewhere(self, method: Method, depth: int) -> bool:
        if {MOTION_EVENT, SCALE_DETECTOR}.intersection(method.ref.parameters):
            return False
        is_getter = (
            method.ref.returns != "void" and len(method.code.instructions) <= _LONGEST_GETTER
        )
        if method not in self.survey.methods and not is_getter:
            return True
        callers = {each.method for each in self._program.callers(method)} if depth else ()
        return any(self._runs_elsewhere(caller, depth - 1) for caller in callers)

    def _arguments(self, method: Method, floats: Value) -> list[Value]:
        by_type = {
            self._event_type: Value(Tag.EVENT),
            VIEW: Value(Tag.TOUCHED_VIEW),
            "float": floats,
        }
        arguments = [by_type.get(each, UNKNOWN) for each in method.ref.parameters]
        if method.is_static:
            return arguments
        is_touched = (
            self._program.is_a(method.ref.owner, VIEW) and VIEW not in method.ref.parameters
        )
        return [by_type[VIEW] if is_touched else UNKNOWN, *arguments]

    @cached_property
    def _at_rest(self) -> Mapping[FieldRef, Value]:
        """What fields hold before a touch, judged by what a swipe stores in them."""
        stores: dict[FieldRef, dict[Action | None, list[Value]]]
        stores = defaultdict(lambda: defaultdict(list))
        for event, field, value in self.run(SWIPE).stores:
            stores[field][event.action].append(value)
        resting = {field: _resting_value(field, values) for field, values in stores.items()}
        return {field: value for field, value in resting.items() if value}


def _resting_value(field: FieldRef, stores: dict[Action | None, list[Value]]) -> Value | None:
    on_move = stores[Action.MOVE]
    if any(each.tags & Tag.CLOCK for each in stores[Action.DOWN] + stores[Action.UP]):
        return Value(Tag.CLOCK | Tag.EARLIER | Tag.LAST_TOUCH)
    if field.type in ("int", "float") and any(each.tags & Tag.MOTION for each in on_move):
        return Value(Tag.STILL, constant=Size.NOTHING)
    while_moving = {each.constant for each in on_move}
    resets: set[Constant | None] = {each.constant for each in stores[Action.UP]}
    resets = resets or {each.constant for each in stores[Action.DOWN]}
    rest = resets.pop() if len(resets) == 1 else 0 if field.type == "boolean" else None
    if on_move and rest is not None and while_moving != {rest} and None not in while_moving:
        return Value(Tag.STILL, constant=rest)
    return None
