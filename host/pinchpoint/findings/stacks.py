"""Stacks as a phone would print them, and the signature that names a failure across runs."""

import hashlib
from itertools import groupby, takewhile

from msgspec import Struct

from pinchpoint.devices import Failure, StackFrame, Thrown

_SIGNATURE_FRAMES = 3

# Our runtime, and the plumbing through which it calls Android's classes.
_OURS = (
    *("pinchpoint.", "org.robolectric.", "java.lang.invoke.", "jdk.internal.reflect."),
    *("jdk.proxy", "com.sun.proxy."),
)
_MAIN_LOOP = "pinchpoint.desktop.AppProcess"
_PLATFORM = (
    *("android.", "com.android.internal.", "dalvik.", "libcore."),
    *("java.", "javax.", "jdk.", "sun.", "org.json.", "org.xmlpull."),
)
_BUNDLED = ("android.support.", "android.arch.")


class Signature(Struct, frozen=True):
    kind: str
    exception: str
    frames: tuple[str, ...]

    @property
    def id(self) -> str:
        text = "\n".join([self.kind, self.exception, *self.frames])
        return hashlib.sha256(text.encode()).hexdigest()[:12]


def signature_of(failure: Failure) -> Signature:
    """The root cause and the app's frames nearest to it, without line numbers, which hooks lose."""
    root = failure.causes[-1]
    frames = [frame for cause in reversed(failure.causes) for frame in clean_frames(cause)]
    names = _names([frame for frame in frames if is_apps(frame)])
    if failure.kind == "anr":
        # A busy thread is caught anywhere in its loop, but always under the same callback.
        names = names[-1:]
    chosen = names or _names(frames)
    return Signature(failure.kind, root.exception, tuple(chosen[:_SIGNATURE_FRAMES]))


def stack_text(failure: Failure, *, keep_ours: bool = False) -> str:
    heading = "ANR" if failure.kind == "anr" else "FATAL EXCEPTION"
    lines = [f"{heading}: {failure.thread}"]
    for depth, cause in enumerate(failure.causes):
        message = f": {cause.message}" if cause.message else ""
        lines.append(f"{'Caused by: ' if depth else ''}{cause.exception}{message}")
        frames = cause.frames if keep_ours else clean_frames(cause)
        lines += [f"\tat {frame_text(frame)}" for frame in frames]
    return "\n".join(lines) + "\n"


def is_ours(frame: StackFrame) -> bool:
    return frame.class_name.startswith(_OURS)


def is_apps(frame: StackFrame) -> bool:
    """Whether the frame's code came with the APK."""
    name = frame.class_name
    return not is_ours(frame) and (name.startswith(_BUNDLED) or not name.startswith(_PLATFORM))


def clean_frames(cause: Thrown) -> list[StackFrame]:
    """Without our own frames, and without the second frame that a hook adds to its method."""
    above_loop = takewhile(lambda frame: frame.class_name != _MAIN_LOOP, cause.frames)
    frames = [frame for frame in above_loop if not is_ours(frame)]
    return [
        frame
        for frame, callee in zip(frames, [None, *frames], strict=False)
        if frame.line > 0 or callee is None or _names([callee]) != _names([frame])
    ]


def _names(frames: list[StackFrame]) -> list[str]:
    """Recursion counts once, since how deep it got is chance."""
    names = (f"{frame.class_name}.{_method(frame)}" for frame in frames)
    return [name for name, _ in groupby(names)]


def _method(frame: StackFrame) -> str:
    """A sampled stack, unlike a thrown one, still has Robolectric's prefix on method names."""
    prefix = f"$$robo$${frame.class_name.replace('.', '_').replace('$', '_')}$"
    return frame.method.removeprefix(prefix)


def frame_text(frame: StackFrame) -> str:
    place = frame.file or "Unknown Source"
    line = f":{frame.line}" if frame.line > 0 else ""
    return f"{frame.class_name}.{_method(frame)}({place}{line})"
