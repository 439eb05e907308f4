"""The Device protocol on a phone.

The agent sees and touches the screens of its own process. All else goes from outside: an app
without an agent, a screen in another process, and a drag, which only the system can carry.
"""

import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

import trio
from msgspec import Struct
from msgspec.structs import replace

from pinchpoint.devices.adb import keys
from pinchpoint.devices.adb.app_log import AppLog
from pinchpoint.devices.adb.checkpoints import Checkpoints
from pinchpoint.devices.adb.deaths import Deaths
from pinchpoint.devices.adb.foreign import Foreign
from pinchpoint.devices.adb.fridas_faults import is_fridas_fault
from pinchpoint.devices.adb.installation import Installation
from pinchpoint.devices.adb.link import RECONNECT_S
from pinchpoint.devices.adb.looks import Looks
from pinchpoint.devices.adb.onlooker import Onlooker
from pinchpoint.devices.adb.outside import InjectionRefused, Outside
from pinchpoint.devices.adb.phone import NotExported
from pinchpoint.devices.adb.probe_files import copy_through_agent
from pinchpoint.devices.adb.ways_in import Agent, NoAgent
from pinchpoint.devices.messages import (
    Ability,
    DeviceInfo,
    Exit,
    Failure,
    FailureKind,
    Hooks,
    Input,
    Intent,
    Key,
    Outcome,
    Screen,
)
from pinchpoint.errors import DeviceError, HooksError, InputError
from pinchpoint.gestures import Frame, Pointer, Timeline, TouchProfile

log = logging.getLogger(__name__)

_MAX_DISMISSALS = 3
_AWAY_S = 1
_CLOSING_S = 0.3


class _Response(Struct):
    outcome: Outcome


class _Status(Struct):
    focused: bool = False
    typing: bool = False
    touch: TouchProfile | None = None


