"""A plan: apps by configurations by seeds. All of it is checked before anything runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from pinchpoint.config import PATH_KEYS, Config
from pinchpoint.devices.desktop import Setup
from pinchpoint.errors import InputError
from pinchpoint.formats.toml import read_toml
from pinchpoint.options import STRATEGIES, Desktop, Phone, seconds_in
from pinchpoint.study.apps import find_apps

T = TypeVar("T")

Measure = Literal["instruction", "branch", "method", "class", "gesture_method"]
Scope = Literal["own", "apk"]
DEFAULT_STRATEGY = "dfs-rg"
"""A plan gives the same study in every release, whatever `explore` does by default."""
SENT_FILES = tuple(key for key in PATH_KEYS if key not in Phone.declared())
"""The options that name a file or folder which a worker needs."""

_SHIPPED = Path(__file__).with_name("plans")
_MAX_RUNS = 1_000_000
_Seeds = Annotated[tuple[int, ...], Meta(min_length=1)]


class Comparison(Struct, frozen=True, forbid_unknown_fields=True):
    configuration: str
    baseline: str
    measure: Measure = "instruction"
    ceiling: str | None = None
    """With it, the gain over the baseline is set against this one's. Without it, time is equal."""


class _Head(Struct, frozen=True):
    """The keys that are a plan's own. Any other is an option for every configuration."""

    title: str = ""
    apps: tuple[str, ...] = ()
    strategies: tuple[str, ...] = ()
    seeds: _Seeds = (1,)
    configuration: tuple[dict[str, Any], ...] = ()
    compare: tuple[Comparison, ...] = ()
    baseline: str | None = None
    validate: bool = False
    coverage: Scope = "own"
    measures: Annotated[tuple[Measure, ...], Meta(min_length=1)] = (
        "instruction",
        "method",
        "class",
        "gesture_method",
    )


class _ConfigurationHead(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)] | None = None
    seeds: _Seeds | None = None
    validate: bool | None = None


@dataclass(frozen=True)
class Adjustments:
    """What the command line changes in a plan."""

    apps: Sequence[str] = ()
    only: Sequence[str] = ()
    seeds: Sequence[int] = ()
    scale: float = 1
    time: str | None = None
    max_steps: int | None = None
    triage_time: str | None = None
    device: str | None = None


@dataclass(frozen=True)
class Configuration:
    name: str
    config: Config
    seeds: tuple[int, ...]
    validates: bool = False


@dataclass(frozen=True)
class PlannedRun:
    app: str
    path: Path
    configuration: str
    config: Config
    validates: bool = False
    """It is a run of `validate`, and not of `explore`."""

    def __str__(self) -> str:
        return f"{self.app}, {self.configuration}, seed {self.config.seed}"


@dataclass(frozen=True)
class Plan:
    title: str
    apps: dict[str, Path]
    configurations: tuple[Configuration, ...]
    comparisons: tuple[Comparison, ...]
    baseline: str
    coverage: Scope
    measures: tuple[Measure, ...]

    def runs(self) -> list[PlannedRun]:
        """First seeds come first, so that a study cut short still has every cell."""
        return [
            PlannedRun(
                app, path, each.name, replace(each.config, seed=each.seeds[turn]), each.validates
            )
            for turn in range(max(len(each.seeds) for each in self.configurations))
            for app, path in self.apps.items()
            for each in self.configurations
            if turn < len(each.seeds)
        ]


def load_plan(name: Path, adjustments: Adjustments) -> Plan:
    """`name` is a file, or the name of a plan that ships with Pinchpoint."""
    shipped = {path.stem: path for path in _SHIPPED.glob("*.toml")}
    path = name if name.is_file() else shipped.get(str(name), name)
    table = read_toml(path, f"give a plan's file, or {' or '.join(sorted(shipped))}")
    try:
        head, common = _split(table, _Head, "")
        configurations = _configurations(head, common, path.parent)
        _check_names(head, [each.name for each in configurations], adjustments.only)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    chosen = [each for each in configurations if each.name in (adjustments.only or [each.name])]
    names = [each.name for each in chosen]
    apps = _apps(head, adjustments, name, path.parent)
    adjusted = tuple(_adjusted(each, adjustments) for each in chosen)
    if len(apps) * sum(len(each.seeds) for each in adjusted) > _MAX_RUNS:
        raise InputError(f"{name} has more than {_MAX_RUNS:,} runs; split it into several studies")
    return Plan(
        title=head.title or name.stem,
        apps=apps,
        configurations=adjusted,
        comparisons=tuple(
            each
            for each in head.compare
            if {each.configuration, each.baseline, each.ceiling} <= {*names, None}
        ),
        baseline=head.baseline if head.baseline in names else names[0],
        coverage=head.coverage,
        measures=tuple(dict.fromkeys(head.measures)),
    )


def _apps(head: _Head, adjustments: Adjustments, name: Path, folder: Path) -> dict[str, Path]:
    if adjustments.apps:
        return find_apps(adjustments.apps, Path(), "APPS")
    if not head.apps:
        raise InputError(f"{name} names no `apps`; list them there, or after the plan's name")
    return find_apps(head.apps, folder, f"{name}: `apps`")


