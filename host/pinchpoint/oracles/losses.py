"""What a person has typed, chosen or opened is lost when the system makes the screen anew."""

from collections.abc import Iterator
from typing import NamedTuple

from pinchpoint.devices import Screen, Window
from pinchpoint.explore import Performed, Press, Touch, Type, Wait, Widget
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.oracles.controlled import Act, Controlled, Play, steps_of, subject_of
from pinchpoint.oracles.oracle import Fault, Trail

# After these the app may drop what it likes. Any other key stands for the system's doing.
_OWES_NOTHING = ("back", "menu", "leave")
_WHEN = {
    "rotate": "when the device is turned",
    "restore": "when the app is restored",
    "dark": "when dark mode changes",
    "font": "when the font size changes",
    "resize": "when the window is resized",
}
_MAX_STEPS_BACK = 40
_PAUSE = Wait(2000)
_SPINNER = "android.widget.AbsSpinner"


class _Loss(NamedTuple):
    subject: str
    what: str
    made_at: int
    """The place in the trail of the step that made what was lost."""


def remakes_screen(step: Performed | None) -> bool:
    return bool(step and isinstance(step.action, Press) and step.action.key not in _OWES_NOTHING)


class LostState(Controlled):
    """The control waits instead, since some things go by themselves."""

    name = "lost-state"
    contrast = "Left alone, it stays."

    def suspect(self, act: Act, trail: Trail) -> Fault | None:
        if not remakes_screen(act.step):
            return None
        first = _first_remaking(act, trail)
        if (loss := next(_losses(trail, first, act.now), None)) is None:
            return None
        assert isinstance(act.step.action, Press)
        when = _WHEN.get(act.step.action.key, "when the screen is made anew")
        return Fault(
            *(self, self.signature(act, loss.subject), f"{loss.what} is lost {when}."),
            span=len(trail) - first,
            lead_up=first - loss.made_at,
        )

    async def stands(self, act: Act, trail: Trail, play: Play) -> bool:
        first, pause = _first_remaking(act, trail), Performed(_PAUSE, act.step.activity)
        calm = [pause if remakes_screen(each) else each for each in steps_of(trail, first)]
        # The app may still be loading what it will put back.
        patient = [([*steps_of(trail, first), pause], True)] if act.outcomes[-1].pending else []
        for steps, is_lost in ((calm, False), *patient):
            played = await play([*steps_of(trail, end=first), *steps])
            if len(played) < first + len(steps):
                return False
            now = played[-1].outcome.screen
            if not now.windows or any(_losses(played, first, now)) != is_lost:
                return False
        return True


def _first_remaking(act: Act, trail: Trail) -> int:
    """A view that is out of sight on a turned screen is seen again once that is turned back."""
    first = act.number
    for at in reversed(range(1, act.number)):
        step = trail[at].performed
        if remakes_screen(step):
            first = at
        elif step is None or not isinstance(step.action, Wait):
            break
    return first


def _losses(trail: Trail, first: int, now: Screen) -> Iterator[_Loss]:
    before = trail[first].before
    if before.activity != now.activity:
        return  # Such as a lock screen, behind which all may be well.
    top = before.windows[-1]
    if top.kind == "dialog" and all(each.kind != "dialog" for each in now.windows):
        if _is_worth_keeping(top, before, now):
            opened = (at for at in _back_from(first) if not _shows(trail[at].before, top))
            yield _Loss(*_dialog_in_words(top), next(opened, first))
        return
    for old, new in _pairs(before, now):
        was, is_now = _value(old), _value(new)
        if was == is_now or (old.view.input_type and (not was or str(was) in str(is_now))):
            continue
        if (made_at := _step_that_set(old, trail, first)) is not None:
            what = "The text typed into" if old.view.input_type else "What was chosen in"
            yield _Loss(
                subject_of(old) if old.view.input_type else "a selection",
                f"{what} {old.ref}",
                made_at,
            )


def _back_from(first: int) -> range:
    return range(first - 1, max(first - _MAX_STEPS_BACK, 0), -1)


