"""Compose's gesture modifiers and `detect…Gestures` functions. All draw into one kind of view."""

import re

from pinchpoint.analysis.claims import Claims, Subject
from pinchpoint.analysis.gesture_map import Scope
from pinchpoint.analysis.knowledge import ComposeFunction, knowledge
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.renamed import COMPOSE_VIEW
from pinchpoint.analysis.terms import Category
from pinchpoint.analysis.tracing import Site
from pinchpoint.gestures.kinds import Kind

# Kotlin adds `$default`, and a hash after a hyphen for functions that take value classes.
_NAME_SUFFIX = re.compile(r"[-$].*")
_ANY_COMPOSE_FILE = "androidx.compose.ui.ComposedModifierKt"


def examine_compose(context: Context) -> None:
    views = tuple(context.known.names_of_widget(COMPOSE_VIEW))
    if not views:
        return
    if _ANY_COMPOSE_FILE not in context.program.classes:
        _assume_from_what_is_left(context, views)
        return
    for entry in knowledge().compose:
        file = context.program.classes.get(entry.file)
        for method in file.methods.values() if file else ():
            if _NAME_SUFFIX.sub("", method.ref.name) in entry.functions:
                for place in context.program.callers(method):
                    if not context.known.is_library(place.method.ref.owner):
                        with context.attempt(place.method):
                            call = Site(context.tracer.frame(place.method), place.at)
                            name = context.named_class(place.method.ref.owner)
                            subject = Subject(name, Scope.ATTACHED, view_classes=views)
                            context.ledger.record(subject, _claims_of(context, entry, call))


def _claims_of(context: Context, entry: ComposeFunction, call: Site) -> Claims:
    called = call.instruction.operand
    lambdas = [n for n, name in enumerate(called.parameters) if _is_function(context, name)]
    given = zip(reversed(entry.lambdas), reversed(lambdas), strict=False)
    kinds = [*entry.gestures, *(kind for kind, n in given if context.tracer.objects(call, n))]
    claims = Claims()
    for kind in kinds:
        rule = f"it calls {_NAME_SUFFIX.sub('', called.name)}"
        claims.add(Category.BUILT_IN, kind, call.frame.method, rule)
    return claims


def _is_function(context: Context, name: str) -> bool:
    """Kotlin's function types may be renamed where Compose is not."""
    found = context.program.classes.get(name)
    return found is not None and found.is_interface and len(found.methods) == 1


def _assume_from_what_is_left(context: Context, views: tuple[str, ...]) -> None:
    """R8 has renamed the functions, but it has also removed those that the app never uses."""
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
        "this app's Compose code is minified: its gestures are assumed for the whole Compose view"
    )
