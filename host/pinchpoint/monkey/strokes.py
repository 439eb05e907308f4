"""Monkey's three strokes.

Unlike a touchscreen, Monkey shifts a finger as it lifts, with no move event. That is kept: a move
in its place would turn many of Monkey's taps into scrolls.
"""

from random import Random

from pinchpoint.gestures import Frame, Point, Pointer, Rect, Timeline
from pinchpoint.gestures.timeline import Action

# Monkey injects one event as soon as the last has been dispatched.
EVENT_GAP_MS = 4
_MAX_STRIDE_PX = 25
_MOVE_COUNTS = 10


class _Finger:
    """Lands anywhere, and drifts in one direction by steps of random length."""

    def __init__(self, random: Random, screen: Rect) -> None:
        self._random = random
        self._screen = screen
        self.at = Point(random.randrange(screen.width), random.randrange(screen.height))
        self._stride = [random.uniform(-_MAX_STRIDE_PX, _MAX_STRIDE_PX) for _ in "xy"]

    def drift(self) -> None:
        dx, dy = (self._random.random() * each for each in self._stride)
        self.at = self._screen.nearest(self.at.moved(dx, dy))


def tap(random: Random, screen: Rect) -> Timeline:
    return _stroke(random, screen, fingers=1, moves=0)


def drag(random: Random, screen: Rect) -> Timeline:
    return _stroke(random, screen, fingers=1, moves=random.randrange(_MOVE_COUNTS))


def pinch(random: Random, screen: Rect) -> Timeline:
    return _stroke(random, screen, fingers=2, moves=random.randrange(_MOVE_COUNTS))


def _stroke(random: Random, screen: Rect, *, fingers: int, moves: int) -> Timeline:
    down: list[_Finger] = []
    frames: list[Frame] = []

    def emit(action: Action, pointer_id: int) -> None:
        for finger in down:
            finger.drift()
        if action == "down":
            down.append(_Finger(random, screen))
        pointers = (Pointer(i, round(f.at.x, 1), round(f.at.y, 1)) for i, f in enumerate(down))
        frames.append(Frame(len(frames) * EVENT_GAP_MS, action, pointer_id, tuple(pointers)))

    for pointer_id in range(fingers):
        emit("down", pointer_id)
    for _ in range(moves):
        emit("move", 0)
    while down:
        emit("up", len(down) - 1)
        down.pop()
    return Timeline(tuple(frames))
