"""Finds the components of the gesture maps on live screens, and remembers the way to each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from pinchpoint.analysis import Component, GestureMap
from pinchpoint.explore import Performed, State, ViewRef, Widget
from pinchpoint.gestures.kinds import Kind


@dataclass(frozen=True)
class Subject:
    """One view of a component."""

    component: str
    view: ViewRef
    start: str
    """The activity to launch."""
    path: tuple[Performed, ...]


class Subjects:
    def __init__(self, maps: Sequence[GestureMap], own_code: Callable[[str], bool]) -> None:
        self._own_code = own_code
        self._matchers = [
            (component.name, _matcher(gesture_map, component))
            for gesture_map in maps
            for component in gesture_map.components
            if own_code(component.name)
        ]
        self._names: dict[object, set[str]] = {}
        self._found: dict[object, Subject] = {}

    def all(self) -> list[Subject]:
        return sorted(self._found.values(), key=lambda subject: subject.component)

    def notice(self, state: State, start: str, path: tuple[Performed, ...]) -> None:
        """Keeps one view for each way in which a component is attached, by the shortest path."""
        for widget in state.widgets:
            for name in self._components_on(widget, state) if widget.view.enabled else ():
                key = (name, widget.ref.class_name, widget.view.handlers)
                if key not in self._found or len(path) < len(self._found[key].path):
                    self._found[key] = Subject(name, widget.ref, start, path)

    def _components_on(self, widget: Widget, state: State) -> set[str]:
        view = widget.view
        owner = widget.window.owner if widget.parent is None else ""
        # The agent does not read scroll and choice listeners; an activity has them on its list.
        list_of = state.screen.activity if widget.is_list and view.resource_id == "list" else ""
        key = (view.class_name, view.resource_id, view.handlers, owner, list_of)
        if key not in self._names:
            listeners = widget.listeners(state.screen)
            names = {
                name
                for name, matcher in self._matchers
                if len(matcher.for_view(widget.lineage, listeners, view.resource_id)) == len(Kind)
                or name == list_of
                or (owner and matcher.for_window(state.screen.lineage(owner)))
            }
            self._names[key] = names or set(self._unlisted(widget, owner))
        return self._names[key]

    def _unlisted(self, widget: Widget, owner: str) -> Iterator[str]:
        """Touch code that no map mentions is a component too: all of it was missed."""
        for handler in widget.view.handlers:
            if handler.raw_events and self._own_code(handler.class_name):
                own_view = self._own_code(widget.view.class_name)
                yield owner or (widget.view.class_name if own_view else handler.class_name)


def _matcher(gesture_map: GestureMap, component: Component) -> GestureMap:
    """A map of this component alone that answers with every kind, and so shows where it applies."""
    bindings = tuple(replace(binding, gestures=()) for binding in component.bindings)
    marked = replace(component, gestures=tuple(Kind), bindings=bindings)
    return replace(gesture_map, components=(marked,), overrides=())
