"""What the shell can ask of Android, and the undoing of whatever that changes."""

import logging
import re
import shlex
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

import trio

from pinchpoint.devices.adb import keys
from pinchpoint.devices.adb.focus import Focus, read_focus, with_owner
from pinchpoint.devices.adb.intents import am_words
from pinchpoint.devices.adb.link import Done, Link, ShellRefused
from pinchpoint.devices.messages import Intent
from pinchpoint.errors import DeviceError, InputError
from pinchpoint.gestures import TouchProfile

log = logging.getLogger(__name__)

MIN_API_LEVEL = 26
SCRATCH = "/data/local/tmp/pinchpoint-"

_UNDO_RECONNECT_S = 10
_UNDO_DEADLINE_S = 300
# After `adb root`, and on a debug build or an emulator.
_SILENT_WAYS_TO_ROOT = ("sh -c", "su 0 sh -c")
_ROOT_PROMPT_S = 20
_HOME = ("-a", "android.intent.action.MAIN", "-c", "android.intent.category.HOME")
_PNG = b"\x89PNG\r\n\x1a\n"
_BASE_DPI = 160
_ON_ANY_POWER = "7"
_FIRST_THAT_UNFREEZES = 34


class NotExported(DeviceError):
    """Only root, or the app itself, may start this activity."""


class Process(NamedTuple):
    pid: int
    uid: int
    name: str


