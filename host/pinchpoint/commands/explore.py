"""The `explore` command as a function."""

from pathlib import Path
from typing import Any

from pinchpoint.commands.run import Run
from pinchpoint.config import load_config
from pinchpoint.explore import explore_depth_first, explore_guided
from pinchpoint.provisioning import open_target


def explore(
    app: str | Path, out: str | Path, *, config: str | Path | None = None, **options: Any
) -> dict[str, Any]:
    """Explores an app, writes a run folder to `out`, and returns its `summary.json`.

    `options` are the command's flags with underscores, such as `max_steps=200` or `refine=False`.
    They take precedence over the keys of the TOML file `config`.

    Raises `InputError` for bad input and `SetupError` if the machine cannot run the app. A run
    that is interrupted or fails later still returns; see its `stop_reason` and `error`.
    """
    chosen = load_config(None if config is None else Path(config)).overridden(options)
    walk = explore_guided if chosen.strategy == "guided" else explore_depth_first
    return Run(open_target(app, chosen), Path(out), chosen).execute(walk)
