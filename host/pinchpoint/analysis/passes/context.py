"""What the passes share."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pinchpoint.analysis.claims import Ledger, Subject
from pinchpoint.analysis.gesture_map import Scope, Skipped
from pinchpoint.analysis.renamed import KnownClasses
from pinchpoint.analysis.rules import Examiner
from pinchpoint.analysis.terms import Rules
from pinchpoint.analysis.tracing import Frame, Object, Site, Tracer
from pinchpoint.apk import App, libraries_of
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.framework import VIEW
from pinchpoint.apk.program import Reader
from pinchpoint.apk.resources import Resources
from pinchpoint.config import Override
from pinchpoint.errors import PinchpointError

# Anonymous classes and lambdas: `Foo$1`, `Foo$$ExternalSyntheticLambda0`, `Foo$onCreate$1`.
_UNNAMED_PART = re.compile(r"\$(\$|\d|[a-z]\w*\$).*")


class Context:
    def __init__(
        self,
        app: App,
        rules: Rules,
        overrides: Sequence[Override],
        read: Reader,
        mapping: str | Path | None,
    ) -> None:
        self.app, self.rules, self.overrides = app, rules, overrides
        self.program = read(app)
        self.resources = Resources(app)
        self.libraries = libraries_of(app, mapping, lambda _: self.program)
        self.known = KnownClasses(self.program, self.libraries)
        self.tracer = Tracer(self.program, self.resources)
        self.examiner = Examiner(self.tracer, self.known, rules)
        self.ledger = Ledger()
        self.examined: set[str] = set()
        self.examined_listeners: set[str] = set()
        self.warnings: list[str] = []
        self.skipped: list[Skipped] = []
        self.current_pass = ""

    @contextmanager
    def attempt(self, method: object) -> Iterator[None]:
        """One method that defeats a pass is recorded, and the pass goes on."""
        try:
            yield
        except PinchpointError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            self.skipped.append(Skipped(str(method), self.current_pass, cause))

    def concrete(self, traced: list[Object]) -> list[Object]:
        """Replaces each object that is known only by one of the app's types with its classes."""
        classes = self.program.classes
        return [
            each._replace(type=name, exact=True)
            for each in traced
            if each.type in classes
            for name in ([each.type] if each.exact else self.program.subtypes(each.type))
            if classes[name].is_concrete
        ]

    def subjects(
        self, frame: Frame, views: list[Object], listeners: tuple[str, ...]
    ) -> list[Subject]:
        """Whose claims a registration in `frame` makes: the app's own view, or the registrar."""
        by_name: dict[str, list[Object]] = {}
        for view in views or [Object(VIEW)]:
            own = self._own_class(view)
            # What a view sets on itself, its subclasses inherit.
            is_this = own == frame.method.ref.owner and not (view.exact or view.view_id)
            names = self.program.subtypes(own) if is_this else [own or self.registrar(frame)]
            for name in names:
                by_name.setdefault(name, []).append(view)
        subjects = []
        for name, named in by_name.items():
            ids = {view.view_id for view in named}
            view_ids = () if "" in ids else tuple(sorted(ids))
            subjects.append(Subject(name, Scope.ATTACHED, listeners, view_ids))
        return subjects

    def registrar(self, frame: Frame) -> str:
        """The named class whose code this is, looking through helpers' callers and lambdas."""
        while frame.caller and (
            frame.method.is_static or self.known.is_library_method(frame.method)
        ):
            frame = frame.caller.frame
        name = frame.method.ref.owner
        if self.program.classes[name].is_synthetic:
            made = [frame.this] if frame.this and frame.this.site else self.tracer.instances(name)
            if len(made) == 1 and made[0].site:
                name = made[0].site.frame.method.ref.owner
        return self.named_class(name)

    def works_inside_helper(self, frame: Frame) -> bool:
        """Whether code reads a helper's fields, as that of the helper's inner classes does."""
        return any(
            self.known.helper(read.operand.owner) and self.tracer.is_live(Site(frame, at))
            for at, read in frame.flow.matching(Op.GET)
        )

    def named_class(self, name: str) -> str:
        outer = _UNNAMED_PART.sub("", name)
        return outer if outer in self.program.classes else name

    def _own_class(self, view: Object) -> str | None:
        name = view.type
        if view.view_id and not view.exact:
            tags = self.resources.view_classes(view.view_id)
            fitting = [tag for tag in tags if "." not in tag or self.program.is_a(tag, name)]
            if len(fitting) == 1 and fitting[0] in self.program.classes:
                name = fitting[0]
        is_own = self.program.is_class(name) and not self.known.is_library(name)
        return name if is_own and self.program.is_a(name, VIEW) else None
