"""Sets the verdicts beside the claims: `validation.json`, and a map that the verdicts correct."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from pinchpoint.analysis import Component, GestureMap
from pinchpoint.gestures.kinds import Kind, in_order
from pinchpoint.validation.claims import Claim, Site, Verdict, claims_of, strongest
from pinchpoint.validation.laboratory import Verdicts

COLUMNS = ("class", "place", "gesture", "status", "reason", "activity", "view", "claimed_because")

_STATUSES = ("confirmed", "refuted", "missed", "not_reached")
_NEVER_SEEN = Verdict("unknown", "no screen that was reached shows it")
_OF_A_CLAIM = {"handled": "confirmed", "unhandled": "refuted", "unknown": "not_reached"}


class _Row(NamedTuple):
    claim: Claim
    status: str
    verdict: Verdict

    def to_json(self) -> dict[str, str]:
        site, kind, evidence = self.claim
        seen = self.verdict.reason, self.verdict.activity, self.verdict.view
        rules = "; ".join(dict.fromkeys(each.rule for each in evidence))
        return dict(zip(COLUMNS, (*site, kind.value, self.status, *seen, rules), strict=True))


class Scores:
    def __init__(self, maps: Mapping[str, GestureMap], is_own: Callable[[Component], bool]) -> None:
        """The maps are scored side by side."""
        self._maps = maps
        self._claims = {
            name: [claim for c in each.components if is_own(c) for claim in claims_of(c)]
            for name, each in maps.items()
        }
        self._calls: dict[str, set[Site]] = defaultdict(set)
        for claim in (claim for each in self._claims.values() for claim in each):
            if claim.site.place:
                self._calls[claim.site.component].add(claim.site)

    def claimed(self) -> dict[Site, set[Kind]]:
        """By any of the maps."""
        found = defaultdict(set)
        for claim in (claim for each in self._claims.values() for claim in each):
            for site in self._sites_of(claim):
                found[site].add(claim.kind)
        return dict(found)

    def report(self, verdicts: Verdicts, tested: str) -> dict[str, Any]:
        """`tested` names the map that is listed in full."""
        rows = {name: self._rows(verdicts, name) for name in self._maps}
        return {
            "format": 1,
            "package": self._maps[tested].package,
            "map": tested,
            "scores": {name: _score(each) for name, each in rows.items()},
            "results": [each.to_json() for each in rows[tested]],
        }

    def corrected(self, verdicts: Verdicts, tested: str) -> GestureMap:
        """Without what was refuted and with what was missed. What was not reached stays."""
        gesture_map = self._maps[tested]
        components = {each.name: each for each in gesture_map.components}
        for claim, status, verdict in self._rows(verdicts, tested):
            name = claim.site.component
            old = components.get(name) or Component(name=name, gestures=(), listeners=(name,))
            if status == "refuted":
                components[name] = _without(old, claim)
            elif status == "missed":
                components[name] = _with(old, claim, verdict)
        return replace(gesture_map, components=tuple(components.values()))

    def _sites_of(self, claim: Claim) -> list[Site]:
        """A map that does not tell a class's calls to Compose apart speaks of them all."""
        calls = () if claim.evidence else self._calls.get(claim.site.component, ())
        return sorted(calls) or [claim.site]

    def _rows(self, verdicts: Verdicts, name: str) -> list[_Row]:
        rows, covered = [], set()
        for claim in self._claims[name]:
            sites = self._sites_of(claim)
            covered |= {(site, claim.kind) for site in sites}
            on_each = (_verdict(verdicts, site, claim.kind) for site in sites)
            verdict = strongest(on_each) or _NEVER_SEEN
            rows.append(_Row(claim, _OF_A_CLAIM[verdict.result], verdict))
        rows += self._misses(verdicts, covered)
        return sorted(rows, key=lambda row: (row.claim.site, list(Kind).index(row.claim.kind)))

    def _misses(self, verdicts: Verdicts, covered: set[tuple[Site, Kind]]) -> Iterator[_Row]:
        """Weak evidence makes a miss only of a call to Compose that another map claims."""
        claimed = self.claimed()
        for site, kind in verdicts.keys() - covered:
            verdict = _verdict(verdicts, site, kind)
            is_beyond_stock = not verdict.is_no_miss or (
                site.place and kind in claimed.get(site, ())
            )
            if verdict.result == "handled" and is_beyond_stock:
                yield _Row(Claim(site, kind, []), "missed", verdict)


def _verdict(verdicts: Verdicts, site: Site, kind: Kind) -> Verdict:
    return strongest(verdicts.get((site, kind), {}).values()) or _NEVER_SEEN


def _without(component: Component, claim: Claim) -> Component:
    evidence = tuple(each for each in component.evidence if each not in claim.evidence)
    is_elsewhere = any(each.gesture is claim.kind for each in evidence)
    gestures = tuple(each for each in component.gestures if is_elsewhere or each is not claim.kind)
    return replace(component, gestures=gestures, evidence=evidence)


def _with(component: Component, claim: Claim, verdict: Verdict) -> Component:
    """A call to Compose is given the gesture through its marks."""
    place = claim.site.place
    calls = [each for each in component.evidence if place and each.place == place][:1]
    added = (replace(e, gesture=claim.kind, rule=f"validate: {verdict.reason}") for e in calls)
    gestures = tuple(in_order({*component.gestures, claim.kind}))
    return replace(component, gestures=gestures, evidence=(*component.evidence, *added))


def _score(rows: list[_Row]) -> dict[str, Any]:
    counts = Counter(row.status for row in rows)
    right = counts["confirmed"]

    def share(wrong: int) -> float | None:
        return round(right / (right + wrong), 3) if right + wrong else None

    return {
        **{status: counts[status] for status in _STATUSES},
        "precision": share(counts["refuted"]),
        "recall": share(counts["missed"]),
    }
