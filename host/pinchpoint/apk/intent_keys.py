"""The extras and the query parameters that an app's code reads from intents."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.program import Program

KeyType = Literal["string", "int", "long", "float", "double", "boolean"]

_UNNAMED = re.compile(r"\$(\d|\$|on[A-Z]).*")
_BUNDLES = ("android.os.Bundle", "android.os.BaseBundle")


class Key(NamedTuple):
    name: str
    type: KeyType
    reader: str
    """The class that reads it, or the one around that if it has no name."""


def extras_read(program: Program) -> Iterator[Key]:
    """With the keys of bundles, since one of those may be the extras."""
    for each in get_args(KeyType):
        yield from _keys(program, ("android.content.Intent",), f"get{each.title()}Extra", each)
        yield from _keys(program, _BUNDLES, f"get{each.title()}", each)


def parameters_read(program: Program) -> Iterator[Key]:
    return _keys(program, ("android.net.Uri",), "getQueryParameter", "string")


def _keys(program: Program, owners: tuple[str, ...], getter: str, type: KeyType) -> Iterator[Key]:
    for place in program.calls_named(getter):
        call = place.instruction
        if call.operand.owner in owners and call.sources[1:]:
            earlier = reversed(place.method.code.instructions[: place.at])
            source = next((each for each in earlier if each.result == call.sources[1]), None)
            if source is not None and source.op is Op.STRING:
                yield Key(source.operand, type, _UNNAMED.sub("", place.method.ref.owner))
