"""Moves that get past a screen which lets no single touch through.

Such are a form that is refused, a box that must be ticked, terms that must be read to their end,
the pages of an introduction, and a key pad.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pinchpoint.explore.actions import TAP, Action, Fill, Move, Press, Repeat, Series, Touch, Type
from pinchpoint.explore.history import Step
from pinchpoint.explore.labels import is_search, leads_on, opens_overflow, sense_of, turns_pages
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.states import State, content_of
from pinchpoint.explore.widgets import Widget, find
from pinchpoint.gestures import Gesture
from pinchpoint.gestures.kinds import Kind

_MAX_ATTEMPTS = 10
# A button that does nothing that shows may have refused, or may just have done its work.
_BLIND_ATTEMPTS = 2
_MAX_TICKS = 6
_FEW_BUTTONS = 6
_PIN_LENGTHS = (4, 6)

_COMPLAINT = re.compile(
    r"\b(must|should|invalid|required|at (least|most)|error|please|can ?not|can't|too \w+|valid"
    r"|enter|incorrect|wrong|match|only|between|exists|taken|needs?|minimum|maximum|weak|select"
    r"|choose|failed|not allowed)\b",
    re.I,
)
# These are mended by filling in or choosing, and not by another text.
_NOT_OF_THE_TEXT = re.compile(r"required|empty|blank|select|choose|pick|accept|agree|tick", re.I)
_CODE = re.compile(r"\b(?:code|pin)\b\D{0,30}(\d{4,8})\b", re.I)


@dataclass
class _Form:
    first_texts: set[str]
    submit: Touch | None = None
    """The button that has been refused."""
    refused_with: set[object] = field(default_factory=set)
    attempts: int = 0


class Hurdles:
    def __init__(self, offers: Offers) -> None:
        self._offers = offers
        self._forms: dict[object, _Form] = {}
        self._offered = Counter[object]()

    def on_sight(self, state: State) -> Iterator[Move]:
        """For a state that is new."""
        widgets = self._offers.allowed(state)
        # The agenda offers a button only so often on one screen, but a wizard has one Next.
        if self._is_first("onward", state.structure, state.has_empty_field):
            ready = (each for each in widgets if each.view.clickable and each.view.enabled)
            yield from (Touch(each.ref, TAP) for each in ready if sense_of(each.ref) == "onward")
        yield from self._other_menus(state, widgets)
        keys = {each.ref.label: each for each in widgets if each.view.clickable}
        if all(str(digit) in keys for digit in range(10)) and self._is_first(
            "pad", state.structure
        ):
            enter = [each for each in keys.values() if sense_of(each.ref) == "onward"][:1]
            # One digit throughout gives the same code, whatever length the pad takes.
            yield Repeat(Touch(keys["1"].ref, TAP), 2 * max(_PIN_LENGTHS))
            for length in _PIN_LENGTHS if enter else ():
                pin = [keys["1"]] * length + enter
                yield Series(tuple(Touch(each.ref, TAP) for each in pin * 2))
        if _locked_buttons(state) and self._is_first("locked", state.structure):
            for each in widgets:
                if each.view.scrolls_vertically and not each.is_list:
                    yield Repeat(Touch(each.ref, Gesture(Kind.FLING, "up")))
            if (ticks := _ticks(widgets)) and not state.has_empty_field:
                yield Series(ticks)

    def after(self, move: Move, steps: Sequence[Step], now: State) -> Iterator[tuple[State, Move]]:
        """What to try next, each with the state in which to try it."""
        before = steps[0].before
        if (
            isinstance(move, Touch)
            and now.key == before.key
            and _turns_a_page(move, before, now)
            and self._is_first("pages", now.key, move.view)
        ):
            yield now, Repeat(move)
        in_dialog = now.screen.activity == before.screen.activity and _is_complaint_dialog(now)
        shown = now if _place(now) == _place(before) else before if in_dialog else None
        if shown is not None and (attempt := self._attempt(move, steps, shown, now)):
            yield shown, attempt
        elif retry := self._retry(now):
            yield now, retry
        elif (
            isinstance(move, Fill)
            and len(now.screen.windows) == 1
            and not all(is_search(each.view) for each in move.steps)
            and not any(sense_of(each.ref) == "onward" for each in _buttons(now))
            and self._is_first("leave", now.structure)
        ):
            yield now, Series((Press("back"),))  # Many an editor saves as it is left.

    def _other_menus(self, state: State, widgets: list[Widget]) -> Iterator[Move]:
        """The bar of a selection or of another page has the same button, with other items."""
        activity = state.screen.activity
        for button in (w for w in widgets if w.view.clickable and opens_overflow(w.ref)):
            bar = tuple(each.view.resource_id for each in button.ancestors())
            beside = frozenset(w.view.resource_id for w in widgets if w.parent is button.parent)
            if self._is_first("menu", activity, bar, beside) and not self._is_first(
                "menus", activity
            ):
                yield Series((Touch(button.ref, TAP),))

    def _attempt(self, move: Move, steps: Sequence[Step], shown: State, now: State) -> Move | None:
        """The form again, with what its complaints ask for."""
        last = move.steps[-1] if isinstance(move, Series | Fill) else move
        is_tap = isinstance(last, Touch) and last.gesture == TAP
        pressed = find(last.view, shown.widgets) if isinstance(last, Touch) and is_tap else None
        widgets = self._offers.allowed(shown)
        fields = [each for each in widgets if each.is_field]
        # A screen of settings has switches too, but no button that sends them anywhere.
        is_button = pressed is not None and (bool(fields) or leads_on(pressed.ref))
        is_button &= pressed is not None and not (pressed.view.checkable or pressed.is_field)
        if not (is_button or isinstance(last, Type)) or not (fields or _choices(shown)):
            return None
        form = self._forms.setdefault(_place(shown), _Form(_texts(steps[0].before)))
        complaints = list(_complaints(steps, now, fields, form.first_texts))
        submit = last if isinstance(last, Touch) else None
        if submit is not None:
            is_ignored = leads_on(submit.view) and content_of(now) == content_of(steps[-1].before)
            if not (complaints or is_ignored) or sense_of(submit.view) in ("retreats", "destroys"):
                return None
            form.submit = submit
            form.refused_with.add(content_of(shown))
        typed = {each.view for each in _typing_in(move)}
        # A field may drop what does not suit it without a word.
        complaints += [
            (index, "")
            for index, each in enumerate(fields)
            if each.ref in typed and not each.view.text
        ]
        is_stuck = bool(submit or _locked_buttons(shown))
        if form.attempts >= _MAX_ATTEMPTS or not (complaints or is_stuck):
            return None
        was_filled = bool(typed) or not shown.has_empty_field
        ticks = _ticks(widgets) if is_stuck else ()
        if submit and not (complaints or ticks) and form.attempts < _BLIND_ATTEMPTS:
            complaints = [(None, "")]
        changed = was_filled and self._learn(fields, complaints, steps, now)
        if not (changed or ticks or not was_filled):
            return None
        form.attempts += 1
        typing = self._offers.forms.typing_for(fields) if changed or not was_filled else []
        return Series((*typing, *ticks, *filter(None, [form.submit])))

    def _learn(
        self,
        fields: list[Widget],
        complaints: list[tuple[int | None, str]],
        steps: Sequence[Step],
        now: State,
    ) -> bool:
        forms = self._offers.forms
        said = [*_texts(now), *(toast for step in steps for toast in step.outcome.toasts)]
        for code in sorted(found[1] for text in said if (found := _CODE.search(text))):
            if fields and self._is_first("code", code):
                forms.note_code(fields, code)
                return True
        by_field: dict[int, str] = {}
        # Beside a complaint that names its field, a title such as "Error" blames no other.
        named = [each for each in complaints if each[0] is not None or _named_in(each[1], fields)]
        for index, words in named or complaints:
            if not _NOT_OF_THE_TEXT.search(words) or re.search(r"\d|valid", words):
                for each in _blamed(words, fields) if index is None else [index]:
                    by_field[each] = f"{by_field.get(each, '')} {words}"
        passwords = [index for index in by_field if fields[index].view.input_type == "password"]
        for index in passwords[1:]:  # They share one value.
            by_field[passwords[0]] += by_field.pop(index)
        return sum(forms.note_refusal(fields, *each) for each in by_field.items()) > 0

    def _retry(self, now: State) -> Move | None:
        """A choice that was made elsewhere, as in a list or a picker, may be the missing one."""
        form = self._forms.get(_place(now))
        if form is None or form.submit is None or form.attempts >= _MAX_ATTEMPTS:
            return None
        if now.has_empty_field or content_of(now) in form.refused_with:
            return None
        form.refused_with.add(content_of(now))
        form.attempts += 1
        return Series((form.submit,))

    def _is_first(self, *key: object) -> bool:
        self._offered[key] += 1
        return self._offered[key] == 1


def _place(state: State) -> object:
    """The same while a form is filled in and complains."""
    top = state.on_top
    inputs = (each.view for each in top if each.view.input_type or each.view.checkable)
    names = tuple((each.class_name, each.resource_id) for each in inputs)
    return state.screen.activity, top[0].window.kind, names


def _texts(state: State) -> set[str]:
    return {each.view.text for each in state.lasting if not each.view.input_type}


def _buttons(state: State) -> list[Widget]:
    return [each for each in state.lasting if each.view.clickable and not each.is_field]


def _choices(state: State) -> list[Widget]:
    return [each for each in state.lasting if each.view.checkable]


def _locked_buttons(state: State) -> list[Widget]:
    return [each for each in _buttons(state) if not each.view.enabled and leads_on(each.ref)]


def _typing_in(move: Move) -> list[Type]:
    steps = move.steps if isinstance(move, Series | Fill) else [move]
    return [each for each in steps if isinstance(each, Type) and not each.submit]


def _ticks(widgets: list[Widget]) -> tuple[Action, ...]:
    """Every box, and the first radio button of each group in which none is chosen."""
    groups: dict[int, list[Widget]] = {}
    for each in widgets:
        if each.view.checkable and each.view.enabled:
            is_radio = any("Radio" in name for name in each.lineage)
            groups.setdefault(id(each.parent if is_radio else each), []).append(each)
    unset = [group[0] for group in groups.values() if not any(w.view.checked for w in group)]
    return tuple(Touch(each.ref, TAP) for each in unset[:_MAX_TICKS])


def _turns_a_page(touch: Touch, before: State, now: State) -> bool:
    widget = find(touch.view, before.widgets)
    if widget is None or len(_buttons(now)) > _FEW_BUTTONS or any(w.is_field for w in now.lasting):
        return False
    has_changed = content_of(now) != content_of(before)
    if touch.gesture == TAP:
        is_only_way = not widget.view.checkable and len(_buttons(now)) <= 1 + (not touch.view.label)
        return turns_pages(touch.view) or (has_changed and is_only_way)
    is_swipe = touch.gesture.kind in (Kind.SCROLL, Kind.FLING) and touch.gesture.variant == "left"
    is_pager = widget.view.scrolls_horizontally and 2 * widget.view.bounds.area > _area_of(now)
    return is_swipe and (has_changed or is_pager)


def _area_of(state: State) -> float:
    return state.screen.windows[0].views[0].bounds.area


def _is_complaint_dialog(state: State) -> bool:
    top = state.on_top
    is_plain = top[0].window.kind == "dialog" and not any(each.is_field for each in top)
    return is_plain and any(_COMPLAINT.search(each.view.text) for each in top)


def _complaints(
    steps: Sequence[Step], now: State, fields: list[Widget], usual: set[str]
) -> Iterator[tuple[int | None, str]]:
    """Each with the number of the field that it stands by, if it stands by one."""
    yield from ((index, each.view.error) for index, each in enumerate(fields) if each.view.error)
    yield from ((None, each) for each in steps[-1].outcome.toasts if _COMPLAINT.search(each))
    for each in now.lasting:
        view = each.view
        is_error = "error" in view.resource_id.lower() or _COMPLAINT.search(view.text)
        if view.text and is_error and view.text not in usual and not view.input_type:
            yield _field_over(each, fields), view.text


def _field_over(message: Widget, fields: list[Widget]) -> int | None:
    """A message is taken to be about a field if the two are alone in a parent."""
    for around in message.ancestors():
        inside = [
            index
            for index, each in enumerate(fields)
            if each is around or any(parent is around for parent in each.ancestors())
        ]
        if inside:
            return inside[0] if len(inside) == 1 else None
    return None


def _blamed(complaint: str, fields: list[Widget]) -> list[int]:
    """The fields that it names, or else those of plain text."""
    plain = [index for index, each in enumerate(fields) if each.view.input_type == "text"]
    return _named_in(complaint, fields) or plain or list(range(len(fields)))


def _named_in(complaint: str, fields: list[Widget]) -> list[int]:
    said = set(re.findall(r"[a-z]{3,}", complaint.lower()))
    names = (f"{w.view.resource_id} {w.shown_label} {w.view.input_type}" for w in fields)
    shared = [len(said & {w.lower() for w in re.findall(r"[A-Z]?[a-z]+", each)}) for each in names]
    return [index for index, count in enumerate(shared) if count == max(shared) > 0]
