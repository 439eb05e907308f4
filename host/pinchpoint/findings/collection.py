"""The distinct failures of one run."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from pinchpoint.apk import App
from pinchpoint.devices import Failure
from pinchpoint.explore import History, without_detours
from pinchpoint.findings.limitations import MISSING_EXTRAS, lacks_extras, limitation_rule
from pinchpoint.findings.replay import Replay
from pinchpoint.findings.retracing import retrace
from pinchpoint.findings.stacks import signature_of
from pinchpoint.gestures import Timeline
from pinchpoint.options import Options


@dataclass
class Finding:
    """A failure of the app."""

    failure: Failure
    replay: Replay
    shortcuts: tuple[Replay, ...]
    """Replays with fewer steps that may well be enough, the shortest first."""
    known: bool = False
    status: Literal["confirmed", "flaky", "unconfirmed"] = "unconfirmed"
    occurrences: int = 1
    retraced: Failure | None = None
    pictures: dict[int, bytes] = field(default_factory=dict)
    """By step number, the screen that the step met."""
    last_picture: bytes = b""

    @property
    def id(self) -> str:
        return self.replay.signature.id

    def take_shorter(self, history: History) -> None:
        """A shorter way to the same failure depends on less, and is quicker to shrink."""
        steps = tuple(step.performed for step in history)
        self.replay = replace(self.replay, steps=steps, hurried_start=history.hurried_start)
        # At equal length the earlier is kept, since plain gestures come before hard ones.
        both = dict.fromkeys([self.shortcuts[0], *_shortcuts(self.replay, history)])
        self.shortcuts = tuple(sorted(both, key=lambda each: len(each.steps)))

    @property
    def last_timeline(self) -> Timeline | None:
        return self.replay.steps[-1].timeline if self.replay.steps else None


@dataclass
class Limitation:
    """A failure of our runtime."""

    rule: str
    explanation: str
    activity: str = ""
    failure: Failure | None = None
    occurrences: int = 1


class Findings:
    def __init__(
        self, app: App, activity: str, options: Options, known: Collection[str] = ()
    ) -> None:
        """`known` has the ids of signatures that the user has seen before."""
        self._app = app
        self._options = options
        self._activity = activity
        self._known = known
        self.of_app: dict[str, Finding] = {}
        self.limitations: dict[str, Limitation] = {}

    def add(self, failure: Failure, history: History, device: str) -> Finding | None:
        """Returns the finding if the failure is the app's and has not been seen before."""
        signature = signature_of(failure)
        if seen := self.of_app.get(signature.id) or self.limitations.get(signature.id):
            seen.occurrences += 1
            if isinstance(seen, Finding) and len(history) < len(seen.replay.steps):
                seen.take_shorter(history)
            return None
        rule = limitation_rule(failure) if device.endswith("desktop") else None
        if rule is None and not history and lacks_extras(failure, self._app, self._activity):
            rule = MISSING_EXTRAS
        if rule is not None:
            where = history[-1].performed.activity if history else self._activity
            self.limitations[signature.id] = Limitation(rule.name, rule.explanation, where, failure)
            return None
        replay = Replay(
            package=self._app.package,
            app=str(self._app.path.resolve()),
            app_sha256=self._app.sha256,
            activity=self._activity,
            hurried_start=history.hurried_start,
            device=device,
            screen=self._options.screen,
            locale=self._options.locale,
            api_level=self._options.api_level,
            data=self._options.data and str(Path(self._options.data).resolve()),
            signature=signature,
            steps=tuple(step.performed for step in history),
        )
        finding = Finding(failure, replay, _shortcuts(replay, history), signature.id in self._known)
        self.of_app[signature.id] = finding
        return finding

    def add_limitation(self, rule: str, explanation: str) -> None:
        known = self.limitations.setdefault(
            explanation, Limitation(rule, explanation, occurrences=0)
        )
        known.occurrences += 1

    def retrace(self, mapping: Path) -> None:
        findings = list(self.of_app.values())
        named = retrace([each.failure for each in findings], mapping)
        for finding, failure in zip(findings, named, strict=True):
            finding.retraced = failure
            finding.replay = replace(finding.replay, retraced=signature_of(failure))
            finding.known |= signature_of(failure).id in self._known


def _shortcuts(replay: Replay, history: History) -> tuple[Replay, ...]:
    """The straight way to the last step; then the straight way to its screen, and all since."""
    arrival = len(history)
    while arrival and history[arrival - 1].performed.activity == history[-1].performed.activity:
        arrival -= 1
    on_screen = tuple(step.performed for step in history[arrival:])
    way_there = without_detours(history[: arrival + 1])[:-1]
    ways = dict.fromkeys([without_detours(history), way_there + on_screen])
    return tuple(replace(replay, steps=steps) for steps in ways)