def _shows(screen: Screen, window: Window) -> bool:
    return any(each.id == window.id for each in screen.windows)


def _is_worth_keeping(dialog: Window, before: Screen, now: Screen) -> bool:
    """Menus and progress are not, and a wider screen may show the same without a dialog."""
    if any(each.class_name.endswith("MenuItemView") for each in dialog.views):
        return False
    classes = {name for each in dialog.views for name in before.lineage(each.class_name)}
    if "android.widget.ProgressBar" in classes and "android.widget.AbsSeekBar" not in classes:
        return False
    texts = {each.text for each in dialog.views if each.text}
    still_shown = texts & {view.text for window in now.windows for view in window.views}
    return not texts or len(still_shown) < len(texts)


def _dialog_in_words(dialog: Window) -> tuple[str, str]:
    """An activity's dialogs of one class are nearly always shown, and lost, in one way."""
    labels = (each for each in dialog.views if not (each.input_type or each.clickable))
    title = next((each.text for each in labels if each.text), "")
    name = dialog.owner.rpartition(".")[2] or "a dialog"
    return name, f'The dialog "{title[:60]}"' if title else "An open dialog"


def _value(widget: Widget) -> object:
    view = widget.view
    if view.input_type:
        # Apps clear a password on purpose.
        return "" if view.input_type == "password" else view.text
    if _SPINNER in widget.lineage:
        views = widget.window.views
        at = next(n for n, each in enumerate(views) if each is view)
        return [each.text for each in views[at + 1 :] if each.parent == at]
    is_choice = view.clickable or view.long_clickable or view.checkable
    # Such as the half of a time picker that is being set, which is no choice of anything.
    is_androids = view.class_name.startswith("com.android.internal.")
    return is_choice and (view.checked or (view.selected and not is_androids))


def _kin(widget: Widget) -> object:
    return widget.window.kind, widget.ref.class_name, widget.ref.resource_id, widget.ref.label


def _pairs(one: Screen, other: Screen) -> Iterator[tuple[Widget, Widget]]:
    """The views that are surely the same. Only their places tell the rows of a list apart."""
    groups: dict[object, tuple[list[Widget], list[Widget]]] = {}
    for side, screen in enumerate((one, other)):
        for widget in widgets_of(screen):
            groups.setdefault(_kin(widget), ([], []))[side].append(widget)
    for olds, news in groups.values():
        for old, new in zip(olds, news, strict=True) if len(olds) == len(news) else ():
            scrolls = any(
                each.view.scrolls_vertically or each.view.scrolls_horizontally
                for each in (*old.ancestors(), *new.ancestors())
            )
            is_row = any(each.is_list for each in old.ancestors())
            is_named = len(olds) == 1 and (old.ref.label or (old.ref.resource_id and not is_row))
            if (
                is_named
                or not scrolls
                or (old.view.bounds == new.view.bounds and _texts_agree(old, new))
            ):
                yield old, new


def _texts_agree(old: Widget, new: Widget) -> bool:
    """A list may have scrolled by whole rows."""
    one, other = (
        [v.text for v in w.window.views if v.text and not v.input_type] for w in (old, new)
    )
    return not any(each.is_list for each in old.ancestors()) or one[:20] == other[:20]


def _step_that_set(widget: Widget, trail: Trail, first: int) -> int | None:
    """The person's step that gave the view its value, if one did."""
    kin, value = (_kin(widget), widget.ref.nth), _value(widget)
    for at in _back_from(first):
        scene = trail[at]
        if scene.performed is None or scene.before.activity != trail[first].before.activity:
            return None
        old = next((w for w in widgets_of(scene.before) if (_kin(w), w.ref.nth) == kin), None)
        if old is None:
            continue  # A spinner's list covers it.
        if _value(old) != value:
            is_field = bool(widget.view.input_type)
            is_persons = isinstance(scene.performed.action, Type if is_field else Touch)
            return at if is_persons else None
    return None
