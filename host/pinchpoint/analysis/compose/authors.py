"""Whose code an instruction is, where R8 has merged the app's lambdas with libraries'."""

from functools import cache

from pinchpoint.analysis.compose.arguments import is_function
from pinchpoint.analysis.tracing import Frame, Object, Site, Tracer
from pinchpoint.apk import Libraries
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.program import Place

_MAX_NESTING = 8


class Authors:
    def __init__(self, tracer: Tracer, libraries: Libraries) -> None:
        self._tracer, self._program, self._libraries = tracer, tracer.program, libraries
        self.sites = cache(self._sites)
        self._written_in = cache(self._find_writer)

    def app_class(self, frame: Frame) -> str | None:
        """The class that stands for this code, or None if it is a library's."""
        return self._written_in(frame, _MAX_NESTING)

    def is_librarys_lambda(self, name: str) -> bool:
        """Such as the default of a modifier's callback."""
        is_theirs = self._libraries.is_library(name) and name not in self._libraries.mixed
        return is_theirs and is_function(self._program, name)

    def _sites(self, place: Place) -> list[Site]:
        """The instruction, once for each merged class's object that runs it."""
        method, tracer = place.method, self._tracer
        if method.is_static or not tracer.class_tags(method.ref.owner):
            return [Site(tracer.frame(method), place.at)]
        objects = self._first_made(method.ref.owner)
        sites = (Site(tracer.frame(method, each), place.at) for each in objects)
        return list(filter(tracer.is_live, sites))

    def _find_writer(self, frame: Frame, nesting: int) -> str | None:
        owner, name, _ = frame.method.ref
        is_moved = f"{owner}.{name}" in self._libraries.moved
        by_class = owner if self._libraries.is_library(owner) == is_moved else None
        if frame.method.is_static and any(map(self._is_apps_type, frame.method.ref.parameters)):
            return owner
        if frame.method.is_static or owner not in self._libraries.mixed or not nesting:
            return by_class
        # A lambda was written where it is made.
        made = [frame.this] if frame.this else self._first_made(owner)
        makers = [site for each in made if each.site for site in self.makers(each.site)]
        writers = [self._written_in(each.frame, nesting - 1) for each in makers]
        if not writers:
            return by_class
        return (by_class or writers[0]) if all(writers) else None

    def _is_apps_type(self, name: str) -> bool:
        """Not a lambda's class, to which R8 may narrow the parameter of a library's function."""
        program, libraries = self._program, self._libraries
        if name not in program.classes or name in libraries.mixed or libraries.is_library(name):
            return False
        return libraries.ownership.basis == "inferred" and not is_function(program, name)

    def _first_made(self, name: str) -> list[Object]:
        """Not the copies that a suspending lambda makes of itself, one for each run."""
        return [
            each
            for each in self._tracer.instances(name)
            if each.site and not self._is_copy(each.site)
        ]

    def _is_copy(self, new: Site) -> bool:
        ref = new.frame.method.ref
        is_create = ref.returns != "java.lang.Object" and not new.frame.method.is_static
        return ref.owner == new.instruction.operand and is_create

    def makers(self, new: Site) -> list[Site]:
        """A lambda that captures nothing is made once, so its maker is whoever fetches it."""
        method, flow = new.frame.method, new.frame.flow
        places = [Place(method, new.at)]
        if method.ref.name == "<clinit>" and method.ref.owner == new.instruction.operand:
            fields = (
                put.operand for at, put in flow.matching(Op.PUT) if new.at in flow.roots(at, 0)
            )
            places = [each for field in fields for each in self._program.accesses(field, Op.GET)]
        return [site for place in places for site in self.sites(place)]
