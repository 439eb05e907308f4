"""What a person's fingers do on a phone, as the kernel reports it."""

from contextlib import suppress

from pinchpoint.devices.adb.link import shell_lines

_DESCRIPTIONS = (("wm", "size"), ("wm", "density"), ("getevent", "-lp"))
_DESCRIBE_S = 30


def record_touches(serial: str, seconds: float | None) -> str:
    """The screen and input devices described, then their events until the time is up or Ctrl-C."""
    lines = [line for each in _DESCRIPTIONS for line in shell_lines(serial, each, _DESCRIBE_S)]
    with suppress(KeyboardInterrupt):
        for line in shell_lines(serial, ("getevent", "-lt"), seconds):
            lines.append(line)
    return "".join(f"{line}\n" for line in lines)
