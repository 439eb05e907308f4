"""Sets the verdicts beside the claims: `validation.json`, and a map that the verdicts correct."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from pinchpoint.analysis import Component, GestureMap
from pinchpoint.analysis.terms import Category
from pinchpoint.gestures.kinds import Kind, in_order
from pinchpoint.validation.trials import Verdict

Verdicts = dict[str, list[dict[Kind, Verdict]]]
"""By component, the verdicts on each of its views."""

_NEVER_SEEN = Verdict("unknown", "no screen that was reached shows it")
_STRONGEST_FIRST = ("handled", "unknown", "unhandled")


def validation_report(
    verdicts: Verdicts, maps: dict[str, GestureMap], tested: str, own_code: Callable[[str], bool]
) -> dict[str, Any]:
    """`maps` are scored side by side, and `tested` names the one that is listed in full."""
    rows = {name: _rows(verdicts, gesture_map, own_code) for name, gesture_map in maps.items()}
    return {
        "format": 1,
        "package": maps[tested].package,
        "map": tested,
        "scores": {name: _score(each) for name, each in rows.items()},
        "results": rows[tested],
    }


def refined_map(
    verdicts: Verdicts, gesture_map: GestureMap, own_code: Callable[[str], bool]
) -> GestureMap:
    """Without what was refuted and with what was missed. What was not reached stays as it is."""
    components = {each.name: each for each in gesture_map.components}
    for row in _rows(verdicts, gesture_map, own_code):
        name, kind = row["class"], Kind(row["gesture"])
        if row["status"] in ("refuted", "missed"):
            old = components.get(name) or Component(
                name=name, category=Category.CUSTOM, gestures=(), listeners=(name,)
            )
            components[name] = replace(old, gestures=tuple(in_order(set(old.gestures) ^ {kind})))
    return replace(gesture_map, components=tuple(components.values()))


def _rows(
    verdicts: Verdicts, gesture_map: GestureMap, own_code: Callable[[str], bool]
) -> list[dict[str, str]]:
    claims = {each.name: each.gestures for each in gesture_map.components if own_code(each.name)}
    rows = []
    for name in sorted(claims.keys() | verdicts.keys()):
        for kind in Kind:
            on_each_view = [each[kind] for each in verdicts.get(name, [])] or [_NEVER_SEEN]
            verdict = min(on_each_view, key=lambda each: _STRONGEST_FIRST.index(each.result))
            if status := _status(verdict, claimed=kind in claims.get(name, ())):
                row = {"class": name, "gesture": kind.value, "status": status}
                rows.append(row | {"reason": verdict.reason})
    return rows


def _status(verdict: Verdict, *, claimed: bool) -> str | None:
    if claimed:
        statuses = {"handled": "confirmed", "unhandled": "refuted", "unknown": "not_reached"}
        return statuses[verdict.result]
    return "missed" if verdict.result == "handled" and not verdict.without_component else None


def _score(rows: list[dict[str, str]]) -> dict[str, Any]:
    counts = Counter(row["status"] for row in rows)
    right = counts["confirmed"]

    def share(wrong: int) -> float | None:
        return round(right / (right + wrong), 3) if right + wrong else None

    return {
        **{status: counts[status] for status in ("confirmed", "refuted", "missed", "not_reached")},
        "precision": share(counts["refuted"]),
        "recall": share(counts["missed"]),
    }
