"""A view stays pressed, dragged or refreshing after the fingers have gone."""

from msgspec.structs import replace

from pinchpoint.apk import is_library
from pinchpoint.devices import Screen
from pinchpoint.explore import Performed, Touch, Wait, Widget, find
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.gestures import Timeline
from pinchpoint.gestures.editing import lifted, paths_of
from pinchpoint.gestures.kinds import Kind
from pinchpoint.oracles.controlled import (
    Act,
    Controlled,
    Play,
    instead,
    last_act,
    steps_of,
    subject_of,
    tap_on,
    touched_in,
)
from pinchpoint.oracles.oracle import Fault, Trail
from pinchpoint.oracles.pixels import Change, pictures_of

_LASTS_MS = 3000
_LONG_WAIT = Wait(120_000)
# Of what the fingers changed: how much may go back while it is stuck, and how much must on a lift.
_STILL_HELD, _LET_GO = 0.1, 0.5
_MOSTLY = 0.75
_MAX_STEPS_REFRESHING = 30


class StuckPressed(Controlled):
    """The control is a tap, after which a view that uses the state as a switch is pressed too."""

    name = "stuck-pressed"
    contrast = "A plain tap lets it go."

    def suspect(self, act: Act, trail: Trail) -> Fault | None:
        action = act.step.action
        is_press = isinstance(action, Touch) and action.gesture.kind in (
            Kind.CLICK,
            Kind.LONG_CLICK,
        )
        if not act.step.timeline or (is_press and _is_plain_press(act.step.timeline)):
            return None
        if (widget := _newly_pressed(act)) is None:
            return None
        message = f"{widget.ref} stays pressed with no finger on the screen."
        return Fault(self, self.signature(act, subject_of(widget)), message, span=act.span)

    async def stands(self, act: Act, trail: Trail, play: Play) -> bool:
        pressed = _newly_pressed(act)
        widget = pressed and find(pressed.ref, widgets_of(act.before))
        if widget is None:
            return False
        tap = tap_on(widget.ref, widget.view.bounds, act.step.activity)
        tapped = await instead(act, trail, play, tap)
        if tapped and _newly_pressed(tapped):
            return False
        later = await instead(act, trail, play, act.step, Performed(Wait(_LASTS_MS), tap.activity))
        return later is not None and _newly_pressed(later) is not None


class StuckAfterCancel(Controlled):
    """It goes by pictures, so it also sees what a view paints, and what Compose does.

    The control lifts the fingers where they were cancelled. What stays then is meant to stay.
    """

    name = "stuck-after-cancel"
    contrast = "A lift lets it go."

    def suspect(self, act: Act, trail: Trail) -> Fault | None:
        timeline, glimpses = act.step.timeline, act.outcomes[0].glimpses
        if not (glimpses and timeline and timeline.frames[-1].action == "cancel"):
            return None
        widget = touched_in(act)
        if act.span > 1 or widget is None or _has_scrolled(act) or not _stays_held(act):
            return None
        how = "dragged" if _moves(timeline) else "pressed"
        message = f"{widget.ref} stays {how} after its touch was cancelled."
        return Fault(self, self.signature(act, subject_of(widget), how), message)

    async def stands(self, act: Act, trail: Trail, play: Play) -> bool:
        timeline = act.step.timeline
        assert timeline is not None
        lift = await instead(act, trail, play, replace(act.step, timeline=lifted(timeline)))
        if lift is None or (_share_let_go(lift) or 0) < _LET_GO:
            return False
        moments = (*timeline.glimpses_ms, timeline.frames[-1].time_ms + _LASTS_MS)
        longer = replace(act.step, timeline=replace(timeline, glimpses_ms=moments))
        later = await instead(act, trail, play, longer)
        return later is not None and _stays_held(later)


