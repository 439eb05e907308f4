"""What `agent/doctor` must show after each action, and what to do if it does not."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import NamedTuple

from pinchpoint.coverage import Meter
from pinchpoint.devices import Device, Hooks, Outcome, View
from pinchpoint.errors import DeviceError
from pinchpoint.gestures import Gesture, timeline_for
from pinchpoint.gestures.kinds import Kind
from pinchpoint.provisioning import Booted

_ACTIVITY = "io.pinchpoint.doctor.Main"
_PAD, _NOTE, _FIELD, _CARD = "custom", "summary", "edit", "icon"
_TEXT = "Pinch 42"
_GESTURES = (
    *(Gesture(Kind.CLICK), Gesture(Kind.LONG_CLICK), Gesture(Kind.DOUBLE_TAP)),
    *(Gesture(Kind.SCROLL, "up"), Gesture(Kind.FLING, "up"), Gesture(Kind.SCALE, "out")),
)

_UNLOCK = "unlock the screen, and close whatever lies over the app"
_TOUCH = "turn off touch delays, magnification and screen readers, and let the device cool down"
_REPORT = "report this, with the block below"


class Check(NamedTuple):
    name: str
    problem: str | None = None
    remedy: str | None = None


class _Unexpected(Exception):
    pass


_Trial = tuple[str, Callable[[], Awaitable[None]], str]


async def check_with_hooks(booted: Booted, hooks: Hooks) -> AsyncIterator[Check]:
    app = _App(booted.device)
    trials: list[_Trial] = [
        *((str(each.kind), partial(app.gesture, each), _TOUCH) for each in _GESTURES),
        ("drag and drop", app.drag, "turn on the developer option for simulated input"),
        ("dialog and Back", app.dialog, _REPORT),
        ("typing", app.typing, "choose the stock keyboard"),
        ("screenshot", app.screenshot, "turn off any policy that forbids screenshots"),
    ]
    if hooks is not Hooks.OFF:
        other = "woven" if hooks is Hooks.FRIDA else "frida"
        trials.append(("hooks", app.hooks, f"try --hooks {other}"))
    if booted.probes is not None or booted.traced:
        trials.append(("coverage", partial(app.coverage, booted), _REPORT))
    async for check in _run(app, [*trials, ("crash", app.crash, _REPORT)], ""):
        yield check


async def check_without_hooks(device: Device) -> AsyncIterator[Check]:
    """The way in which findings are confirmed."""
    app = _App(device)
    trials: list[_Trial] = [
        ("scale", partial(app.gesture, _GESTURES[-1]), _TOUCH),
        ("crash", app.crash, "turn on the log buffers in the developer options"),
    ]
    async for check in _run(app, trials, " without hooks"):
        yield check


async def _run(app: "_App", trials: list[_Trial], suffix: str) -> AsyncIterator[Check]:
    for number, (name, trial, remedy) in enumerate([("launch", app.launch, _UNLOCK), *trials]):
        try:
            if number and not app.is_in_front:
                await app.launch()
            await trial()
        except (_Unexpected, DeviceError) as error:
            problem, _, its_remedy = str(error).partition("; ")
            app.outcome = Outcome()
            yield Check(name + suffix, problem, its_remedy or remedy)
            if number == 0:
                return
        else:
            yield Check(name + suffix)


class _App:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.outcome = Outcome()

    @property
    def is_in_front(self) -> bool:
        return bool(self.outcome.screen.windows)

    async def launch(self) -> None:
        self.outcome = await self._device.launch(_ACTIVITY)
        self._expect("ready")

    async def gesture(self, gesture: Gesture) -> None:
        await self._touch(_PAD, gesture)
        self._expect(gesture.kind)

    async def drag(self) -> None:
        await self._touch(_CARD, Gesture(Kind.DRAG, "down"))
        self._expect("dropped")

    async def dialog(self) -> None:
        await self._touch("button1")
        self._view("message")
        self.outcome = await self._device.press("back")
        self._expect("cancelled")

    async def typing(self) -> None:
        await self._touch(_FIELD)
        self.outcome = await self._device.enter_text(_TEXT, submit=True)
        self._expect(_TEXT)

    async def screenshot(self) -> None:
        if not await self._device.screenshot():
            raise _Unexpected("no picture came")

    async def hooks(self) -> None:
        await self._touch(_PAD, _GESTURES[-1])
        if not any((hit.kind, hit.resource_id) == (Kind.SCALE, _PAD) for hit in self.outcome.hits):
            raise _Unexpected("no hook saw the pinch reach its listener")

    async def coverage(self, booted: Booted) -> None:
        await self._touch(_PAD, _GESTURES[0])
        if probes := booted.probes:
            measured = any(Meter(probes.woven, probes.folder).poll().values())
        else:
            measured = any(not hit.view_class for hit in self.outcome.hits)
        if not measured:
            raise _Unexpected("nothing was measured")

    async def crash(self) -> None:
        await self._touch("button2")
        failure = self.outcome.failure
        if failure is None or failure.causes[-1].exception != "java.lang.ArithmeticException":
            raise _Unexpected("the app's crash was not reported as it happened")
        await self.launch()

    async def _touch(self, name: str, gesture: Gesture = _GESTURES[0]) -> None:
        touch = (await self._device.describe()).touch
        timeline = timeline_for(gesture, self._view(name).bounds, touch, 1)
        self.outcome = await self._device.perform(timeline)

    def _expect(self, note: str) -> None:
        if (shown := self._view(_NOTE).text) != note:
            raise _Unexpected(f'the app saw "{shown}", not "{note}"')

    def _view(self, resource_id: str) -> View:
        if failure := self.outcome.failure:
            root = failure.causes[-1]
            raise _Unexpected(f"the app failed with {root.exception}: {root.message[:120]}")
        for window in self.outcome.screen.windows:
            for view in window.views:
                if view.resource_id == resource_id:
                    return view
        raise _Unexpected("the app is not showing what it should")
