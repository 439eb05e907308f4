"""Forms with one awkward value each, of the sort that the field's keyboard lets a person type."""

from collections.abc import Iterator

from msgspec.structs import replace

from pinchpoint.config.setup_steps import Value
from pinchpoint.explore.actions import TAP, Action, Ordeal, Press, Series, Touch, Type
from pinchpoint.explore.labels import is_search, sense_of
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.states import State
from pinchpoint.explore.values import SAMPLES
from pinchpoint.explore.widgets import Widget, find

_MAX_FIELDS = 5

# Too large for an int, and then for a long.
_NUMBERS = ("111111111111", "", "0", "1.5", "-1", "9999", "9" * 20, ".")
_ODD_TEXTS = (
    "",
    'it\'s 100% "odd" (\\/',
    "\U0001f600\U0001f44d\U0001f3fd",
    "x" * 1000,
    "\u05e9\u05dc\u05d5\u05dd",
    " ",
)
_BY_SAMPLE = {
    SAMPLES["url"]: ("no url", "", "example.com", "http://", "https://example.com:99999/a b"),
    SAMPLES["email"]: ("no address", "", "@"),
    SAMPLES["date"]: ("31/02/2003", "", "0"),
    SAMPLES["time"]: ("25:61", "", "0"),
}


class AwkwardText:
    def __init__(self, offers: Offers) -> None:
        self._offers = offers
        self._seen: set[object] = set()

    def on_sight(self, state: State) -> Iterator[Ordeal]:
        """Each field gets them once. The others are filled in well, or it would not be read."""
        widgets = self._offers.allowed_on_top(state)
        fields = [each for each in widgets if each.is_field][:_MAX_FIELDS]
        usual = self._offers.forms.typing_for(fields)
        title = next(
            (each.view.text for each in widgets if each.view.resource_id == "alertTitle"), ""
        )
        for index, field in enumerate(fields):
            name = state.screen.activity, title, field.view.resource_id or field.ref.label
            if name in self._seen or self._offers.forms.is_given(field):
                continue
            self._seen.add(name)
            others = [
                step
                for w, step in zip(fields, usual, strict=True)
                if w is not field and not w.view.text
            ]
            ending = [] if is_search(field.ref) else _ending(widgets)
            for text in _texts_for(field, usual[index].value.text or ""):
                odd = replace(usual[index], value=Value(text=text), submit=not ending)
                yield Ordeal((*others, odd, *ending))

    def on_acceptance(self, state: State, attempt: Series) -> Iterator[Ordeal]:
        """A form that refused the usual values has not yet read any of the awkward ones."""
        steps, widgets = attempt.steps, self._offers.allowed_on_top(state)
        typing = [(at, each) for at, each in enumerate(steps) if isinstance(each, Type)]
        for at, usual in typing[:_MAX_FIELDS] if len(typing) > 1 else ():
            field, name = find(usual.view, widgets), (state.screen.activity, usual.view)
            if field and name not in self._seen and not self._offers.forms.is_given(field):
                self._seen.add(name)
                for text in _texts_for(field, usual.value.text or ""):
                    odd = replace(usual, value=Value(text=text))
                    yield Ordeal((*steps[:at], odd, *steps[at + 1 :]))


def _texts_for(field: Widget, usual: str) -> tuple[str, ...]:
    if field.view.input_type in ("number", "phone"):
        return _NUMBERS
    if field.view.input_type == "password":
        return _ODD_TEXTS[:3]
    # A plain field may hold a number or an address that only the code knows of.
    holds_number = usual.isdigit() or field.view.text.isdigit()
    sample = SAMPLES["url"] if "://" in field.view.text else usual
    return (*_NUMBERS[:5], "twelve") if holds_number else _BY_SAMPLE.get(sample, _ODD_TEXTS)


def _ending(widgets: list[Widget]) -> list[Action]:
    """The form's button. An editor that has none may save as it is left."""
    buttons = [each.ref for each in widgets if each.view.clickable and not each.is_field]
    for sense in ("onward", "adds"):
        if fitting := [each for each in buttons if sense_of(each) == sense]:
            return [Touch(fitting[-1], TAP)]
    if 0 < len(buttons) <= 2:
        return [Touch(buttons[-1], TAP)]
    return [Press("back")] if buttons else []
