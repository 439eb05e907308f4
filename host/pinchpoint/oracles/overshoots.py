"""Two ways of `done-twice` that show in the windows: one too many is opened, or is closed."""

from msgspec.structs import replace

from pinchpoint.devices import Screen
from pinchpoint.explore import Performed, Press, Touch, Wait, Widget
from pinchpoint.explore.widgets import find, widgets_of
from pinchpoint.gestures.editing import with_fingers
from pinchpoint.oracles.controlled import Act, Play, instead, steps_of, tap_on
from pinchpoint.oracles.oracle import Trail

_LARGEST_BUTTON = 0.2
_LOADING = Wait(10_000)


def opened_two(act: Act, trail: Trail) -> tuple[int, Widget] | None:
    """Back has closed one window and shown another of its class, after fingers on two like views.

    Returns the place of that touch in the trail, and its first view.
    """
    if act.step.action != Press("back") or (at := act.number - 1) < 1:
        return None
    scene = trail[at]
    touch = scene.performed.action if scene.performed else None
    if not isinstance(touch, Touch) or touch.other is None or touch.gesture.variant != "together":
        return None
    upper, lower = act.before.windows[-1], act.now.windows[-1]
    ids = {upper.id, lower.id} - {each.id for each in scene.before.windows}
    if len(ids) < 2 or upper.owner != lower.owner or not upper.owner:
        return None
    one, other = (find(each, widgets_of(scene.before)) for each in (touch.view, touch.other))
    return (at, one) if one and other and one.is_like(other) else None


async def one_finger_opens_one(act: Act, trail: Trail, play: Play) -> bool:
    """Each of the two views, pressed alone and followed by Back, must lead to where it began."""
    scene = trail[act.number - 1]
    step = scene.performed
    assert step is not None and step.timeline is not None
    for finger in (0, 1):
        alone = replace(step, timeline=with_fingers(step.timeline, [finger]))
        played = await play([*steps_of(trail, end=act.number - 1), alone, act.step])
        if len(played) <= act.number:
            return False
        began, now = played[-2].before.windows, played[-1].outcome.screen.windows
        if not now or now[-1].id != began[-1].id:
            return False
    return True


def left_blank(act: Act, button: Widget) -> bool:
    """As when a page that is fading out takes a second tap on its Back button."""
    whole = button.window.views[0].bounds.area
    is_button = button.view.clickable and button.view.bounds.area < _LARGEST_BUTTON * whole
    return is_button and act.now.windows[0].id == button.window.id and _is_blank(act.now)


async def one_tap_leaves_a_page(act: Act, trail: Trail, play: Play) -> bool:
    """And waiting does not fill the blank one."""
    step = act.step
    assert isinstance(step.action, Touch) and step.bounds is not None
    wait = Performed(_LOADING, step.activity)
    once = await instead(
        act, trail, play, tap_on(step.action.view, step.bounds, step.activity), wait
    )
    if once is None or any(_is_blank(each.screen) for each in once.outcomes):
        return False
    quick = await instead(act, trail, play, step, wait)
    return quick is not None and _is_blank(quick.now)


def _is_blank(screen: Screen) -> bool:
    views = (each for window in screen.windows for each in window.views)
    return not any(each.text or each.clickable or each.input_type or each.list for each in views)