class Phone:
    def __init__(self, link: Link, api_level: int) -> None:
        self.link = link
        self.api_level = api_level
        self.takes_settings = True
        self._undo: dict[str, Callable[[], Awaitable[object]]] = {}
        self._su: list[str] | None = None

    async def property(self, name: str) -> str:
        return await self.link.run("getprop", name)

    def on_exit(self, task: str, undo: Callable[[], Awaitable[object]]) -> None:
        """Call this before making the change. The first undo for a task is the one that counts."""
        self._undo.setdefault(task, undo)

    def run_on_exit(self, *words: str) -> None:
        self.on_exit(f"run `adb shell {shlex.join(words)}`", partial(self.link.run, *words))

    async def setting(self, table: str, key: str) -> str | None:
        value = await self.link.run("settings", "get", table, key)
        return None if value == "null" else value

    async def keep_setting(self, table: str, key: str) -> str | None:
        """Returns its present value, which it gets back on exit."""
        value = await self.setting(table, key)

        async def restore() -> None:
            # A phone that has refused the change would refuse this too.
            if await self.setting(table, key) != value:
                words = ("delete", table, key) if value is None else ("put", table, key, value)
                await self.link.run("settings", *words)

        self.on_exit(f"restore the setting {key}", restore)
        return value

    async def keep_rotation(self) -> tuple[str | None, str | None]:
        """Whether the screen follows the sensor, and else its quarter turns."""
        return (
            await self.keep_setting("system", "accelerometer_rotation"),
            await self.keep_setting("system", "user_rotation"),
        )

    async def stay_awake(self) -> None:
        """Touches from inside the app do not count as use, so the screen would lock."""
        setting = "global", "stay_on_while_plugged_in"
        await self.keep_setting(*setting)
        try:
            await self.link.run("settings", "put", *setting, _ON_ANY_POWER)
        except ShellRefused as refusal:
            self.takes_settings = False
            log.warning("The screen may lock, and cannot be turned: %s", refusal)
        with suppress(ShellRefused):  # An agent needs no input from the shell to begin with.
            await self.press(keys.WAKE_UP)
            await self.link.run("wm", "dismiss-keyguard")

    async def has_root_unasked(self) -> bool:
        """Whether it is known to have root, or gives it with no prompt, as an emulator does."""
        if self._su is None and await self.property("ro.debuggable") == "1":
            self._su = await self._way_to_root(_SILENT_WAYS_TO_ROOT) or None
        return bool(self._su)

    async def as_root(self, line: str) -> str | None:
        """The shell line that runs this one as root. The first call may prompt on the phone."""
        if self._su is None:
            self._su = await self._way_to_root((*_SILENT_WAYS_TO_ROOT, "su -c"))
        return shlex.join([*self._su, line]) if self._su else None

    async def _way_to_root(self, ways: tuple[str, ...]) -> list[str]:
        for way in ways:
            if (await self.link.script(f"{way} 'id -u'", _ROOT_PROMPT_S)).text.strip() == "0":
                return way.split()
        return []

    async def processes(self) -> list[Process]:
        listing = await self.link.run("ps", "-A", "-w", "-o", "PID,UID,NAME")
        rows = re.findall(r"^ *(\d{1,9}) +(\d{1,10}) +(\S+) *$", listing, re.MULTILINE)
        return [Process(int(pid), int(uid), name) for pid, uid, name in rows]

    async def unfreeze(self, process: str, *, for_good: bool = False) -> None:
        """Android freezes an app soon after it has left the screen, and its agent with it."""
        if self.api_level >= _FIRST_THAT_UNFREEZES:
            await self.link.attempt("am", "unfreeze", *["--sticky"] * for_good, process)

    async def focus(self) -> Focus:
        # The whole dump would also hold the focus as it was at the last ANR.
        part = "windows" if self.api_level < 29 else "displays"
        focus = read_focus(dump := await self.link.run("dumpsys", "window", part))
        if not focus.may_be_anothers:
            return focus
        return with_owner(focus, dump, await self.link.run("dumpsys", "window", "windows"))

    async def shows_keyboard(self) -> bool:
        # The rest of this dump is the keyboard's own, and long.
        found = await self.link.script("dumpsys input_method | grep -m 1 mInputShown=")
        return "mInputShown=true" in found.text

    async def home_package(self) -> str:
        resolved = await self.link.run("cmd", "package", "resolve-activity", "--brief", *_HOME)
        return resolved.rpartition("\n")[2].partition("/")[0]

    async def start(self, package: str, activity: str, intent: Intent | None = None) -> None:
        """Opens an activity as the home screen or another app would, without waiting for it."""
        words = am_words(intent, self.api_level)
        line = shlex.join(["am", "start", *words, "-n", f"{package}/{activity}"])
        done = await self.link.script(line)
        if "SecurityException" in done.text:
            if (as_root := await self.as_root(line)) is None:
                raise NotExported(
                    f"{activity} is not exported, so it needs root or hooks; start at another"
                )
            done = await self.link.script(as_root)
        _check_started(activity, done)

    async def press(self, key_code: int) -> None:
        await self.link.run("input", "keyevent", str(key_code))

    async def log_since(self, time: str, *selection: str) -> str:
        return (await self.link.attempt("logcat", "-d", "-T", time, *selection)).text

    async def screenshot(self) -> bytes:
        """Nothing if a secure window is in front. With two displays, a warning comes first."""
        _, signature, rest = (await self.link.attempt("screencap", "-p")).stdout.partition(_PNG)
        return signature + rest

    async def default_touch(self) -> TouchProfile:
        """Android's stock thresholds on this screen, held upright. An agent knows the real ones."""
        size = re.findall(r"size: (\d+)x(\d+)", await self.link.run("wm", "size"))
        density = re.findall(r"density: (\d+)", await self.link.run("wm", "density"))
        if not size or not density:
            raise DeviceError(f"{self.link.serial} has no screen yet; wait until it has started")
        # An override is printed after the physical value.
        dp = int(density[-1]) / _BASE_DPI
        long_press = await self.setting("secure", "long_press_timeout") or ""
        stock_long_press_ms = 400 if self.api_level >= 30 else 500
        return TouchProfile(
            screen_width_px=int(size[-1][0]),
            screen_height_px=int(size[-1][1]),
            touch_slop_px=round(8 * dp),
            min_scaling_span_px=round(170 * dp),
            min_fling_px_per_s=round(50 * dp),
            max_fling_px_per_s=round(8000 * dp),
            long_press_ms=int(long_press) if long_press.isdecimal() else stock_long_press_ms,
            double_tap_ms=300,
        )

    async def undo_changes(self) -> None:
        """The latest first. What cannot be undone is left to the user, by name."""
        left = []
        patience = _UNDO_RECONNECT_S
        while self._undo:
            task, undo = self._undo.popitem()
            left.append(task)
            with trio.move_on_after(_UNDO_DEADLINE_S, shield=True):
                try:
                    await self.link.wait_until_ready(patience)
                    await undo()
                    left.pop()
                except (DeviceError, InputError) as error:
                    log.debug("Could not %s: %s", task, error)
                    patience = 0
        if left:
            log.warning("%s is not as it was found; please %s", self.link.serial, ", ".join(left))


@asynccontextmanager
async def open_phone(serial: str) -> AsyncIterator[Phone]:
    """However the block ends, the phone's changes are undone."""
    link = Link(serial)
    await trio.to_thread.run_sync(link.check, abandon_on_cancel=True)
    level = await link.run("getprop", "ro.build.version.sdk")
    if not level.isdecimal() or int(level) < MIN_API_LEVEL:
        raise InputError(f"{serial} has API level {level}; use Android 8 (API level 26) or later")
    phone = Phone(link, int(level))
    try:
        yield phone
    finally:
        await phone.undo_changes()


def _check_started(activity: str, done: Done) -> None:
    if "Error type 3" in done.text or "unable to resolve" in done.text:
        raise InputError(f"{activity} is not an enabled activity of this app; name one that is")
    # Before Android 14, `am` reports these errors with status 0.
    if done.status != 0 or "Error: " in done.text:
        reason = done.text.strip().rpartition("\n")[2][:200]
        raise DeviceError(f"{activity} could not be started: {reason}")
