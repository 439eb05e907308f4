"""The distinct failures of one run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pinchpoint.apk import App
from pinchpoint.devices import Failure
from pinchpoint.explore import Performed, Step, without_detours
from pinchpoint.findings.limitations import limitation_rule
from pinchpoint.findings.replay import Replay
from pinchpoint.findings.stacks import signature_of
from pinchpoint.options import Options


@dataclass
class Finding:
    """A failure of the app."""

    failure: Failure
    replay: Replay
    shortcut: tuple[Performed, ...]
    """The replay's steps without their detours. It may well be enough."""
    status: Literal["confirmed", "flaky", "unconfirmed"] = "unconfirmed"
    occurrences: int = 1

    @property
    def id(self) -> str:
        return self.replay.signature.id


@dataclass
class Limitation:
    """A failure of our runtime."""

    rule: str
    explanation: str
    activity: str = ""
    failure: Failure | None = None
    occurrences: int = 1


class Findings:
    def __init__(self, app: App, activity: str, options: Options) -> None:
        self._app = app
        self._options = options
        self._activity = activity
        self.of_app: dict[str, Finding] = {}
        self.limitations: dict[str, Limitation] = {}

    def add(self, failure: Failure, history: Sequence[Step]) -> Finding | None:
        """Returns the finding if the failure is the app's and has not been seen before."""
        signature = signature_of(failure)
        if known := self.of_app.get(signature.id) or self.limitations.get(signature.id):
            known.occurrences += 1
            return None
        if rule := limitation_rule(failure):
            where = history[-1].performed.activity if history else self._activity
            self.limitations[signature.id] = Limitation(rule.name, rule.explanation, where, failure)
            return None
        replay = Replay(
            package=self._app.package,
            app=str(self._app.path.resolve()),
            app_sha256=self._app.sha256,
            activity=self._activity,
            screen=self._options.screen,
            locale=self._options.locale,
            data=self._options.data and str(Path(self._options.data).resolve()),
            signature=signature,
            steps=tuple(step.performed for step in history),
        )
        self.of_app[signature.id] = Finding(failure, replay, without_detours(history))
        return self.of_app[signature.id]

    def add_limitation(self, rule: str, explanation: str) -> None:
        known = self.limitations.setdefault(
            explanation, Limitation(rule, explanation, occurrences=0)
        )
        known.occurrences += 1
