"""How an option is declared, and how groups of options become the flat keys that users see."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, Self

import msgspec
from msgspec import Struct
from msgspec.structs import FieldInfo

from pinchpoint.errors import InputError

Command = Literal[
    "explore",
    "monkey",
    "validate",
    "replay",
    "doctor",
    "watch",
    "inspect",
    "serve",
    "study",
    "compare",
]


@dataclass(frozen=True)
class Flag:
    """Annotates a field, which gives the option its name, type and default."""

    help: str
    metavar: str | None = None
    commands: tuple[Command, ...] = ("explore", "monkey", "validate")
    shown: str | None = None
    """The default in `--help`, where the field's own would not tell."""
    panel: str | None = None
    """Its heading in `--help`."""
    short: str | None = None
    off: str | None = None
    """The flag that turns a switch off."""
    choices: tuple[str, ...] = ()
    """Where the flag takes fewer values than the field."""
    is_path: bool = False
    ordered: bool = False
    """A client may order it from a server. A path never crosses the wire as it is."""


class Declared(NamedTuple):
    type: Any
    default: Any
    flag: Flag


class Group(Struct, frozen=True, kw_only=True):
    """Options, and groups of them. No two have the same name, so they can be written flat."""

    @classmethod
    def declared(cls) -> dict[str, Declared]:
        return {
            each.name: Declared(each.type.__origin__, each.default, flag)
            for each in _flat_fields(cls)
            for flag in getattr(each.type, "__metadata__", ())
            if isinstance(flag, Flag)
        }

    @classmethod
    def check_taken_by(cls, command: Command, given: Mapping[str, Any]) -> None:
        taken = {key for key, each in cls.declared().items() if command in each.flag.commands}
        if others := given.keys() - taken:
            raise InputError(
                f"{command} has no option `{min(others)}`; see pinchpoint {command} --help"
            )

    @classmethod
    def from_flat(cls, table: Mapping[str, Any]) -> Self:
        """Raises `msgspec.ValidationError`, which names the key as the user wrote it."""
        flat = msgspec.convert(table, _flat_struct(cls))
        try:
            return cls.taken_from(flat)
        except ValueError as error:
            raise msgspec.ValidationError(str(error)) from error

    @classmethod
    def taken_from(cls, flat: object) -> Self:
        """From anything that has each of these options as an attribute."""
        values: dict[str, Any] = {
            each.name: each.type.taken_from(flat) if _is_group(each) else getattr(flat, each.name)
            for each in _fields(cls)
        }
        return cls(**values)

    def to_flat(self) -> dict[str, Any]:
        """Plain data, with the keys of a config file."""
        flat: dict[str, Any] = {}
        for each in _fields(type(self)):
            value = getattr(self, each.name)
            if isinstance(value, Group):
                flat |= value.to_flat()
            else:
                flat[each.encode_name] = msgspec.to_builtins(value)
        return flat

    def overridden(self, given: Mapping[str, Any]) -> Self:
        """These options, with those of `given` that are not None in their place."""
        chosen = {key: value for key, value in given.items() if value is not None}
        try:
            return self.from_flat(self.to_flat() | chosen)
        except msgspec.ValidationError as error:
            cause = str(error).replace("`$.", "`")
            raise InputError(f"{cause}; see pinchpoint explore --help") from error

    def changed(self) -> dict[str, Any]:
        """The part of `to_flat` that differs from the defaults."""
        defaults = type(self)().to_flat()
        return {key: value for key, value in self.to_flat().items() if value != defaults[key]}


def flag_name(key: str) -> str:
    return "--" + key.replace("_", "-")


def _is_group(field: FieldInfo) -> bool:
    return isinstance(field.default, Group)


@cache
def _fields(group: type[Group]) -> tuple[FieldInfo, ...]:
    return msgspec.structs.fields(group)


def _flat_fields(group: type[Group]) -> list[FieldInfo]:
    return [
        each
        for field in _fields(group)
        for each in (_flat_fields(field.type) if _is_group(field) else [field])
    ]


@cache
def _flat_struct(group: type[Group]) -> type[Struct]:
    fields = [
        (each.name, each.type, msgspec.field(default=each.default, name=each.encode_name))
        for each in _flat_fields(group)
    ]
    return msgspec.defstruct(group.__name__, fields, forbid_unknown_fields=True)
