"""The signature that names a fault across runs, whichever caller led to it."""

import hashlib
from itertools import groupby

from msgspec import Struct

from pinchpoint.devices import Exit, StackFrame
from pinchpoint.oracles.stacks import frame_name, is_apps

OVERFLOW = "java.lang.StackOverflowError"


class Signature(Struct, frozen=True):
    kind: str
    exception: str
    frames: tuple[str, ...]
    """From the throw down to the fault. Line numbers stay out, since each build has others."""

    @property
    def id(self) -> str:
        text = "\n".join([self.kind, self.exception, *self.frames])
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    def is_same_fault(self, other: "Signature") -> bool:
        """A stored signature may go on into the fault's callers, or stop short of it."""
        if (self.kind, self.exception) != (other.kind, other.exception):
            return False
        if self.exception == OVERFLOW and self.frames:
            return not set(self.frames).isdisjoint(other.frames)
        shared = min(len(self.frames), len(other.frames))
        return self.frames[:shared] == other.frames[:shared] if shared else self == other


def signature_of_exit(ending: Exit) -> Signature:
    how = "killed" if ending.status is None else f"exit status {ending.status}"
    return Signature("exit", how, names_of([each for each in ending.frames if is_apps(each)])[:1])


def names_of(frames: list[StackFrame]) -> tuple[str, ...]:
    """Recursion counts once, since how deep it got is chance."""
    return tuple(name for name, _ in groupby(map(frame_name, frames)))
