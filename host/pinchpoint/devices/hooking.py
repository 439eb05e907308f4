"""What a run asks of Frida besides the hooks on gesture handlers."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any, Literal, Self

from msgspec import Struct

from pinchpoint.errors import InputError

_MAX_WAITING = 1000
_MAX_CHARS = 4000
# Scripts for Frida 17 import the bridge, which here is a global.
_IMPORT = re.compile(r"""^[ \t]*import\s+Java\s+from\s+["']frida-java-bridge["'];?""", re.M)


class ScriptMessage(Struct, frozen=True):
    kind: Literal["send", "log", "error"]
    text: str
    """For `send`, the payload as JSON."""


class UserScript:
    """The user's Frida script, and what it has said on one device. Any thread may use it."""

    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.source = _IMPORT.sub("", source)
        self._lock = Lock()
        self._said: list[ScriptMessage] = []
        self._dropped = 0

    @classmethod
    def read(cls, path: str | None) -> Self | None:
        if path is None:
            return None
        try:
            return cls(Path(path).name, Path(path).read_text(encoding="utf-8-sig"))
        except (OSError, UnicodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
            remedy = "give --script a JavaScript file"
            raise InputError(f"cannot read {path}: {cause}; {remedy}") from error

    def hear(self, message: Any) -> None:
        """Takes a message as Frida gives it."""
        if message["type"] == "send":
            self._add("send", json.dumps(message.get("payload"), ensure_ascii=False))
            return
        own_line = re.search(rf"{re.escape(self.name)}:\d+", str(message.get("stack")))
        self._add(
            "error", f"{message.get('description')} ({own_line[0] if own_line else self.name})"
        )

    def hear_log(self, _level: str, text: str) -> None:
        self._add("log", text)

    def take(self) -> tuple[list[ScriptMessage], int]:
        """What it has said since this was last asked, and how many messages did not fit."""
        with self._lock:
            taken = self._said, self._dropped
            self._said, self._dropped = [], 0
        return taken

    def _add(self, kind: Literal["send", "log", "error"], text: str) -> None:
        text = text[:_MAX_CHARS].encode(errors="replace").decode()
        with self._lock:
            if len(self._said) < _MAX_WAITING * (2 if kind == "error" else 1):
                self._said.append(ScriptMessage(kind, text))
            else:
                self._dropped += 1


@dataclass(frozen=True)
class Hooking:
    counted: frozenset[str] = field(default_factory=frozenset)
    """The methods that come back as hits, for coverage."""
    traced: frozenset[str] = field(default_factory=frozenset)
    """The app's methods that come back as calls."""
    platform_patterns: tuple[str, ...] = ()
    """Android's classes and methods that do so too. Only the device can list them."""
    script: UserScript | None = None
