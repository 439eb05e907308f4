"""The `explore` command as a function."""

from pathlib import Path
from typing import Any

from pinchpoint.apk import App
from pinchpoint.commands.monkey_run import run_monkey
from pinchpoint.commands.run import Run
from pinchpoint.config import Config, load_config
from pinchpoint.errors import InputError
from pinchpoint.explore import explore_depth_first, explore_guided
from pinchpoint.provisioning import open_target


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
    return run_strategy(open_target(app, chosen), Path(out), chosen)


def run_strategy(app: App, out: Path, config: Config) -> dict[str, Any]:
    if config.is_monkey:
        return run_monkey(app, out, config)
    walk = explore_guided if config.strategy == "guided" else explore_depth_first
    return Run(app, out, config).execute(walk)
