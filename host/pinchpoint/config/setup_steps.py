"""The parts of a config that help a run through an app: set-up steps and values for fields."""

import os

from msgspec import Struct

from pinchpoint.errors import InputError
from pinchpoint.options import seconds_in


class Value(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Text to type. A secret is named by its environment variable, and only that name is stored."""

    text: str | None = None
    env: str | None = None

    def read(self) -> str:
        if self.env is None:
            return self.text or ""
        if not os.environ.get(self.env):
            raise InputError(f"the environment variable {self.env} is not set; export it first")
        return os.environ[self.env]

    def _check_one_source(self) -> None:
        if (self.text is None) == (self.env is None):
            raise ValueError("give either `text` or `env`")


class FieldValue(Value, frozen=True, kw_only=True):
    """What to type into every field with this id or hint."""

    view: str

    def __post_init__(self) -> None:
        self._check_one_source()


class SetupStep(Value, frozen=True, kw_only=True):
    """One thing to do after every launch, before exploring. A view is named by id, text or hint."""

    tap: str | None = None
    type: str | None = None
    submit: bool = False
    wait: str | float | None = None
    expect: str | None = None

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.tap, self.type, self.wait, self.expect)) != 1:
            raise ValueError("a set-up step has one of `tap`, `type`, `wait` and `expect`")
        if self.type is not None:
            self._check_one_source()
        elif self.text is not None or self.env is not None:
            raise ValueError("`text` and `env` go with `type`")
        if self.wait is not None:
            seconds_in(self.wait)


class Directions(Struct, frozen=True):
    setup: tuple[SetupStep, ...] = ()
    fields: tuple[FieldValue, ...] = ()
    avoid_views: tuple[str, ...] = ()
    avoid_activities: tuple[str, ...] = ()
    lifecycle: bool = True

    def secrets(self) -> set[str]:
        """Raises `InputError` if one of them is missing from the environment."""
        return {value.read() for value in (*self.setup, *self.fields) if value.env is not None}

    @property
    def secret_names(self) -> tuple[str, ...]:
        return tuple(sorted({each.env for each in (*self.setup, *self.fields) if each.env}))

    def avoids_activity(self, activity: str) -> bool:
        return any(names_activity(name, activity) for name in self.avoid_activities)


def names_activity(name: str, activity: str) -> bool:
    """In full or by its last parts, with `$` or a dot before a nested class, or as `am` has it."""
    wanted = name.strip().rpartition("/")[2].replace("$", ".").lstrip(".")
    return f".{activity.replace('$', '.')}".endswith(f".{wanted}")


def entry_name(view_id: str) -> str:
    """People copy ids as `@+id/photo`, `R.id.photo` or `a.b:id/photo`."""
    return view_id.rpartition("/")[2].removeprefix("R.id.")
