"""Runs a handler on an abstract touch, and records the effects that it can have.

Branches on the action and the pointer count are decided. All others are taken both ways.
"""

from collections.abc import Mapping
from functools import reduce

from pinchpoint.analysis.behaviour import motion_event, outside_calls
from pinchpoint.analysis.behaviour.arithmetic import binary, unary
from pinchpoint.analysis.behaviour.callees import GESTURE_DETECTOR, Callees, Route
from pinchpoint.analysis.behaviour.heap import Heap
from pinchpoint.analysis.behaviour.touches import Action, Does, Effect, Event, Run, Touch
from pinchpoint.analysis.behaviour.values import (
    SUPERCLASS_RESULT,
    UNKNOWN,
    Size,
    Tag,
    Value,
    derived,
    join,
    order,
)
from pinchpoint.analysis.terms import Hazard
from pinchpoint.analysis.tracing import Frame, Site
from pinchpoint.analysis.tracing.flow import parameter
from pinchpoint.analysis.tracing.numbers import ASSUMED_SDK, SDK_INT, next_after
from pinchpoint.apk.bytecode import NO_REGISTER, Instruction, Op
from pinchpoint.apk.dex import FieldRef, MethodRef
from pinchpoint.apk.program import Method

# Past these bounds a call counts as an effect and is not read. Calls that pass on the event are
# what ties a view to its detectors, so they get more room.
_MAX_DEPTH, _MAX_DEPTH_WITH_EVENT = 6, 10
_MAX_STEPS, _MAX_STEPS_WITH_EVENT = 6_000, 30_000
_LONGEST_ACCESSOR, _SHORTEST_LONG_METHOD = 8, 200
_NEAR_THE_HANDLER = 4
_MAX_LOOP_PASSES = 3

_ZERO = Value(constant=0)
_NULL_CHECKS = ("java.lang.NullPointerException", "kotlin.")


class Interpreter:
    def __init__(
        self, callees: Callees, touch: Touch, stored: Mapping[FieldRef, Value] | None = None
    ) -> None:
        """`stored` is what fields hold before the touch."""
        self.callees = callees
        self.touch = touch
        self.record = Run()
        self.heap = Heap(stored or {}, keeps_constants=touch.still)
        self.event = Event()
        self.steps = self.acts = 0
        self._running: set[tuple[Method, Site | None]] = set()
        self.acting: set[Frame] = set()
        self._results: dict[tuple[Frame, tuple[Value, ...], int], Value | None] = {}

    def run(self, entries: list[tuple[Frame, list[Value]]]) -> Run:
        """Gives each event to each of these methods in turn, with these arguments."""
        for event in self.touch.events:
            self.event = event
            for frame, arguments in entries:
                self.steps = 0
                self._results.clear()
                self.enter(frame, arguments, conditions=0, depth=0)
            self.heap.end_event()
        return self.record

    def enter(
        self, frame: Frame, arguments: list[Value], conditions: int, depth: float
    ) -> Value | None:
        """What a method returns, or None if it cannot return."""
        key = (frame, tuple(arguments), conditions)
        running = (frame.method, frame.this and frame.this.site)
        if running in self._running:
            return UNKNOWN
        if key not in self._results:
            self._running.add(running)
            self.record.methods.add(frame.method)
            self._results[key] = _Activation(self, frame, arguments, conditions, depth).run()
            self._running.remove(running)
        return self._results[key]

    def may_enter(self, depth: float, with_event: bool) -> bool:
        if with_event:
            return depth <= _MAX_DEPTH_WITH_EVENT and self.steps < _MAX_STEPS_WITH_EVENT
        return depth <= _MAX_DEPTH and self.steps < _MAX_STEPS


