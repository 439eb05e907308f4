"""The `compare` command as a function."""

from pathlib import Path
from typing import Any

import msgspec

from pinchpoint.comparison import Retrials, Side, compare_runs
from pinchpoint.comparison.records import Which
from pinchpoint.options import Options
from pinchpoint.scripting.plugins import glitch_oracles


def compare(
    old: str | Path,
    new: str | Path,
    *,
    old_app: str | Path | None = None,
    new_app: str | Path | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Compares two run folders of one app, and returns what `compare --json` prints.

    A fault that only one run met is replayed on the other's build, if that is at hand. The other
    arguments are the command's own flags. Raises `InputError` for bad input.
    """
    Options.check_taken_by("compare", options)
    chosen = Options(fail_on="glitch").overridden(options)
    apps: dict[Which, str | Path | None] = {"old": old_app, "new": new_app}
    retrials = Retrials(chosen, apps, glitch_oracles(chosen.plugin))
    sides = Side("old", Path(old)), Side("new", Path(new))
    document: dict[str, Any] = msgspec.to_builtins(compare_runs(*sides, retrials, chosen.fail_on))
    return document
