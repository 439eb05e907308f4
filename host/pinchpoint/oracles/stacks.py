"""Stacks as a phone would print them."""

from itertools import takewhile

from pinchpoint.devices import StackFrame, Thrown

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
# Stored signatures count these among the APK's frames, as they would any library.
_PLATFORMS_LIBRARIES = (
    *("com.android.org.", "com.android.okhttp.", "com.android.i18n.", "com.android.icu."),
    *("com.android.server.", "com.android.modules.", "com.android.net.", "com.sun."),
    *("org.apache.harmony.", "org.ccil.", "org.kxml2.", "org.w3c.dom.", "org.xml.sax."),
)
_BUNDLED = ("android.support.", "android.arch.")


def causes_text(causes: tuple[Thrown, ...], *, keep_ours: bool = False) -> str:
    lines = []
    for depth, cause in enumerate(causes):
        message = f": {cause.message}" if cause.message else ""
        lines.append(f"{'Caused by: ' if depth else ''}{cause.exception}{message}")
        frames = cause.frames if keep_ours else clean_frames(cause)
        lines += [f"\tat {frame_text(frame)}" for frame in frames]
    return "\n".join(lines) + "\n"


def frames_text(cause: Thrown) -> str:
    return "".join(f"\tat {frame_text(frame)}\n" for frame in clean_frames(cause))


def is_ours(frame: StackFrame) -> bool:
    return frame.class_name.startswith(_OURS)


def is_apps(frame: StackFrame) -> bool:
    """Whether the frame's code came with the APK."""
    name = frame.class_name
    return not is_ours(frame) and (name.startswith(_BUNDLED) or not name.startswith(_PLATFORM))


def is_platforms_library(frame: StackFrame) -> bool:
    return frame.class_name.startswith(_PLATFORMS_LIBRARIES)


def clean_frames(cause: Thrown) -> list[StackFrame]:
    """Without our own frames, and without the second frame that a hook adds to its method."""
    above_loop = takewhile(lambda frame: frame.class_name != _MAIN_LOOP, cause.frames)
    frames = [frame for frame in above_loop if not is_ours(frame)]
    return [
        frame
        for frame, callee in zip(frames, [None, *frames], strict=False)
        if frame.line > 0 or callee is None or frame_name(callee) != frame_name(frame)
    ]


def frame_name(frame: StackFrame) -> str:
    return f"{frame.class_name}.{_method(frame)}"


def _method(frame: StackFrame) -> str:
    """A sampled stack, unlike a thrown one, still has Robolectric's prefix on method names."""
    prefix = f"$$robo$${frame.class_name.replace('.', '_').replace('$', '_')}$"
    return frame.method.removeprefix(prefix)


def frame_text(frame: StackFrame) -> str:
    place = frame.file or "Unknown Source"
    line = f":{frame.line}" if frame.line > 0 else ""
    return f"{frame_name(frame)}({place}{line})"