class PhoneDevice:
    def __init__(
        self,
        installation: Installation,
        way: NoAgent,
        touch: TouchProfile,
        *,
        launcher: str | None,
        attach: bool,
        probes: Path | None,
        checkpoints: Checkpoints | None,
    ) -> None:
        self._installation = installation
        self._package = installation.package
        self._phone = installation.package.phone
        self._way = way
        self._upright = self._touch = touch
        self._launcher = launcher
        self._attach = attach
        self._probes = probes
        self._checkpoints = checkpoints
        self._deaths = Deaths(self._package)
        self._log = AppLog(self._phone)
        self._outside = Outside(self._phone)
        self._onlooker = Onlooker(self._package, self._outside, self._deaths)
        self._looks = Looks(self._phone)
        self._foreign = Foreign(installation, self._outside)
        self._agent: Agent | None = None
        self._agent_is_in_front = False
        self._is_typing = False
        self._has_failed = False
        self._pid: int | None = None
        """Of the process whose end is yet to be reported."""
        self._unused: str | None = None
        self._can_inject = True
        self._activity = launcher or ""

    async def describe(self) -> DeviceInfo:
        serial = self._phone.link.serial
        abilities = [Ability.BACK_IN_TOUCH, Ability.TOOLS]
        abilities += [Ability.DETAILS, Ability.HELD_FINGERS] * self._way.has_agent
        abilities += [Ability.CHECKPOINTS] * (self._checkpoints is not None)
        if not self._attach:
            abilities += Ability.INTENTS, Ability.REOPEN, Ability.RESTORE
            abilities += self._looks.abilities
        abilities += [Ability.REFUSAL, Ability.CLEAR_DATA] * self._installation.may_reset
        hooks, api_level = self._way.hooks, self._phone.api_level
        return DeviceInfo(serial, hooks, api_level, self._touch, abilities=tuple(abilities))

    async def try_out(self, activity: str) -> None:
        """Proves the way in. If the next call launches this activity, it takes over the process."""
        if (await self.launch(activity, hurried=True)).failure is None:
            self._unused = activity

    async def launch(
        self,
        activity: str,
        hurried: bool = False,
        intent: Intent | None = None,
        checkpoint: int = 0,
    ) -> Outcome:
        """An attached app is only brought to the front, for as long as it lives."""

        async def clean() -> None:
            await self._installation.start_clean()
            if checkpoint:
                await self._kept().restore(checkpoint)

        if self._unused == activity and not (hurried or intent or checkpoint):
            return await self._step("observe", {})
        await self._phone.link.wait_until_ready(RECONNECT_S)
        await self._looks.reset()
        self._foreign.refuses_permissions = False
        return await self._launch(activity, intent, clean, hurried=hurried)

    async def _launch(
        self,
        activity: str,
        intent: Intent | None,
        stop: Callable[[], Awaitable[None]],
        *,
        hurried: bool = False,
    ) -> Outcome:
        await self._outside.aclose()
        self._log.start_at(await self._deaths.forget())
        self._activity = activity
        stays = self._attach and not self._has_failed
        self._has_failed, self._pid = False, None
        if stays and await self._package.processes():
            if intent is not None:
                await self._phone.start(self._package.name, activity, intent)
            elif (await self._phone.focus()).package != self._package.name:
                await self._bring_to_front()
            if self._agent is None:
                await self._adopt(await self._way.join())
        else:
            await self._leave_agent()
            await stop()
            try:
                await self._start(activity, intent)
            except DeviceError as error:
                return await self._failure_at_start(error)
        if self._agent is None:
            await self._onlooker.wait_for_app(is_starting=True)
            processes = await self._package.processes()
            self._pid = next(iter(processes.values()), None)
            if self._pid is None and not await self._deaths.has_any():
                return Outcome(exit=Exit(status=None, orderly=False))
        return await self._step("observe", {"hurried": hurried})

    async def observe(self, wait_ms: int = 0, hurried: bool = False) -> Outcome:
        """Touches nothing, so a person may use the phone meanwhile, anywhere on the screen."""
        lost = self._agent is None and self._way.has_agent and not self._has_failed
        if lost and await self._package.processes():
            await self._adopt(await self._way.join())
        corner = Pointer(1, self._touch.screen_width_px, self._touch.screen_height_px)
        anywhere = Timeline((Frame(0, "move", 0, (Pointer(0, 0, 0), corner)),))
        before = partial(self._way.hook_for, {"timeline": anywhere})
        return await self._look("observe", {"wait_ms": wait_ms, "hurried": hurried}, before)

    async def perform(self, timeline: Timeline, hurried: bool = False) -> Outcome:
        if timeline.key not in (None, "back"):
            raise _beyond_a_phone(f"{timeline.key} during a gesture")
        body = {"timeline": timeline, "hurried": hurried}
        is_plain = not (timeline.key or timeline.tool or _is_drag(timeline, self._touch))
        needs_system = self._can_inject and not (is_plain or timeline.held)
        if self._agent_is_in_front and not needs_system:
            return await self._step("perform", body)

        async def inject() -> None:
            await self._way.hook_for(body)
            with self._deaths.sending_input():
                await self._outside.inject("perform", body)

        try:
            rest = {"hurried": hurried, "pause_ms": timeline.pause_ms}
            return await self._step("observe", rest, inject)
        except InjectionRefused as error:
            if not self._agent_is_in_front:
                raise
            log.warning("Nothing will be dropped after a drag: %s", error)
            self._can_inject = False
            return await self._step("perform", body)

    async def enter_text(self, text: str, submit: bool) -> Outcome:
        body = {"text": text, "submit": submit}
        if self._agent_is_in_front:
            return await self._step("enter_text", body)
        return await self._step("observe", {}, partial(self._outside.inject, "enter_text", body))

    async def press(self, key: Key) -> Outcome:
        match key:
            case "leave":
                await self._phone.press(keys.HOME)
                await trio.sleep(_AWAY_S)
                await self._bring_to_front()
            case "restore":
                await self._restore()
            case "rotate" | "dark" | "font":
                await self._looks.switch(key)
                await trio.sleep(_AWAY_S)
            case "resize":
                raise _beyond_a_phone("a change of the screen's size")
            case _:
                await self._close_keyboard()
                await self._press(keys.BACK if key == "back" else keys.MENU)
        return await self._step("observe", {})

    async def send(self, input: Input) -> Outcome:
        match input.kind:
            case "key":
                await self._press(input.key_code)
            case "trackball":
                for roll in input.rolls:
                    await self._phone.link.run("input", "roll", str(roll.dx), str(roll.dy))
                if input.click:
                    await self._phone.link.run("input", "press")
            case "activity":
                await self._phone.start(self._package.name, input.name)
            case "intent":
                with suppress(InputError):  # The app has disabled it, so the sender is refused.
                    await self._phone.start(self._package.name, input.name, input.intent)
                    await trio.sleep(_AWAY_S)
            case "notification" | "shortcut" | "details":
                return await self._step("enter", {"kind": input.kind, "name": input.name})
            case "reopen":
                await self._phone.press(keys.HOME)
                await trio.sleep(_AWAY_S)
                if not await self._deaths.has_any():
                    stop = partial(self._stop_and_save, input.checkpoint)
                    return await self._launch(input.name, input.intent, stop)
            case "refuse" if self._installation.may_reset:
                self._foreign.refuses_permissions = True
                await self._restore()
            case "clear_data" if self._installation.may_reset:
                self._foreign.refuses_permissions = False
                clean = partial(self._installation.start_clean, with_permissions=False)
                return await self._launch(input.name, input.intent, clean)
            case "refuse" | "clear_data" | "turn_when_away" | "back_swipe" | "back_swipe_cancelled":
                raise _beyond_a_phone(f"the input {input.kind}")
            case _:
                await self._package.permit(input.name, granted=input.kind == "grant")
        return await self._step("observe", {})

    async def screenshot(self, small: bool = False) -> bytes:
        return await self._phone.screenshot()

    async def aclose(self) -> None:
        with trio.CancelScope(shield=True):
            await self._outside.aclose()
            await self._leave_agent()

    def _kept(self) -> Checkpoints:
        if self._checkpoints is None:
            raise DeviceError("this phone keeps no checkpoints of this app")
        return self._checkpoints

    async def _stop_and_save(self, checkpoint: int) -> None:
        await self._package.stop()
        # A replay may come from a device that kept them. It needs only the reopening.
        if checkpoint and self._checkpoints is not None:
            await self._checkpoints.save(checkpoint)

    async def _restore(self) -> None:
        """Android spares a process that is at work for the user, and then this only leaves."""
        await self._phone.press(keys.HOME)
        await trio.sleep(_AWAY_S)
        if await self._deaths.has_any():
            return
        pid = self._agent.pid if self._agent else self._pid
        if self._foreign.refuses_permissions:
            await self._package.set_permissions(frozenset())
        await self._phone.link.run("am", "kill", self._package.name)
        await trio.sleep(_AWAY_S)
        if pid is None or await self._lives(pid):
            await self._bring_to_front()
            return
        await self._leave_agent()
        self._log.start_at(await self._deaths.forget())
        await self._bring_to_front()
        processes = await self._package.processes()
        self._pid = next(iter(processes.values()), None)
        if self._way.has_agent and self._pid is not None and not await self._deaths.has_any():
            await self._adopt(await self._way.join())

    async def _press(self, key_code: int) -> None:
        with self._deaths.sending_input() if key_code == keys.BACK else nullcontext():
            await self._phone.press(key_code)

    async def _start(self, activity: str, intent: Intent | None) -> None:
        if intent is not None:
            await self._adopt(await self._way.launch_with(activity, intent))
            return
        try:
            await self._adopt(await self._way.launch(activity))
        except NotExported:
            if not self._way.has_agent or self._launcher in (None, activity):
                raise
            assert self._launcher is not None
            await self._adopt(await self._way.launch(self._launcher))
            await self._ask("observe", {})
            assert self._agent is not None
            await self._agent.channel.call("start_activity", {"name": activity}, dict)
            await trio.sleep(_AWAY_S)

    async def _adopt(self, agent: Agent | None) -> None:
        self._agent, self._pid = agent, None
        if agent is not None:
            await agent.channel.call("join", {"record_hits": self._way.hooks != "off"}, dict)
            for name, pid in (await self._package.processes()).items():
                if pid == agent.pid and not self._attach:
                    await self._phone.unfreeze(name, for_good=True)

    async def _failure_at_start(self, error: DeviceError) -> Outcome:
        """A native crash in Frida's self-test is ours. Java code that throws is the app's."""
        await self._leave_agent()
        failure = await self._deaths.failure()
        if failure is None or (isinstance(error, HooksError) and failure.kind != FailureKind.CRASH):
            raise error
        self._has_failed = True
        self._refuse_fridas(failure)
        return Outcome(failure=failure)

    def _refuse_fridas(self, failure: Failure | None) -> None:
        if failure and self._way.hooks is Hooks.FRIDA and is_fridas_fault(failure):
            signal = failure.causes[0].exception
            raise DeviceError(f"Frida made the app crash with {signal}; try --hooks woven")

    async def _bring_to_front(self) -> None:
        await self._phone.start(self._package.name, self._launcher or self._activity)
        await self._onlooker.wait_for_app(is_starting=False)

    async def _step(
        self, name: str, body: dict[str, Any], before: Callable[[], Awaitable[None]] | None = None
    ) -> Outcome:
        """As `_look`, and then gets the keyboard, system dialogs and other apps out of the way."""
        outcome = await self._look(name, body, before)
        for _ in range(_MAX_DISMISSALS):
            covered = not (outcome.screen.windows or outcome.failure or outcome.exit)
            if not covered or not await self._foreign.dismiss(await self._phone.focus()):
                break
            outcome = _joined(outcome, await self._look("observe", {}, None))
        is_still = name != "enter" and not (body.get("hurried") or _is_held(body))
        if is_still and outcome.screen.windows and await self._close_keyboard():
            outcome = _joined(outcome, await self._look("observe", {}, None))
        return outcome

    async def _close_keyboard(self) -> bool:
        """It would take touches and Back, and move the views. The desktop device shows none."""
        agent = self._agent if self._agent_is_in_front else None
        if (agent and not self._is_typing) or not await self._phone.shows_keyboard():
            return False
        if agent is not None:
            await agent.channel.call("hide_keyboard", {}, dict)
        else:
            await self._phone.press(keys.BACK)
        await trio.sleep(_CLOSING_S)
        return True

    async def _look(
        self, name: str, body: dict[str, Any], before: Callable[[], Awaitable[None]] | None
    ) -> Outcome:
        outcome, self._unused = Outcome(), None
        pid = self._agent.pid if self._agent else self._pid
        try:
            if before is not None:
                await before()
            if self._agent is None:
                await trio.sleep(body.get("wait_ms", 0) / 1000)
            else:
                outcome = await self._ask(name, body)
                outcome = await self._complete(self._agent, outcome, hurried=body.get("hurried"))
        except InjectionRefused:
            raise
        except DeviceError as error:
            outcome = await self._after_losing_agent(outcome, error)
        except BaseException:
            await self.aclose()  # A late reply would be taken for the next one.
            raise
        if not (outcome.failure or outcome.exit or self._agent_is_in_front):
            outcome = replace(outcome, screen=await self._screen_from_outside())
        # The log has the deaths of other threads and processes, and those that the system sees.
        failure = outcome.failure or await self._deaths.failure()
        if end := failure or outcome.exit or await self._end_without_agent():
            outcome, self._pid = _ended(outcome, end), None
        self._has_failed |= outcome.failure is not None
        self._refuse_fridas(outcome.failure)
        return replace(outcome, log=await self._log.news(pid))

    async def _end_without_agent(self) -> Failure | Exit | None:
        """A screen proves nothing, since Android starts a new process for the activity beneath."""
        if self._pid is None or await self._lives(self._pid):
            return None
        return await self._deaths.failure() or await self._deaths.end_of(self._pid)

    async def _lives(self, pid: int) -> bool:
        return pid in (await self._package.processes()).values()

    async def _ask(self, name: str, body: object) -> Outcome:
        assert self._agent is not None
        return (await self._agent.channel.call(name, body, _Response)).outcome

    async def _complete(self, agent: Agent, outcome: Outcome, *, hurried: object) -> Outcome:
        """Adds what the agent tells only when asked. After a crash it has a second for that."""
        if self._probes is not None:
            await copy_through_agent(agent.channel, self._probes)
        outcome = replace(outcome, hits=outcome.hits + await self._way.traced_hits())
        if outcome.failure is None:
            status = await agent.channel.call("status", {}, _Status)
            # A new window is laid out a little before it gets the focus.
            self._agent_is_in_front = bool(outcome.screen.windows and (status.focused or hurried))
            self._is_typing = status.typing
            if (touch := status.touch) is not None:
                is_wide = touch.screen_width_px > touch.screen_height_px
                was_wide = self._upright.screen_width_px > self._upright.screen_height_px
                self._fit(touch, turned=is_wide != was_wide)
        return outcome

    async def _after_losing_agent(self, so_far: Outcome, error: DeviceError) -> Outcome:
        """If its process lives on, the loss is ours."""
        agent = self._agent
        await self._leave_agent()
        if failure := so_far.failure or await self._deaths.failure():
            return replace(so_far, failure=failure)
        if agent is None or await self._lives(agent.pid):
            raise error
        return _ended(so_far, await self._deaths.end_of(agent.pid))

    async def _leave_agent(self) -> None:
        agent, self._agent, self._agent_is_in_front = self._agent, None, False
        if agent is not None:
            await agent.channel.aclose()
        await self._way.release()

    async def _screen_from_outside(self) -> Screen:
        if (dump := await self._onlooker.read()) is None:
            return Screen()
        self._fit(self._touch, turned=dump.turned)
        return replace(dump.screen, width_px=self._touch.screen_width_px)

    def _fit(self, thresholds: TouchProfile, *, turned: bool) -> None:
        """An app's own metrics may leave out the system bars, which its bounds include."""
        sides = self._upright.screen_width_px, self._upright.screen_height_px
        width, height = reversed(sides) if turned else sides
        self._touch = replace(thresholds, screen_width_px=width, screen_height_px=height)


