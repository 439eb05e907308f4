"""Screenshots with the fingers' paths drawn on them."""

import io
import math

from PIL import Image, ImageDraw, UnidentifiedImageError

from pinchpoint.devices import Device
from pinchpoint.explore import Performed
from pinchpoint.findings.replay import Replay
from pinchpoint.gestures import Point, Timeline
from pinchpoint.gestures.editing import paths_of

_MAX_SIDE_PX = 8192
_MAX_PATHS = 10
_PICTURED_STEPS = 12
# They stay apart for colour-blind readers, and get a white edge for dark screens.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#9a6a00")


class Film:
    """The screens that a replay's last steps meet, by step number."""

    def __init__(self, replay: Replay, device: Device) -> None:
        self._replay, self._device = replay, device
        self.pictures: dict[int, bytes] = {}

    async def shoot(self, index: int, step: Performed) -> None:
        steps = self._replay.steps
        # On a phone, a screenshot would give a loading screen the time to finish.
        too_early = steps[index - 1].hurried if index else self._replay.hurried_start
        is_wanted = index >= len(steps) - _PICTURED_STEPS and not too_early
        if is_wanted and (png := with_paths(await self._device.screenshot(), step.timeline)):
            self.pictures[index + 1] = png


def with_paths(png: bytes, timeline: Timeline | None) -> bytes:
    """A numbered disc where each finger lands, and an arrow to where it lifts.

    The picture comes from the app's process, so anything but a sound PNG gives no picture.
    """
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as opened:
            if max(opened.size) > _MAX_SIDE_PX:
                return b""
            image = opened.convert("RGB")
    except (UnidentifiedImageError, OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return b""
    draw, unit = ImageDraw.Draw(image), max(min(image.size) / 100, 2)
    paths = list(enumerate(paths_of(timeline)[:_MAX_PATHS] if timeline else []))
    for finger, path in paths:
        for colour, width in (("white", 1.6), (_COLOURS[finger % len(_COLOURS)], 1.0)):
            for line in filter(None, (path, _arrowhead(path, 3.5 * unit))):
                draw.line(line, colour, round(width * unit), joint="curve")
    for finger, path in reversed(paths):
        draw.circle(path[0], 3 * unit, _COLOURS[finger % len(_COLOURS)], "white", round(unit / 2))
        draw.text(path[0], str(finger + 1), "white", anchor="mm", font_size=4 * unit)
    encoded = io.BytesIO()
    image.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()


def _arrowhead(path: list[Point], length: float) -> list[Point]:
    end = path[-1]
    before = next((each for each in reversed(path) if math.dist(each, end) > length), None)
    if before is None:
        return []
    back = math.atan2(before.y - end.y, before.x - end.x)
    left, right = (
        end.moved(length * math.cos(back + turn), length * math.sin(back + turn))
        for turn in (-0.5, 0.5)
    )
    return [left, end, right]
