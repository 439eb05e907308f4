"""An app's text and pictures in forms that a page can hold."""

import base64
import re

# What XML forbids, what steers a terminal, and what reorders the text around it.
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def visible(text: str) -> str:
    """With control characters written as escapes. Tabs and line feeds stay."""
    return _UNSEEN.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def simple_name(class_name: str) -> str:
    return class_name.rpartition(".")[2]


def within(package: str, name: str) -> str:
    return name.removeprefix(package) if name.startswith(f"{package}.") else name


def webp_url(webp: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(webp).decode()}" if webp else ""
