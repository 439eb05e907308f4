"""`getGestures` of Algorithm 2: which gestures a strategy offers on a view."""

from collections import defaultdict

from pinchpoint.analysis import GestureMap, Hazard
from pinchpoint.analysis.node_calls import NodeCalls, Tie
from pinchpoint.devices import FedDetector, Handler, Screen
from pinchpoint.explore.widgets import Widget
from pinchpoint.gestures import DIRECTIONS, Gesture, Library, variants_of
from pinchpoint.gestures.kinds import Kind, in_order
from pinchpoint.options import Offered

# The paper's guess for hand-written touch code, with the tap that any handler may take.
_UNREAD_HANDLER = frozenset({Kind.CLICK, Kind.SCROLL, Kind.SCALE})
# What code can tell apart that looks only at where and when a finger lands and lifts.
_DOWN_AND_UP = frozenset({Kind.CLICK, Kind.LONG_CLICK})
_PRESSES = frozenset({Kind.CLICK, Kind.LONG_CLICK, Kind.DOUBLE_TAP})
_BARE_NODE = "node.Pointer"
_SCROLL_DOWNWARDS_ONLY = frozenset({"android.widget.AbsListView", "android.widget.ScrollView"})


class Relevance:
    """The static map, plus what the running app shows that the map lacks."""

    def __init__(
        self,
        gesture_map: GestureMap,
        offered: Offered = "relevant",
        *,
        refine: bool,
        library: Library | None = None,
    ) -> None:
        self.library = library or Library()
        self.offers_everything = offered == "all"
        self.wants_hard_variants = offered != "taps" and self.library.has_hard_variants
        self._map = gesture_map
        self._calls = NodeCalls(gesture_map)
        self._taps_only = offered == "taps"
        self._refine = refine
        self._fed: dict[tuple[str, str], set[Handler]] = defaultdict(set)
        self._offers: dict[object, list[Gesture]] = {}
        self.revision = 0
        """Goes up whenever the same view may be offered more."""
        self.added: dict[str, set[Kind]] = defaultdict(set)
        """By view class, the gestures that were found only at run time."""

    def learn(self, detectors: tuple[FedDetector, ...]) -> None:
        """Notes the detectors that the hooks saw being fed."""
        for each in detectors:
            known = self._fed[each.view_class, each.resource_id]
            if each.listener not in known:
                known.add(each.listener)
                self._offers.clear()
                self.revision += 1

    def gestures_for(self, widget: Widget, screen: Screen) -> list[Gesture]:
        view = widget.view
        if not view.enabled:
            return []
        owner = _owner(widget)
        key = (
            *(view.class_name, view.resource_id, view.handlers, owner),
            *(view.clickable, view.long_clickable, view.list, view.input_type),
            *(widget.is_opaque, _is_compose_row(widget), widget.is_chrome, widget.parent is None),
            *(view.scrolls_horizontally, view.scrolls_vertically),
            *(self._node_kinds(widget), self._is_guessed(widget), _is_read_host(widget)),
        )
        if key not in self._offers:
            self._offers[key] = self._offer(widget, owner, screen)
        return self._offers[key]

    def hazards_of(self, widget: Widget, screen: Screen) -> set[Hazard]:
        if widget.is_chrome:
            return set()
        view, listeners = widget.view, widget.listeners(screen)
        hazards = set(self._map.hazards_for_view(widget.lineage, listeners, view.resource_id))
        if owner := _owner(widget):
            hazards |= self._map.hazards_for_window(screen.lineage(owner))
        if self._refine and any(map(self._is_unread, view.handlers)):
            hazards |= {Hazard.POINTER_INDEX, Hazard.HISTORY}
        return hazards

    def ties_of(self, widget: Widget) -> list[Tie]:
        """The app's calls that gave a Compose node its gestures."""
        view = widget.view
        scrolls = view.list or view.scrolls_horizontally or view.scrolls_vertically
        return self._calls.on_node(view.lambdas, scrolls=scrolls, clickable=view.clickable)

    def ties_around(self, node: Widget) -> list[Tie]:
        """With those of the nodes in whose place it is offered gestures."""
        return [tie for each in _layers(node) for tie in self.ties_of(each)]

    def unread_lambda(self, widget: Widget) -> str:
        """The app's pointer code on a Compose node, if the map says nothing of that node."""
        view = widget.view
        is_stated = view.clickable or view.input_type or view.list or view.scrolls_vertically
        if not view.lambdas or is_stated or view.scrolls_horizontally or self.ties_of(widget):
            return ""
        return view.lambdas[0] if self.is_own(view.lambdas[0].partition("#")[0]) else ""

    def is_own(self, class_name: str) -> bool:
        return not self._map.libraries.is_library(class_name)

    def _is_unread(self, handler: Handler) -> bool:
        name = handler.class_name
        return handler.raw_events and self.is_own(name) and not self._map.knows(name)

    def _node_kinds(self, widget: Widget) -> frozenset[Kind]:
        if not widget.view.virtual:
            return frozenset()
        ties = self.ties_around(widget)
        kinds = frozenset(tie.evidence.gesture for tie in ties if tie.evidence.gesture)
        return kinds | _UNREAD_HANDLER if self._refine and self.unread_lambda(widget) else kinds

    def _is_guessed(self, widget: Widget) -> bool:
        """Whether it is offered every gesture, since nothing tells which it takes."""
        if not widget.is_opaque:
            return False
        if not widget.view.virtual or not _is_read(widget):
            return True
        # A library's zoom may lie on the same node as the app's taps.
        return any(
            each.view.takes_pointers
            and all(tie.evidence.gesture in _PRESSES for tie in self.ties_of(each))
            for each in _layers(widget)
        )

    def _offer(self, widget: Widget, owner: str, screen: Screen) -> list[Gesture]:
        kinds = self._relevant_kinds(widget, owner, screen)
        view = widget.view
        if not (kinds or view.handlers or view.scrolls_horizontally or view.scrolls_vertically):
            return []  # Nothing here takes a touch, so it is no UI component for any strategy.
        if self._taps_only:
            return variants_of(Kind.CLICK)
        if self.offers_everything:
            return [gesture for kind in Kind for gesture in self.library.ordinary(kind)]
        offered = (gesture for kind in in_order(kinds) for gesture in self.library.ordinary(kind))
        return [gesture for gesture in offered if can_respond(widget, gesture)]

    def _relevant_kinds(self, widget: Widget, owner: str, screen: Screen) -> set[Kind]:
        view = widget.view
        if self._refine and _is_read_host(widget):
            return set(self._map.for_view((), (), view.resource_id))
        kinds = set(self._map.for_view(widget.lineage, widget.listeners(screen), view.resource_id))
        if self._refine and widget.is_chrome:
            kinds = set(self._map.for_view((), (), view.resource_id))
        kinds |= self._node_kinds(widget)
        if owner:
            kinds |= self._map.for_window(screen.lineage(owner))
        # The paper, too, reads these from the live view.
        kinds |= {Kind.CLICK} if view.clickable else set()
        kinds |= {Kind.LONG_CLICK} if view.long_clickable else set()
        kinds |= {Kind.SCROLL} if view.scrolls_horizontally or view.scrolls_vertically else set()
        if not widget.is_list:  # A list's item listeners are reached through its rows.
            kinds |= {k for each in view.handlers if each.source == "listener" for k in each.kinds}
        removed = self._map.removed(widget.lineage, view.resource_id)
        if view.input_type and not view.handlers:
            kinds -= {Kind.CLICK, Kind.LONG_CLICK}  # Typing taps it; the rest is Android's own.
        if self._refine:
            kinds |= set(Kind) if self._is_guessed(widget) else set()
            kinds |= {Kind.FLING, Kind.DRAG} if _is_compose_row(widget) else set()
            found = self._seen_at_run_time(widget, owner) - kinds - removed
            if (
                not (kinds or found)
                and self.library.has_hard_variants
                and self._reads_presses(widget)
            ):
                kinds |= _DOWN_AND_UP
            if found:
                self.added[owner or view.class_name] |= found
            kinds |= found
        return kinds - removed

    def _reads_presses(self, widget: Widget) -> bool:
        """For a view in whose touch code no gesture was found. A window's would get every touch."""
        return widget.parent is not None and any(map(self.is_own, widget.touch_code))

    def _seen_at_run_time(self, widget: Widget, owner: str) -> set[Kind]:
        view = widget.view
        fed = self._fed[view.class_name, view.resource_id] | self._fed[owner, ""]
        kinds: set[Kind] = set()
        for handler in (*view.handlers, *fed):
            name = handler.class_name
            if handler.source == "detector":
                # Analysis knows which of a listener's overrides are empty; reflection does not.
                traced = self._map.for_view((), [name], "")
                kinds |= traced or set(handler.kinds)
            elif self._is_unread(handler):
                kinds |= _UNREAD_HANDLER
            elif handler.source == "override":
                kinds |= set(handler.kinds)
        return kinds


