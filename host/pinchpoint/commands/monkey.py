"""The `monkey` command as a function."""

from pathlib import Path
from typing import Any

from pinchpoint.commands.explore import explore


def monkey(
    app: str | Path,
    count: int,
    out: str | Path,
    *,
    ignore_crashes: bool = False,
    ignore_timeouts: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Sends `count` of Monkey's events, writes a run folder to `out`, and returns its summary.

    As Monkey does, it ends at the first crash or ANR unless told to ignore it. `options` are the
    other flags, such as `pct_touch=50`. It raises what `explore` raises.
    """
    options |= {"ignore_crashes": ignore_crashes, "ignore_timeouts": ignore_timeouts}
    return explore(app, out, strategy="monkey", count=count, **options)
