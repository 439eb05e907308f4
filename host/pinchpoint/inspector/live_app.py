"""The app under the inspector: carries out the page's requests, one at a time."""

import base64
import hashlib
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
import trio

from pinchpoint.analysis import GestureMap
from pinchpoint.apk import App
from pinchpoint.config import Config
from pinchpoint.devices import Device, Outcome
from pinchpoint.devices.overhearing import Heard, Overhearing, call_in_words
from pinchpoint.devices.redacting import Redacting
from pinchpoint.errors import DeviceError, InputError, PinchpointError
from pinchpoint.explore import Allowance, Driver, Offers, Relevance, Start, State, Widget
from pinchpoint.explore.states import state_of
from pinchpoint.explore.widgets import ViewRef, find
from pinchpoint.gestures import (
    Gesture,
    Point,
    Timeline,
    hard_variants_of,
    timeline_for,
    variants_of,
)
from pinchpoint.gestures.kinds import Kind
from pinchpoint.inspector import requests
from pinchpoint.inspector.details import Details, outline_of, takes_touches
from pinchpoint.inspector.paths import finger_of, shares_of
from pinchpoint.inspector.recording import Recording
from pinchpoint.options import Budget
from pinchpoint.oracles import stack_text
from pinchpoint.provisioning import Booted
from pinchpoint.scripting.fingers import Measures, drawn, gesture_named, measured

Listener = Callable[[Sequence[Outcome], Heard], None]

_MAX_TICK_MS = 1000
_MAX_CALLS_SHOWN = 500
_MAX_EVENTS_KEPT = 20


