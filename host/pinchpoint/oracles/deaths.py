"""The two oracles that every run has: the app crashed, or it hung."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable
from itertools import dropwhile, takewhile

from pinchpoint.apk import Libraries
from pinchpoint.devices import Failure, FailureKind, StackFrame
from pinchpoint.explore import Scene
from pinchpoint.oracles.oracle import Fault, Oracle
from pinchpoint.oracles.signatures import OVERFLOW, Signature, names_of
from pinchpoint.oracles.stacks import (
    causes_text,
    clean_frames,
    frame_name,
    is_apps,
    is_platforms_library,
)

_MAX_FRAMES = 8
_PLATFORM_FRAMES = 3
# A phone's log has no stack for a crash that the first has caused. The second is its usual root.
_OFFLINE = ("java.net.UnknownHostException", "android.system.GaiException")


class _Death(Oracle):
    heading: str
    """Of its stack, as logcat has it."""
    kinds: tuple[FailureKind, ...]

    def judge(self, scene: Scene) -> Fault | None:
        failure = scene.outcome.failure
        return self.fault_of(failure) if failure and failure.kind in self.kinds else None

    def fault_of(self, failure: Failure) -> Fault:
        root, frames = failure.causes[-1], _all_frames(failure)
        if any(map(is_apps, frames)):
            names = self._place(root.exception, frames)
        else:
            names = names_of(frames)[:_PLATFORM_FRAMES]
        signature = Signature(str(failure.kind), root.exception, names)
        return Fault(self, signature, root.message, failure)

    @abstractmethod
    def _place(self, exception: str, frames: list[StackFrame]) -> tuple[str, ...]:
        """The signature's frames, for a stack that has some of the APK's."""


class Crash(_Death):
    heading = "FATAL EXCEPTION"
    kinds = (FailureKind.CRASH, FailureKind.NATIVE)

    def __init__(
        self,
        is_guard: Callable[[StackFrame], bool] = lambda frame: False,
        libraries: Libraries | None = None,
    ) -> None:
        """A guard only tests what it is given, as `checkNotNull` does."""
        self._is_guard = is_guard
        self._libraries = libraries or Libraries()

    def recurs(self, stored: Signature, fault: Fault) -> bool:
        """The stored signature may have been cut at another depth."""
        assert fault.failure is not None
        seen, frames = fault.signature, _all_frames(fault.failure)
        if seen.exception == _OFFLINE[0] and not frames:
            return stored.kind == seen.kind and stored.exception in _OFFLINE
        if seen.exception != OVERFLOW:
            whole = names_of([each for each in frames if is_apps(each)] or frames)
            seen = Signature(seen.kind, seen.exception, whole)
        return stored.is_same_fault(seen)

    def _place(self, exception: str, frames: list[StackFrame]) -> tuple[str, ...]:
        """Down to the nearest frame that can be at fault, so that its callers do not count."""
        if exception == OVERFLOW:
            # Where in the circle the stack ran out is chance.
            calls = Counter(frame_name(each) for each in frames if is_apps(each))
            circle = (name for name, count in calls.items() if 2 * count > max(calls.values()))
            return tuple(sorted(circle)[:_MAX_FRAMES])
        nearest = list(takewhile(is_apps, dropwhile(lambda each: not is_apps(each), frames)))
        del nearest[_MAX_FRAMES:]
        # A library or a guard that throws only reports its caller's mistake.
        suspects = [at for at, frame in enumerate(nearest) if not self._is_guard(frame)] or [0]
        own = (at for at in suspects if _is_own(nearest[at], self._libraries))
        return names_of(nearest[: next(own, suspects[0]) + 1])


class Hang(_Death):
    heading = "ANR"
    kinds = (FailureKind.ANR,)
    is_slow = True

    def recurs(self, stored: Signature, fault: Fault) -> bool:
        return stored.is_same_fault(fault.signature)

    def is_same(self, one: Fault, other: Fault) -> bool:
        """Two callbacks may lead to the method in which the thread stands."""
        return one.signature == other.signature or _innermost(one) == _innermost(other) != ()

    def _place(self, exception: str, frames: list[StackFrame]) -> tuple[str, ...]:
        """A busy thread is caught anywhere in its loop, but always under the same callback."""
        return names_of([each for each in frames if is_apps(each)])[-1:]


def oracle_of(
    failure: Failure,
    is_guard: Callable[[StackFrame], bool] = lambda frame: False,
    libraries: Libraries | None = None,
) -> Crash | Hang:
    return Hang() if failure.kind in Hang.kinds else Crash(is_guard, libraries)


def signature_of(failure: Failure) -> Signature:
    """Without the app's code at hand, so a guard counts as the fault."""
    return oracle_of(failure).fault_of(failure).signature


def stack_text(failure: Failure, *, keep_ours: bool = False) -> str:
    heading = f"{oracle_of(failure).heading}: {failure.thread}\n"
    return heading + causes_text(failure.causes, keep_ours=keep_ours)


def _is_own(frame: StackFrame, libraries: Libraries) -> bool:
    in_library = libraries.is_library_method(frame.class_name, frame.method)
    return not in_library and not is_platforms_library(frame)


def _innermost(fault: Fault) -> tuple[str, ...]:
    frames = _all_frames(fault.failure) if fault.failure else []
    return names_of([each for each in frames if is_apps(each)])[:1]


def _all_frames(failure: Failure) -> list[StackFrame]:
    return [frame for cause in reversed(failure.causes) for frame in clean_frames(cause)]
