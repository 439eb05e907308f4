"""Reads what the real Monkey prints with `-v -v`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pinchpoint.devices import Failure, FailureKind, Input, Roll, Thrown
from pinchpoint.devices.stack_traces import causes_in
from pinchpoint.explore import Performed, Press, Wait
from pinchpoint.gestures import Frame, Pointer, Rect, Timeline
from pinchpoint.gestures.timeline import Action
from pinchpoint.monkey.events import ROLLS, blind_touch, sending
from pinchpoint.monkey.strokes import EVENT_GAP_MS

_NUMBER = r"-?\d{1,6}(?:\.\d+)?(?:E-\d+)?"
_MOTION = re.compile(
    r":Sending (Touch|Trackball) \(ACTION_(?:POINTER_)?(DOWN|MOVE|UP) ?(\d?)\):"
    rf"((?: \d:\({_NUMBER},{_NUMBER}\)){{1,2}})"
)
_POINTER = re.compile(r"(\d):\((.+?),(.+?)\)")
_KEY = re.compile(r":Sending Key \(ACTION_(DOWN|UP)\): (\d{1,4})\b.*")
_SWITCH = re.compile(r":Switch: .*component=([\w.]+)/([\w.$%]+);.*")
_ROTATION = re.compile(r":Sending rotation degree=(\d), persist=(true|false)")
_PERMISSION = re.compile(r":Permission (grant|revoke) (\S+) to package \S+")
_SLEEP = re.compile(r"Sleeping for ([1-9]\d{0,5}) milliseconds")
_STARTED = re.compile(r"\s*// Allowing start of Intent .* cmp=([\w.]+)/([\w.$]+).*")
_FAILED = re.compile(r"// (CRASH|NOT RESPONDING): ([^\s:]+)\S* \(pid \d+\)")
_ENDED = re.compile(r"Events injected: (\d{1,10})")
_ACTIONS: dict[str, Action] = {"DOWN": "down", "MOVE": "move", "UP": "up"}
_MAX_FRAMES = 32
_MAX_REPORT_LINES = 5000


@dataclass
class _Report:
    """The lines about a crash or an ANR, which other output may interleave."""

    is_anr: bool
    lines: list[str]


class Log:
    """One start of Monkey, which ends at the first failure of any process."""

    def __init__(self, package: str, screen: Rect) -> None:
        self.events = 0
        self.activity: str | None = None
        """The app's activity that was last started."""
        self.ended = False
        self.last_complaint = ""
        self._package = package
        self._screen = screen
        self._sideways = False
        self._frames: list[Frame] = []
        self._rolls: list[Roll] = []
        self._report: _Report | None = None
        self._in_report = False

    def read(self, line: str) -> list[Performed]:
        """The steps that this line completes."""
        if match := _FAILED.fullmatch(line):
            self._in_report = match[2] == self._package and self._report is None
            if self._in_report:
                self._report = _Report(match[1] != "CRASH", [])
        elif line.startswith(("//", "Reason: ")):
            if self._in_report and self._report and len(self._report.lines) < _MAX_REPORT_LINES:
                self._report.lines.append(line.removeprefix("//").removeprefix(" "))
        elif match := _ENDED.fullmatch(line):
            self.ended, self.events = True, int(match[1])
        elif (match := _STARTED.fullmatch(line)) and match[1] == self._package:
            self.activity = _class_name(match[1], match[2])
        elif line.startswith((":", "Sleeping")):
            return [] if self.ended else list(self._steps(line))
        elif line.strip():
            self.last_complaint = line.strip()
        return []

    @property
    def failure(self) -> Failure | None:
        if self._report is None:
            return None
        lines = self._report.lines
        if self._report.is_anr:
            reason = "".join([each for each in lines if each.startswith("Reason: ")][:1])
            return Failure(
                FailureKind.ANR, "main", (Thrown("ANR", reason.removeprefix("Reason: ")),)
            )
        fields = dict(line.partition(": ")[::2] for line in lines[:2])
        brief = Thrown(fields.get("Short Msg", "unknown"), fields.get("Long Msg", ""))
        if brief.exception == "Native crash":
            return Failure(FailureKind.NATIVE, "unknown", (brief,))
        start = next((i for i, each in enumerate(lines, 1) if each.startswith("Build Time:")), None)
        causes = tuple(causes_in(lines[start:] if start else []))
        return Failure(FailureKind.CRASH, "unknown", causes or (brief,))

    def _steps(self, line: str) -> Iterator[Performed]:
        if match := _SLEEP.fullmatch(line):
            yield Performed(Wait(int(match[1])), "")
            return
        self.events += line.startswith((":Sending", ":Switch", ":Permission"))
        if match := _MOTION.fullmatch(line):
            pointers = [
                Pointer(int(number), round(float(x), 1), round(float(y), 1))
                for number, x, y in _POINTER.findall(match[4])
            ]
            if match[1] == "Touch":
                yield from self._touch(_ACTIONS[match[2]], int(match[3] or 0), pointers)
            else:
                yield from self._trackball(_ACTIONS[match[2]], pointers[0])
        elif (match := _KEY.fullmatch(line)) and match[1] == "UP":
            yield sending(Input("key", int(match[2])))
        elif match := _SWITCH.fullmatch(line):
            name = _class_name(match[1], match[2].replace("%24", "$"))
            yield sending(Input("activity", name=name))
        elif match := _PERMISSION.fullmatch(line):
            yield sending(Input("grant" if match[1] == "grant" else "revoke", name=match[2]))
        elif match := _ROTATION.fullmatch(line):
            turned = int(match[1]) % 2 == 1
            for sideways in (turned, turned and match[2] == "true"):
                if sideways != self._sideways:
                    self._sideways = sideways
                    yield Performed(Press("rotate"), "")

    def _touch(self, action: Action, finger: int, pointers: list[Pointer]) -> Iterator[Performed]:
        if action == "down" and finger == 0:
            self._frames = []
        elif not 0 < len(self._frames) < _MAX_FRAMES:
            return
        time_ms = len(self._frames) * EVENT_GAP_MS
        self._frames.append(Frame(time_ms, action, finger, tuple(pointers)))
        if action == "up" and finger == 0:
            yield self._stroke()

    def _stroke(self) -> Performed:
        frames, self._frames = self._frames, []
        screen = self._screen
        turned = Rect(0, 0, screen.height, screen.width)
        return blind_touch(Timeline(tuple(frames)), turned if self._sideways else screen)

    def _trackball(self, action: Action, pointer: Pointer) -> Iterator[Performed]:
        if action == "up":
            yield sending(Input("trackball", click=True))
        elif action == "move":
            self._rolls.append(Roll(int(pointer.x_px), int(pointer.y_px)))
            if len(self._rolls) == ROLLS:
                rolls, self._rolls = tuple(self._rolls), []
                yield sending(Input("trackball", rolls=rolls))

    def unfinished(self) -> list[Performed]:
        """The stroke that a crash cut off, with its fingers lifted."""
        if not self._frames:
            return []
        last = self._frames[-1]
        down = [p for p in last.pointers if last.action != "up" or p.id != last.pointer_id]
        while down:
            time_ms = len(self._frames) * EVENT_GAP_MS
            self._frames.append(Frame(time_ms, "up", down[-1].id, tuple(down)))
            down.pop()
        return [self._stroke()]


def _class_name(package: str, name: str) -> str:
    return package + name if name.startswith(".") else name