class LiveApp:
    def __init__(
        self,
        app: App,
        config: Config,
        start: Start,
        booted: Booted,
        gesture_map: GestureMap,
        saved_as: tuple[str, dict[str, Any]],
        listener: Listener,
    ) -> None:
        """`saved_as` is what a saved test is to give to its marker."""
        self._app = app
        self._config = config
        self._start = start
        self._booted = booted
        self._saved_as = saved_as
        self._listener = listener
        self._masked: Device = booted.device
        self._device = Overhearing(self._masked, booted.script)
        self._relevance = Relevance(gesture_map, refine=True)
        self._details = Details(gesture_map, self._relevance)
        self._recording = Recording()
        self._turn = trio.Lock()
        self._state: State | None = None
        self._ending: str | None = None
        """Why the app no longer runs."""
        self._events: list[dict[str, Any]] = []
        self._picture = b""
        self._looked = trio.current_time()
        self._idle_ms = 0
        self._awaited_ms = 0
        """The part of the idle time after which the screen last changed."""

    async def answer(self, body: bytes) -> bytes:
        async with self._turn:
            try:
                request = msgspec.json.decode(body, type=requests.Request)
                reply = await self._answer(request)
            except (msgspec.DecodeError, UnicodeError, PinchpointError) as error:
                reply = {"error": str(error)}
            return msgspec.json.encode(reply)

    async def restart(self) -> None:
        offers = Offers(self._relevance, self._config.directions)
        seed, allowance = self._config.seed, Allowance(Budget())
        driver = Driver(self._device, self._start, offers, (), seed=seed, allowance=allowance)
        self._state, self._ending = None, "The app did not start."
        await driver.restart()
        self._recording.start_over()
        self._ending, self._idle_ms, self._awaited_ms = None, 0, 0
        history = driver.history
        await self._note("launch", [history.launch, *(step.outcome for step in history)])

    async def _answer(self, request: requests.Request) -> dict[str, Any]:
        if isinstance(request, requests.Pick):
            return {"details": self._details.of(self._widget(request.view), self._shown())}
        if isinstance(request, requests.Save):
            activity = self._state.screen.activity if self._state else None
            test = self._recording.python(*self._saved_as, activity)
            return {"python": test, "setup": self._recording.setup()}
        touched = None
        try:
            if isinstance(request, requests.Restart):
                await self.restart()
            elif isinstance(request, requests.Look):
                await self._look()
            else:
                touched = await self._act(request)
        except DeviceError as error:
            self._state, self._ending = None, f"The device failed: {error}"
        return await self._frame(request.seen) | {"touched": touched}

    async def _look(self) -> None:
        if self._ending is not None:
            return
        # The desktop's clock moves only when it is told to.
        elapsed_ms = min(round((trio.current_time() - self._looked) * 1000), _MAX_TICK_MS)
        has_own_clock = not (await self._device.describe()).pictures_app_only
        before = self._state and self._state.key
        await self._note("", [await self._device.observe(0 if has_own_clock else elapsed_ms)])
        self._idle_ms += elapsed_ms
        if before != (self._state and self._state.key):
            self._awaited_ms = self._idle_ms

    async def _act(self, request: requests.Request) -> ViewRef | None:
        """Returns the view that it was aimed at."""
        if self._ending is not None:
            raise InputError("the app is not running; restart it")
        if self._awaited_ms:
            self._recording.wait(self._awaited_ms)
        self._idle_ms = self._awaited_ms = 0
        if isinstance(request, requests.Press):
            self._recording.key(request.key)
            outcomes, touched = [await self._device.press(request.key)], None
        else:
            widget, timeline = await self._recorded_touch(request)
            outcomes, touched = [await self._device.perform(timeline)], widget.ref
            if isinstance(request, requests.Enter) and outcomes[0].screen.windows:
                outcomes.append(await self._device.enter_text(request.text, request.submit))
        await self._note(self._recording.words[-1], outcomes)
        return touched

    async def _recorded_touch(self, request: requests.Request) -> tuple[Widget, Timeline]:
        """The fingers are made as the saved test will make them."""
        state, touch = self._shown(), (await self._device.describe()).touch
        if isinstance(request, requests.Enter):
            widget = self._widget(request.view)
            if request.text and (request.secret or widget.view.input_type == "password"):
                self._keep_secret(request.text)
            self._recording.typing(state, widget, request.text, submit=request.submit)
            return widget, timeline_for(Gesture(Kind.CLICK), widget.view.bounds, touch, 0)
        if isinstance(request, requests.Perform):
            widget, gesture = self._widget(request.view), gesture_named(request.gesture)
            if gesture not in variants_of(gesture.kind) + hard_variants_of(gesture.kind):
                raise InputError(f"only a script can make {gesture}; pick another gesture")
            self._recording.gesture(state, widget, str(gesture))
            return widget, timeline_for(gesture, widget.view.bounds, touch, self._config.seed)
        if isinstance(request, requests.Pinch):
            widget, at = self._under(Point(request.x, request.y))
            factor = round(request.factor, 2)
            self._recording.gesture(state, widget, "scale", at=at, factor=factor)
            given = Measures(at=at, factor=factor)
            return widget, measured(Gesture(Kind.SCALE), widget.view.bounds, touch, given)
        assert isinstance(request, requests.Drag)
        first, last = request.path[0], request.path[-1]
        widget, at = self._under(Point(*first[1:]))
        view = widget.view
        if any(math.dist(first[1:], each[1:]) > touch.touch_slop_px for each in request.path):
            finger = finger_of(request.path, view.bounds)
            timeline = drawn([finger], view.bounds, touch)
            self._recording.path(state, widget, finger)
            return widget, timeline
        kind = Kind.LONG_CLICK if last[0] - first[0] >= touch.long_press_ms else Kind.CLICK
        self._recording.gesture(
            state, widget, kind, **({} if self._is_button(widget) else {"at": at})
        )
        return widget, measured(Gesture(kind), view.bounds, touch, Measures(at=at))

    def _is_button(self, widget: Widget) -> bool:
        """Whether a tap in its middle does the same as one anywhere in it."""
        view = widget.view
        is_row = widget.parent is not None and widget.parent.is_list
        is_covered = any(
            takes_touches(each)
            and each.view.bounds.contains(view.bounds.centre)
            and any(around is widget for around in each.ancestors())
            for each in self._shown().widgets
        )
        is_pressed = view.clickable or bool(view.input_type) or is_row
        return is_pressed and not (widget.touch_code or view.list or is_covered)

    def _keep_secret(self, text: str) -> None:
        self._recording.keep_secret(text)
        self._masked = Redacting(self._masked, [text], self._app)
        self._device = Overhearing(self._masked, self._booted.script)

    async def _note(self, action: str, outcomes: list[Outcome]) -> None:
        last, heard = outcomes[-1], self._device.take()
        self._state = state_of(last.screen)
        if last.failure or last.exit:
            self._ending = stack_text(last.failure) if last.failure else "The app's process ended."
        hits = tuple(hit for each in outcomes for hit in each.hits)
        self._details.learn(hits)
        for each in outcomes:
            self._relevance.learn(each.detectors)
        if action or hits or heard.calls or heard.messages:
            calls = _fairly_chosen(heard)
            event = {
                "action": action,
                "hits": hits,
                "calls": calls,
                "dropped": heard.dropped_calls + len(heard.calls) - len(calls),
                "messages": heard.messages,
            }
            self._events = [*self._events[-_MAX_EVENTS_KEPT:], event]
        if self._ending is None:
            self._picture = await self._device.screenshot()
        self._looked = trio.current_time()
        self._listener(outcomes, heard)

    async def _frame(self, seen: tuple[str, str]) -> dict[str, Any]:
        state, events, self._events = self._state, self._events, []
        views = msgspec.json.encode([outline_of(each) for each in state.widgets] if state else [])
        digests = [hashlib.sha256(each).hexdigest()[:16] for each in (self._picture, views)]
        frame: dict[str, Any] = {
            "package": self._app.package,
            "activity": state.screen.activity if state else None,
            "ending": self._ending,
            "seen": digests,
            "picture": None if digests[0] == seen[0] else base64.b64encode(self._picture).decode(),
            "views": None if digests[1] == seen[1] else msgspec.Raw(views),
            "events": events,
            "steps": len(self._recording.words),
        }
        with suppress(DeviceError):
            touch = (await self._device.describe()).touch
            frame["size"] = touch.screen_width_px, touch.screen_height_px
        return frame

    def _shown(self) -> State:
        if self._state is None:
            raise InputError("the app is not in front; press Back, or restart it")
        return self._state

    def _widget(self, ref: ViewRef) -> Widget:
        if (widget := find(ref, self._shown().widgets)) is None:
            raise InputError("that view is no longer shown; pick another")
        return widget

    def _under(self, point: Point) -> tuple[Widget, tuple[float, float]]:
        """The view that would take a finger here, and the place in it."""
        around = [each for each in self._shown().widgets if each.view.bounds.contains(point)]
        if not around:
            raise InputError("no window of the app is there; press Back to close a dialog")
        around = [each for each in around if each.window is around[-1].window]
        takers = [e for e in around if takes_touches(e) or (e.parent and e.parent.is_list)]
        widget = (takers or around)[-1]
        return widget, shares_of(point, widget.view.bounds)


def _fairly_chosen(heard: Heard) -> list[dict[str, str]]:
    """In their order. Of too many, each method keeps its first ones."""
    counts: dict[str, int] = {}
    ranked = []
    for index, call in enumerate(heard.calls):
        counts[call.method] = counts.get(call.method, 0) + 1
        ranked.append((counts[call.method], index))
    calls = (heard.calls[i] for i in sorted(i for _, i in sorted(ranked)[:_MAX_CALLS_SHOWN]))
    return [
        {"method": c.method, "words": call_in_words(c), "thread": c.thread, "caller": c.caller}
        for c in calls
    ]
