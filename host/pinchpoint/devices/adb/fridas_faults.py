"""Tells a native crash that Frida has caused from one of the app."""

from pinchpoint.devices.messages import Failure, FailureKind

# A crash passes through these on its way, whoever has caused it.
_MESSENGERS = ("libc.so", "libc++.so", "libbase.so", "liblog.so", "libsigchain.so", "[vdso]")
# The code that Frida writes for a hook lies in memory that has no name.
_FRIDAS = ("frida", "gadget.so", "<anonymous", "<unknown")
# Frida patches the runtime's own structures, so it may crash with no frame of Frida's.
_RUNTIME = ("libart", "libopenjdkjvmti")


def is_fridas_fault(failure: Failure) -> bool:
    """For a process that Frida has entered."""
    if failure.kind != FailureKind.NATIVE:
        return False
    frames = [each for each in failure.causes[0].frames if each.file not in _MESSENGERS]
    culprit = frames[0].file if frames else ""
    if not culprit.startswith(_RUNTIME):
        return _is_fridas(culprit)
    # The runtime also aborts when the app's own library misuses it.
    outsiders = (each.file for each in frames if not each.class_name.startswith("android."))
    return not any(name.endswith(".so") and not _is_fridas(name) for name in outsiders)


def _is_fridas(library: str) -> bool:
    return any(part in library for part in _FRIDAS)