class _Activation:
    """One call of one method."""

    def __init__(
        self,
        outer: Interpreter,
        frame: Frame,
        arguments: list[Value],
        conditions: int,
        depth: float,
    ) -> None:
        self._outer, self._record = outer, outer.record
        self._frame, self._flow = frame, frame.flow
        self._inherited, self._depth = conditions, depth
        self._values = {parameter(n): value for n, value in enumerate(arguments)}
        self._reached = {0}
        self._branches: dict[int, int] = {}
        self._returned: Value | None = None
        self._last_state: dict[int, tuple[list[Value], int]] = {}
        self._changed = False

    def run(self) -> Value | None:
        flow = self._flow
        if not flow.instructions:
            return UNKNOWN
        for _ in range(_MAX_LOOP_PASSES):
            self._changed = False
            for at in flow.order:
                if at in self._reached:
                    self._outer.steps += 1
                    self._reached.update(self._step(at, flow.instructions[at]))
            if not (self._changed and flow.has_loops):
                break
        return self._returned

    def _step(self, at: int, instruction: Instruction) -> tuple[int, ...]:
        """Gives the instructions that may come next."""
        values, op = self._values, instruction.op
        inputs = [
            values.get(each[0], UNKNOWN) if len(each) == 1 else self._merged(each)
            for each in self._flow.inputs(at)
        ]
        if self._flow.has_loops and op is not Op.GET:
            # A later pass round a loop redoes only what has changed.
            state = (inputs, self._local_conditions(at))
            if self._last_state.get(at) == state:
                return ()
            self._last_state[at] = state
        if op is Op.IF or op is Op.SWITCH:
            return self._branch(at, instruction, inputs)
        if op is Op.INVOKE:
            result = self._call(Site(self._frame, at), inputs)
            if result is None:
                return ()
        elif instruction.result == NO_REGISTER:
            self._statement(Site(self._frame, at), instruction, inputs)
            return self._flow.successors[at]
        else:
            result = self._expression(at, instruction, inputs)
        if instruction.result != NO_REGISTER:
            self._define(at, result)
        return self._flow.successors[at]

    def _merged(self, definitions: tuple[int, ...]) -> Value:
        values = [self._values[each] for each in definitions if each in self._values]
        if not values:
            return UNKNOWN
        # Which definition arrives depends on the branches that lead to each.
        chosen_by = 0
        for each in definitions:
            if each >= 0 and each in self._values:
                chosen_by |= self._local_conditions(each)
        joined = reduce(join, values)
        return Value(joined.tags, joined.conditions | chosen_by, joined.constant, joined.home)

    def _define(self, definition: int, value: Value) -> None:
        before = self._values.get(definition)
        after = self._values[definition] = value if before is None else join(before, value)
        self._changed |= after != before

    def _local_conditions(self, at: int) -> int:
        if not self._branches:
            return 0
        guards, conditions = self._flow.guards[at], 0
        for tags, branches in self._branches.items():
            if guards & branches:
                conditions |= tags
        return conditions

    def _conditions(self, at: int) -> int:
        return self._inherited | self._local_conditions(at)

    def _branch(self, at: int, branch: Instruction, inputs: list[Value]) -> tuple[int, ...]:
        first, second = [*inputs, _ZERO][:2]
        tags = derived(inputs).sources
        self._record.tested |= tags
        tags &= ~(Tag.ACTION | Tag.COUNT | Tag.EARLIER | Tag.POINTER_ID)
        if any(each.tags & (Tag.POSITION | Tag.EARLIER) == Tag.POSITION for each in inputs):
            tags |= Tag.HERE
        if branch.op is Op.IF:
            deciding = order(first, second, integers=True)
        else:
            deciding = first.constant if isinstance(first.constant, int) else None
        if (first.tags | second.tags) & Tag.COUNT and deciding is not None:
            self._record.counts_further |= _is_at_threshold(branch, first, second)
        if deciding is None:
            tags = tags & ~Tag.STILL | Tag.UNSURE
        else:
            tags &= Tag.STILL | Tag.DURATION | Tag.INTERVAL
        if tags:
            self._branches[tags] = self._branches.get(tags, 0) | 1 << at
        if deciding is None:
            return self._flow.successors[at]
        return (next_after(branch, at, deciding),)

    def _expression(self, at: int, instruction: Instruction, inputs: list[Value]) -> Value:
        match instruction.op:
            case Op.MOVE | Op.CAST:
                return inputs[0]
            case Op.CONST | Op.STRING:
                return Value(constant=instruction.operand)
            case Op.GET:
                return self._load(Site(self._frame, at), inputs)
            case Op.COMPARE:
                return derived(inputs, order(inputs[0], inputs[1], integers=False))
            case Op.UNARY:
                return unary(instruction.variant, inputs[0])
            case Op.BINARY:
                right = inputs[1] if len(inputs) == 2 else Value(constant=instruction.operand)
                return binary(instruction.variant, inputs[0], right, self._outer.touch)
            case Op.ARRAY_GET:
                array, index = inputs
                chosen_by = array.conditions | index.sources & Tag.POSITION
                return derived([array])._replace(conditions=chosen_by, home=array.home)
        return derived(inputs)

    def _statement(self, site: Site, instruction: Instruction, inputs: list[Value]) -> None:
        match instruction.op:
            case Op.RETURN:
                value = inputs[0] if inputs else UNKNOWN
                chosen_by = value.conditions | self._local_conditions(site.at)
                value = value._replace(conditions=chosen_by)
                if self._depth == 0:
                    self._record.returns.append((site, value))
                self._returned = value if self._returned is None else join(self._returned, value)
            case Op.PUT:
                field = self._outer.callees.program.declaration(instruction.operand)
                if len(inputs) == 1 or self._outer.callees.defines(field):
                    self._store(site, field, inputs[0], Does.STORE, replaces=True)
                else:
                    self._fill(site, 1, inputs, Does.STORE)
            case Op.ARRAY_PUT:
                index = inputs[2]
                appends = index.constant is None and not index.tags & (Tag.ACTION | Tag.POINTER_ID)
                self._fill(site, 1, inputs[:2], Does.COLLECT if appends else Does.STORE)
            case Op.THROW:
                self._throw(site)

    def _throw(self, site: Site) -> None:
        made = (self._flow.instructions[root] for root in self._flow.roots(site.at, 0) if root >= 0)
        if any(each.op is Op.NEW and not each.operand.startswith(_NULL_CHECKS) for each in made):
            # A check of the app's own state, such as Kotlin's `lateinit`, is no answer to a touch.
            tests = self._branches.get(Tag.UNSURE, 0) & self._flow.guards[site.at]
            is_sanity_check = tests or (0 in self._flow.doomed and self._inherited & Tag.UNSURE)
            self._effect(Does.LOG if is_sanity_check else Does.ACT, site, [])

    def _load(self, site: Site, inputs: list[Value]) -> Value:
        callees = self._outer.callees
        field = callees.program.declaration(site.instruction.operand)
        if field == SDK_INT:
            return Value(constant=ASSUMED_SDK)
        if not inputs and field.type == field.owner:
            return Value(constant=field)
        if not callees.defines(field):
            return derived(inputs)._replace(home=inputs[0].home if inputs else None)
        if callees.belongs_to_drag_helper(field):
            self._record.fed_helpers[site] = None
        if (number := callees.fixed_number(site, field)) is not None:
            return Value(constant=number)
        value = self._outer.heap.load(field)
        self._record.loads.add((self._outer.event, field))
        # Part of something that was collected was collected too.
        inherited = inputs[0].tags & Tag.COLLECTED if inputs else 0
        return Value(value.tags | inherited, value.conditions, value.constant, field)

    def _store(self, site: Site, field: FieldRef, value: Value, does: Does, replaces: bool) -> None:
        conditions = self._conditions(site.at)
        event = self._outer.event
        if does is Does.COLLECT and event.action is Action.MOVE:
            # Far from the handler, a list that a hit test leads to is just some list.
            chosen_by = value.conditions | conditions if self._depth <= _NEAR_THE_HANDLER else 0
            if (value.tags | chosen_by) & Tag.POSITION:
                value = value._replace(tags=value.tags | Tag.COLLECTED)
        value = value._replace(conditions=(value.conditions | conditions) & ~Tag.HERE, home=None)
        if value.tags & Tag.POINTER_ID and not value.tags & Tag.POSITION:
            self._record.hazards.setdefault(Hazard.STORED_POINTER_ID, site)
        is_certain = value.tags in (Tag.ACTION, Tag.COUNT) or not conditions & Tag.UNSURE
        self._outer.heap.store(field, value, replaces and is_certain)
        self._record.stores.append((event, field, value))
        if self._frame.method.ref.name != "<init>" or value.tags & Tag.EVENT:
            self._effect(does, site, [value], field)

    def _fill(self, site: Site, position: int, inputs: list[Value], does: Does) -> None:
        """Puts the other inputs into an array, a list or a framework object such as a point."""
        content = derived(inputs[:position] + inputs[position + 1 :])
        container = inputs[position]
        self._mark(site, position, content._replace(home=container.home))
        if container.home:
            self._store(site, container.home, content, does, replaces=False)

    def _mark(self, site: Site, position: int, addition: Value) -> None:
        """Changes what later readers of an instruction's input will see."""
        flow = self._flow
        for definition in (*flow.inputs(site.at)[position], *flow.roots(site.at, position)):
            if definition in self._values:
                self._define(definition, addition)

    def _effect(
        self, does: Does, site: Site, inputs: list[Value], field: FieldRef | None = None
    ) -> None:
        value = derived(inputs)
        tags = value.tags | (Tag.POSITION if any(e.tags & Tag.EVENT for e in inputs) else 0)
        conditions = value.conditions | self._conditions(site.at)
        literals = tuple(
            None if e.tags or isinstance(e.constant, Size) else e.constant for e in inputs
        )
        effect = Effect(does, site, self._outer.event, tags, conditions, field, literals)
        self._record.effects.append(effect)
        self._outer.acts += does is Does.ACT

    def _call(self, site: Site, inputs: list[Value]) -> Value | None:
        record, ref = self._record, site.instruction.operand
        record.calls[site] = None
        with_event = any(each.tags & Tag.EVENT for each in inputs)
        if site.at in self._flow.doomed and not with_event:
            return UNKNOWN  # It only prepares an exception.
        route, frames = self._outer.callees.route(site, with_event)
        if route is Route.EVENT:
            return self._read_event(site, ref, inputs)
        if route is Route.DETECTOR:
            record.fed_detectors[site] = None
            record.feedings.add((site, self._outer.event))
            is_plain = self._outer.callees.program.is_a(ref.owner, GESTURE_DETECTOR)
            return _ZERO if is_plain and not self._outer.touch.may_be_detected else UNKNOWN
        if route is Route.DRAG_HELPER:
            record.fed_helpers[site] = None
        elif route is Route.SUPERCLASS:
            record.deferred.add(ref.name)
            return SUPERCLASS_RESULT
        elif route is Route.COMPUTES:
            return derived(inputs)
        elif route is Route.FAILS:
            return None
        elif route is Route.OUTSIDE or route is Route.UNKNOWN:
            return self._call_outside(site, inputs, with_event, route is Route.UNKNOWN)
        elif route is Route.APP:
            depth = self._depth + self._cost(frames, inputs)
            if self._outer.may_enter(depth, with_event):
                return self._call_app(site, frames, inputs, depth)
            record.unread.add(site)
            return self._call_outside(site, inputs, with_event, is_unread=True)
        return UNKNOWN

    def _read_event(self, site: Site, ref: MethodRef, inputs: list[Value]) -> Value | None:
        if not inputs or not inputs[0].tags & Tag.EVENT:
            if ref.name.startswith("obtain") or not inputs:
                return UNKNOWN
            inputs = [Value(Tag.EVENT | Tag.EARLIER), *inputs[1:]]
        if ref.name == "setAction":  # It is no longer the event that we know.
            self._mark(site, 0, Value(Tag.EARLIER))
        if hazard := motion_event.hazard(ref, inputs):
            self._record.hazards.setdefault(hazard, site)
        value = motion_event.read(ref, inputs, self._outer.event)
        self._record.seen |= value.tags if value else 0
        return value

    def _call_app(
        self, site: Site, frames: list[Frame], inputs: list[Value], depth: float
    ) -> Value | None:
        conditions = self._conditions(site.at) | (Tag.UNSURE if len(frames) > 1 else 0)
        if depth > _NEAR_THE_HANDLER and not any(each.tags & Tag.EVENT for each in inputs):
            results = [self._call_shared(site, each, inputs, conditions, depth) for each in frames]
        else:
            results = [self._outer.enter(each, inputs, conditions, depth) for each in frames]
        returned = [result for result in results if result is not None]
        if site.instruction.operand.name == "<init>":
            self._fill(site, 0, inputs, Does.STORE)
        return reduce(join, returned) if returned else None

    def _call_shared(
        self, site: Site, frame: Frame, inputs: list[Value], conditions: int, depth: float
    ) -> Value | None:
        """Far from the handler, callers share one reading of a method."""
        outer = self._outer
        shared = outer.callees.without_caller(frame)
        self._record.unread.add(site)
        acts_before = outer.acts
        result = outer.enter(shared, inputs, conditions, depth)
        if outer.acts > acts_before:
            outer.acting.add(shared)
        if shared in outer.acting:
            self._effect(Does.ACT, site, [])  # So that two callers' effects can be told apart.
        return result

    def _call_outside(
        self, site: Site, inputs: list[Value], with_event: bool, is_unread: bool
    ) -> Value:
        ref = self._outer.callees.as_declared(site.instruction.operand)
        does = outside_calls.effect_of(ref, site.instruction.variant == "static", inputs)
        is_text = ref.owner.startswith("java.lang.")
        if with_event and not is_text and (is_unread or does in (Does.ACT, Does.COLLECT)):
            self._effect(Does.ESCAPE, site, inputs)
        elif does is Does.STORE or does is Does.COLLECT:
            self._fill(site, 0, inputs, does)
        elif does is not None and not (is_unread and ref.returns == "float"):
            self._effect(does, site, inputs)
        result = outside_calls.result_of(ref, inputs, self._outer.touch)
        self._record.seen |= result.tags & (Tag.CLOCK | Tag.VELOCITY | Tag.SPAN)
        return result

    def _cost(self, frames: list[Frame], inputs: list[Value]) -> float:
        """How much deeper a call goes. Code that gets nothing from the touch is read less far."""
        length = sum(len(each.flow.instructions) for each in frames)
        given = derived(inputs)
        if length <= _LONGEST_ACCESSOR * len(frames):
            return 0.25
        if any(each.tags & Tag.EVENT for each in inputs):
            return 0.5
        lineages = map(self._outer.callees.program.lineage, frames[0].method.ref.parameters)
        if given.tags & ~Tag.STILL or any(map(self._outer.heap.trackers.intersection, lineages)):
            return 1
        if length >= _SHORTEST_LONG_METHOD:
            return _MAX_DEPTH
        return 1 if given.conditions & Tag.POSITION else 2.5


def _is_at_threshold(branch: Instruction, first: Value, second: Value) -> bool:
    """For a branch on the pointer count: whether it is compared with as many or more."""
    count, other = (first, second) if first.tags & Tag.COUNT else (second, first)
    return branch.op is Op.SWITCH or order(count, other, integers=True) != 1
