"""Scores analysis on the labelled full apps: `python -m devtools.bench.full_apps FOLDER`.

The folder has `NAME.apk` for each app in `full-apps-labels.json`. A renamed component cannot be
found by its name, so it is paired with the label whose gestures it fits best. There the score
shows whether as many places take each set of gestures as in the source.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from pinchpoint.analysis import Component
from pinchpoint.apk.made_up_names import is_made_up
from pinchpoint.commands.analyze import analyze
from pinchpoint.toolchain.cache import sha256_of

LABELS = Path(__file__).with_name("full-apps-labels.json")


class Side(NamedTuple):
    name: str = "-"
    gestures: frozenset[str] = frozenset()
    arguable: frozenset[str] = frozenset()


def run(folder: Path) -> None:
    total = Counter[str]()
    for name, labels in json.loads(LABELS.read_text(encoding="utf-8"))["apps"].items():
        apk = labelled_apk(folder, name, labels)
        counts = Counter[str]()
        for label, claim in pairs_of(labels, analyze(apk).components):
            missed = label.gestures - claim.gestures
            false = claim.gestures - label.gestures - label.arguable
            counts.update(right=len(label.gestures - missed), missed=len(missed), false=len(false))
            if missed or false:
                print(
                    f"  {label.name}, {claim.name}: missed {sorted(missed)}, false {sorted(false)}"
                )
        _print(name, counts)
        total += counts
    _print("all", total)


def labelled_apk(folder: Path, name: str, labels: dict[str, Any]) -> Path:
    apk = folder / f"{name}.apk"
    if not apk.is_file() or sha256_of(apk) != labels["sha256"]:
        sys.exit(f"error: {apk} is not the labelled build; {LABELS.name} gives its checksum")
    return apk


def pairs_of(labels: dict[str, Any], found: tuple[Component, ...]) -> list[tuple[Side, Side]]:
    own = {
        each.name: each
        for each in found
        if not each.library and (each.name.startswith(labels["package"]) or is_made_up(each.name))
    }
    pairs = []
    for label in _sides(labels["components"]):
        named = own.pop(label.name, None)
        pairs.append(
            (label, Side(named.name, frozenset(map(str, named.gestures))) if named else Side())
        )
    wanted = _sides(labels["renamed"])
    claims = [place for each in own.values() for place in _places(each)]
    for label, claim in sorted(((a, b) for a in wanted for b in claims), key=_misfit):
        fits = claim.gestures & (label.gestures | label.arguable)
        if fits and label in wanted and claim in claims:
            pairs.append((label, claim))
            wanted.remove(label)
            claims.remove(claim)
    return [*pairs, *((each, Side()) for each in wanted), *((Side(), each) for each in claims)]


def _sides(labels: dict[str, Any]) -> list[Side]:
    return [
        Side(name, frozenset(each["gestures"]), frozenset(each.get("arguable", ())))
        for name, each in labels.items()
    ]


def _places(component: Component) -> list[Side]:
    """The component, or in Compose each of its calls."""
    gestures = defaultdict(set)
    for each in component.evidence:
        if each.gesture:
            gestures[each.place or component.name].add(str(each.gesture))
    return [Side(name, frozenset(kinds)) for name, kinds in gestures.items()]


def _misfit(pair: tuple[Side, Side]) -> tuple[bool, int]:
    label, claim = pair
    return not label.gestures, len((label.gestures ^ claim.gestures) - label.arguable)


def _print(name: str, counts: Counter[str]) -> None:
    right = counts["right"]
    labelled, claimed = right + counts["missed"], right + counts["false"]
    print(
        f"{name}: recall {right / labelled:.2f} ({right}/{labelled}), "
        f"precision {right / max(claimed, 1):.2f} ({right}/{claimed})"
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("error: give the folder that holds the labelled apps")
    run(Path(sys.argv[1]))