class StuckRefreshing(Controlled):
    """The control leaves out the pull. An app that was refused something may be waiting for it."""

    name = "stuck-refreshing"
    contrast = "Left alone, it does not refresh."
    epilogue = _LONG_WAIT

    def spot(self, trail: Trail) -> Fault | None:
        act = last_act(trail)
        return self._spinning(act, trail) if act else None

    def suspect(self, act: Act, trail: Trail) -> Fault | None:
        last = trail[-1].performed
        return self._spinning(act, trail) if last and last.action == _LONG_WAIT else None

    async def stands(self, act: Act, trail: Trail, play: Play) -> bool:
        steps = steps_of(trail, end=_pull_in(trail))
        played = await play([*steps, Performed(_LONG_WAIT, act.now.activity)])
        return len(played) > len(steps) + 1 and not _refreshing(played[-1].outcome.screen)

    def _spinning(self, act: Act, trail: Trail) -> Fault | None:
        if (layout := _refreshing(act.now)) is None or act.outcomes[-1].gaps:
            return None
        step = trail[pull := _pull_in(trail)].performed
        if step is None or step.timeline is None or _is_plain_press(step.timeline):
            return None
        if step.activity != act.now.activity:
            return None
        message = f"{layout} is still refreshing {_LONG_WAIT.duration_ms // 1000} s after the pull."
        return Fault(self, self.signature(act, layout), message, span=len(trail) - pull)


def _pull_in(trail: Trail) -> int:
    """The place of the step that brought the spinner, or 0 if that was long ago."""
    recent = range(len(trail) - 1, max(len(trail) - _MAX_STEPS_REFRESHING, 0), -1)
    return next((at for at in recent if not _refreshing(trail[at].before)), 0)


def _is_plain_press(timeline: Timeline) -> bool:
    return [each.action for each in timeline.frames] == ["down", "up"]


def _newly_pressed(act: Act) -> Widget | None:
    """The outermost, since a group passes the state on. Android itself leaves fields pressed."""
    if not any(view.pressed for window in act.now.windows for view in window.views):
        return None
    before = {each.ref for each in widgets_of(act.before) if each.view.pressed}
    for widget in widgets_of(act.now):
        is_new = widget.view.pressed and widget.ref not in before
        if is_new and not widget.view.input_type and _meets_apps_code(widget):
            return widget
    return None


def _meets_apps_code(widget: Widget) -> bool:
    around = (name for each in widget.ancestors() for name in each.touch_code)
    return bool(widget.touch_code) or not all(map(is_library, around))


def _moves(timeline: Timeline) -> bool:
    return any(len(set(path)) > 1 for path in paths_of(timeline))


def _share_let_go(act: Act) -> float | None:
    """Of what changed under the fingers. None if nothing did."""
    timeline, bounds = act.step.timeline, act.step.bounds
    if len(pictures := pictures_of(act.outcomes[0].glimpses)) < 3 or not (timeline and bounds):
        return None
    held = Change(pictures[0], pictures[1])
    # A press that changes other views has done something, such as moving the focus.
    if not _moves(timeline) and held.share_within(bounds) < _MOSTLY:
        return None
    return held.share_in(Change(pictures[1], pictures[-1])) if held else None


def _stays_held(act: Act) -> bool:
    share = _share_let_go(act)
    return share is not None and share <= _STILL_HELD


def _has_scrolled(act: Act) -> bool:
    """Content stays where it was scrolled to, which needs no control to show."""
    action = act.step.action
    way = action.gesture.direction if isinstance(action, Touch) else None
    sideways, upright = way not in ("up", "down"), way not in ("left", "right")

    def contents(screen: Screen) -> list[object]:
        return [
            (around.bounds, view.bounds, view.text)
            for window in screen.windows
            for view in window.views[1:]
            for around in [window.views[view.parent]]
            if (around.scrolls_horizontally and sideways) or (around.scrolls_vertically and upright)
        ]

    return contents(act.before) != contents(act.now)


def _refreshing(screen: Screen) -> str | None:
    """The layout that shows its spinner, which is its only child that is an image."""
    if not any(name.endswith(".SwipeRefreshLayout") for name in screen.superclasses):
        return None
    for window in screen.windows:
        for view in window.views[1:]:
            around = window.views[view.parent]
            is_inside = any(
                name.endswith(".SwipeRefreshLayout") for name in screen.lineage(around.class_name)
            )
            is_spinner = (
                is_inside and not view.resource_id and view.bounds.width < around.bounds.width / 2
            )
            if is_spinner and "android.widget.ImageView" in screen.lineage(view.class_name):
                return f"SwipeRefreshLayout{f' #{around.resource_id}' * bool(around.resource_id)}"
    return None
