"""Finds the known widgets and helpers in an app, by name or, after R8, by shape."""

from collections import Counter

from pinchpoint.analysis.knowledge import Helper, Widget, knowledge
from pinchpoint.apk import Libraries
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.framework import VIEW, VIEW_GROUP
from pinchpoint.apk.program import Method, Program

RECYCLER_VIEW = "androidx.recyclerview.widget.RecyclerView"
COMPOSE_VIEW = "androidx.compose.ui.platform.AndroidComposeView"

# R8 makes names of up to three characters in all but the very largest packages.
_LONGEST_MADE_UP_NAME = 3


class KnownClasses:
    def __init__(self, program: Program, libraries: Libraries) -> None:
        self._program, self._libraries = program, libraries
        self._widgets = {name: each for each in knowledge().widgets for name in each.classes}
        self._helpers = {name: each.role for each in knowledge().helpers for name in each.classes}
        self._find_renamed_widgets()
        self._find_renamed_helpers()

    def is_widget(self, name: str) -> bool:
        return name in self._widgets

    def nearest_widget(self, name: str) -> tuple[str, Widget] | None:
        known = (each for each in self._program.lineage(name) if each in self._widgets)
        return next(((each, self._widgets[each]) for each in known), None)

    def names_of_widget(self, usual_name: str) -> list[str]:
        """What this app calls a library's widget."""
        widget = self._widgets[usual_name]
        named = (name for name, each in self._widgets.items() if each is widget)
        return [name for name in named if name in self._program.classes]

    def helper(self, name: str) -> Helper | None:
        return self._helpers.get(name)

    def names_of_helper(self, role: Helper) -> list[str]:
        named = (name for name, each in self._helpers.items() if each is role)
        return [name for name in named if name in self._program.classes]

    def is_library(self, name: str) -> bool:
        outer = name.partition("$")[0]
        is_known = outer in self._widgets or outer in self._helpers
        return self._libraries.is_library(name) or (is_known and _looks_renamed(outer))

    def is_library_method(self, method: Method) -> bool:
        """False if R8 may have put code of the app's in it."""
        owner, name, _ = method.ref
        if self._libraries.is_library(owner) or not self.is_library(owner):
            return self._libraries.is_library_method(owner, name)
        return True

    def _find_renamed_widgets(self) -> None:
        program = self._program
        for widget in knowledge().widgets:
            if widget.text and not any(name in program.classes for name in widget.classes):
                for place in program.loads_of_text(widget.text):
                    owner = place.method.ref.owner
                    if _looks_renamed(owner) and program.is_a(owner, VIEW_GROUP):
                        self._widgets.setdefault(owner, widget)

    def _find_renamed_helpers(self) -> None:
        """Both helpers track velocity, so only the few classes that do are compared."""
        program = self._program
        owners = {
            instruction.operand.owner: None
            for call in program.calls_named("computeCurrentVelocity")
            for instruction in call.method.code.instructions
            if instruction.op is Op.GET and instruction.operand.type.endswith(".VelocityTracker")
        }
        for owner in owners:
            if owner in program.classes and not program.is_a(owner, VIEW):
                counts = Counter(
                    self._usual_name(each.type) for each in program.classes[owner].fields
                )
                for shape in knowledge().helpers:
                    if counts >= Counter(shape.fields):
                        self._helpers.setdefault(owner, shape.role)

    def _usual_name(self, name: str) -> str:
        return self._widgets[name].classes[0] if name in self._widgets else name


def _looks_renamed(name: str) -> bool:
    return len(name.rpartition(".")[2]) <= _LONGEST_MADE_UP_NAME
