"""The distinct faults of one run, and the other ways in which the app's process ended."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from pinchpoint.apk import App, Libraries
from pinchpoint.apk.program import Program
from pinchpoint.devices import Exit, Failure, Gap, LogEntry, StackFrame
from pinchpoint.explore import (
    History,
    Performed,
    Press,
    Scene,
    Start,
    Touch,
    Wait,
)
from pinchpoint.findings.limitations import (
    DEVICE_FAILURE,
    MISSING_EXTRAS,
    explanation_of,
    lacks_extras,
)
from pinchpoint.findings.replay import Replay
from pinchpoint.findings.retracing import retrace
from pinchpoint.findings.rule_checks import RuleChecks
from pinchpoint.findings.shortcuts import glitch_shortcuts, shortcuts_of
from pinchpoint.findings.trails import HistoryTrail
from pinchpoint.gestures import Timeline
from pinchpoint.options import Desktop
from pinchpoint.oracles import Crash, Fault, Hang, Oracle, Signature, oracle_of
from pinchpoint.oracles.controlled import Controlled
from pinchpoint.oracles.guards import is_guard
from pinchpoint.oracles.rules import Rule
from pinchpoint.oracles.signatures import signature_of_exit

# Each costs a pass over the history.
_SIGHTINGS_COMPARED = 8
_QUITTING = re.compile(
    r"(?<![a-z])(quit|exit|close|leave|restart|relaunch|shut ?down|(log|sign) ?o(ut|ff))", re.I
)


@dataclass
class Finding:
    """A fault of the app: a crash, a hang or a glitch."""

    fault: Fault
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
    overdue: bool = False
    """Work was pending when its last step began, so an earlier step may be the cause."""
    log: tuple[LogEntry, ...] = ()
    """The end of the app's log when it was first seen."""
    before_and_after: Sequence[bytes] = ()
    dismissed: bool = False
    """A suspicion that its control explained, that did not recur, or that another one covers."""

    @property
    def needs_control(self) -> bool:
        return isinstance(self.fault.oracle, Controlled)

    @property
    def id(self) -> str:
        return self.replay.signature.id

    def take_shorter(self, history: History) -> None:
        """A shorter way to the same failure depends on less, and is quicker to shrink."""
        steps = tuple(step.performed for step in history)
        self.replay = replace(self.replay, steps=steps, hurried_start=history.hurried_start)
        if history.start is not None:
            activity, intent = history.start
            self.replay = replace(self.replay, activity=activity, intent=intent)
        self.overdue = history.met_pending_work
        # At equal length the earlier is kept, since plain gestures come before hard ones.
        both = dict.fromkeys([self.shortcuts[0], *shortcuts_of(self.replay, history)])
        self.shortcuts = tuple(sorted(both, key=lambda each: _length(each.steps)))

    @property
    def last_timeline(self) -> Timeline | None:
        return self.replay.steps[-1].timeline if self.replay.steps else None


@dataclass
class Limitation:
    """A gap in the device that ended the app, or that kept it on its first screen."""

    gap: Gap
    explanation: str
    activity: str
    replay: Replay
    known: bool
    failure: Failure | None = None
    ended_app: bool = True
    occurrences: int = 1
    log: tuple[LogEntry, ...] = ()


@dataclass
class Ending:
    """The app's process ended with no failure to say why."""

    exit: Exit
    activity: str
    replay: Replay
    known: bool
    occurrences: int = 1


