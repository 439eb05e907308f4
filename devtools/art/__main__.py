"""Builds ART into the cache: `python -m devtools.art [--if-supported]`."""

import sys

from devtools.art import packages
from devtools.art.runtime import Art
from pinchpoint.errors import PinchpointError


def main() -> None:
    if "--if-supported" in sys.argv and not packages.is_supported():
        return
    try:
        Art.built()
    except PinchpointError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
