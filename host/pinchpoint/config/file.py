"""The TOML config file. A new section is a new field of `Config`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct, field

from pinchpoint.config.setup_steps import Directions, FieldValue, SetupStep, entry_name
from pinchpoint.errors import InputError
from pinchpoint.formats.toml import read_toml
from pinchpoint.gestures.kinds import Kind
from pinchpoint.options import Options

PATH_KEYS = tuple(key for key, each in Options.declared().items() if each.flag.is_path)
"""The options that name a file or a folder."""


class Override(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Adds or removes gestures on the views that have this class, this id, or both."""

    class_name: str = field(default="", name="class")
    view_id: str = field(default="", name="id")
    add: tuple[Kind, ...] = ()
    remove: tuple[Kind, ...] = ()

    def __post_init__(self) -> None:
        if not (self.class_name or self.entry_name):
            raise ValueError("an override needs `class` or `id`")
        if not (self.add or self.remove):
            raise ValueError("an override needs `add` or `remove`")
        if both := set(self.add) & set(self.remove):
            raise ValueError(f"`{min(both)}` is both added and removed")

    @property
    def entry_name(self) -> str:
        return entry_name(self.view_id)

    def matches(self, classes: Sequence[str], view_id: str) -> bool:
        has_class = not self.class_name or self.class_name in classes
        return has_class and self.entry_name in ("", view_id)


class Config(Options, frozen=True, kw_only=True):
    overrides: tuple[Override, ...] = field(default=(), name="override")
    setup: tuple[SetupStep, ...] = ()
    fields: tuple[FieldValue, ...] = field(default=(), name="field")
    avoid_views: tuple[str, ...] = ()
    avoid_activities: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.traits.is_blind and (self.avoid_views or self.avoid_activities):
            raise ValueError(
                "Monkey is blind, so it cannot obey `avoid_views` or `avoid_activities`"
            )
        if not all(name.strip() for name in (*self.avoid_views, *self.avoid_activities)):
            raise ValueError("`avoid_views` and `avoid_activities` cannot hold an empty name")

    @property
    def directions(self) -> Directions:
        avoided = (self.avoid_views, self.avoid_activities)
        return Directions(self.setup, self.fields, *avoided, lifecycle=self.lifecycle)

    def with_paths_from(self, folder: Path) -> Self:
        """Paths in a file start from its folder, so that it means the same from anywhere."""
        flat = self.to_flat()
        paths = {
            key: str(folder.absolute() / os.path.expanduser(given))  # noqa: PTH111 (never raises)
            for key in PATH_KEYS
            if (given := flat[key])
        }
        return self.overridden(paths)


def load_config(path: Path | None) -> Config:
    """The config in `path`, or the defaults if there is none."""
    if path is None:
        return Config()
    try:
        config = Config.from_flat(read_toml(path, "check --config"))
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {error}; docs/config.md lists the keys and values") from error
    return config.with_paths_from(path.parent)
