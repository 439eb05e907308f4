"""Names without the parts that the compiler or R8 chooses anew for each build."""

import re

from pinchpoint.apk.made_up_names import is_made_up
from pinchpoint.explore.widgets import steady
from pinchpoint.oracles import Signature

RENAMED = "?"

# The numbers of anonymous classes, lambdas and accessors, and the digests in R8's bridges.
_NUMBERED = re.compile(r"(?<=\$r8\$lambda\$)[\w-]+|(?:(?<=\$)|(?<=Lambda)|(?<=lambda-))\d+")
_DOTTED = re.compile(r"[\w$]+(?:\.[\w$]+)+")
# Such as com.example.App. R8 reaches names so long only in the one package that it moves all to.
_SHORT_WORD = re.compile(r"(\w+\.){2,}[A-Z][a-z]{2}(\$.*)?")
_LONGEST_MADE_UP_METHOD = 2


def lasting_class(name: str) -> str:
    is_renamed = is_made_up(name) and not _SHORT_WORD.fullmatch(name)
    return RENAMED if is_renamed else _NUMBERED.sub("#", name)


def lasting_method(name: str) -> str:
    """Of `CLASS.METHOD`."""
    owner, _, method = name.rpartition(".")
    method = RENAMED if len(method) <= _LONGEST_MADE_UP_METHOD else _NUMBERED.sub("#", method)
    return f"{lasting_class(owner)}.{method}"


def lasting_message(message: str) -> str:
    def blurred(name: re.Match[str]) -> str:
        parts = name[0].split(".")
        return RENAMED if min(map(len, parts[-2:])) <= _LONGEST_MADE_UP_METHOD else name[0]

    return steady(_DOTTED.sub(blurred, message))


def lasting_glitch(signature: Signature) -> tuple[str, ...]:
    """Its check, its activity, and the words for its view, whose class may be renamed."""
    subject = " ".join(signature.frames[1:]).split(" ")
    return signature.exception, *signature.frames[:1], *map(lasting_class, subject)
