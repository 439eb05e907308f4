"""The paper's Algorithm 1, run on demand: where may the object in this register come from?

It follows assignments, fields, parameters and returns backwards to a fixed point. A field is read
from a particular object, so two users of one wrapper or one R8-merged class stay apart.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from pinchpoint.analysis.tracing.flow import Flow, parameter
from pinchpoint.analysis.tracing.numbers import ASSUMED_SDK, SDK_INT, next_after
from pinchpoint.analysis.tracing.objects import Frame, Object, Origin, Site, may_be_same
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.dex import FieldRef, MethodRef
from pinchpoint.apk.framework import VIEW, framework_types
from pinchpoint.apk.program import Method, Place, Program
from pinchpoint.apk.resources import Resources

# Past these bounds an object is known by its declared type only.
_MAX_STEPS, _MAX_QUICK_STEPS = 1500, 80
_MAX_NESTING = 45
_MAX_CONTEXT = 12
_MAX_TARGETS = 8
_MAX_PLACES = 60

_FINDS_VIEW = ("findViewById", "requireViewById")
# Library calls that return an argument, and its position.
_RETURNS_ARGUMENT = {("java.util.Objects", "requireNonNull"): 0, ("java.lang.Class", "cast"): 1}
_REFERENCES = ("java.lang.ref.Reference", "java.lang.ref.WeakReference")
_OBJECT = "java.lang.Object"

Origins = dict[Origin, None]
"""A set that keeps its order, so that results do not depend on addresses."""


class Tracer:
    def __init__(self, program: Program, resources: Resources) -> None:
        self.program = program
        self._resources = resources
        self.flow = cache(lambda method: Flow(method.code))
        self._frames: dict[tuple[Method, Object | None, Site | None], Frame] = {}
        self._solved: dict[Site, Origins] = {}
        self._partial: dict[Site, Origins] = {}
        self._visited: set[Site] = set()
        self._open: set[Site] = set()
        self._live: dict[Frame, set[int] | None] = {}
        self._constructors: dict[Object, list[Frame]] = {}
        self._cyclic = self._grew = self._cut = self._solving = False
        self._steps = 0

    def frame(
        self, method: Method, this: Object | None = None, caller: Site | None = None
    ) -> Frame:
        key = (method, this, caller)
        if key not in self._frames:
            outer = [site.frame.depth for site in (caller, this and this.site) if site]
            depth = 1 + max(outer, default=0)
            if depth > _MAX_CONTEXT:
                return self.frame(method, this and this._replace(site=None))
            self._frames[key] = Frame(method, self.flow(method), this, caller, depth)
        return self._frames[key]

    def objects(self, site: Site, source: int, quick: bool = False) -> list[Object]:
        """The objects that one source of an instruction may hold."""
        steps = _MAX_QUICK_STEPS if quick else _MAX_STEPS
        return _objects_in(self._solve(lambda: self._source(site, source), steps))

    def constants(self, site: Site, source: int) -> set[int] | None:
        """The numbers that one source may hold, or None if it may hold others."""
        return _constants_in(self._solve(lambda: self._source(site, source)))

    def result_constants(self, site: Site) -> set[int] | None:
        return _constants_in(self._solve(lambda: self._definition(site)))

    def field_objects(self, owner: Object | None, field: FieldRef) -> list[Object]:
        return _objects_in(self._solve(lambda: self._field(owner, field)))

    def field_constants(self, owner: Object, field: FieldRef) -> set[int] | None:
        return _constants_in(self._solve(lambda: self._field(owner, field)))

    def is_set_at_construction(self, field: FieldRef) -> bool:
        return all(map(self._initialises, self.program.accesses(field, Op.PUT)))

    def framework_constructor_calls(self, made: Object) -> list[Site]:
        """The calls to a framework constructor that initialise an object."""
        calls = [] if made.site is None else list(self._initialisers(made.site))
        for frame in self._constructor_frames(made):
            calls += self._initialisers(Site(frame, parameter(0)))
        return [
            call for call in calls if call.instruction.operand.owner not in self.program.classes
        ]

    def targets(self, call: Site, quick: bool = False) -> list[tuple[Method | None, Object | None]]:
        """The methods that a call may run, each with its receiver. None is the framework's."""
        ref: MethodRef = call.instruction.operand
        if call.instruction.variant == "static":
            return [(self.program.resolve(ref.owner, ref.signature), None)]
        receivers = [self._narrowed(each, ref.owner) for each in self.objects(call, 0, quick)]
        found: list[tuple[Method | None, Object | None]] = []
        for receiver in filter(None, receivers):
            if call.instruction.variant in ("direct", "super"):
                found.append((self.program.resolve(ref.owner, ref.signature), receiver))
            elif receiver.exact or receiver.type not in self.program.classes:
                found.append((self.program.resolve(receiver.type, ref.signature), receiver))
            else:
                methods = self.program.implementations(receiver.type, ref.signature)
                found += [(m, self._narrowed(receiver, m.ref.owner) or receiver) for m in methods]
                found += [] if methods else [(None, receiver)]
        return found

    def contexts(self, place: Place, sources: Iterable[int], depth: int = 2) -> list[Site]:
        """One instruction, once for each way that its method is used, where that matters.

        So a helper such as `bind(view, listener)` does not tie every listener to every view.
        """
        method, flow = place.method, self.flow(place.method)
        if frames := self._frames_in_merged_class(method):
            return list(filter(self.is_live, (Site(frame, place.at) for frame in frames)))
        roots = set().union(*(flow.roots(place.at, source) for source in sources))
        first = 0 if method.is_static else 1
        if depth and any(root < 0 and ~root >= first for root in roots):
            callers = self.program.callers(method)[:_MAX_PLACES]
            outer = [
                site
                for caller in callers
                for site in self.contexts(caller, range(len(caller.instruction.sources)), depth - 1)
            ]
            if outer or self._is_unused(method):
                return [Site(self.frame(method, None, site), place.at) for site in outer]
        return [Site(self.frame(method), place.at)]

    def instances(self, name: str) -> list[Object]:
        """One object for each place that instantiates a class."""
        sites = (Site(self.frame(p.method), p.at) for p in self.program.allocations(name))
        return [Object(name, site, exact=True) for site in sites]

    def class_tags(self, name: str) -> list[FieldRef]:
        """The fields by which a class that R8 merged from several tells them apart."""
        return self.program.classes[name].synthetic_numbers if name in self.program.classes else []

    def is_live(self, site: Site) -> bool:
        """False for code that another Android version or another merged class would run."""
        if site.frame not in self._live:
            self._live[site.frame] = None  # Deciding a branch may lead back to this frame.
            self._live[site.frame] = self._live_instructions(site.frame)
        live = self._live[site.frame]
        return live is None or site.at in live

    def _frames_in_merged_class(self, method: Method) -> list[Frame]:
        if method.is_static or not self.class_tags(method.ref.owner):
            return []
        made = self.instances(method.ref.owner)
        if method.ref.name != "<init>":
            return [self.frame(method, each) for each in made]
        frames = (frame for each in made for frame in self._constructor_frames(each))
        return [frame for frame in frames if frame.method is method]

    def _solve(self, query: Callable[[], Origins], steps: int = _MAX_STEPS) -> Origins:
        if self._solving:
            return query()
        self._solving, self._steps = True, steps
        try:
            while True:
                self._visited.clear()
                self._cyclic = self._grew = self._cut = False
                origins = query()
                if self._cut or not (self._cyclic and self._grew):
                    break
            if not self._cut:
                self._solved.update((site, self._partial[site]) for site in self._visited)
            return origins
        finally:
            self._solving = False
            self._partial.clear()
            self._open.clear()

    def _source(self, site: Site, source: int) -> Origins:
        definitions = (Site(site.frame, each) for each in site.frame.flow.inputs(site.at)[source])
        return _union(self._definition(d) for d in definitions if d.at < 0 or self.is_live(d))

    def _definition(self, site: Site) -> Origins:
        if site in self._solved:
            return self._solved[site]
        if site in self._visited:
            self._cyclic |= site in self._open
            return self._partial[site]
        if len(self._visited) > self._steps or len(self._open) > _MAX_NESTING:
            self._cut = True
            return {Object(_declared_type(site)): None}
        self._visited.add(site)
        self._open.add(site)
        before = self._partial.setdefault(site, {})
        origins = before | (self._parameter(site) if site.at < 0 else self._result(site))
        self._open.remove(site)
        self._grew |= len(origins) > len(before)
        self._partial[site] = origins
        return origins

    def _result(self, site: Site) -> Origins:
        instruction = site.instruction
        match instruction.op:
            case Op.NEW:
                return {Object(instruction.operand, site, exact=True): None}
            case Op.CONST:
                return {instruction.operand: None}
            case Op.MOVE:
                return self._source(site, 0)
            case Op.CAST:
                sources = _objects_in(self._source(site, 0))
                return dict.fromkeys(
                    filter(None, (self._narrowed(o, instruction.operand) for o in sources))
                )
            case Op.GET if instruction.operand == SDK_INT:
                return {ASSUMED_SDK: None}
            case Op.GET if instruction.operand.owner.endswith(".R$id"):
                # In a library module's code, an id is a field rather than a literal.
                return {Object("int", view_id=instruction.operand.name): None}
            case Op.GET if instruction.sources:
                field = self.program.declaration(instruction.operand)
                owners = (
                    self._narrowed(o, field.owner) for o in _objects_in(self._source(site, 0))
                )
                return _union(self._field(owner, field) for owner in owners if owner)
            case Op.GET:
                return self._field(None, self.program.declaration(instruction.operand))
            case Op.INVOKE:
                return self._returned(site)
        return {Object(_declared_type(site)): None}

    def _parameter(self, site: Site) -> Origins:
        frame, position = site.frame, ~site.at
        method = frame.method
        unknown: Origins = {Object(_declared_type(site)): None}
        is_this = position == 0 and not method.is_static
        if is_this and frame.this:
            return {frame.this: None}
        if frame.caller:
            return self._source(frame.caller, position)
        if is_this:
            return unknown
        callers = self.program.callers(method)
        if len(callers) > _MAX_PLACES:
            return unknown
        if not callers:
            return {} if self._is_unused(method) else unknown
        calls = (call for caller in callers for call in self._acting_on(caller, 0, frame.this))
        return _union(self._source(call, position) for call in calls)

    def _is_unused(self, method: Method) -> bool:
        """For a method that the app never calls: whether the framework does not either."""
        if method.ref.name == "<init>":
            return not self.program.is_a(method.ref.owner, VIEW)
        return method.is_static or method.is_private or method.ref.name.startswith(("set", "add"))

    def _field(self, owner: Object | None, field: FieldRef) -> Origins:
        """What is stored in a field of this object, or in a static field."""
        unknown: Origins = {Object(field.type): None}
        if field.owner not in self.program.classes:
            return unknown
        stores = self.program.accesses(field, Op.PUT)
        sites = []
        if owner and owner.site:
            sites = self._stores_at_construction(owner, owner.site, stores)
            stores = [store for store in stores if not self._initialises(store)]
        elif not stores:
            return unknown  # It may be set by reflection.
        if len(stores) > _MAX_PLACES:
            return unknown
        sites += [site for store in stores for site in self._acting_on(store, 1, owner)]
        return _union(self._source(site, 0) for site in sites if self.is_live(site))

    def _stores_at_construction(self, made: Object, new: Site, stores: list[Place]) -> list[Site]:
        in_constructors = [
            Site(frame, at)
            for frame in self._constructor_frames(made)
            for method, at in stores
            if method is frame.method
        ]
        # R8 inlines constructors, which leaves their stores beside the `new`.
        return in_constructors + [
            Site(new.frame, at)
            for method, at in stores
            if method is new.frame.method and new.at in new.frame.flow.roots(at, 1)
        ]

    def _initialises(self, store: Place) -> bool:
        """Whether a store is to an object that its own method is constructing."""
        flow = self.flow(store.method)
        return len(store.instruction.sources) == 2 and all(
            flow.instructions[root].op is Op.NEW
            if root >= 0
            else root == parameter(0) and store.method.ref.name == "<init>"
            for root in flow.roots(store.at, 1)
        )

    def _acting_on(self, place: Place, source: int, subject: Object | None) -> list[Site]:
        """A call or a store, if the object that it acts on may be `subject`."""
        method = place.method
        site = Site(self.frame(method), place.at)
        if subject is None:
            return [site]
        if not method.is_static and site.frame.flow.roots(place.at, source) == {parameter(0)}:
            this = self._narrowed(subject, method.ref.owner)
            return [Site(self.frame(method, this), place.at)] if this else []
        candidates = _objects_in(self._source(site, source))
        is_subject = (
            self._narrowed(subject, o.type)
            and self._narrowed(o, subject.type)
            and may_be_same(subject, o)
            for o in candidates
        )
        return [site] if any(is_subject) else []

    def _returned(self, call: Site) -> Origins:
        ref: MethodRef = call.instruction.operand
        unknown: Origins = {Object(ref.returns): None}
        if ref.name in _FINDS_VIEW and ref.parameters[-1:] == ("int",):
            return self._found_views(call)
        if (position := _RETURNS_ARGUMENT.get((ref.owner, ref.name))) is not None:
            return self._source(call, position)
        if ref.owner in _REFERENCES and ref.name == "get":
            references = _objects_in(self._source(call, 0))
            made = [c for each in references for c in self.framework_constructor_calls(each)]
            return _union(self._source(each, 1) for each in made) or unknown
        if ref.owner not in self.program.classes:
            return unknown
        targets = self.targets(call)
        if len(targets) > _MAX_TARGETS:
            return unknown
        origins: Origins = {}
        for method, receiver in targets:
            if method is None or not method.has_code:
                origins |= unknown
            elif not _is_inside(call.frame, method, receiver):
                frame = self.frame(method, receiver, call)
                returns = (Site(frame, at) for at, _ in frame.flow.matching(Op.RETURN))
                origins |= _union(self._source(each, 0) for each in returns if self.is_live(each))
        return origins

    def _found_views(self, call: Site) -> Origins:
        ids = self._source(call, len(call.instruction.sources) - 1)
        names = (self._resources.id_name(id) if isinstance(id, int) else id.view_id for id in ids)
        return dict.fromkeys(Object(VIEW, view_id=name) for name in names)

    def _constructor_frames(self, made: Object) -> list[Frame]:
        if made not in self._constructors:
            frames = self._constructors[made] = []
            pending = [] if made.site is None else list(self._initialisers(made.site))
            for call in pending:
                ref = call.instruction.operand
                method = self.program.resolve(ref.owner, ref.signature)
                if method and all(frame.method is not method for frame in frames):
                    frames.append(self.frame(method, made, call))
                    pending += self._initialisers(Site(frames[-1], parameter(0)))
        return self._constructors[made]

    def _initialisers(self, definition: Site) -> Iterator[Site]:
        """The constructor calls on a new object, or on a constructor's `this`."""
        flow = definition.frame.flow
        for at, call in flow.matching(Op.INVOKE):
            if call.operand.name == "<init>" and definition.at in flow.roots(at, 0):
                site = Site(definition.frame, at)
                if self.is_live(site):
                    yield site

    def _live_instructions(self, frame: Frame) -> set[int] | None:
        flow = frame.flow
        asks_version = any(each.operand == SDK_INT for _, each in flow.matching(Op.GET))
        if not asks_version and not self.class_tags(frame.method.ref.owner):
            return None
        decided = {}
        for at, branch in (*flow.matching(Op.IF), *flow.matching(Op.SWITCH)):
            values = (self._fixed_number(Site(frame, at), n) for n in range(len(branch.sources)))
            first, second = [*values, 0][:2]
            if first is not None and second is not None:
                decided[at] = (next_after(branch, at, first - second),)
        live, pending = set(), [0]
        while pending:
            if (at := pending.pop()) not in live:
                live.add(at)
                pending += decided.get(at, flow.successors[at])
        return live

    def _fixed_number(self, site: Site, source: int) -> int | None:
        """A source's value, if it is a literal, the Android version or a merged class's tag."""
        frame = site.frame
        roots = frame.flow.roots(site.at, source)
        if len(roots) != 1:
            return None
        root = Site(frame, roots.pop())
        tags = self.class_tags(frame.method.ref.owner)
        if root.at < 0:
            is_fixed = (
                bool(tags) and frame.method.ref.name == "<init>" and _declared_type(root) == "int"
            )
        else:
            instruction = root.instruction
            is_fixed = instruction.op is Op.CONST or instruction.operand in (SDK_INT, *tags)
        if not is_fixed or (root.at < 0 and not frame.caller):
            return None
        numbers = self.result_constants(root)
        return numbers.pop() if numbers and len(numbers) == 1 else None

    def _narrowed(self, known: Object, to: str) -> Object | None:
        """The object, given that it is a `to`; None if it cannot be one."""
        program = self.program
        if program.is_a(known.type, to):
            return known
        if known.exact:
            # We know only part of the framework's hierarchy.
            return None if to in program.classes or to in framework_types() else known
        if program.is_a(to, known.type) or not program.is_class(known.type):
            return known._replace(type=to)
        return None if program.is_class(to) else known


def _is_inside(frame: Frame | None, method: Method, this: Object | None) -> bool:
    while frame is not None:
        if frame.method is method and frame.this == this:
            return True
        frame = frame.caller.frame if frame.caller else None
    return False


def _declared_type(definition: Site) -> str:
    if definition.at < 0:
        method = definition.frame.method
        this = () if method.is_static else (method.ref.owner,)
        return (*this, *method.ref.parameters)[~definition.at]
    operand = definition.instruction.operand
    match definition.instruction.op:
        case Op.GET:
            return str(operand.type)
        case Op.INVOKE:
            return str(operand.returns)
        case Op.NEW | Op.CAST:
            return str(operand)
    return _OBJECT


def _union(sets: Iterable[Origins]) -> Origins:
    return {origin: None for each in sets for origin in each}


def _objects_in(origins: Origins) -> list[Object]:
    return [origin for origin in origins if isinstance(origin, Object)]


def _constants_in(origins: Origins) -> set[int] | None:
    numbers = {origin for origin in origins if isinstance(origin, int)}
    return numbers if numbers and len(numbers) == len(origins) else None
