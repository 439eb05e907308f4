"""Compose's gesture modifiers and `pointerInput` blocks. All draw into one kind of view."""

from collections.abc import Iterator

from pinchpoint.analysis.claims import Claims, Subject
from pinchpoint.analysis.compose.arguments import (
    Found,
    arguments_of,
    callbacks,
    given,
    handler_of,
    with_most_callbacks,
)
from pinchpoint.analysis.compose.authors import Authors
from pinchpoint.analysis.compose.blocks import Blocks
from pinchpoint.analysis.compose.calls import Call, Calls
from pinchpoint.analysis.compose.marks import Marks
from pinchpoint.analysis.gesture_map import Evidence, Scope
from pinchpoint.analysis.knowledge import ComposeFunction, knowledge
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.renamed import COMPOSE_VIEW
from pinchpoint.analysis.rules import Examiner
from pinchpoint.analysis.terms import Category
from pinchpoint.analysis.tracing import Object, Site
from pinchpoint.apk.bytecode import Op
from pinchpoint.gestures.kinds import Kind

_ANY_COMPOSE_FILE = "androidx.compose.ui.ComposedModifierKt"
# From Compose 1.8, each block implements this, and R8 keeps its name.
_BLOCK = "androidx.compose.ui.input.pointer.PointerInputEventHandler"
_OBJECT = "java.lang.Object"


def examine_compose(context: Context) -> None:
    if views := tuple(context.known.names_of_widget(COMPOSE_VIEW)):
        is_minified = _ANY_COMPOSE_FILE not in context.program.classes
        _Compose(context, views, is_minified).examine()
        if is_minified:
            _assume_from_what_is_left(context, views)


class _Compose:
    def __init__(self, context: Context, views: tuple[str, ...], is_minified: bool) -> None:
        self._is_minified = is_minified
        self._context, self._tracer, self._views = context, context.tracer, views
        self._authors = Authors(context.tracer, context.libraries)
        self._calls = Calls(context.tracer, self._authors)
        # A handler keeps its state in Compose's, whose code is long and tells nothing.
        self._examiner = Examiner(context.tracer, context.known, context.rules, reads_renamed=False)
        self._blocks = Blocks(context.tracer)
        self._marks = Marks(context.tracer, self._authors, self._blocks)

    def examine(self) -> None:
        context = self._context
        for entry in knowledge().compose:
            calls: list[Call] = []
            with context.attempt(f"{entry.file}.{entry.functions[0]}"):
                if entry.takes == "block" and _BLOCK in context.program.classes:
                    calls += self._makings_of_blocks()
                else:
                    calls += (self._calls.by_marks if self._is_minified else self._calls.by_name)(
                        entry
                    )
            for call in {(each.site.frame.method, each.site.at): each for each in calls}.values():
                with context.attempt(call.site.frame.method):
                    self._record(call, entry)

    def _makings_of_blocks(self) -> Iterator[Call]:
        program = self._context.program
        for name in program.subtypes(_BLOCK):
            for place in program.allocations(name):
                for site in self._authors.makers(Site(self._tracer.frame(place.method), place.at)):
                    if app_class := self._authors.app_class(site.frame):
                        yield Call(site, "pointerInput", app_class)

    def _record(self, call: Call, entry: ComposeFunction) -> None:
        claims = Claims()
        category = Category.CUSTOM if entry.takes else Category.BUILT_IN
        for each, marks in self._gestures(call, entry):
            evidence = Evidence(
                str(call.site.frame.method),
                each.rule,
                "assumed" if each.assumed else "traced",
                gesture=each.kind,
                at=call.site.at,
                handler=handler_of(each.lambdas),
                marks=marks,
            )
            if entry.takes == "block":
                claims.listeners.update(mark.partition("#")[0] for mark in marks)
            claims.evidence.append((category, evidence))
        name = self._context.named_class(call.app_class)
        subject = Subject(name, Scope.ATTACHED, view_classes=self._views)
        self._context.ledger.record(subject, claims, is_own=True)

    def _gestures(self, call: Call, entry: ComposeFunction) -> list[tuple[Found, tuple[str, ...]]]:
        """Each with the marks of its node."""
        rule, site, marks = f"it calls {call.function}", call.site, self._marks
        if entry.takes:
            read = self._blocks.gestures if entry.takes == "block" else self._of_handler
            return [(found, marks.of([e])) for e in self._lambdas(call) for found in read(e)]
        if not entry.lambdas:
            found = [Found(kind, rule) for kind in entry.gestures]
        elif self._is_minified:
            found = self._clicks(site, rule)
        else:
            found = given(callbacks(self._tracer, site)[::-1], entry.lambdas[::-1], rule)
        if entry.is_detector:
            return [(each, marks.around(site)) for each in found]
        if entry.lambdas:
            return [(each, marks.of(each.lambdas)) for each in found]
        held = (
            marks.of_state(site, entry.state_callback)
            if entry.state_callback
            else marks.given_to(site)
        )
        return [(each, held) for each in found]

    def _lambdas(self, call: Call) -> list[Object]:
        site, each = call.site, call.site.instruction
        if each.op is Op.GET:
            return self._tracer.field_objects(None, each.operand)
        if each.op is Op.NEW and self._context.program.is_a(each.operand, _BLOCK):
            return [Object(each.operand, site, exact=True)]
        given_ones = arguments_of(site)
        objects = (
            o for one in given_ones for o in self._tracer.objects(one.site, one.source, True)
        )
        return [each for each in objects if each.exact and self._blocks.bodies(each)]

    def _clicks(self, site: Site, rule: str) -> list[Found]:
        """`onClick` is always given. It comes last, but first in the modifier's constructor."""
        site = with_most_callbacks(self._tracer, site, 0)
        slots = callbacks(self._tracer, site, 0)
        is_modifier = site.instruction.op is Op.NEW and not self._blocks.bodies(
            Object(site.instruction.operand)
        )
        if slots and not is_modifier and slots[-1]:
            slots.insert(0, slots.pop())
        # R8 removes a parameter that no caller gives, and few apps ask for double clicks.
        kinds = (Kind.CLICK, Kind.LONG_CLICK, Kind.DOUBLE_TAP)
        return given(slots[:1], kinds, rule) + given(slots[1:], kinds[1:], rule, len(slots) < 3)

    def _of_handler(self, handler: Object) -> list[Found]:
        frames = [f for f in self._blocks.bodies(handler) if f.method.ref.parameters == (_OBJECT,)]
        claims = self._examiner.handlers(frames, event_type=_OBJECT).claims
        return [
            Found(each.gesture, each.rule, (handler,), each.basis == "assumed")
            for _, each in claims.evidence
            if each.gesture
        ]


def _assume_from_what_is_left(context: Context, views: tuple[str, ...]) -> None:
    """In case a call was missed. R8 has at least removed the functions that nothing uses."""
    entries = [each for each in knowledge().compose if each.source]
    kept = [each for each in entries if context.program.has_text(each.source)]
    claims = Claims()
    for entry in kept or entries:
        kinds: tuple[Kind, ...] = (*entry.gestures, *entry.lambdas)
        for kind in kinds:
            rule = f"Compose is minified, and {entry.source} {'is' if kept else 'may be'} in it"
            claims.add(
                Category.BUILT_IN, kind, f"{views[0]}.dispatchTouchEvent", rule, assumed=True
            )
    for view in views:
        context.ledger.record(Subject(view, Scope.VIEW), claims)
    context.warnings.append(
        "this app's Compose code is minified: besides the gestures found, the others that R8 may "
        "have kept are assumed for the whole Compose view"
    )
