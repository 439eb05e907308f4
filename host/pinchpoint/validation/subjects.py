"""Finds the components of the gesture maps on live screens."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from pinchpoint.analysis import Component, GestureMap
from pinchpoint.analysis.gesture_map import Evidence, Scope
from pinchpoint.explore import Relevance, State, ViewRef, Widget
from pinchpoint.gestures.kinds import Kind
from pinchpoint.validation.claims import Site, claims_of
from pinchpoint.validation.motion import can_scroll, is_scroller
from pinchpoint.validation.ways import Spot, Way, spot_of

Bond = Literal["class", "subclass", "listener", "lambda", "stock node", "untied node", "guess"]
"""What shows that a view is a component's.

A `subclass` may override what the component does, so it can confirm a claim and no more.
A `stock node` is one of Compose's lists, sheets and sliders. An `untied node` appeared as the call
to such a widget first ran. A `guess` goes by an id or a widget's class, which other views may have.
"""
_UNSURE = ("subclass", "untied node", "guess")


class Match(NamedTuple):
    site: Site
    bond: Bond


@dataclass(eq=False)
class Subject:
    """One view of a component, or one node of a call to Compose."""

    site: Site
    bond: Bond
    view: ViewRef
    activity: str
    can_scroll: bool
    classes: frozenset[str]
    """Of the component's code."""
    possible: frozenset[Kind]
    """What the app's code on this view could handle, whatever is claimed."""
    spots: set[Spot] = field(default_factory=set)
    ways: Sequence[Way] = ()
    """Those by which it was first reached."""

    @property
    def is_node(self) -> bool:
        return self.bond == "lambda" or self.is_stock_node

    @property
    def is_stock_node(self) -> bool:
        return self.bond in ("stock node", "untied node")


