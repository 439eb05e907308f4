"""What to type into the fields of a form. It learns from the app's complaints."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pinchpoint.config.setup_steps import FieldValue, Value
from pinchpoint.explore.actions import Type
from pinchpoint.explore.values import Wanted, kind_named
from pinchpoint.explore.widgets import Widget

_AGAIN = re.compile(r"confirm|repeat|again|re-?(enter|type)|verify", re.I)
# Hidden like a password, but nothing is unlocked with it.
_KEY = re.compile(r"^(?!.*(pass|pin)).*(secret|token|key)", re.I)
_DIGITS_ONLY = ("number", "phone")


class Forms:
    def __init__(self, given: Sequence[FieldValue]) -> None:
        self._given = given
        self._learnt: dict[object, Wanted] = {}

    def typing_for(self, fields: Sequence[Widget]) -> list[Type]:
        """One step for each field. A field that asks for something again gets the same."""
        steps: list[Type] = []
        for index, field in enumerate(fields):
            value = self._given_for(field)
            if value is None and _repeats(fields, index):
                value = steps[-1].value
            steps.append(Type(field.ref, value or Value(text=self._wanted(fields, index).text())))
        return steps

    def note_refusal(self, fields: Sequence[Widget], index: int, complaint: str) -> bool:
        """Returns whether the field will now get another text. A config's value never changes."""
        while _repeats(fields, index):
            index -= 1
        if self._given_for(fields[index]) is not None:
            return False
        old = self._wanted(fields, index)
        new = old.refused(complaint, takes_text=fields[index].view.input_type not in _DIGITS_ONLY)
        self._learnt[_key(fields, index)] = new
        return new.text() != old.text()

    def is_given(self, field: Widget) -> bool:
        return self._given_for(field) is not None

    def note_code(self, fields: Sequence[Widget], code: str) -> None:
        """The app has shown a code, to be typed into one field or into a box for each digit."""
        for index, text in enumerate(code if len(fields) == len(code) else [code]):
            self._learnt[_key(fields, index)] = Wanted(example=text)

    def _given_for(self, field: Widget) -> Value | None:
        named = (each for each in self._given if field.is_named(each.view))
        return next((Value(text=each.text, env=each.env) for each in named), None)

    def _wanted(self, fields: Sequence[Widget], index: int) -> Wanted:
        if learnt := self._learnt.get(_key(fields, index)):
            return learnt
        field = fields[index]
        wanted = Wanted(_kind_of(field))
        if wanted.kind == "text" and field.view.text.isdigit():
            return Wanted("number", example=field.view.text)  # The app's own value will do.
        hinted = wanted.told(field.shown_label)
        # A hint such as "Name or email" says less of the kind than the keyboard does.
        wanted = replace(hinted, kind="digits" if hinted.kind == "digits" else wanted.kind)
        return replace(wanted, longest=min(field.view.max_length or wanted.longest, wanted.longest))


def _kind_of(field: Widget) -> str:
    if field.view.input_type != "text":
        return field.view.input_type
    return kind_named(f"{field.view.resource_id} {field.shown_label}")


def _repeats(fields: Sequence[Widget], index: int) -> bool:
    if index == 0:
        return False
    field = fields[index]
    both_passwords = _kind_of(field) == _kind_of(fields[index - 1]) == "password"
    is_new = re.search(r"\bnew\b", field.shown_label, re.I)
    says_so = _AGAIN.search(f"{field.view.resource_id} {field.shown_label}")
    return bool(says_so and _kind_of(field) in ("text", _kind_of(fields[index - 1]))) or (
        both_passwords and not is_new
    )


def _key(fields: Sequence[Widget], index: int) -> object:
    """The password that was accepted once is the one that unlocks the app later."""
    field = fields[index]
    is_key = _KEY.search(f"{field.view.resource_id} {field.shown_label}")
    if field.view.input_type == "password" and not is_key:
        return "password"
    # A label can vanish once its field has text, so the field's neighbours tell forms apart.
    around = tuple(each.view.class_name for each in field.ancestors())
    names = field.view.resource_id, field.view.hint, field.view.input_type
    return field.window.owner, names, around, len(fields), index
