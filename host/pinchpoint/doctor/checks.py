"""Which trials a device is given, and what to do about each that fails."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import NamedTuple

from pinchpoint.devices import Ability, Device, Hooks, Outcome
from pinchpoint.devices.adb.link import SWITCHES
from pinchpoint.doctor.patient import PINCH, Patient, Unexpected
from pinchpoint.errors import DeviceError
from pinchpoint.gestures import Gesture
from pinchpoint.gestures.kinds import Kind
from pinchpoint.provisioning import Booted

_GESTURES = (
    *(Gesture(Kind.CLICK), Gesture(Kind.LONG_CLICK), Gesture(Kind.DOUBLE_TAP)),
    *(Gesture(Kind.SCROLL, "up"), Gesture(Kind.FLING, "up"), PINCH),
)

_UNLOCK = "unlock the screen, and close whatever lies over the app"
_TOUCH = "turn off touch delays, magnification and screen readers, and let the device cool down"
_DARK = "set the dark theme to on or off, with no schedule, and turn off the battery saver"
_REPORT = "report this, with the block below"


class Check(NamedTuple):
    name: str
    problem: str | None = None
    remedy: str | None = None


_Trial = tuple[str, Callable[[], Awaitable[None]], str]


async def check_with_hooks(booted: Booted, hooks: Hooks) -> AsyncIterator[Check]:
    app = Patient(booted.device)
    trials: list[_Trial] = [
        *((str(each.kind), partial(app.gesture, each), _TOUCH) for each in _GESTURES),
        ("drag and drop", app.drag, SWITCHES),
        ("dialog and Back", app.dialog, _REPORT),
        ("typing", app.typing, "choose the stock keyboard"),
        ("touch after typing", app.keyboard, "choose the stock keyboard"),
        ("rotation", partial(app.switch, "rotate", "wide"), SWITCHES),
        ("screenshot", app.screenshot, "turn off any policy that forbids screenshots"),
    ]
    if hooks is not Hooks.OFF:
        other = "woven" if hooks is Hooks.FRIDA else "frida"
        trials.append(("hooks", app.hooks, f"try --hooks {other}"))
        trials.append(("trace", app.trace, f"try --hooks {other}"))
        trials.append(("shortcut", app.shortcut, _REPORT))
    if booted.probes is not None or booted.traced:
        trials.append(("coverage", partial(app.coverage, booted), _REPORT))
    abilities = (await booted.device.describe()).abilities
    trials += (trial for needed, trial in _of_abilities(app) if needed in abilities)
    async for check in _run(app, [*trials, ("crash", app.crash, _REPORT)], ""):
        yield check


async def check_without_hooks(device: Device) -> AsyncIterator[Check]:
    """The way in which findings are confirmed."""
    app = Patient(device)
    trials: list[_Trial] = [
        ("scale", partial(app.gesture, PINCH), _TOUCH),
        ("crash", app.crash, "turn on the log buffers in the developer options"),
    ]
    async for check in _run(app, trials, " without hooks"):
        yield check


def _of_abilities(app: Patient) -> list[tuple[Ability, _Trial]]:
    spares = "turn off any battery setting that keeps the app running"
    return [
        (Ability.TOOLS, ("mouse wheel", app.wheel, SWITCHES)),
        (Ability.HELD_FINGERS, ("held finger", app.held_finger, _TOUCH)),
        (Ability.DETAILS, ("details of views", app.details, _REPORT)),
        (Ability.DARK, ("dark mode", partial(app.switch, "dark", "dark"), _DARK)),
        (Ability.FONT, ("font scale", partial(app.switch, "font", "font"), SWITCHES)),
        (Ability.RESTORE, ("process death", app.restore, spares)),
        (Ability.INTENTS, ("link", app.link, _REPORT)),
        (Ability.CHECKPOINTS, ("checkpoint", app.checkpoint, _REPORT)),
    ]


async def _run(app: Patient, trials: list[_Trial], suffix: str) -> AsyncIterator[Check]:
    for number, (name, trial, remedy) in enumerate([("launch", app.launch, _UNLOCK), *trials]):
        try:
            if number and not app.is_in_front:
                await app.launch()
            await trial()
        except (Unexpected, DeviceError) as error:
            problem, _, its_remedy = str(error).partition("; ")
            app.outcome = Outcome()
            yield Check(name + suffix, problem, its_remedy or remedy)
            if number == 0:
                return
        else:
            yield Check(name + suffix)