def _owner(widget: Widget) -> str:
    """A window's activity or dialog handles what its root view is given."""
    return widget.window.owner if widget.parent is None else ""


def _layers(node: Widget) -> list[Widget]:
    """Of large Compose nodes that are one size, only the innermost is offered gestures."""
    around = node.ancestors() if node.is_opaque else ()
    return [node, *(each for each in around if each.view.bounds == node.view.bounds)]


def _is_read(widget: Widget) -> bool:
    """Whether the agent could tell which nodes of this window take pointer events."""
    return any(each.takes_pointers for each in widget.window.views)


def _is_read_host(widget: Widget) -> bool:
    """A Compose view whose nodes are offered their own gestures."""
    view, views = widget.view, widget.window.views
    if not view.opaque or view.virtual or not _is_read(widget):
        return False
    return any(each.virtual and views[each.parent] is view for each in views)


def _is_compose_row(widget: Widget) -> bool:
    """Swiping a row away and dragging it to another place show in no semantics."""
    around = widget.parent
    while around is not None and around.view.virtual and around.view.bounds == widget.view.bounds:
        around = around.parent
    return widget.view.virtual and around is not None and around.view.virtual and around.is_list


def can_respond(widget: Widget, gesture: Gesture) -> bool:
    """A stock scroller with no code of the app's on it only moves where it has more to show."""
    view = widget.view
    if gesture.kind not in (Kind.SCROLL, Kind.FLING) or widget.touch_code:
        return True
    if gesture.direction is None:
        return True
    if _is_compose_row(widget) and not widget.is_opaque and view.class_name != _BARE_NODE:
        return gesture.direction in ("left", "right")
    axes_known = view.scrolls_horizontally or view.scrolls_vertically
    if not axes_known and _SCROLL_DOWNWARDS_ONLY.isdisjoint(widget.lineage):
        return True
    sideways = DIRECTIONS[gesture.direction][0] != 0
    return view.scrolls_horizontally if sideways else view.scrolls_vertically
