"""The TOML config file. A new section or option is a new field of `Config`."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct, field

from pinchpoint.errors import InputError
from pinchpoint.kinds import Kind
from pinchpoint.options import Options


class Override(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Adds or removes gestures on the views that have this class, this id, or both."""

    class_name: str = field(default="", name="class")
    view_id: str = field(default="", name="id")
    add: tuple[Kind, ...] = ()
    remove: tuple[Kind, ...] = ()

    def __post_init__(self) -> None:
        if not (self.class_name or self.view_id):
            raise ValueError("an override needs `class` or `id`")
        if not (self.add or self.remove):
            raise ValueError("an override needs `add` or `remove`")
        if both := set(self.add) & set(self.remove):
            raise ValueError(f"`{min(both)}` is both added and removed")

    def matches(self, classes: Sequence[str], view_id: str) -> bool:
        # People copy ids as `@+id/photo`, `R.id.photo` or `a.b:id/photo`.
        wanted_id = self.view_id.rpartition("/")[2].removeprefix("R.id.")
        return (not self.class_name or self.class_name in classes) and wanted_id in ("", view_id)


class Config(Options, frozen=True, kw_only=True):
    overrides: tuple[Override, ...] = field(default=(), name="override")


def load_config(path: Path | None) -> Config:
    """The config in `path`, or the defaults if there is none."""
    if path is None:
        return Config()
    try:
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), Config)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check --config") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}; correct that line") from error
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {error}; docs/config.md lists the keys and values") from error
