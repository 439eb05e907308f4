"""The gestures of a `pointerInput` block, by what it and the detectors that it calls look at.

R8 inlines detectors into the block, so they are not told from the app's own pointer code: both are
read by the same rules. Only the tap detector differs, as its arguments decide what it takes.
"""

from collections.abc import Iterator
from functools import cache

from pinchpoint.analysis.compose.arguments import (
    Found,
    arguments_of,
    arity,
    callbacks,
    given,
    with_most_callbacks,
)
from pinchpoint.analysis.compose.pointer_api import PointerApi
from pinchpoint.analysis.knowledge import knowledge
from pinchpoint.analysis.tracing import Frame, Object, Site, Tracer
from pinchpoint.analysis.tracing.flow import Flow
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.dex import MethodRef
from pinchpoint.gestures.kinds import Kind

_MAX_DEPTH = 8
_OBJECT = "java.lang.Object"
_TAPS = "it calls detectTapGestures"
_SETTINGS = {Kind.DOUBLE_TAP: "getDoubleTapTimeout", Kind.LONG_CLICK: "getLongPressTimeout"}


class Blocks:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer, self._program = tracer, tracer.program
        self._api = PointerApi(tracer.program)
        self._live = cache(self._live_sites)

    def gestures(self, block: Object) -> list[Found]:
        found: list[Found] = []
        seen: set[object] = set()
        for frame in self.bodies(block):
            found += self._read(frame, seen, _MAX_DEPTH, in_loop=False)
        taps = [each for each in found if each.rule == _TAPS]
        rules = {each.kind: each.rule for each in found if each.rule != _TAPS}
        if Kind.LONG_CLICK in rules and Kind.SCROLL in rules:
            rules[Kind.DRAG] = "it waits for a long press, and then follows the finger"
            del rules[Kind.SCROLL]
        if len(rules) > 1:
            rules.pop(Kind.CLICK, None)  # Waiting for the finger to lift only ends the others.
        return taps + [Found(kind, rule, (block,)) for kind, rule in rules.items()]

    def _read(self, frame: Frame, seen: set[object], depth: int, in_loop: bool) -> Iterator[Found]:
        sites = self._live(frame)
        key = (frame.method, tuple(each.at for each in sites), in_loop)
        if not depth or key in seen:
            return
        seen.add(key)
        api = self._api
        loop = _loop_around(frame.flow, [each.at for each in sites if self._gets_event(each)])
        for site in sites:
            each, repeats = site.instruction, in_loop or site.at in loop
            if each.op is Op.GET:
                if each.operand == api.previous_position:
                    yield Found(Kind.SCROLL, "it reads how far a pointer moved")
                elif each.operand == api.position and repeats:
                    yield Found(Kind.SCROLL, "it reads a pointer's position at each event")
            elif each.op is Op.IF and self._counts_fingers(site):
                yield Found(Kind.MULTI_TOUCH, "the number of pointers decides what it does")
            elif each.op is Op.INVOKE and _is_named_detector(each.operand):
                continue
            elif each.op is Op.INVOKE and (known := self._meaning(each.operand)):
                yield known
            elif each.op in (Op.INVOKE, Op.NEW):
                if self._detects_taps(site):
                    yield from self._taps(site)
                else:
                    for inner in self._leads_to(site):
                        yield from self._read(inner, seen, depth - 1, repeats)

    def _meaning(self, called: MethodRef) -> Found | None:
        """For the functions that are known by their types or by what they call."""
        api, parameters = self._api, set(called.parameters)
        if called in api.velocities:
            return Found(Kind.FLING, "it works out a velocity")
        if api.reads_setting(called, _SETTINGS[Kind.LONG_CLICK]):
            return Found(Kind.LONG_CLICK, "it waits for a long press")
        if api.reads_setting(called, _SETTINGS[Kind.DOUBLE_TAP]):
            return Found(Kind.DOUBLE_TAP, "it waits for a second tap")
        if "boolean" in parameters and len(parameters) == 2 and any(map(api.is_event, parameters)):
            if called.returns == "float":
                return Found(Kind.SCALE, "it reads how far apart the pointers are")
            if called.returns == "long":
                return Found(Kind.SCROLL, "it reads the pointers' centre")
        if parameters & api.changes and "long" in parameters and called.returns == "boolean":
            return Found(Kind.CLICK, "it waits for the finger to lift within bounds")
        if self._gives_angle(called, calls=2):
            return Found(Kind.MULTI_TOUCH, "it works out an angle")
        return None

    def _gives_angle(self, called: MethodRef, calls: int) -> bool:
        if called.name == "atan2":
            return True
        is_wanted = calls and called.returns == "float" and len(called.parameters) == 1
        method = self._program.resolve(called.owner, called.signature) if is_wanted else None
        inner = method.code.instructions if method else ()
        return any(self._gives_angle(e.operand, calls - 1) for e in inner if e.op is Op.INVOKE)

    def _gets_event(self, site: Site) -> bool:
        return site.instruction.op is Op.CAST and self._api.is_event(site.instruction.operand)

    def _counts_fingers(self, branch: Site) -> bool:
        """A comparison with 2 is left out, as it is how a pinch begins."""
        flow, at = branch.frame.flow, branch.at
        if len(branch.instruction.sources) != 2:
            return False
        for count, limit in ((0, 1), (1, 0)):
            sizes = (root for root in flow.roots(at, count) if root >= 0)
            limits = (flow.instructions[root] for root in flow.roots(at, limit) if root >= 0)
            if any(each.op is Op.CONST and each.operand > 2 for each in limits):
                return any(self._is_pointer_count(flow, each) for each in sizes)
        return False

    def _is_pointer_count(self, flow: Flow, at: int) -> bool:
        size = flow.instructions[at]
        if size.op is not Op.INVOKE or size.operand.name != "size" or not size.sources:
            return False
        lists = (flow.instructions[root] for root in flow.roots(at, 0) if root >= 0)
        return any(
            e.op in (Op.GET, Op.INVOKE) and self._api.is_event(e.operand.owner) for e in lists
        )

    def _detects_taps(self, site: Site) -> bool:
        """Whether this calls the tap detector or, where that was inlined, makes its lambda."""
        takes_callback = any(arity(self._program, each.type) == 1 for each in arguments_of(site))
        if not takes_callback:
            return False
        is_new = site.instruction.op is Op.NEW
        if is_new and any(self._api.is_press_scope(each.type) for each in arguments_of(site)):
            return True
        return any(
            each.instruction.op is Op.NEW and self._api.is_press_scope(each.instruction.operand)
            for each in self._within(site, 1 if is_new else 3)
        )

    def _taps(self, site: Site) -> Iterator[Found]:
        caller = site.frame
        site = with_most_callbacks(self._tracer, site, 1)
        slots = callbacks(self._tracer, site, 1)
        kinds = [Kind.DOUBLE_TAP, Kind.LONG_CLICK]
        if site.instruction.op is Op.NEW:
            kinds.reverse()  # The order in which the lambda captures them.
        if len(slots) < 3:
            # R8 removes a parameter that no caller gives, with the code that would serve it.
            calls = [
                e.instruction.operand
                for e in self._within(site, 6)
                if e.instruction.op is Op.INVOKE
            ]
            kinds = [
                k for k in kinds if any(self._api.reads_setting(c, _SETTINGS[k]) for c in calls)
            ]
        is_unsure = len(kinds) > len(slots) or len(kinds) + 1 < len(slots)
        kinds = [*kinds, Kind.CLICK][-len(slots) if is_unsure else 0 :]
        yield from given(slots, kinds, _TAPS, is_unsure)
        # The default for `onPress` is a static object, and the app's own is made on the spot.
        for pressed in callbacks(self._tracer, site, 3):
            made = [each for each in pressed if each.site and each.site.frame is caller]
            yield from given([made], [Kind.CLICK], _TAPS)

    def _within(self, site: Site, depth: int) -> list[Site]:
        """The instructions that this one leads to."""
        found, sites = [], [site]
        seen: set[object] = set()
        for _ in range(depth):
            frames = [frame for each in sites for frame in self._leads_to(each)]
            sites = [each for frame in frames for each in self._live(frame)]
            sites = [each for each in sites if (each.frame.method, each.at) not in seen]
            seen.update((each.frame.method, each.at) for each in sites)
            found += sites
        return found

    def _leads_to(self, site: Site) -> list[Frame]:
        """The body of a lambda that is made here, or of a called function that may see pointers."""
        each, api = site.instruction, self._api
        if each.op is Op.NEW:
            is_copy = (
                each.operand == site.frame.method.ref.owner and len(self._live(site.frame)) < 30
            )
            return [] if is_copy else self.bodies(Object(each.operand, site, exact=True))
        if each.op is not Op.INVOKE or each.operand.name == "<init>":
            return []
        types = {each.operand.owner, *each.operand.parameters}
        is_suspending = each.variant == "static" and api.is_suspending(each.operand)
        if not is_suspending and not types & api.changes and not any(map(api.is_event, types)):
            return []
        method = self._program.resolve(each.operand.owner, each.operand.signature)
        return [self._tracer.frame(method)] if method and method.has_code else []

    def bodies(self, made: Object) -> list[Frame]:
        found = self._program.classes.get(made.type)
        is_handler = (
            any(name.endswith(".PointerInputEventHandler") for name in found.interfaces)
            if found
            else False
        )
        if found is None or not (is_handler or arity(self._program, made.type) is not None):
            return []
        return [
            self._tracer.frame(method, made)
            for method in found.methods.values()
            if method.has_code and not method.is_static and method.ref.returns in (_OBJECT, "void")
            if method.ref.name != "<init>"
        ]

    def _live_sites(self, frame: Frame) -> list[Site]:
        sites = (Site(frame, at) for at in frame.flow.order)
        return list(filter(self._tracer.is_live, sites))


def _is_named_detector(called: MethodRef) -> bool:
    """Its call is found by its name, wherever it is."""
    entries = (each for each in knowledge().compose if each.file == called.owner)
    return any(called.name.startswith(each.functions) for each in entries)


def _loop_around(flow: Flow, starts: list[int]) -> set[int]:
    """The instructions that run between one visit to a start and the next."""
    loop: set[int] = set()
    for start in starts:
        loop |= flow.reachable(start) & flow.reachable(start, backwards=True)
    return loop
