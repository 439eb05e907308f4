"""Scores the verdicts of `validate`: `python -m devtools.bench.validate APPS OUT [NAME...]`.

APPS is the folder that `full_apps` takes, and the names choose among its apps and `apidemos`. Each
app's run folder is kept in OUT, and one that is there already is only scored. A verdict is right
if it confirms or finds a gesture that the labels give, or refutes one that they do not. Pairs that
are labelled as arguable, and components of bundled libraries, count neither way.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from devtools.bench.full_apps import LABELS, Side, labelled_apk, pairs_of
from devtools.samples import sample_apk
from pinchpoint.commands.analyze import analyze
from pinchpoint.commands.validate import validate

_APIDEMOS = "apidemos"
# ApiDemos' components are found by starting each activity.
_STEPS = {_APIDEMOS: 20}
_USUAL_STEPS = 600
_TIME = "15m"


def run(apps: Path, out: Path, names: list[str]) -> None:
    labelled = json.loads(LABELS.read_text(encoding="utf-8"))["apps"]
    demos = json.loads(LABELS.with_name("apidemos-labels.json").read_text(encoding="utf-8"))
    labelled[_APIDEMOS] = demos | {"package": "io.appium.android.apis", "renamed": {}}
    if unknown := set(names) - labelled.keys():
        sys.exit(f"error: {min(unknown)} has no labels; choose from {', '.join(labelled)}")
    total = Counter[str]()
    for name in names or labelled:
        labels = labelled[name]
        apk = sample_apk(name) if name == _APIDEMOS else labelled_apk(apps, name, labels)
        file = out / name / "validation.json"
        if not file.exists():
            steps = _STEPS.get(name, _USUAL_STEPS)
            validate(apk, file.parent, max_steps=steps, time=_TIME, triage_time=0)
        results = json.loads(file.read_text(encoding="utf-8"))["results"]
        counts = _score(results, labels, apk)
        _print(name, counts)
        total += counts
    _print("all", total)


def _score(results: list[dict[str, str]], labels: dict[str, Any], apk: Path) -> Counter[str]:
    truth = {claim.name: label for label, claim in pairs_of(labels, analyze(apk).components)}
    truth |= {label.name: label for label in truth.values()}
    counts = Counter[str]()
    for row in results:
        name, kind, status = row["place"] or row["class"], row["gesture"], row["status"]
        label = truth.get(name, Side() if name.startswith(labels["package"]) else None)
        if label is None or kind in label.arguable:
            continue
        counts["claims"] += status != "missed"
        is_right = (kind in label.gestures) == (status != "refuted")
        outcome = status if status == "not_reached" else "right" if is_right else "wrong"
        counts[outcome] += 1
        if outcome != "right":
            print(f"  {outcome}: {name} {kind}, {status}: {row['reason']}")
    return counts


def _print(name: str, counts: Counter[str]) -> None:
    right, judged = counts["right"], counts["right"] + counts["wrong"]
    left, claims = counts["not_reached"], counts["claims"]
    print(
        f"{name}: right {right / max(judged, 1):.2f} ({right}/{judged}), "
        f"not reached {left / max(claims, 1):.2f} ({left}/{claims})",
        flush=True,
    )


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit("error: give the folder that holds the labelled apps, and one for the runs")
    run(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
