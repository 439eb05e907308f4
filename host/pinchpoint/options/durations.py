"""Lengths of time, as users write them."""

import re

_SECONDS_PER_UNIT = {"s": 1, "m": 60, "h": 3600, "": 1}


def seconds_in(duration: str | float, key: str = "") -> float:
    """`90s`, `5m`, `1h`, or a number of seconds."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([smh]?)", str(duration).strip().lower())
    if match is None:
        where = f", in `{key}`" if key else ""
        raise ValueError(f"{duration!r} is not a time such as 90s, 5m or 1h{where}")
    return float(match[1]) * _SECONDS_PER_UNIT[match[2]]
