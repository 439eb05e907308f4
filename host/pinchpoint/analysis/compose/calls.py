"""Finds where the app calls one of Compose's functions.

After R8 the function is known by a mark in its code: the key that Compose's compiler gave it, or
the class of modifier that it makes. The call is found by going up from there, since R8 may have
inlined the function, or the small ones that lead to it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pinchpoint.analysis.compose.arguments import arguments_of, is_function
from pinchpoint.analysis.compose.authors import Authors
from pinchpoint.analysis.knowledge import ComposeFunction
from pinchpoint.analysis.tracing import Site, Tracer
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.program import Method, Place

# Kotlin adds `$default`, and a hash after a hyphen for functions that take value classes.
_NAME_SUFFIX = re.compile(r"[-$].*")
_MAX_WRAPPERS, _LONGEST_WRAPPER = 4, 40
_ANY_ELEMENT = "androidx.compose.foundation.layout.PaddingElement"
_EQUALS = "equals(Ljava/lang/Object;)Z"


class Call(NamedTuple):
    site: Site
    """A call, or the making of the modifier if the function was inlined."""
    function: str
    app_class: str


class Calls:
    def __init__(self, tracer: Tracer, authors: Authors) -> None:
        self._tracer, self._program, self._authors = tracer, tracer.program, authors

    def by_name(self, entry: ComposeFunction) -> Iterator[Call]:
        file = self._program.classes.get(entry.file)
        for method in file.methods.values() if file else ():
            if (name := _NAME_SUFFIX.sub("", method.ref.name)) in entry.functions:
                for place in self._program.callers(method):
                    yield from self._going_up(place, name, wrappers=0)

    def by_marks(self, entry: ComposeFunction) -> Iterator[Call]:
        for key, name in entry.keys().items():
            for place in self._program.loads_of_number(key):
                for site in self._authors.sites(place):
                    # A composable calls itself to recompose, so R8 leaves it whole.
                    wrappers = _MAX_WRAPPERS if name[0].islower() else 0
                    for user in self._users(site):
                        yield from self._going_up(user, name, wrappers)
        for element in self._elements(entry):
            for place in self._program.allocations(element):
                yield from self._going_up(place, " or ".join(entry.functions), _MAX_WRAPPERS)

    def _going_up(self, place: Place, function: str, wrappers: int) -> Iterator[Call]:
        for site in self._authors.sites(place):
            name = self._authors.app_class(site.frame)
            is_wrapper = wrappers and self._only_passes_on(site, function)
            if name and not (is_wrapper and self._is_all_plumbing(site)):
                yield Call(site, function, name)
            elif is_wrapper:
                for caller in self._program.callers(place.method):
                    yield from self._going_up(caller, function, wrappers - 1)

    def _users(self, key: Site) -> list[Place]:
        method, this = key.frame.method, key.frame.this
        if this and this.site:
            return [Place(this.site.frame.method, this.site.at)]
        if method.is_static:
            return self._program.callers(method)
        return self._program.allocations(method.ref.owner)

    def _only_passes_on(self, site: Site, function: str) -> bool:
        """Whether it gives back a modifier. One that writes its own block does more."""
        method, flow = site.frame.method, site.frame.flow
        if not method.is_static or method.ref.returns == "void":
            return False
        lambdas = (each for each in arguments_of(site) if is_function(self._program, each.type))
        given = (root for each in lambdas for root in flow.roots(each.site.at, each.source))
        writes_one = any(root >= 0 and flow.instructions[root].op is Op.NEW for root in given)
        return function != "pointerInput" or not writes_one or self._is_all_plumbing(site)

    def _elements(self, entry: ComposeFunction) -> list[str]:
        classes = self._program.classes
        named = [name for name in entry.elements if name in classes]
        if entry.semantics and not named and _ANY_ELEMENT not in classes:
            return self._by_semantics(entry.semantics)
        return named

    def _by_semantics(self, key_name: str) -> list[str]:
        """The modifiers whose nodes set this semantics key."""
        program = self._program
        setters: list[Method] = []
        for method, at in program.loads_of_text(key_name):
            code = method.code.instructions
            stores = (each for each in code[at:] if each.op is Op.PUT and len(each.sources) == 1)
            if code[at].operand == key_name and (store := next(stores, None)):
                setters += [each.method for each in program.accesses(store.operand, Op.GET)]
        setters += [call.method for m in setters if m.is_static for call in program.callers(m)]
        nodes = dict.fromkeys(each.ref.owner for each in setters if not each.is_static)
        made = (
            place for node in filter(self._is_derived, nodes) for place in program.allocations(node)
        )
        owners = dict.fromkeys(place.method.ref.owner for place in made)
        return [
            name
            for name in owners
            if self._is_derived(name) and _EQUALS in program.classes[name].methods
        ]

    def _is_derived(self, name: str) -> bool:
        """As nodes and modifiers are, and lambdas that R8 merged are not."""
        found = self._program.classes[name]
        return found.superclass in self._program.classes and not found.synthetic_numbers

    def _is_all_plumbing(self, site: Site) -> bool:
        """Whether it only makes the modifier, so that no constant shows it to be Compose's."""
        instructions = site.frame.flow.instructions
        if site.instruction.op is not Op.NEW or len(instructions) >= _LONGEST_WRAPPER:
            return False
        made = {each.operand for each in instructions if each.op is Op.NEW}
        return sum(not self._authors.is_librarys_lambda(each) for each in made) <= 2
