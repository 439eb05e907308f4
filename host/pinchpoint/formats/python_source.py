"""Values and comments as Python source. Whatever an app shows, it cannot become code."""

from collections.abc import Iterable, Mapping
from textwrap import wrap

WIDTH = 100
INDENT = "    "


def literal(value: object, indent: str = "", taken: int = 0) -> str:
    """Of plain data. `taken` is how much of its first line is used by more than the indent."""
    if isinstance(value, str):
        return '"' + "".join(map(_escaped, value)) + '"'
    if isinstance(value, Mapping):
        inner = indent + INDENT
        keys = list(map(literal, value))
        pairs = (
            f"{key}: {literal(each, inner, len(key) + 2)}"
            for key, each in zip(keys, value.values(), strict=True)
        )
        return _bracketed("{", pairs, "}", indent, taken)
    if isinstance(value, list | tuple):
        opening, closing = "()" if isinstance(value, tuple) and len(value) > 1 else "[]"
        items = (literal(each, indent + INDENT) for each in value)
        return _bracketed(opening, items, closing, indent, taken)
    if isinstance(value, float) and value.is_integer():
        return repr(int(value))
    if isinstance(value, bool | int | float) or value is None:
        return repr(value)
    raise TypeError(f"{type(value).__name__} is not plain data")


def keywords(values: Mapping[str, object], indent: str = "") -> list[str]:
    return [f"{key}={literal(each, indent + INDENT, len(key) + 1)}" for key, each in values.items()]


def call(function: str, arguments: Iterable[str], indent: str = "") -> str:
    return indent + _bracketed(f"{function}(", arguments, ")", indent, 0)


def comment(text: str, indent: str = "") -> list[str]:
    printable = "".join(char if char.isprintable() else " " for char in text)
    return [f"{indent}# {line}" for line in wrap(printable, WIDTH - len(indent) - 2)]


def _bracketed(opening: str, parts: Iterable[str], closing: str, indent: str, taken: int) -> str:
    items = list(parts)
    line = f"{opening}{', '.join(items)}{closing}"
    if "\n" not in line and len(indent) + taken + len(line) < WIDTH:
        return line
    lines = "".join(f"{indent}{INDENT}{each},\n" for each in items)
    return f"{opening}\n{lines}{indent}{closing}"


def _escaped(char: str) -> str:
    if char in '"\\':
        return f"\\{char}"
    return char if char.isprintable() else char.encode("unicode_escape").decode()
