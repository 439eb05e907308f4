"""The part of a session that asserts. Each assertion waits, and says what it saw instead."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from pinchpoint.devices import Ability, StartedIntent
from pinchpoint.errors import InputError
from pinchpoint.scripting.finding import Finding
from pinchpoint.scripting.pictures import cut_out, difference, read_picture, within
from pinchpoint.scripting.queries import Query, Shown, fits, in_words
from pinchpoint.scripting.steps import NOT_IN_FRONT, Stepper
from pinchpoint.scripting.views import Target, View, is_class, printable

__tracebackhide__ = True

T = TypeVar("T")

_VIEWS_SHOWN = 60
_MISFITS_SHOWN = 5


@dataclass(frozen=True)
class Intent:
    """One with which the app has started an activity. For a chooser, the one that it offers."""

    action: str
    data: str
    type: str
    activity: str
    categories: tuple[str, ...]
    extras: dict[str, str]


@dataclass(frozen=True)
class Pictures:
    """Where a session keeps pictures."""

    stored: Path = Path()
    """The folder from which the names of stored screenshots start."""
    failures: Path | None = None
    """How the names of the pictures of failures begin. None saves none."""
    updates: bool = False


class ExpectationFailed(AssertionError):
    """Its message has the screen in it."""


class Expecting(Finding):
    def __init__(self, stepper: Stepper) -> None:
        super().__init__(stepper)
        self.pictures = Pictures()
        self._expected: list[str | Intent] = []
        """The toasts and intents since the launch that have each met an assertion."""

    @property
    def toasts(self) -> list[str]:
        """Since the launch."""
        if not (info := self._stepper.info).pictures_app_only:
            raise InputError(f"{info.name} does not tell its toasts; use the desktop device")
        history = self._stepper.driver.history
        outcomes = [history.launch, *(each.outcome for each in history)]
        return [toast for each in outcomes for toast in each.toasts]

    @property
    def intents(self) -> list[Intent]:
        """The last 50 since the app's process began."""
        self._stepper.needs(Ability.STARTED_INTENTS)
        return [_intent_of(each) for each in self._read().details.started]

    def screenshot(self) -> bytes:
        """A PNG, or nothing if the app cannot be drawn or shows a secret."""
        return self._stepper.blocking(self._stepper.driver.device.screenshot)

    def expect(
        self, name: Target | None = None, *, timeout: float | None = None, **conditions: Any
    ) -> View:
        """Asserts that the view is shown, and is as the conditions say."""
        which, claims = self._query(name, conditions).split()

        def look() -> Shown | None:
            meant = which.all(self._read().shown)
            return next((each for each in meant if not any(claims.misfits(each))), None)

        if (found := self._until(look, timeout)) is None:
            misfits = [
                f"{each.view} has {', '.join(f'{k}={v!r}' for k, v in claims.misfits(each))}"
                for each in which.all(self._read().shown)[:_MISFITS_SHOWN]
            ]
            self._fail(Query.of(name, conditions), "; ".join(misfits) or "no such view is shown")
        return found.view

    def expect_gone(
        self, name: Target | None = None, *, timeout: float | None = None, **conditions: Any
    ) -> None:
        """Asserts that the app is in front, and shows no such view."""
        query = self._query(name, conditions)
        if not self._until(lambda: self.activity and not query.all(self._read().shown), timeout):
            found = query.first(self._read().shown)
            self._fail(f"no {query}", f"{found.view} is shown" if found else "the app has left")

    def expect_toast(self, text: Any, *, timeout: float | None = None) -> str:
        """Asserts a toast since the launch. Each toast meets one assertion only."""

        def look() -> list[str]:
            return [each for each in self._unmet(self.toasts) if fits(each, text)]

        if not (found := self._until(look, timeout)):
            self._fail(
                f"the toast {in_words(text)}", f"the new toasts are {self._unmet(self.toasts)}"
            )
        self._expected.append(found[0])
        return found[0]

    def expect_intent(
        self, action: Any = None, *, timeout: float | None = None, **conditions: Any
    ) -> Intent:
        """Asserts that the app has started an activity. Each intent meets one assertion only."""
        wanted = conditions | ({} if action is None else {"action": action})
        if unknown := wanted.keys() - Intent.__dataclass_fields__.keys():
            known = ", ".join(Intent.__dataclass_fields__)
            raise InputError(f"an intent has no `{min(unknown)}`; try {known}")

        def look() -> list[Intent]:
            new = self._unmet(self.intents)
            return [each for each in new if all(_has(each, *pair) for pair in wanted.items())]

        if not (found := self._until(look, timeout)):
            self._fail(
                f"an intent with {in_words(wanted)}",
                f"the new ones are {self._unmet(self.intents)}",
            )
        self._expected.append(found[0])
        return found[0]

    def expect_screenshot(
        self,
        file: str | Path,
        view: Target | None = None,
        *,
        ignore: Iterable[Target] = (),
        tolerance: float = 0,
    ) -> None:
        """Asserts that no more than the share `tolerance` of the pixels differ from the file's."""
        stored = self.pictures.stored / file
        if stored.suffix != ".png" or not 0 <= tolerance < 1:
            raise InputError("give a file that ends in .png, and a tolerance from 0 to below 1")
        names = [ignore] if isinstance(ignore, str | View) else ignore
        part = None if view is None else self.find(view).bounds
        ignored = [within(part, each.bounds) for name in names for each in self.find_all(name)]
        if not (self.activity and (png := self.screenshot())):
            self._fail(f"the picture {stored}", "the app cannot be drawn, or may show a secret")
        new, is_first = cut_out(png, part), not stored.exists()
        if is_first or self.pictures.updates:
            stored.parent.mkdir(parents=True, exist_ok=True)
            new.save(stored)
            if not self.pictures.updates:
                self._fail(
                    f"the picture {stored}", "there was none; check the one now stored there"
                )
        elif (found := difference(read_picture(stored), new, ignored)).share > tolerance:
            if sheet := self._new_picture("-difference"):
                found.picture.save(sheet)
            where = f"\nThe difference: {sheet}" if sheet else ""
            self._fail(f"the picture {stored}", f"it differs: {found.words}{where}")

    def describe(self) -> str:
        """What is on the screen, a line for each view that a test may want."""
        if self.activity is None:
            return NOT_IN_FRONT.capitalize()
        shown = self._read().shown
        parents = {id(each.widget.parent) for each in shown}
        named = [
            view
            for widget, view in shown
            if view.text
            or view.clickable
            or view.has_more
            or widget.touch_code
            or (view.id and (widget.is_list or id(widget) not in parents))
        ]
        # Of too many, those that say something are worth most.
        kept = sorted(range(len(named)), key=lambda i: not named[i].text)[:_VIEWS_SHOWN]
        lines = [f"  {_line_for(named[index])}" for index in sorted(kept)]
        more = [f"  and {len(named) - len(kept)} more"] * (len(named) > len(kept))
        heading = f"On the screen, in {self.activity}:"
        return printable("\n".join([heading, *dict.fromkeys(lines), *more]))

    def _evidence(self) -> str:
        """The screen in words, and the name of a new picture of it."""
        png = self.screenshot() if self.pictures.failures else b""
        if png and (file := self._new_picture("")):
            file.write_bytes(png)
            return f"{self.describe()}\nA picture: {file}"
        return self.describe()

    def _fail(self, expected: object, instead: str) -> NoReturn:
        raise ExpectationFailed(f"expected {expected}, but {instead}\n{self._evidence()}")

    def _new_picture(self, ending: str) -> Path | None:
        if (start := self.pictures.failures) is None:
            return None
        start.parent.mkdir(parents=True, exist_ok=True)
        names = (f"{start.name}{f'-{n}' * (n > 1)}{ending}.png" for n in count(1))
        return next(each for each in map(start.with_name, names) if not each.exists())

    def _unmet(self, seen: list[T]) -> list[T]:
        for each in self._expected:
            if each in seen:
                seen.remove(each)
        return seen


def _intent_of(started: StartedIntent) -> Intent:
    sent, extras = started.intent, {each.key: each.value for each in started.intent.extras}
    return Intent(sent.action, sent.data, sent.type, started.target, sent.categories, extras)


def _has(intent: Intent, field: str, wanted: Any) -> bool:
    value = getattr(intent, field)
    if field in ("action", "activity") and isinstance(wanted, str):
        return is_class(wanted.lstrip("."), value)
    if field == "extras" and isinstance(wanted, dict):
        pairs = value.items()
        return all(any(is_class(a, k) and fits(v, b) for k, v in pairs) for a, b in wanted.items())
    return fits(value, wanted)


def _line_for(view: View) -> str:
    usual: dict[str, object] = {"enabled": True, "checked": None, "value": None}
    usual |= {"selected": False, "focused": False}
    usual |= {"scroll": (0, 0), "scale": 1, "translation": (0, 0), "rotation": 0}
    unusual = (key for key, value in usual.items() if getattr(view, key) not in (value, None))
    return " ".join([f"{view} at {view.bounds}", *(f"{k}={getattr(view, k)}" for k in unusual)])
