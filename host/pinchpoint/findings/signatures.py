"""The signature that names a fault across runs, whichever caller led to it."""

import hashlib
from collections import Counter
from collections.abc import Callable
from itertools import dropwhile, groupby, takewhile

from msgspec import Struct

from pinchpoint.apk import is_library
from pinchpoint.devices import Exit, Failure, StackFrame
from pinchpoint.findings.stacks import clean_frames, frame_name, is_apps, is_platforms_library

_MAX_FRAMES = 8
_PLATFORM_FRAMES = 3
_OVERFLOW = "java.lang.StackOverflowError"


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
        if self.exception == _OVERFLOW and self.frames:
            return not set(self.frames).isdisjoint(other.frames)
        shared = min(len(self.frames), len(other.frames))
        return self.frames[:shared] == other.frames[:shared] if shared else self == other

    def names(self, failure: Failure) -> bool:
        """Whether this is the failure's signature, at whatever depth it was cut."""
        whole = signature_of(failure)
        if failure.kind == "anr" or whole.exception == _OVERFLOW:
            return self.is_same_fault(whole)
        frames = _all_frames(failure)
        names = _names([each for each in frames if is_apps(each)] or frames)
        return self.is_same_fault(Signature(whole.kind, whole.exception, names))


def signature_of(
    failure: Failure, is_guard: Callable[[StackFrame], bool] = lambda frame: False
) -> Signature:
    """The root cause, and the APK's frames down to the nearest that can be at fault.

    A library or a guard that throws only reports its caller's mistake.
    """
    exception, frames = failure.causes[-1].exception, _all_frames(failure)
    of_app = [each for each in frames if is_apps(each)]
    if not of_app:
        names = _names(frames)[:_PLATFORM_FRAMES]
    elif failure.kind == "anr":
        # A busy thread is caught anywhere in its loop, but always under the same callback.
        names = _names(of_app)[-1:]
    elif exception == _OVERFLOW:
        # Where in the circle the stack ran out is chance.
        calls = Counter(map(frame_name, of_app))
        circle = (name for name, count in calls.items() if 2 * count > max(calls.values()))
        names = tuple(sorted(circle)[:_MAX_FRAMES])
    else:
        nearest = list(takewhile(is_apps, dropwhile(lambda each: not is_apps(each), frames)))
        names = _names(_down_to_fault(nearest[:_MAX_FRAMES], is_guard))
    return Signature(failure.kind, exception, names)


def signature_of_exit(ending: Exit) -> Signature:
    how = "killed" if ending.status is None else f"exit status {ending.status}"
    return Signature("exit", how, _names([each for each in ending.frames if is_apps(each)])[:1])


def place_of_hang(failure: Failure) -> tuple[str, ...]:
    """Where the main thread stood, in the APK's code."""
    return _names([each for each in _all_frames(failure) if is_apps(each)])[:1]


def _down_to_fault(
    frames: list[StackFrame], is_guard: Callable[[StackFrame], bool]
) -> list[StackFrame]:
    suspects = [depth for depth, frame in enumerate(frames) if not is_guard(frame)] or [0]
    own = (
        depth
        for depth in suspects
        if not is_library(frames[depth].class_name) and not is_platforms_library(frames[depth])
    )
    return frames[: next(own, suspects[0]) + 1]


def _all_frames(failure: Failure) -> list[StackFrame]:
    return [frame for cause in reversed(failure.causes) for frame in clean_frames(cause)]


def _names(frames: list[StackFrame]) -> tuple[str, ...]:
    """Recursion counts once, since how deep it got is chance."""
    return tuple(name for name, _ in groupby(map(frame_name, frames)))
