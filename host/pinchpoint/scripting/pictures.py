"""Compares a screenshot with a stored one."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from PIL import Image, ImageChops

from pinchpoint.errors import InputError
from pinchpoint.scripting.views import Box

# Machines smooth edges a little differently.
_SAME_COLOUR = 16
_MARK = (255, 0, 80)


@dataclass(frozen=True)
class Difference:
    share: float
    """Of the pixels."""
    words: str
    picture: Image.Image
    """The stored one, the new one, and the pixels that differ, side by side."""


def cut_out(png: bytes, part: Box | None) -> Image.Image:
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    return picture.crop(part) if part else picture


def within(part: Box | None, box: Box) -> Box:
    """A place on the screen, as a place in the picture of that part."""
    x, y = part[:2] if part else (0, 0)
    return box[0] - x, box[1] - y, box[2] - x, box[3] - y


def read_picture(file: Path) -> Image.Image:
    try:
        with Image.open(file) as stored:
            return stored.convert("RGB")
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"{file} is no picture; delete it, and it will be made again") from error


def difference(stored: Image.Image, new: Image.Image, ignored: Iterable[Box]) -> Difference:
    width, height = max(stored.width, new.width), max(stored.height, new.height)
    before, after = (each.crop((0, 0, width, height)) for each in (stored, new))
    largest = reduce(ImageChops.lighter, ImageChops.difference(before, after).split())
    differs = largest.point(lambda level: 255 * (level > _SAME_COLOUR))
    for box in ignored:
        differs.paste(0, box)
    marked = Image.blend(after, Image.new("RGB", after.size, "white"), 0.7)
    marked.paste(_MARK, mask=differs)
    sheet = Image.new("RGB", (3 * width, height))
    for index, each in enumerate((before, after, marked)):
        sheet.paste(each, (index * width, 0))
    if stored.size != new.size:
        return Difference(1, f"its size is {new.size}, not {stored.size}", sheet)
    count = differs.histogram()[255]
    share = count / (width * height)
    return Difference(share, f"{count} pixels ({share:.2%}) within {differs.getbbox()}", sheet)
