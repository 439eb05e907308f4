"""What the page tells of views."""

from collections import defaultdict
from typing import Any

from pinchpoint.analysis import GestureMap
from pinchpoint.devices import Hit
from pinchpoint.explore import Relevance, State, Widget
from pinchpoint.gestures.kinds import Kind, in_order

_MAX_EVIDENCE = 6


def outline_of(widget: Widget) -> dict[str, Any]:
    view, box = widget.view, widget.view.bounds
    return {
        "ref": widget.ref,
        "text": view.text or view.hint or widget.ref.label,
        "bounds": (box.left_px, box.top_px, box.width, box.height),
        "depth": sum(1 for _ in widget.ancestors()),
        "takes_touches": takes_touches(widget),
    }


def takes_touches(widget: Widget) -> bool:
    view = widget.view
    scrolls = view.scrolls_horizontally or view.scrolls_vertically
    pressed = view.clickable or view.long_clickable or view.input_type
    return bool(pressed or scrolls or view.handlers or widget.is_opaque)


class Details:
    """Joins what analysis says of a view to what has been seen to run on it."""

    def __init__(self, gesture_map: GestureMap, relevance: Relevance) -> None:
        self._map = gesture_map
        self._relevance = relevance
        self._proofs: dict[tuple[str, str, Kind], set[str]] = defaultdict(set)

    def learn(self, hits: tuple[Hit, ...]) -> None:
        for hit in hits:
            if hit.kind is not None:
                self._proofs[hit.view_class, hit.resource_id, hit.kind].add(hit.method)

    def of(self, widget: Widget, state: State) -> dict[str, Any]:
        view, offered = widget.view, self._relevance.gestures_for(widget, state.screen)
        seen = {kind for kind in Kind if (view.class_name, view.resource_id, kind) in self._proofs}
        return outline_of(widget) | {
            "lineage": widget.lineage,
            "input_type": view.input_type,
            "flags": [
                name.replace("_", " ")
                for name in ("enabled", "clickable", "long_clickable", "checked", "selected")
                if getattr(view, name)
            ],
            "handlers": self._listeners(widget),
            "gestures": [
                {
                    "kind": kind,
                    "variants": [str(each) for each in offered if each.kind is kind],
                    "evidence": self._evidence(widget, state, kind),
                }
                for kind in in_order({each.kind for each in offered} | seen)
            ],
        }

    def _evidence(self, widget: Widget, state: State, kind: Kind) -> list[dict[str, str]]:
        view = widget.view
        handlers = {name for h in view.handlers for name in state.screen.lineage(h.class_name)}
        ran = self._proofs.get((view.class_name, view.resource_id, kind), ())
        found = [("ran", method, "") for method in sorted(ran)]
        for component in self._map.components:
            is_its_class = component.name in widget.lineage or component.name in handlers
            has_its_id = any(view.resource_id in each.view_ids for each in component.bindings)
            claims = [each for each in component.evidence if each.gesture is kind]
            in_its_code = [each for each in claims if _class_of(each.method) in handlers]
            if is_its_class or has_its_id or not handlers.isdisjoint(component.listeners):
                # One class may set the listeners of many views.
                found += [(e.basis, e.method, e.rule) for e in in_its_code or claims]
        found += [("live", h.class_name, h.source) for h in view.handlers if kind in h.kinds]
        calls = (each.evidence for each in self._relevance.ties_around(widget))
        found += [(each.basis, each.method, each.rule) for each in calls if each.gesture is kind]
        stated = {
            Kind.CLICK: view.clickable,
            Kind.LONG_CLICK: view.long_clickable,
            Kind.SCROLL: view.scrolls_horizontally or view.scrolls_vertically,
        }
        if stated.get(kind):
            found.append(("live", "", "the view says that it takes this"))
        found = list(dict.fromkeys(found)) or [("assumed", "", "from the kind of view")]
        return [{"basis": a, "code": b, "why": c} for a, b, c in found[:_MAX_EVIDENCE]]

    def _listeners(self, widget: Widget) -> list[dict[str, str]]:
        lambdas = dict.fromkeys(e.evidence.handler for e in self._relevance.ties_around(widget))
        found = [(str(each.source), each.class_name) for each in widget.view.handlers]
        found += [("lambda", each) for each in lambdas if each]
        return [{"source": source, "class_name": name} for source, name in found]


def _class_of(method: str) -> str:
    return method.partition("(")[0].rpartition(".")[0]
