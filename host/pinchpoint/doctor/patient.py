"""Each trial of `agent/doctor`: an action, and what the app must show after it."""

from msgspec.structs import replace

from pinchpoint.coverage import Meter
from pinchpoint.devices import Device, Input, Intent, Key, Outcome, View
from pinchpoint.gestures import Gesture, Timeline, timeline_for
from pinchpoint.gestures.interfering import held_by
from pinchpoint.gestures.kinds import Kind
from pinchpoint.provisioning import Booted

TRACED = "io.pinchpoint.doctor.Late.twice"
PINCH = Gesture(Kind.SCALE, "out")

_ACTIVITY = "io.pinchpoint.doctor.Main"
_PAD, _NOTE, _FACTS, _FIELD, _CARD, _KEEP = "custom", "summary", "title", "edit", "icon", "button3"
_TEXT = "Pinch 42"
_LINK = "doctor://visit/7?a=b&c"
_TAP = Gesture(Kind.CLICK)
_LONG_PRESS_MS = 1500


class Unexpected(Exception):
    pass


class Patient:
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

    async def keyboard(self) -> None:
        """A phone's keyboard would lie over the pad, and take the tap."""
        await self._touch(_FIELD)
        await self.gesture(_TAP)

    async def wheel(self) -> None:
        tap = await self._timeline(_PAD, _TAP)
        self.outcome = await self._device.perform(held_by(tap, "wheel_down"))
        self._expect("wheel")

    async def held_finger(self) -> None:
        landing, *_, lifting = (await self._timeline(_PAD, _TAP)).frames
        await self._device.perform(Timeline((landing,), held=True), True)
        self.outcome = await self._device.observe(_LONG_PRESS_MS)
        await self._device.perform(Timeline((replace(lifting, time_ms=0),), held=True))
        self._expect(Kind.LONG_CLICK)

    async def details(self) -> None:
        self.outcome = await self._device.send(Input("details"))
        if (details := self._view(_PAD).details) is None or details.description != "Pad":
            raise Unexpected("the view's description was not read")

    async def switch(self, key: Key, fact: str) -> None:
        """To the other value and back."""
        seen = [self._fact(fact)]
        for _ in range(2):
            self.outcome = await self._device.press(key)
            seen.append(self._fact(fact))
        if not seen[0] == seen[2] != seen[1]:
            raise Unexpected(f"the app saw {fact} go from {' to '.join(seen)}")

    async def restore(self) -> None:
        self.outcome = await self._device.press("restore")
        self._expect_fact("restored", "true")

    async def link(self) -> None:
        intent = Intent("android.intent.action.VIEW", data=_LINK, clears_task=True)
        self.outcome = await self._device.send(Input("intent", name=_ACTIVITY, intent=intent))
        self._expect_fact("link", _LINK)

    async def shortcut(self) -> None:
        await self._touch(_KEEP)
        self.outcome = await self._device.send(Input("shortcut", name="Kept"))
        self._expect_fact("link", "doctor:shortcut")

    async def checkpoint(self) -> None:
        await self._touch(_KEEP)
        self.outcome = await self._device.send(Input("reopen", name=_ACTIVITY, checkpoint=1))
        self._expect_fact("kept", "true")
        await self.launch()
        self._expect_fact("kept", "false")
        self.outcome = await self._device.launch(_ACTIVITY, checkpoint=1)
        self._expect_fact("kept", "true")

    async def trace(self) -> None:
        """Android may undo a hook as it readies a class, so this one is not ready before."""
        await self._touch(_KEEP)
        if [(each.arguments, each.result) for each in self.outcome.calls] != [(("21",), "42")]:
            raise Unexpected("the call into a class that loads late was not traced")

    async def screenshot(self) -> None:
        if not await self._device.screenshot():
            raise Unexpected("no picture came")

    async def hooks(self) -> None:
        await self._touch(_PAD, PINCH)
        if not any((hit.kind, hit.resource_id) == (Kind.SCALE, _PAD) for hit in self.outcome.hits):
            raise Unexpected("no hook saw the pinch reach its listener")

    async def coverage(self, booted: Booted) -> None:
        await self._touch(_PAD, _TAP)
        if probes := booted.probes:
            measured = any(Meter(probes.woven, probes.folder).poll().values())
        else:
            measured = any(not hit.view_class for hit in self.outcome.hits)
        if not measured:
            raise Unexpected("nothing was measured")

    async def crash(self) -> None:
        await self._touch("button2")
        failure = self.outcome.failure
        if failure is None or failure.causes[-1].exception != "java.lang.ArithmeticException":
            raise Unexpected("the app's crash was not reported as it happened")
        await self.launch()

    async def _touch(self, name: str, gesture: Gesture = _TAP) -> None:
        self.outcome = await self._device.perform(await self._timeline(name, gesture))

    async def _timeline(self, name: str, gesture: Gesture) -> Timeline:
        touch = (await self._device.describe()).touch
        return timeline_for(gesture, self._view(name).bounds, touch, 1)

    def _fact(self, name: str) -> str:
        words = (word.partition("=") for word in self._view(_FACTS).text.split())
        return next((value for key, _, value in words if key == name), "")

    def _expect_fact(self, name: str, value: str) -> None:
        if (shown := self._fact(name)) != value:
            raise Unexpected(f"the app saw {name}={shown}, not {name}={value}")

    def _expect(self, note: str) -> None:
        if (shown := self._view(_NOTE).text) != note:
            raise Unexpected(f'the app saw "{shown}", not "{note}"')

    def _view(self, resource_id: str) -> View:
        if failure := self.outcome.failure:
            root = failure.causes[-1]
            raise Unexpected(f"the app failed with {root.exception}: {root.message[:120]}")
        for window in self.outcome.screen.windows:
            for view in window.views:
                if view.resource_id == resource_id:
                    return view
        raise Unexpected("the app is not showing what it should")