class Subjects:
    def __init__(
        self,
        maps: Sequence[GestureMap],
        is_own: Callable[[Component], bool],
        is_own_class: Callable[[str], bool],
    ) -> None:
        self.stock_calls: dict[Site, Evidence] = {}
        """The calls to Compose's own lists, sheets and the like."""
        self.lambda_classes: set[str] = set()
        """Those of Compose's handlers, which R8 may have merged with a library's lambdas."""
        self._is_own_class = is_own_class
        own = [(each, c) for each in maps for c in each.components if is_own(c)]
        self._matchers = [(c, _matcher(each, c)) for each, c in own if _is_of_views(c)]
        self._relevances = [Relevance(each, refine=True) for each in maps]
        self._classes: dict[Site, set[str]] = defaultdict(set)
        self._kinds: dict[Site, set[Kind]] = defaultdict(set)
        for _, component in own:
            self._classes[Site(component.name)] |= {component.name, *component.listeners}
            for claim in claims_of(component):
                marks = {mark for each in claim.evidence for mark in each.marks}
                self._classes[claim.site] |= {each.partition("#")[0] for each in marks}
                self._kinds[claim.site].add(claim.kind)
                if claim.site.place and claim.evidence[0].handler:
                    self.lambda_classes |= self._classes[claim.site]
                elif claim.site.place:
                    self.stock_calls[claim.site] = claim.evidence[0]
        self._matches: dict[object, list[Match]] = {}
        self._found: dict[object, Subject] = {}

    def all(self) -> list[Subject]:
        """Of each site, first the views that are surely its own and have something to scroll."""
        return sorted(
            self._found.values(),
            key=lambda s: (s.site, s.bond in _UNSURE, not s.can_scroll),
        )

    def notice(
        self, state: State, ways: Callable[[], Sequence[Way]], composed: Iterable[Site]
    ) -> set[Site]:
        """Returns the sites that it found.

        `composed` are the stock calls that have just run for the first time. If no node holds a
        lambda of theirs, one that no call accounts for is taken for theirs.
        """
        found = [(m, w) for w in state.widgets for m in self.matches(w, state)]
        found = [(m, w) for m, w in found if m.bond != "stock node" or not _is_scrim(w, state)]
        tied = {match.site for match, _ in found}
        for site in (each for each in composed if each not in tied):
            untied = self._untied_nodes(site, state)[:1]
            found += [(Match(site, "untied node"), each) for each in untied]
        for match, widget in found:
            self._add(match, widget, state, ways)
        return {match.site for match, _ in found}

    def locate(self, subject: Subject, state: State) -> Widget | None:
        if subject.bond == "untied node":
            fitting = self._untied_nodes(subject.site, state)
        else:
            match = Match(subject.site, subject.bond)
            fitting = [each for each in state.widgets if match in self.matches(each, state)]
        ref = subject.view
        alike = [
            each
            for each in fitting
            if (each.ref.class_name, each.ref.resource_id) == (ref.class_name, ref.resource_id)
            or subject.is_node
        ]
        return next((each for each in alike if each.ref == ref), alike[0] if alike else None)

    def matches(self, widget: Widget, state: State) -> list[Match]:
        view = widget.view
        if not view.enabled or (view.virtual and not view.takes_pointers):
            return []
        owner = widget.window.owner if widget.parent is None else ""
        # The agent does not read scroll and choice listeners; an activity has them on its list.
        list_of = state.screen.activity if widget.is_list and view.resource_id == "list" else ""
        around = tuple(each.view.class_name for each in widget.ancestors()) if view.handlers else ()
        key = (view.class_name, view.resource_id, view.handlers, owner, list_of, around)
        key_of_node = (view.lambdas, view.clickable, view.input_type, view.list, can_scroll(widget))
        if (key, key_of_node) not in self._matches:
            found = self._on_node(widget) if view.virtual else self._on_view(widget, state, list_of)
            self._matches[key, key_of_node] = list(dict.fromkeys(found))
        return self._matches[key, key_of_node]

    def _add(
        self, match: Match, widget: Widget, state: State, ways: Callable[[], Sequence[Way]]
    ) -> None:
        view, activity = widget.view, state.screen.activity
        is_by_size = match.bond == "stock node" and not (view.list or can_scroll(widget))
        key = (
            *(match, view.class_name, view.resource_id, view.handlers, can_scroll(widget)),
            activity if match.bond == "guess" else view.bounds.area if is_by_size else None,
        )
        if key not in self._found:
            classes = frozenset(self._classes[match.site] or {match.site.component})
            possible = self._possible(match.bond, widget, classes)
            self._found[key] = Subject(
                *match, widget.ref, activity, can_scroll(widget), classes, possible, ways=ways()
            )
        self._found[key].spots.add(spot_of(state))

    def _possible(self, bond: Bond, widget: Widget, classes: frozenset[str]) -> frozenset[Kind]:
        view = widget.view
        if view.virtual or bond == "subclass":
            return frozenset(Kind if bond == "lambda" and not view.clickable else ())
        own = [each for each in view.handlers if self._is_own_class(each.class_name)]
        own = [each for each in own if bond == "class" or each.class_name in classes]
        if any(each.raw_events for each in own):
            return frozenset(Kind)
        return frozenset(kind for each in own for kind in each.kinds) - {Kind.CLICK}

    def _on_view(self, widget: Widget, state: State, list_of: str) -> list[Match]:
        view, screen = widget.view, state.screen
        owner = widget.window.owner if widget.parent is None else ""
        listeners, found = widget.listeners(screen), []
        for component, matcher in self._matchers:
            site = Site(component.name)
            kinds = matcher.for_view(widget.lineage, listeners, view.resource_id)
            is_bound = len(kinds) == len(Kind)
            is_its_window = owner and matcher.for_window(screen.lineage(owner))
            if is_its_window or (is_bound and component.name in widget.lineage):
                found.append(Match(site, "class"))
            elif component.name in widget.lineage:
                found.append(Match(site, "subclass"))
            elif is_bound and self._is_elsewhere(component, widget, listeners):
                continue
            elif is_bound and not self._classes[site].isdisjoint(listeners):
                found.append(Match(site, "listener"))
            elif is_bound or component.name == list_of:
                found.append(Match(site, "guess"))
        is_listed = any(each.bond not in _UNSURE for each in found)
        return found if is_listed else [*found, *self._unlisted(widget, owner)]

    def _is_elsewhere(self, component: Component, widget: Widget, listeners: Sequence[str]) -> bool:
        """A view class that passes listeners on to its superclass seems to have them all."""
        is_view = any(each.scope is Scope.VIEW for each in component.bindings)
        is_within = any(component.name in each.lineage for each in widget.ancestors())
        others = (each for each, _ in self._matchers if each.name != component.name)
        is_shared = any(name in each.listeners for each in others for name in listeners)
        return is_view and is_shared and not is_within

    def _unlisted(self, widget: Widget, owner: str) -> Iterator[Match]:
        """Touch code that no map mentions is a component too: all of it was missed."""
        view = widget.view
        for handler in view.handlers:
            takes_gestures = handler.raw_events or set(handler.kinds) - {Kind.CLICK}
            if takes_gestures and self._is_own_class(handler.class_name):
                if owner or self._is_own_class(view.class_name):
                    yield Match(Site(owner or view.class_name), "class")
                elif handler.source == "listener":
                    yield Match(Site(handler.class_name), "listener")

    def _on_node(self, widget: Widget) -> list[Match]:
        found = [
            Match(Site(name, evidence.place), "lambda" if evidence.handler else "stock node")
            for relevance in self._relevances
            for name, evidence in relevance.ties_of(widget)
        ]
        unread = "" if found else self._relevances[0].unread_lambda(widget)
        return [Match(Site(unread.partition("#")[0]), "lambda")] if unread else found

    def _untied_nodes(self, site: Site, state: State) -> list[Widget]:
        """Those that could be this call's, the largest first."""
        is_for_scroller = Kind.SCROLL in self._kinds[site] and Kind.FLING in self._kinds[site]
        nodes = [
            each
            for each in state.widgets
            if each.view.takes_pointers and each.window.id == state.top_window
            if not (each.view.clickable or each.view.input_type or self.matches(each, state))
            if is_for_scroller == is_scroller(each)
        ]
        return sorted(nodes, key=lambda each: -each.view.bounds.area)


def _is_scrim(node: Widget, state: State) -> bool:
    """It holds the sheet's callback too, and is large and empty."""
    return node.is_opaque and not any(each.parent is node for each in state.widgets)


def _is_of_views(component: Component) -> bool:
    return not component.evidence or not all(each.place for each in component.evidence)


def _matcher(gesture_map: GestureMap, component: Component) -> GestureMap:
    """A map of this component alone that answers with every kind, and so shows where it applies."""
    bindings = tuple(replace(binding, gestures=()) for binding in component.bindings)
    marked = replace(component, gestures=tuple(Kind), bindings=bindings)
    return replace(gesture_map, components=(marked,), overrides=())
