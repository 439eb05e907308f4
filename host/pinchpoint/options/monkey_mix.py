"""Monkey's twelve categories of event, and the share that each gets."""

from collections.abc import Mapping
from typing import Literal

Category = Literal[
    "touch", "motion", "pinchzoom", "trackball", "rotation", "permission",
    "nav", "majornav", "syskeys", "appswitch", "flip", "anyevent",
]  # fmt: skip

DEFAULT_SHARES: dict[Category, int] = {
    "touch": 15,
    "motion": 10,
    "pinchzoom": 2,
    "trackball": 15,
    "rotation": 0,
    "permission": 0,
    "nav": 25,
    "majornav": 15,
    "syskeys": 2,
    "appswitch": 2,
    "flip": 1,
    "anyevent": 13,
}


def shares_from(given: Mapping[Category, int]) -> dict[Category, float]:
    """Percentages. Those given are kept, and the others are scaled to fill 100."""
    taken = sum(given.values())
    rest = sum(share for category, share in DEFAULT_SHARES.items() if category not in given)
    if taken > 100 or (taken < 100 and not rest):
        keys = ", ".join(f"`pct_{category}`" for category in given)
        raise ValueError(f"{keys} add up to {taken}, and the shares must come to 100")
    scale = (100 - taken) / rest if rest else 0
    return {
        category: given.get(category, share * scale) for category, share in DEFAULT_SHARES.items()
    }