def _configurations(head: _Head, common: dict[str, Any], folder: Path) -> list[Configuration]:
    tables = [
        ({"strategy": each}, f"strategies[{head.strategies.index(each)}]")
        for each in dict.fromkeys(head.strategies)
    ]
    tables += [(each, f"configuration[{i}]") for i, each in enumerate(head.configuration)]
    _config(common, folder, "")
    configurations = []
    for table, where in tables or [({}, "")]:
        own, options = _split(table, _ConfigurationHead, where)
        config = _config(common | options, folder, where)
        seeds = tuple(dict.fromkeys(own.seeds or head.seeds))
        validates = head.validate if own.validate is None else own.validate
        name = own.name or ("validate" if own.validate else config.strategy)
        configurations.append(Configuration(name, config, seeds, validates))
    return configurations


def _config(options: dict[str, Any], folder: Path, where: str) -> Config:
    def at(key: str) -> str:
        return f"`{where}.{key}`" if where else f"`{key}`"

    if "seed" in options:
        raise InputError(f"{at('seed')} is not a key of a plan; write a list, as in `seeds = [1]`")
    config = _convert(
        {"strategy": DEFAULT_STRATEGY} | options, Config.from_flat, where
    ).with_paths_from(folder)
    for key in SENT_FILES:
        if (given := config.to_flat()[key]) is not None:
            try:
                path = (folder / given).resolve(strict=True)
            except (OSError, ValueError) as error:
                raise InputError(
                    f"{at(key)}: {options[key]!r} cannot be found; "
                    "paths start from the plan's folder"
                ) from error
            config = config.overridden({key: str(path)})
    for key, value in config.desktop.changed().items():
        try:
            Setup.parse(Desktop(**{key: value}))
        except InputError as error:
            raise InputError(f"{at(key)}: {error}") from error
    if config.strategy not in STRATEGIES and config.plugin is None:
        raise InputError(
            f"`{where or 'strategy'}`: there is no strategy {config.strategy!r}; "
            f"use one of {', '.join(STRATEGIES)}, or name the `plugin` that has it"
        )
    if (config.jobs or len(config.devices)) > 1:
        raise InputError(f"{at('jobs')}: a study gives each run one device; name one, and no jobs")
    if config.phone.attach:
        raise InputError(f"{at('attach')} cannot be used: every run starts from a fresh app")
    return config


def _check_names(head: _Head, names: list[str], only: Sequence[str]) -> None:
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise InputError(f"two configurations are called {name!r}; give each its own `name`")
    used = [("`baseline`", head.baseline), *(("--only", name) for name in only)]
    for number, each in enumerate(head.compare):
        for key in ("configuration", "baseline", "ceiling"):
            used.append((f"`compare[{number}].{key}`", getattr(each, key)))
    for key, wanted in used:
        if wanted is not None and wanted not in names:
            known = ", ".join(map(repr, names))
            raise InputError(f"{key}: no configuration is called {wanted!r}; use one of {known}")


def _adjusted(configuration: Configuration, adjustments: Adjustments) -> Configuration:
    config = configuration.config
    if not 0 < adjustments.scale <= 1000:
        raise InputError(f"--scale is {adjustments.scale:g}; give more than 0 and at most 1000")
    # Checks the flags' values, too.
    limits = Config().overridden({"time": adjustments.time, "max_steps": adjustments.max_steps})

    def budget(planned: str | float | None, limit: str | float | None = None) -> float | None:
        scaled = None if planned is None else seconds_in(planned) * adjustments.scale
        least = _least(scaled, None if limit is None else seconds_in(limit))
        return least and max(round(least, 3), 0.001)

    def number(planned: int | None, limit: int | None = None) -> int | None:
        return _least(planned and max(round(planned * adjustments.scale), 1), limit)

    changes = {
        "time": budget(config.budget.time, limits.budget.time),
        "plateau": budget(config.budget.plateau),
        "max_steps": number(config.budget.max_steps, limits.budget.max_steps),
        "count": number(config.monkey.count),
        "triage_time": adjustments.triage_time,
        "device": adjustments.device,
    }
    seeds = tuple(dict.fromkeys(adjustments.seeds)) or configuration.seeds
    return Configuration(
        configuration.name, config.overridden(changes), seeds, configuration.validates
    )


Number = TypeVar("Number", int, float)


def _least(*numbers: Number | None) -> Number | None:
    return min((each for each in numbers if each is not None), default=None)


def _split(table: dict[str, Any], head: type[T], where: str) -> tuple[T, dict[str, Any]]:
    """The keys of `head`, and the others."""
    rest = {key: value for key, value in table.items() if key not in head.__annotations__}
    return _convert(table, partial(msgspec.convert, type=head), where), rest


def _convert(table: dict[str, Any], convert: Callable[[dict[str, Any]], T], where: str) -> T:
    try:
        return convert(table)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", f"`{where}." if where else "`")
        place = f" - in `{where}`" if where and where not in cause else ""
        raise InputError(f"{cause}{place}; docs/studies.md lists the keys and values") from error