class Findings:
    def __init__(
        self,
        app: App,
        start: Start,
        desktop: Desktop,
        known: Collection[Signature] = (),
        secret_names: tuple[str, ...] = (),
        oracles: Sequence[Oracle] = (),
        libraries: Libraries | None = None,
    ) -> None:
        """`known` has the signatures that the user has accepted. `oracles` are further ones."""
        self._app = app
        self._desktop = desktop.to_flat()
        for key, value in desktop.changed().items():
            if desktop.declared()[key].flag.is_path:  # A replay may be played from anywhere.
                self._desktop[key] = str(Path(value).resolve())
        self._start = start
        self._known = known
        self._secret_names = secret_names
        self._libraries = libraries
        self._oracles = (Crash(self._is_guard, libraries), Hang(), *oracles)
        self.rule_checks = RuleChecks([each for each in oracles if isinstance(each, Rule)])
        self.of_app: dict[str, Finding] = {}
        """Its crashes and hangs."""
        self._glitches: dict[str, Finding] = {}
        self.limitations: dict[str, Limitation] = {}
        self.endings: dict[tuple[str, bool], Ending] = {}

    @property
    def glitches(self) -> dict[str, Finding]:
        return {key: each for key, each in self._glitches.items() if not each.dismissed}

    def all(self) -> list[Finding]:
        return [*self.of_app.values(), *self.glitches.values()]

    def id_of(self, scene: Scene) -> str | None:
        """Of the finding or the limitation, if the app died."""
        if (failure := scene.outcome.failure) is None:
            return None
        fault = oracle_of(failure, self._is_guard, self._libraries).fault_of(failure)
        seen = self._seen_before(fault)
        return seen.id if seen else fault.signature.id

    def judge(self, history: History, device: str) -> list[Finding]:
        """Runs the oracles on the latest scene. Returns the app's faults that are new."""
        scene = history.scene
        if scene.outcome.exit is not None and scene.outcome.failure is None:
            self._add_exit(scene.outcome.exit, history, device)
        trail = HistoryTrail(history)
        faults = filter(None, (each.spot(trail) for each in self._oracles))
        return list(filter(None, [self._add(each, history, device) for each in faults]))

    def add_broken_rule(self, fault: Fault, way: History, device: str, seed: int) -> Finding | None:
        """Returns it if it is new."""
        return self._add(fault, way, device, seed)

    def _add(
        self, fault: Fault, history: History, device: str, rule_seed: int | None = None
    ) -> Finding | None:
        if isinstance(fault.oracle, Controlled):
            return self._add_suspicion(fault, fault.oracle.epilogue, history, device)
        replay = replace(self._replay(fault.signature, history, device), rule_seed=rule_seed)
        known, failure = self._is_known(fault.signature), fault.failure
        if failure and (gap := failure.gap or self._missing_extras(failure, history)):
            where = failure.activity or self._where(history)
            why, log = explanation_of(gap.rule), history.last_log()
            self._keep(Limitation(gap, why, where, replay, known, failure, log=log))
        elif seen := self._seen_before(fault):
            seen.occurrences += 1
            seen.known |= known
            if _length(step.performed for step in history) < _length(seen.replay.steps):
                seen.take_shorter(history)
        else:
            finding = Finding(fault, replay, shortcuts_of(replay, history), known)
            finding.overdue, finding.log = history.met_pending_work, history.last_log()
            (self.of_app if failure else self._glitches)[finding.id] = finding
            return finding
        return None

    def _add_suspicion(
        self, fault: Fault, epilogue: Wait | None, history: History, device: str
    ) -> Finding | None:
        """Of its sightings, the one with the shortest way is kept."""
        seen = self._glitches.get(fault.signature.id)
        if seen and seen.occurrences >= _SIGHTINGS_COMPARED:
            seen.occurrences += 1
            return None
        replay = self._replay(fault.signature, history, device)
        ways = glitch_shortcuts(replay, history, fault.span + fault.lead_up)
        if epilogue is not None:
            wait = Performed(epilogue, history.scene.outcome.screen.activity)
            ways = tuple(replace(each, steps=(*each.steps, wait)) for each in ways)
        new = Finding(
            fault, ways[-1], ways, self._is_known(fault.signature), log=history.last_log()
        )
        seen = self._glitches.setdefault(new.id, new)
        if seen is new:
            return new
        new.occurrences = seen.occurrences = seen.occurrences + 1
        if len(new.replay.steps) < len(seen.replay.steps):
            self._glitches[new.id] = new
        return None

    def _seen_before(self, fault: Fault) -> Finding | None:
        alike = (each for each in self.all() if type(each.fault.oracle) is type(fault.oracle))
        return next((each for each in alike if fault.oracle.is_same(each.fault, fault)), None)

    def _add_exit(self, ending: Exit, history: History, device: str) -> None:
        ending = replace(ending, orderly=ending.orderly or _was_asked_to_quit(history))
        signature = signature_of_exit(ending)
        replay = self._replay(signature, history, device)
        first = Ending(ending, self._where(history), replay, self._is_known(signature), 0)
        self.endings.setdefault((signature.id, ending.orderly), first).occurrences += 1

    def add_device_failure(self, cause: str, device: str) -> None:
        signature = Signature("limitation", DEVICE_FAILURE, (cause,))
        replay = self._replay(signature, History(), device)
        self._keep(Limitation(Gap(DEVICE_FAILURE), cause, "", replay, self._is_known(signature)))

    def add_obstacle(self, gap: Gap, activity: str, device: str) -> None:
        """For a gap that the app survived, but that kept it on this screen."""
        signature = Signature("limitation", gap.rule, (activity,))
        replay = self._replay(signature, History(), device)
        known = self._is_known(signature)
        explanation = explanation_of(gap.rule)
        self._keep(Limitation(gap, explanation, activity, replay, known, ended_app=False))

    def retrace(self, mapping: Path) -> None:
        owners: list[tuple[Finding | Limitation, Failure]] = [
            *((each, each.fault.failure) for each in self.of_app.values() if each.fault.failure),
            *((each, each.failure) for each in self.limitations.values() if each.failure),
        ]
        named = retrace([built for _, built in owners], mapping)
        for (owner, built), failure in zip(owners, named, strict=True):
            # Only the build's own names can be looked up in its code.
            has_guard = any(map(self._is_guard, built.causes[-1].frames[:1]))
            guards = failure.causes[-1].frames[:has_guard]
            signature = oracle_of(failure, guards.__contains__).fault_of(failure).signature
            owner.replay = replace(owner.replay, retraced=signature)
            owner.known |= self._is_known(signature)
            if isinstance(owner, Finding):
                owner.retraced = failure

    def _keep(self, limitation: Limitation) -> None:
        kept = self.limitations.setdefault(limitation.replay.signature.id, limitation)
        kept.occurrences += kept is not limitation

    def _is_known(self, signature: Signature) -> bool:
        return any(map(signature.is_same_fault, self._known))

    def _is_guard(self, frame: StackFrame) -> bool:
        return is_guard(self._program, frame)

    @cached_property
    def _program(self) -> Program:
        return Program(self._app)

    def _missing_extras(self, failure: Failure, history: History) -> Gap | None:
        activity, intent = history.start or self._start
        # A link or a share is all that its activity can count on.
        is_made_up = intent is None or not (intent.data or intent.type)
        at_inner_start = not history and is_made_up and activity != self._app.launcher
        lacks = at_inner_start and lacks_extras(failure, self._program, activity)
        return Gap(MISSING_EXTRAS) if lacks else None

    def _where(self, history: History) -> str:
        return (
            history[-1].performed.activity if history else (history.start or self._start).activity
        )

    def _replay(self, signature: Signature, history: History, device: str) -> Replay:
        activity, intent = history.start or self._start
        return Replay(
            package=self._app.package,
            app=str(self._app.path.resolve()),
            app_sha256=self._app.sha256,
            activity=activity,
            intent=intent,
            hurried_start=history.hurried_start,
            device=device,
            secret_names=self._secret_names,
            signature=signature,
            steps=tuple(step.performed for step in history),
            **self._desktop,
        )


def _length(steps: Iterable[Performed]) -> int:
    """A tap and a wait are simpler than a gesture that is slow enough to need no wait."""
    return sum(not isinstance(step.action, Wait) for step in steps)


def _was_asked_to_quit(history: History) -> bool:
    """By Back, or by a button or a dialog that says so."""
    last = next((s for s in reversed(history) if not isinstance(s.performed.action, Wait)), None)
    if last is None:
        return False
    action, top = last.performed.action, last.before.screen.windows[-1]
    if not isinstance(action, Touch):
        return action == Press("back")
    views = [each for each in (action.view, action.other) if each]
    words = [name for each in views for name in (each.label, each.resource_id)]
    words += [each.text for each in top.views if top.kind == "dialog"]
    return any(map(_QUITTING.search, words))
