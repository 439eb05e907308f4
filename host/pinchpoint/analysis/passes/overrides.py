"""Shows the user's overrides in the components. The map applies them to live views itself."""

from pinchpoint.analysis.claims import Claims, Subject
from pinchpoint.analysis.gesture_map import Scope
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.terms import Category
from pinchpoint.apk.framework import ACTIVITY, DIALOG, VIEW
from pinchpoint.config import Override


def apply_overrides(context: Context) -> None:
    for override in context.overrides:
        _warn_of_unknown_names(context, override)
        added = Claims()
        for kind in override.add:
            added.add(Category.CUSTOM, kind, "", "an override in the config file", assumed=True)
        for subject in _subjects(context, override):
            context.ledger.record(subject, added)
    for override in context.overrides:
        for subject in _subjects(context, override):
            context.ledger.withdraw(subject, override.remove)


def _subjects(context: Context, override: Override) -> list[Subject]:
    """Those whose every view the override matches."""
    program, name = context.program, override.class_name
    subjects = [
        subject
        for subject in context.ledger.subjects()
        if all(
            override.matches(program.lineage(subject.component), view_id)
            for view_id in subject.view_ids or ("",)
        )
    ]
    if name in program.classes and not override.view_id:
        if program.is_a(name, VIEW):
            subjects.append(Subject(name, Scope.VIEW))
        elif not program.supertypes(name).isdisjoint((ACTIVITY, DIALOG)):
            subjects.append(Subject(name, Scope.WINDOW))
    return subjects


def _warn_of_unknown_names(context: Context, override: Override) -> None:
    name = override.class_name
    if name and name not in context.program.classes and not name.startswith("android."):
        context.warnings.append(f"an override names a class that is not in the app: {name}")
    if override.entry_name and not context.resources.has_id(override.entry_name):
        context.warnings.append(
            f"an override names an id that the app does not define: {override.view_id}"
        )
