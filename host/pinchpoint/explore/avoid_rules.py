"""Checks a config's avoid rules against the APK, since a misspelt one would protect nothing."""

import logging
import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cached_property

from pinchpoint.apk import App
from pinchpoint.apk.framework import FRAMEWORK_NAMES
from pinchpoint.apk.resources import Resources
from pinchpoint.apk.strings import bundled_texts, strings_of
from pinchpoint.config import Config
from pinchpoint.config.setup_steps import entry_name, names_activity
from pinchpoint.errors import InputError
from pinchpoint.explore.values import SAMPLES
from pinchpoint.explore.widgets import folded

log = logging.getLogger(__name__)

_NEAREST = 3
_LIKE_A_SLIP = 0.8
_MAX_LABEL_CHARS = 200
_ID = re.compile(r"(?:@\+?(?:[\w.]+:)?id/|[\w.]+:id/|R\.id\.)[\w.]+")
# Scripts from U+0E00 on are mostly written without spaces, so their words cannot be told apart.
_WORD = re.compile(r"[^\W\d\u0e00-\U0010ffff]{2,}")
_PLACEHOLDER = re.compile(r"%(?:\d+\$)?[-+0-9.,]*[sdf]|\{\w*\}")


class AvoidRules:
    def __init__(self, app: App, config: Config) -> None:
        """Raises `InputError` for a rule that names nothing in the app."""
        for rule in config.avoid_activities:
            _check_activity(rule, app)
        names = _Names(app, config)
        self._in_doubt = {
            rule: _suggestion(names.check(rule))
            for rule in config.avoid_views
            if not names.is_id(rule)
        }

    def notices(self, matched: Collection[str]) -> list[str]:
        """A sentence for each rule that may name nothing, unless it has `matched` a view."""
        return [
            f"avoid_views: no view that the run saw is named {rule!r}, so that rule protected "
            f"nothing; check it against the view's whole text{suggestion}."
            for rule, suggestion in self._in_doubt.items()
            if rule not in matched
        ]


def _check_activity(rule: str, app: App) -> None:
    if any(names_activity(rule, each) for each in app.activities):
        return
    by_last_part = {_last_part(each): each for each in app.activities}
    nearest = get_close_matches(_last_part(rule), by_last_part, _NEAREST, cutoff=0)
    raise InputError(
        f"avoid_activities: {app.package} has no activity {rule!r}; name one that it has"
        + _suggestion(by_last_part[each] for each in nearest)
    )


def _last_part(name: str) -> str:
    return re.split(r"[.$]", name)[-1].casefold()


def _suggestion(nearest: Iterable[str]) -> str:
    listed = ", ".join(map(repr, nearest))
    return f" (nearest: {listed})" if listed else ""


class _Names:
    """What the app's views can be called, as far as that is known before it runs."""

    def __init__(self, app: App, config: Config) -> None:
        self._app = app
        self._config = config

    def is_id(self, rule: str) -> bool:
        return entry_name(rule) in self._ids

    def check(self, rule: str) -> list[str]:
        """Returns the nearest names if the APK lacks this one. Raises if it cannot be right."""
        package = self._app.package
        if _ID.fullmatch(rule) and not rule.lstrip("@+").startswith("android:"):
            if entry_name(rule) in FRAMEWORK_NAMES:
                return []
            nearest = get_close_matches(entry_name(rule), self._ids, _NEAREST, cutoff=0)
            raise InputError(
                f"avoid_views: {package} has no id {rule!r}; name one that it has"
                + _suggestion(nearest)
            )
        if (text := folded(rule)) in self._texts or _ID.fullmatch(rule):
            return []
        close = get_close_matches(text, self._texts, _NEAREST, _LIKE_A_SLIP)
        nearest = [self._texts[each] for each in close]
        # An app can show any text, so only a near miss that it could not put together is a mistake.
        if nearest and not self._may_be_composed(text):
            cause = f"avoid_views: {package} has no id or text {rule!r}"
            if not self._gets_text_from_outside():
                raise InputError(f"{cause}; correct it{_suggestion(nearest)}")
            log.warning("%s in its APK%s", cause, _suggestion(nearest))
        return nearest

    def _gets_text_from_outside(self) -> bool:
        config = self._config
        is_sealed = config.address.is_local_desktop and not config.confinement.changed()
        return not is_sealed or config.desktop.data is not None or config.desktop.locale is not None

    def _may_be_composed(self, text: str) -> bool:
        if any(_is_made_from(text, each) for each in self._strings):
            return True
        unknown = {word for word in _WORD.findall(text) if not self._is_joined(word)}
        config = self._config
        typed = (each.text or "" for each in (*config.setup, *config.fields))
        for source in (self._texts, FRAMEWORK_NAMES, SAMPLES.values(), typed):
            unknown -= set(_WORD.findall(" ".join(source).casefold()))
        for bundled in map(str.casefold, bundled_texts(self._app) if unknown else ()):
            unknown = {word for word in unknown if word not in bundled}
        return not unknown

    def _is_joined(self, word: str) -> bool:
        """Two strings with nothing between them. Any letter is a string in most apps."""
        halves = ((word[:at], word[at:]) for at in range(2, len(word)))
        return any(
            start in self._texts and (end == "s" or (len(end) > 1 and end in self._texts))
            for start, end in halves
        )

    @cached_property
    def _ids(self) -> set[str]:
        return Resources(self._app).id_names()

    @cached_property
    def _strings(self) -> list[str]:
        return sorted(each for each in strings_of(self._app) if len(each) <= _MAX_LABEL_CHARS)

    @cached_property
    def _texts(self) -> dict[str, str]:
        """By the form in which they are matched. An id matches only in its own case."""
        texts = {folded(each): each for each in reversed(self._strings)}
        return texts | {each.casefold(): each for each in self._ids}


def _is_made_from(text: str, string: str) -> bool:
    """Whether the string is a format that gives the text, or words that lead up to a value."""
    parts = _PLACEHOLDER.split(string.casefold() + "%s" * string.endswith(" "))
    if len(parts) == 1 or sum(map(str.isalpha, "".join(parts))) < 3:
        return False
    at = 0
    for part in parts:
        if (at := text.find(part, at)) < 0:
            return False
        at += len(part)
    return text.startswith(parts[0]) and text.endswith(parts[-1])
