"""The arguments that several commands share, and the flags made from the declared options."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from typer import Argument, Option

from pinchpoint.options import Command, Declared, Flag, Options
from pinchpoint.options.declaration import flag_name

App = Annotated[
    Path, Argument(metavar="APP", help="An APK, .aab, .apks, .xapk or folder of splits.")
]
Out = Annotated[Path, Option(metavar="DIR", help="A new or empty folder for the results.")]
SystemMonkey = Annotated[
    bool, Option("--system-monkey", help="Run the phone's own Monkey instead of ours.")
]
Config = Annotated[
    Path | None, Option(metavar="FILE", help="A TOML file with options and overrides.")
]

_Function = Callable[..., None]


def options_of(command: Command, **wording: dict[str, Any]) -> Callable[[_Function], _Function]:
    """Gives a command its flags. Its `**options` get only those given, so a config can set others.

    `wording` replaces fields of an option's `Flag` for this command.
    """
    flags = {
        key: _parameter(key, each, replace(each.flag, **wording.get(key, {})))
        for key, each in Options.declared().items()
        if command in each.flag.commands
    }

    def decorate(function: _Function) -> _Function:
        @wraps(function)
        def run(**given: Any) -> None:
            unset = {key for key in flags if given[key] is None}
            function(**{key: value for key, value in given.items() if key not in unset})

        own = [
            each.replace(kind=each.KEYWORD_ONLY)
            for each in inspect.signature(function).parameters.values()
            if each.kind is not each.VAR_KEYWORD
        ]
        required_first = sorted([*flags.values(), *own], key=lambda p: p.default is not p.empty)
        vars(run)["__signature__"] = inspect.Signature(required_first)
        return run

    return decorate


def _parameter(key: str, option: Declared, flag: Flag) -> inspect.Parameter:
    name = flag_name(key) + (f"/{flag.off}" if flag.off else "")
    is_worth_showing = option.default and not isinstance(option.default, bool)
    described = Option(
        *filter(None, (name, flag.short)),
        help=flag.help,
        metavar=flag.metavar,
        show_default=flag.shown or (str(option.default) if is_worth_showing else False),
        rich_help_panel=flag.panel,
    )
    parsed: Any = Literal[flag.choices] if flag.choices else _parsed_as(option.type)
    annotation: Any = Annotated[parsed | None, described]
    return inspect.Parameter(
        key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _parsed_as(declared: Any) -> Any:
    """A flag has one type, which for a union is its first. The options check the bounds."""
    if get_origin(declared) is tuple:
        return list[str]
    if get_origin(declared) in (None, Literal):
        return declared
    return _parsed_as(get_args(declared)[0])
