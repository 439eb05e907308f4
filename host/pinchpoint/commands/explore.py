"""The `explore` command as a function."""

from pathlib import Path
from typing import Any

from pinchpoint.config import load_config
from pinchpoint.engine.strategies import execute_strategy
from pinchpoint.errors import InputError
from pinchpoint.provisioning import open_target
from pinchpoint.scripting.plugins import load_plugin


def explore(
    app: str | Path,
    out: str | Path,
    *,
    config: str | Path | None = None,
    system_monkey: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Explores an app, writes a run folder to `out`, and returns its `summary.json`.

    `options` are the command's flags with underscores, such as `max_steps=200` or `refine=False`.
    They take precedence over the keys of the TOML file `config`.

    Raises `InputError` for bad input and `SetupError` if the machine cannot run the app. A run
    that is interrupted or fails later still returns; see its `stop_reason` and `error`.
    """
    if system_monkey:
        if (other := options.get("strategy")) not in (None, "monkey"):
            raise InputError(f"--system-monkey cannot run {other}; leave one of them out")
        options["strategy"] = "system-monkey"
    chosen = load_config(None if config is None else Path(config)).overridden(options)
    additions = load_plugin(chosen.plugin)
    additions.check_strategy(chosen.strategy)
    return execute_strategy(open_target(app, chosen), Path(out), chosen, additions).to_json()