def _beyond_a_phone(what: str) -> InputError:
    return InputError(f"a phone cannot be made to do {what}; use the desktop device for this step")


def _joined(earlier: Outcome, later: Outcome) -> Outcome:
    """The later one, with all that happened during both."""
    events = ("hits", "detectors", "log", "calls", "dropped_hits", "dropped_calls", "glimpses")
    return replace(
        later, **{name: getattr(earlier, name) + getattr(later, name) for name in events}
    )


def _is_held(body: dict[str, Any]) -> bool:
    return "timeline" in body and body["timeline"].held


def _ended(outcome: Outcome, end: Failure | Exit) -> Outcome:
    if isinstance(end, Exit):
        return replace(outcome, screen=Screen(), exit=end)
    return replace(outcome, screen=Screen(), failure=end, exit=None)


def _is_drag(timeline: Timeline, touch: TouchProfile) -> bool:
    """Whether one finger rests for a long press, and then moves."""
    if any(len(frame.pointers) != 1 for frame in timeline.frames):
        return False
    places = [(f.time_ms, (f.pointers[0].x_px, f.pointers[0].y_px)) for f in timeline.frames]
    moved = (ms for ms, place in places if math.dist(place, places[0][1]) > touch.touch_slop_px)
    return next(moved, 0) >= touch.long_press_ms
