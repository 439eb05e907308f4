"""Screenshots made small enough to keep a thousand of them in one page."""

import io

from PIL import Image

_ROUGH_SHORT_SIDE_PX = 360
_MAX_SIDE_PX = 8192


def thumbnail(png: bytes) -> bytes:
    """A WebP. The picture comes from the app's process, so anything but a sound PNG gives none."""
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
            if max(image.size) > _MAX_SIDE_PX:
                return b""
            factor = max(round(min(image.size) / _ROUGH_SHORT_SIDE_PX), 1)
            small = image.convert("RGB").reduce(factor)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return b""
    encoded = io.BytesIO()
    small.save(encoded, "WEBP", quality=72, method=0)
    return encoded.getvalue()
