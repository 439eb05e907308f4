"""The marks by which a call's node is known in the running app: the lambdas that it holds.

A mark is a lambda's class, or `CLASS#FIELD=TAG` where R8 merged several lambdas into one class.
"""

from collections.abc import Iterable, Iterator

from pinchpoint.analysis.compose.arguments import arguments_of, arity, is_function
from pinchpoint.analysis.compose.authors import Authors
from pinchpoint.analysis.compose.blocks import Blocks
from pinchpoint.analysis.tracing import Object, Site, Tracer
from pinchpoint.apk.bytecode import Op

# `ComposableLambdaImpl` is a function of every arity that the app uses.
_WRAPPERS_ARITIES = 3


class Marks:
    def __init__(self, tracer: Tracer, authors: Authors, blocks: Blocks) -> None:
        self._tracer, self._program = tracer, tracer.program
        self._authors, self._blocks = authors, blocks

    def of(self, lambdas: Iterable[Object]) -> tuple[str, ...]:
        return tuple(sorted({mark for each in lambdas if (mark := self._mark(each))}))

    def given_to(self, call: Site) -> tuple[str, ...]:
        """For a list, a sheet or a slider: all the app's lambdas, such as its content."""
        return self.of(filter(self._is_apps, self._arguments(call, wrappers=1)))

    def of_state(self, call: Site, parameters: int) -> tuple[str, ...]:
        """A modifier's state is remembered just before it, around the app's callback."""
        frame = call.frame
        for at in sorted(frame.flow.reachable(call.at, backwards=True), reverse=True):
            site = Site(frame, at)
            is_new = at < call.at and site.instruction.op is Op.NEW
            if is_new and arity(self._program, site.instruction.operand) == parameters:
                made = Object(site.instruction.operand, site, exact=True)
                if self._tracer.is_live(site) and self._is_apps(made):
                    return self.of([made])
        return ()

    def around(self, call: Site) -> tuple[str, ...]:
        """For a detector: the block that calls it."""
        frame = call.frame
        owner = frame.method.ref.owner
        is_block = not frame.method.is_static and is_function(self._program, owner)
        return self.of([frame.this or Object(owner, exact=True)]) if is_block else ()

    def _arguments(self, call: Site, wrappers: int) -> Iterator[Object]:
        for each in arguments_of(call):
            if not is_function(self._program, each.type):
                continue
            flow = each.site.frame.flow
            makers = [Site(each.site.frame, at) for at in flow.roots(each.site.at, each.source)]
            for made in self._tracer.objects(each.site, each.source, quick=True):
                if not self._is_wrapper(made.type):
                    yield made
                elif made.site:
                    makers.append(made.site)
            for maker in makers if wrappers else ():
                if maker.at >= 0 and self._makes_wrapper(maker):
                    yield from self._wrapped(maker)

    def _makes_wrapper(self, site: Site) -> bool:
        each = site.instruction
        if each.op is Op.NEW:
            return self._is_wrapper(each.operand)
        return each.op is Op.INVOKE and self._is_wrapper(each.operand.returns)

    def _wrapped(self, maker: Site) -> Iterator[Object]:
        for each in arguments_of(maker):
            yield from self._tracer.objects(each.site, each.source, quick=True)

    def _is_wrapper(self, name: str) -> bool:
        program = self._program
        arities = {arity(program, each) for each in program.supertypes(name)} - {None}
        return len(arities) >= _WRAPPERS_ARITIES

    def _is_apps(self, made: Object) -> bool:
        bodies = self._blocks.bodies(made) if made.exact else []
        return any(map(self._authors.app_class, bodies))

    def _mark(self, made: Object) -> str | None:
        if not made.exact or made.type not in self._program.classes:
            return None
        for tag in self._tracer.class_tags(made.type):
            values = self._tracer.field_constants(made, tag) or ()
            if len(values) == 1:
                return f"{made.type}#{tag.name}={min(values)}"
        return made.type
